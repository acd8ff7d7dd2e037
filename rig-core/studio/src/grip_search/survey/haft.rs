//! A bar in line with the mass. Held at one end it is a haft, with the thumb towards the working end. Held in the
//! middle of two like halves it is a stave, as on a bow or a dumbbell.

use glam::Vec3A;
use rigsmith_core::internal::grip::Distance;
use rigsmith_core::internal::math::reject;

use super::bars::{Bar, cut_beside, is_alike};
use super::form::Form;
use super::section::Section;
use super::upright::way_up_cost;
use super::{Handle, Use};
use crate::grip_search::weights::Graded;

/// Half of a fist.
pub const HALF_FIST: f32 = 48.0;
/// A bar within this cosine of the prop's long axis is a part of it that may be bent.
const IN_LINE: f32 = 0.8;
/// The hand belongs this far from the butt, or up to this share of the length on what is longer than an arm.
const FROM_BUTT: f32 = 60.0;
const UP_A_POLE: f32 = 0.3;
const POLE: Graded = Graded::new(1.0, 700.0, 1500.0);
/// By the distance from that place: steeply at first, to settle the hand, and on for the rest of the prop.
const OFF_PLACE: Graded = Graded::new(0.3, 0.0, 50.0);
const FAR_OFF_PLACE: Graded = Graded::new(1.0, 0.0, 350.0);
/// A guard that is this near is what the hand goes under, if a blade this many times the hilt's length is beyond it.
const GUARD_REACH: f32 = 230.0;
const BLADE_LENGTH: f32 = 1.6;
const GUARD_STEP: f32 = 10.0;
/// More of it is ahead of the hand than behind. By the share that is ahead.
const BACKWARDS: Graded = Graded::new(2.0, 0.62, 0.3);
/// The mass is on the haft's line. By the sine of the angle to it.
const OFF_LINE: Graded = Graded::new(2.5, 0.1, 0.95);
/// That line runs on through the prop, where a knuckle guard's does not. By the least gap at these shares of the way.
const INTO_THE_AIR: Graded = Graded::new(0.7, 20.0, 55.0);
const AHEAD_PROBES: [f32; 3] = [0.3, 0.5, 0.7];
/// Behind the hand there is at most a pommel: by how far that sticks out, and by its share of both ends' radii.
const HEAVY_BUTT: Graded = Graded::new(0.8, 12.0, 90.0);
const WRONG_END: Graded = Graded::new(1.0, 0.35, 0.7);
/// A haft is longer than its head is wide. By the head's radius over the length ahead.
const STUB: Graded = Graded::new(1.5, 0.55, 0.95);
/// A butt is blunt. By the girth of its last finger's width over the bar's.
const POINTED: Graded = Graded::new(0.6, 0.6, 0.2);
const BUTT_LENGTH: f32 = 12.0;
/// Nor is it a blade. By how flat it gets, as a share of the bar's depth over width, at these shares of its length.
const BLADE_BEHIND: Graded = Graded::new(1.0, 0.75, 0.3);
const BUTT_CUTS: [f32; 2] = [0.6, 0.85];
/// A bottle is no club. It is round, by its thickness over its width; it is at its full girth soon after the neck, and
/// still so at its base, by the lesser of those radii over the greatest; and it is much stouter than the neck.
const BOTTLE: Graded = Graded::new(1.2, 0.65, 0.85);
const ROUND: Graded = Graded::new(1.0, 0.45, 0.6);
const STOUT: Graded = Graded::new(1.0, 1.7, 2.2);
/// Where those radii are taken, as shares of the length from the mouth.
const SHOULDER: f32 = 0.5;
const BASE: f32 = 0.96;

/// Only a rod that is the same at both ends is left to the file's up.
const TIE_BREAK: f32 = 0.05;

/// A stave is held at its plane of symmetry, and near its mass. A plain rod is better taken for a haft.
const OFF_MIDDLE: Graded = Graded::new(2.0, 0.0, 90.0);
const OFF_MASS: Graded = Graded::new(2.0, 0.1, 0.3);
const PLAIN_ROD: Graded = Graded::new(1.5, 30.0, 5.0);
const STUBBY: Graded = Graded::new(1.5, 2.2, 1.3);
const TWO_HALVES: f32 = 0.6;
/// Limbs that sweep back by more than this pass on the wrist's side.
const SWEPT: f32 = 15.0;

pub fn as_haft(form: &Form, bar: &Bar, thumbward: Vec3A) -> Handle {
    let centre = bar.section.centre;
    let long = form.axes[0] * form.axes[0].dot(thumbward).signum();
    let line = if long.dot(thumbward) > IN_LINE { long } else { thumbward };
    let (ahead, behind) = (form.reach(centre, line), form.reach(centre, -line));
    let length = ahead + behind;

    let off_place = match guard_ahead(form, bar, thumbward, ahead, behind) {
        Some(guard) => (guard - HALF_FIST).abs(),
        None => {
            let furthest = FROM_BUTT + POLE.of(length) * UP_A_POLE * length;
            (behind - furthest).max(FROM_BUTT.midpoint(furthest) - behind).max(0.0)
        }
    };
    let to_mass = form.mass - centre;
    let off_line = reject(to_mass, thumbward).length() / to_mass.length().max(2.0 * HALF_FIST);
    let butt = form.radius(centre, thumbward, f32::MIN..0.0);
    let head = form.radius(centre, thumbward, 0.0..f32::MAX);
    let end = cut_beside(form, &bar.section, thumbward, BUTT_LENGTH - behind);
    let girth = end.map_or(1.0, |end| (end.width + end.depth) / (bar.section.width + bar.section.depth));
    let gaps = AHEAD_PROBES.map(|share| form.mesh.clearance(centre + line * share * ahead) - 0.5 * bar.section.width);
    let roundness = |cut: Section| cut.depth / cut.width;
    let butt_cuts = BUTT_CUTS.into_iter().filter_map(|share| cut_beside(form, &bar.section, line, -share * behind));
    let flattest = butt_cuts.map(roundness).fold(1.0, f32::min) / roundness(bar.section);
    let merit = bar
        .fist_merit()
        .less("place on the haft", OFF_PLACE.of(off_place) + FAR_OFF_PLACE.of(off_place))
        .less("backwards", BACKWARDS.of(ahead / length))
        .less("mass off its line", OFF_LINE.of(off_line) + INTO_THE_AIR.of(gaps.into_iter().fold(f32::MAX, f32::min)))
        .less("heavy butt", HEAVY_BUTT.of(butt - 0.5 * bar.section.width) + WRONG_END.of(butt / (butt + head)))
        .less("neck of a bottle", bottle_cost(form, bar, line, behind, length))
        .less("stub", STUB.of(head / ahead.max(1.0)))
        .less("sharp butt", POINTED.of(girth) + BLADE_BEHIND.of(flattest))
        .less("way up", TIE_BREAK * way_up_cost(0.0, thumbward));
    Handle::new(bar, thumbward, Use::Haft, merit)
}

fn bottle_cost(form: &Form, bar: &Bar, line: Vec3A, behind: f32, length: f32) -> f32 {
    let roundness = ROUND.of(form.size[2] / form.size[1]);
    if roundness == 0.0 {
        return 0.0;
    }
    let radius =
        |from: f32, to: f32| form.radius(bar.section.centre, line, from * length - behind..to * length - behind);
    let (shoulder, greatest, base) = (radius(0.0, SHOULDER), radius(0.0, 1.0).max(1.0), radius(BASE, 1.0));
    roundness * STOUT.of(2.0 * greatest / bar.section.width) * BOTTLE.of(shoulder.min(base) / greatest)
}

/// How far ahead a hilt ends in a guard or a blade.
fn guard_ahead(form: &Form, bar: &Bar, thumbward: Vec3A, ahead: f32, behind: f32) -> Option<f32> {
    if behind > GUARD_REACH {
        return None;
    }
    let next = |last: &_| cut_beside(form, last, thumbward, 2.0 * GUARD_STEP).filter(|cut| is_alike(&bar.section, cut));
    let steps = (GUARD_REACH / (2.0 * GUARD_STEP)) as usize;
    let cuts = std::iter::successors(Some(bar.section), next).take(steps).count();
    let guard = (2 * cuts - 1) as f32 * GUARD_STEP;
    (cuts < steps && ahead - guard > BLADE_LENGTH * (guard + behind)).then_some(guard)
}

/// For a prop whose two ends are alike.
pub fn as_stave(form: &Form, bar: &Bar, thumbward: Vec3A) -> Option<Handle> {
    let long = form.axes[0];
    if long.dot(thumbward).abs() < IN_LINE {
        return None;
    }
    let to_mass = form.mass - bar.section.centre;
    let sweep = reject(to_mass, long);
    let sticks_out = form.radius(bar.section.centre, long, f32::MIN..f32::MAX) - 0.5 * bar.section.width;
    let merit = bar
        .fist_merit()
        .plus("two like halves", TWO_HALVES)
        .less("off the middle", OFF_MIDDLE.of(to_mass.dot(long).abs()) + OFF_MASS.of(sweep.length() / form.size[0]))
        .less("plain rod", PLAIN_ROD.of(sticks_out) + STUBBY.of(form.size[0] / form.size[1]))
        .less("way up", way_up_cost(0.0, thumbward));
    let ahead = (sweep.length() > SWEPT).then(|| -sweep.normalize());
    Some(Handle::new(bar, thumbward, Use::Stave { ahead }, merit))
}
