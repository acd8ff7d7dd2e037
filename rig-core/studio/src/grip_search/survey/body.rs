//! A thing with no handle is held by its body: round it where it balances, by its neck, over its rim, or else with
//! a flat hand on it.

use glam::Vec3A;
use rigsmith_core::internal::math::reject;

use super::bars::Bar;
use super::form::{Form, mean, span};
use super::merit::Merit;
use super::section::Section;
use super::upright::{uprightness, way_up_cost};
use super::{Handle, Use};
use crate::grip_search::colliders::main_axis;
use crate::grip_search::weights::Graded;

/// A body is held no further than this from its mass, and best at it.
const FURTHEST: f32 = 70.0;
const OFF_BALANCE: f32 = 1.0 / 80.0;
/// A body that fills the hand is the thing itself, and any neck on it no haft. By its depth.
const FILLS_HAND: Graded = Graded::new(1.2, 30.0, 52.0);
const SLIM: f32 = 0.6;
/// It must still go into the hand. By its depth, and by its width.
const DEEP: Graded = Graded::new(2.5, 78.0, 110.0);
const WIDE: Graded = Graded::new(1.5, 85.0, 140.0);
/// What is much longer than it is wide, or has a long part sticking out of its side, is a tool's head.
const SLENDER: Graded = Graded::new(2.5, 4.6, 7.0);
const STICKS_OUT: Graded = Graded::new(2.5, 55.0, 140.0);
/// A thing is long by its length over its width. Its body then runs along it, by the cosine between them, and is not
/// as flat as a dagger is, by the prop's thickness over its width.
const LONG: Graded = Graded::new(1.0, 1.8, 2.6);
const ACROSS: Graded = Graded::new(1.0, 0.98, 0.88);
const FLAT: Graded = Graded::new(1.0, 0.6, 0.4);
/// A body need not fill the fist's length as a handle must.
const SHORT_SHARE: f32 = 0.5;

/// A flask too round for the hand is held by its neck, upright. It is squat, by its length over its width, and round.
const FLASK: f32 = 0.4;
const NOT_SQUAT: Graded = Graded::new(2.5, 2.0, 3.2);
const NOT_ROUND: Graded = Graded::new(2.5, 0.85, 0.6);
const ON_AXIS: f32 = 12.0;
const LARGEST_FLASK: f32 = 420.0;

/// A hand goes over the rim of a slab up to this thick, and this far in. It is a last resort.
const THICKEST_RIM: f32 = 65.0;
const OVER_RIM: f32 = 22.0;
const ONLY_A_RIM: f32 = 2.4;

/// A flat hand is the last of all, and best on the broadest side. What is narrower than this fits in the hand.
const ONLY_A_SURFACE: f32 = 3.2;
const NARROW_SIDE: f32 = 0.3;
const TOO_BIG: f32 = 85.0;

/// Both ways up.
pub fn as_body(form: &Form, bar: &Bar) -> Vec<Handle> {
    let Section { centre, width, depth, .. } = bar.section;
    let off_balance = centre.distance(form.mass);
    if off_balance > FURTHEST {
        return Vec::new();
    }
    let sticks_out = form.radius(centre, bar.axis, f32::MIN..f32::MAX) - 0.5 * width;
    let slenderness = span(&form.points, bar.axis).length / width;
    let long = LONG.of(form.size[0] / form.size[1]);
    let merit = bar
        .shape_merit()
        .plus("fills the hand", FILLS_HAND.of(depth) - SLIM)
        .less("thick", DEEP.of(depth) + WIDE.of(width))
        .less("short", SHORT_SHARE * bar.shortness_cost())
        .less("askew", long * ACROSS.of(bar.axis.dot(form.axes[0]).abs()))
        .less("flat", long * FLAT.of(form.size[2] / form.size[1]))
        .less("off balance", OFF_BALANCE * off_balance)
        .less("part of a tool", SLENDER.of(slenderness) + STICKS_OUT.of(sticks_out));
    both_ways_up(form, bar, &merit)
}

/// A neck or a stem, both ways up.
pub fn as_neck(form: &Form, bar: &Bar) -> Vec<Handle> {
    let Section { centre, width, .. } = bar.section;
    if reject(form.mass - centre, bar.axis).length() > ON_AXIS || form.size[0] > LARGEST_FLASK {
        return Vec::new();
    }
    let broad = main_axis(&form.points, bar.axis);
    let girths = [broad, bar.axis.cross(broad)].map(|way| span(&form.points, way).length);
    let (least, most) = (girths[0].min(girths[1]), girths[0].max(girths[1]));
    if least < 2.0 * width {
        return Vec::new();
    }
    let unlike = NOT_SQUAT.of(span(&form.points, bar.axis).length / most) + NOT_ROUND.of(least / most);
    both_ways_up(form, bar, &bar.fist_merit().plus("neck of a flask", FLASK - unlike))
}

fn both_ways_up(form: &Form, bar: &Bar, merit: &Merit) -> Vec<Handle> {
    let upright = uprightness(form, bar.section.centre, bar.axis);
    let handle = |sign: f32| {
        let merit = merit.clone().less("way up", way_up_cost(sign * upright, bar.axis * sign));
        Handle::new(bar, bar.axis * sign, Use::Body, merit)
    };
    vec![handle(1.0), handle(-1.0)]
}

/// The middle of each side of a big thing.
pub fn sides(form: &Form) -> Vec<Handle> {
    let side = |outward: Vec3A| {
        let reach = form.reach(form.mass, outward) + 1.0;
        let from = form.mass + outward * reach;
        let point = from - outward * form.mesh.ray(from, -outward, reach)?;
        let merit = Merit::default().less("narrow side", NARROW_SIDE * reach / form.size[0]);
        Some(on_surface(form, point, outward, merit))
    };
    let ways = form.axes.into_iter().flat_map(|axis| [axis, -axis]);
    if form.size[1] > TOO_BIG { ways.filter_map(side).collect() } else { Vec::new() }
}

/// A flat hand at a point of the surface, with its fingers along the prop.
pub fn on_surface(form: &Form, point: Vec3A, outward: Vec3A, merit: Merit) -> Handle {
    let along = form.axes.into_iter().find(|axis| axis.dot(outward).abs() < 0.8).unwrap_or(form.axes[0]);
    let axis = outward.cross(along).normalize_or(form.axes[1]);
    let merit = merit.less("only a surface", ONLY_A_SURFACE);
    let purpose = Use::Surface { outward };
    Handle { centre: point, axis, wide: outward, radius: 0.0, straightness: 0.0, purpose, merit }
}

/// The middles of a slab's two long edges.
pub fn rims(form: &Form) -> Vec<Handle> {
    let [long, wide, thin] = form.axes;
    let rim = |outward: Vec3A| {
        let abreast = form.points.iter().copied().filter(|&point| (point - form.mass).dot(long).abs() < 2.0 * OVER_RIM);
        let mut edge: Vec<Vec3A> = abreast.collect();
        let furthest = edge.iter().map(|point| point.dot(outward)).reduce(f32::max)?;
        edge.retain(|point| point.dot(outward) > furthest - 2.0 * OVER_RIM);
        let depth = span(&edge, thin).length;
        let centre = reject(mean(edge)?, outward) + outward * (furthest - OVER_RIM);
        let section = Section { centre, wide, width: 2.0 * OVER_RIM, depth, bluntness: 1.0, slope: 0.0, crowding: 0.0 };
        let bar = Bar { axis: long, section, filled: 1.0 };
        let handle = |thumbward: Vec3A| {
            let merit = Merit::default().less("only a rim", ONLY_A_RIM).less("way up", way_up_cost(0.0, thumbward));
            Handle::new(&bar, thumbward, Use::Rim { outward }, merit)
        };
        (depth < THICKEST_RIM && form.size[1] > 4.0 * OVER_RIM).then(|| [long, -long].map(handle))
    };
    [wide, -wide].into_iter().filter_map(rim).flatten().collect()
}
