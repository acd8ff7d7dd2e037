//! A bar under the back of something that points: the grip of a gun, a drill or a crossbow.
//!
//! Such a thing is the same on its left and its right, and most of its outline runs the way that it points. A small
//! opening ahead of the bar, with a thin wall under it, is a trigger guard.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec3A;
use rigsmith_core::internal::math::{angle_about, axis_angle, reject};

use super::bars::{Bar, bar_through};
use super::form::{Form, mean, span};
use super::haft::HALF_FIST;
use super::outline::{Hole, Outline};
use super::section::{Cut, Section};
use super::{Handle, Use};
use crate::grip_search::mesh::Triangle;
use crate::grip_search::weights::Graded;

/// Directions of the outline are counted in this many bins, and one with this share of the most is tried too.
const BINS: usize = 36;
const RUNNER_UP: f32 = 0.6;
/// The muzzle is the middle of this much of the front.
const MUZZLE: f32 = 15.0;
/// The room that a fingertip takes, as a radius.
const FINGER: f32 = 8.0;
/// The area and the greatest length of a trigger guard's opening, and the most from its middle to its underside.
const GUARD_AREA: Range<f32> = 50.0..3500.0;
const GUARD_LENGTH: f32 = 95.0;
const GUARD_DROP: f32 = 42.0;
/// An opening with less room than this, or than this share of its length, is a slit between two parts.
const SLIT: f32 = 3.5;
const SLIT_SHARE: f32 = 0.11;
/// Where a grip would be from its trigger, back and up, and its rake in radians: three pistol grips and three wrists.
const BEHIND_TRIGGER: [[f32; 3]; 6] = [
    [50.0, -20.0, 0.3],
    [55.0, -35.0, 0.3],
    [65.0, -25.0, 0.7],
    [55.0, 25.0, 1.3],
    [70.0, 20.0, 1.3],
    [85.0, 10.0, 1.1],
];
/// A grip is within this of the plane of symmetry, and this sine of lying in it.
const OFF_PLANE: f32 = 20.0;
const OUT_OF_PLANE: f32 = 0.3;

/// A trigger, by how far it is from where the index finger would be: this far along the barrel and up the grip.
const TRIGGER: Graded = Graded::new(2.4, 80.0, 15.0);
const TRIGGER_AHEAD: f32 = 48.0;
const TRIGGER_ABOVE: f32 = 28.0;
/// A bar that leans back from an opening is the post of a loop, and that is no trigger guard. By the sine of its rake.
const LEANS_BACK: Graded = Graded::new(1.0, -0.05, -0.35);
/// A grip is deeper than a haft and partly sunk in the frame, so this share of its faults counts.
const FAULT_SHARE: f32 = 0.55;
/// The muzzle is above the hand, by a little, and well ahead.
const MUZZLE_LOW: Graded = Graded::new(3.0, 35.0, -5.0);
const MUZZLE_HIGH: Graded = Graded::new(2.0, 130.0, 230.0);
const NO_BARREL: Graded = Graded::new(3.0, 110.0, 55.0);
/// The hand is in the rear half. By the share of the length that is ahead.
const FORWARD: Graded = Graded::new(2.5, 0.62, 0.25);
/// A muzzle is slim, where a stock is tall. By the height of the front.
const BUTT_FIRST: Graded = Graded::new(2.0, 45.0, 120.0);
/// A bar that passes all of these is no accident.
const POINTS: f32 = 0.3;
/// The barrel is longer than the grip is tall. By the ratio of the two.
const TALL: Graded = Graded::new(1.2, 1.5, 0.5);
/// A grip is raked, with its top forward. By the sine of that; one that lies along the barrel is a stock's wrist.
const UNRAKED: Graded = Graded::new(1.2, 0.2, -0.3);
const WRIST: Graded = Graded::new(1.0, 0.6, 0.85);
/// A wrist has a trigger before it, and a long barrel.
const WRIST_WITHOUT_TRIGGER: f32 = 3.0;
const SHORT_FOR_A_STOCK: Graded = Graded::new(2.5, 330.0, 180.0);
/// Nothing hangs under a wrist, or that is the grip. By how far down the prop goes within half a fist of it.
const HANGS_UNDER: Graded = Graded::new(1.5, 60.0, 110.0);
/// A pistol grip ends under the hand. By how far the prop goes on below it.
const GOES_ON: Graded = Graded::new(2.0, 95.0, 220.0);
/// The wrist cannot hold out a long barrel that no stock balances, so that is a haft. By the lever's excess.
const UNBALANCED: Graded = Graded::new(2.0, 230.0, 450.0);
/// What is ahead of a grip is about as stout, or it is a haft under a hammer's head. By the ratio of their girths.
const ON_A_STICK: Graded = Graded::new(1.2, 0.85, 0.5);
/// A gun is slim at the hand, where a shield with a spike is not. By the mean distance from its plane there.
const BROAD: Graded = Graded::new(4.0, 45.0, 100.0);
/// Over the barrel there is a sight at most, and not the other half of a pick.
const ABOVE_BARREL: Graded = Graded::new(1.5, 70.0, 160.0);

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    /// Along the barrel, and at right angles to it away from the grip.
    pub forward: Vec3A,
    pub up: Vec3A,
    pub muzzle: Vec3A,
    /// Where the middle of the index fingertip belongs, inside a guard.
    pub trigger: Option<Vec3A>,
}

/// One guess at how the prop points, with each trigger that it would then have.
pub struct Pointing {
    gun: Gun,
    triggers: Vec<Vec3A>,
    front_height: f32,
}

impl Pointing {
    /// The bars behind its triggers. A grip is lumpy, and seeds on its surface can miss its axis.
    pub fn bars_behind_triggers(&self, form: &Form) -> Vec<Bar> {
        let Gun { forward, up, .. } = self.gun;
        let side = forward.cross(up);
        let bar = |trigger: Vec3A, [back, rise, rake]: [f32; 3]| {
            let origin = trigger - forward * back + up * rise + side * (form.mass - trigger).dot(side);
            let axis = up * rake.cos() + forward * rake.sin();
            bar_through(form, &Cut { origin, normal: axis, right: side }.section(&form.mesh)?, axis)
        };
        self.triggers.iter().flat_map(|&trigger| BEHIND_TRIGGER.map(|place| bar(trigger, place))).flatten().collect()
    }
}

/// Every way that the prop might point. `mirrors` are the normals of its planes of symmetry.
pub fn pointings(form: &Form, triangles: &[Triangle], mirrors: &[Vec3A]) -> Vec<Pointing> {
    let mut pointings = Vec::new();
    for &side in mirrors {
        let lines = outline_directions(form, side);
        let Some(&first) = lines.first() else { continue };
        let mut holes = Outline::new(triangles, first, side.cross(first)).map_or_else(Vec::new, |seen| seen.holes());
        holes.retain(|hole| GUARD_AREA.contains(&hole.area));
        for forward in lines.into_iter().flat_map(|line| [line, -line]) {
            let front = form.reach(Vec3A::ZERO, forward) - MUZZLE;
            let front: Vec<Vec3A> = form.points.iter().copied().filter(|point| point.dot(forward) > front).collect();
            let front_height = span(&front, side.cross(forward)).length;
            let Some(muzzle) = mean(front) else { continue };
            for up in [side.cross(forward), forward.cross(side)] {
                let gun = Gun { forward, up, muzzle, trigger: None };
                let triggers = holes.iter().filter_map(|hole| trigger_in(form, hole, &gun)).collect();
                pointings.push(Pointing { gun, triggers, front_height });
            }
        }
    }
    pointings
}

/// The directions in a plane that most of the surface runs along.
fn outline_directions(form: &Form, side: Vec3A) -> Vec<Vec3A> {
    let Some(zero) = form.axes.into_iter().find(|axis| axis.dot(side).abs() < 0.5) else { return Vec::new() };
    let edgewise = form.samples.iter().filter(|sample| sample.normal.dot(side).abs() < 0.9);
    let angles: Vec<f32> = edgewise.map(|sample| angle_about(side, zero, sample.normal.cross(side))).collect();
    let bin_width = PI / BINS as f32;
    // How many run within a bin of an angle, and their mean.
    let peak = |bin: usize| {
        let angle = bin as f32 * bin_width;
        let offsets = angles.iter().map(|other| (other - angle + 0.5 * PI).rem_euclid(PI) - 0.5 * PI);
        let near: Vec<f32> = offsets.filter(|offset| offset.abs() < bin_width).collect();
        (near.len() as f32, axis_angle(side, angle + near.iter().sum::<f32>() / near.len().max(1) as f32) * zero)
    };
    let mut peaks: Vec<(f32, Vec3A)> = (0..BINS).map(peak).collect();
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (most, first) = peaks[0];
    let second = peaks.iter().find(|(count, way)| *count > RUNNER_UP * most && way.dot(first).abs() < 0.8);
    std::iter::once(first).chain(second.map(|peak| peak.1)).collect()
}

/// Where the finger goes, if a hole is a trigger guard.
fn trigger_in(form: &Form, hole: &Hole, gun: &Gun) -> Option<Vec3A> {
    let centre = hole.centre();
    let is_far_below = |&point: &Vec3A| {
        let offset = point - centre;
        offset.dot(gun.forward).abs() < 0.5 * FINGER && (GUARD_DROP..2.0 * GUARD_DROP).contains(&-offset.dot(gun.up))
    };
    let length = span(&hole.points, gun.forward).length;
    let widest = hole.widest();
    if length > GUARD_LENGTH
        || hole.room(widest) < SLIT.max(SLIT_SHARE * length)
        || span(&hole.points, gun.up).length > 1.5 * GUARD_DROP
        || (gun.muzzle - centre).dot(gun.up) < 0.0
        || form.points.iter().any(is_far_below)
    {
        return None;
    }
    // The finger goes in where there is most room, and comes back until it meets the trigger.
    let back = (0..GUARD_LENGTH as usize).map(|step| widest - gun.forward * step as f32);
    Some(back.take_while(|&point| hole.room(point) >= FINGER).last().unwrap_or(widest))
}

pub fn as_pistol_grip(form: &Form, bar: &Bar, pointing: &Pointing) -> Option<Handle> {
    let Gun { forward, up, muzzle, .. } = pointing.gun;
    let side = forward.cross(up);
    let centre = bar.section.centre;
    let thumbward = bar.axis * bar.axis.dot(up + forward * 0.6).signum();
    let ahead = (muzzle - centre).dot(forward);
    let height = (muzzle - centre).dot(up);
    if thumbward.dot(side).abs() > OUT_OF_PLANE
        || (centre - form.mass).dot(side).abs() > OFF_PLANE
        || ahead < NO_BARREL.whole_at
        || !(MUZZLE_LOW.whole_at..MUZZLE_HIGH.whole_at).contains(&height)
    {
        return None;
    }
    let rake = thumbward.dot(forward);
    let wrist = WRIST.of(rake);
    let finger = centre + forward * TRIGGER_AHEAD + thumbward * TRIGGER_ABOVE - up * wrist * TRIGGER_ABOVE;
    let miss = |trigger: &Vec3A| reject(*trigger - finger, side).length();
    let nearest = pointing.triggers.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let trigger = nearest.filter(|trigger| miss(trigger) < TRIGGER.none_at);
    let evidence = trigger.map_or(0.0, |trigger| TRIGGER.of(miss(&trigger))) * (1.0 - LEANS_BACK.of(rake));
    let unproven = 1.0 - evidence / TRIGGER.weight;
    let (behind, below) = (form.reach(centre, -forward), form.reach(centre, -up));
    let offsets = form.points.iter().map(|&point| centre - point);
    let abreast: Vec<Vec3A> = offsets.filter(|offset| offset.dot(forward).abs() < HALF_FIST).collect();
    let under = abreast.iter().map(|offset| offset.dot(up));
    let breadth = abreast.iter().map(|offset| offset.dot(side).abs()).sum::<f32>() / abreast.len().max(1) as f32;
    let frame = Cut { origin: muzzle - forward * (ahead - TRIGGER_AHEAD), normal: forward, right: side };
    let girth = |cut: Section| cut.width + cut.depth;
    let stoutness = frame.section(&form.mesh).map_or(1.0, |frame| girth(frame) / girth(bar.section));
    let merit = super::Merit::default()
        .plus("shape of the bar", FAULT_SHARE * bar.fist_merit().total())
        .plus("under a barrel", POINTS)
        .plus("trigger", evidence)
        .less("butt first", BUTT_FIRST.of(pointing.front_height))
        .less("barrel out of place", (1.0 - wrist) * MUZZLE_LOW.of(height) + MUZZLE_HIGH.of(height))
        .less("short barrel", NO_BARREL.of(ahead) + TALL.of(ahead / (height + below).max(1.0)))
        .less("far forward", FORWARD.of(ahead / (ahead + behind)))
        .less("not raked", UNRAKED.of(rake))
        .less("no stock", wrist * (unproven * WRIST_WITHOUT_TRIGGER + SHORT_FOR_A_STOCK.of(ahead)))
        .less("goes on below", (1.0 - wrist) * GOES_ON.of(below) + wrist * HANGS_UNDER.of(under.fold(0.0, f32::max)))
        .less("broad at the hand", BROAD.of(breadth))
        .less("on a stick", unproven * ON_A_STICK.of(stoutness))
        .less("unbalanced", unproven * (UNBALANCED.of(ahead - 2.0 * behind) + ABOVE_BARREL.of(form.reach(muzzle, up))));
    let trigger = trigger.map(|trigger| trigger + side * (centre - trigger).dot(side));
    Some(Handle::new(bar, thumbward, Use::PistolGrip(Gun { trigger, ..pointing.gun }), merit))
}
