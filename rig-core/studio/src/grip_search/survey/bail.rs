//! A bar that is joined to the mass at both ends, with an opening between them: a jug's, a case's, a shield's.

use std::f32::consts::{PI, TAU};

use glam::Vec3A;
use rigsmith_core::internal::grip::Distance;
use rigsmith_core::internal::math::{axis_angle, reject};

use super::bars::Bar;
use super::form::{Form, span};
use super::section::Cut;
use super::upright::{uprightness, way_up_cost};
use super::{Handle, Use};
use crate::grip_search::weights::Graded;

/// The opening is looked for in this many directions round the bar, this far off it, and this far along.
const SIDES: usize = 12;
const OFF_BAR: f32 = 7.0;
const LONGEST: f32 = 170.0;
/// The most that a bail measures across.
const THICKEST: f32 = 62.0;
/// The mass is abreast of it. By the cosine between the bar and the way to the mass, over at least this distance.
const NOT_ABREAST: Graded = Graded::new(2.5, 0.25, 0.9);
const NEAR_MASS: f32 = 40.0;
/// The opening is on the side of the mass. By the cosine between them.
const FACES_AWAY: Graded = Graded::new(3.0, 0.3, -0.3);
/// The opening takes fingers, by its length and by its depth.
const FEW_FINGERS: Graded = Graded::new(1.3, 75.0, 15.0);
const SHALLOW: Graded = Graded::new(1.5, 16.0, 4.0);
/// The hand goes in the middle of it.
const OFF_MIDDLE: f32 = 1.0 / 40.0;
/// Nobody makes such an opening but for a hand, if the bar stands off a body. By how far the prop goes on beyond it.
const MADE_FOR_A_HAND: Graded = Graded::new(0.9, 20.0, 70.0);
/// The opening is closed all round within this, and what is across it is this much stouter than the bar.
const ACROSS: f32 = 700.0;
const STOUTER: f32 = 1.6;
/// A crook, or a frame with no body in it.
const OPEN: f32 = 1.5;
const NO_BODY: f32 = 0.5;
/// A bail is square to the prop's own axes. By the cosine to the nearest.
const ASKEW: Graded = Graded::new(1.0, 1.0, 0.7);
/// A bail may be a wire or a strap, where a haft may not.
const SHAPE_SHARE: f32 = 0.6;
/// What has a long haft has no need of a bail. By the prop's length over its width.
const ON_A_TOOL: Graded = Graded::new(1.7, 1.9, 3.7);
/// A handle is above the middle of what it carries. By its height over that, as a share of the whole.
const HIGH: Graded = Graded::new(0.8, 0.03, 0.15);

/// The opening beside a bail.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// From the bar towards the body.
    pub inward: Vec3A,
    /// From the bar's middle to its inner side.
    pub radius: f32,
    /// Half of the length that fingers fit in.
    pub reach: f32,
}

/// How far the bar's surface is from its middle.
fn radius_towards(bar: &Bar, side: Vec3A) -> f32 {
    let along_width = side.dot(bar.section.wide);
    0.5 * (bar.section.width * along_width).hypot(bar.section.depth * (1.0 - along_width.powi(2)).max(0.0).sqrt())
}

/// How far it is along the bar, each way, to what closes the opening on one side of it.
fn ends(form: &Form, bar: &Bar, side: Vec3A, off_bar: f32) -> Option<[f32; 2]> {
    let from = bar.section.centre + side * (radius_towards(bar, side) + off_bar);
    let ends = [form.mesh.ray(from, bar.axis, LONGEST)?, form.mesh.ray(from, -bar.axis, LONGEST)?];
    (form.mesh.distance(from) > 0.0).then_some(ends)
}

/// Both ways up.
pub fn as_bail(form: &Form, bar: &Bar) -> Option<[Handle; 2]> {
    let to_mass = form.mass - bar.section.centre;
    let lengthwise = to_mass.dot(bar.axis).abs() / to_mass.length().max(NEAR_MASS);
    if bar.section.width > THICKEST || lengthwise > NOT_ABREAST.whole_at {
        return None;
    }
    let towards_mass = reject(to_mass, bar.axis).try_normalize()?;
    let sides = (0..SIDES).map(|step| axis_angle(bar.axis, TAU * step as f32 / SIDES as f32) * towards_mass);
    let closed: Vec<Vec3A> = sides.filter(|&side| ends(form, bar, side, OFF_BAR).is_some()).collect();
    // A waist between two bulges is closed all round, and is no bail.
    let inward = closed.iter().sum::<Vec3A>().try_normalize().filter(|_| closed.len() < SIDES - 2)?;
    let radius = radius_towards(bar, inward);
    let inside = bar.section.centre + inward * (radius + OFF_BAR);
    let depth = form.mesh.ray(inside, inward, ACROSS).map_or(ACROSS, |gap| gap + OFF_BAR);
    // An arch is longer where the middle of a finger is.
    let [front, back] = ends(form, bar, inward, (0.5 * depth).clamp(OFF_BAR, 2.0 * OFF_BAR))
        .or_else(|| ends(form, bar, inward, OFF_BAR))?;
    let across = Cut { origin: inside + inward * (depth - OFF_BAR), normal: bar.axis, right: inward };
    let is_body =
        depth < ACROSS && across.section(&form.mesh).is_none_or(|cut| cut.width > STOUTER * bar.section.width);
    let fan = (1..SIDES).map(|step| axis_angle(bar.axis.cross(inward), PI * step as f32 / SIDES as f32) * bar.axis);
    let is_closed = fan.into_iter().all(|way| form.mesh.ray(inside, way, ACROSS).is_some());
    let opening_merit = match (is_closed, is_body) {
        (false, _) => -OPEN,
        (true, false) => -NO_BODY,
        (true, true) => MADE_FOR_A_HAND.of(form.reach(inside, inward) - depth.min(NEAR_MASS)),
    };
    let up = form.axis_nearest(bar.axis);
    let shape = bar.shape_merit().total() - bar.thickness_cost();
    let merit = super::Merit::default()
        .plus("shape of the bar", SHAPE_SHARE * shape)
        .plus("opening for a hand", opening_merit)
        .less("askew", ASKEW.of(up.dot(bar.axis)))
        .less("mass not abreast", NOT_ABREAST.of(lengthwise) + FACES_AWAY.of(inward.dot(towards_mass)))
        .less("small opening", FEW_FINGERS.of(front + back) + SHALLOW.of(depth))
        .less("off the middle", OFF_MIDDLE * 0.5 * (front - back).abs())
        .less("part of a tool", ON_A_TOOL.of(form.size[0] / form.size[1]));

    let mut bar = *bar;
    bar.section.centre += bar.axis * 0.5 * (front - back);
    let body = span(&form.points, up);
    let height = (bar.section.centre.dot(up) - body.middle) / body.length;
    let upright = uprightness(form, form.mass, up) + HIGH.of(height.abs()) * height.signum();
    let opening = Opening { inward, radius, reach: 0.5 * (front + back) };
    Some([1.0, -1.0].map(|sign| {
        let merit = merit.clone().less("way up", way_up_cost(sign * upright, bar.axis * sign));
        Handle::new(&bar, bar.axis * sign, Use::Bail(opening), merit)
    }))
}
