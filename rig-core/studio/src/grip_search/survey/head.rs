//! Which way round a tool is held, judged by what is on the end of its handle.

use std::ops::Range;

use glam::Vec3A;
use rigsmith_core::internal::math::reject;

use super::form::{Span, mean, span};
use crate::grip_search::colliders::main_axis;

/// The head starts this far from the middle of the hand, in millimetres of the hand.
const HAND: f32 = 55.0;
/// A head hangs to one side when its middle is off the handle's line by this much of its size that way.
const LOPSIDED: f32 = 0.16;
/// A head is a bowl when its middle sags below its rim by this much of its width.
const DISHED: f32 = 0.045;
/// A head is flat when it is thinner than this much of its width, and a blade has one edge when one side is thinner
/// than this much of the other.
const THINNER: f32 = 0.8;
/// A knuckle guard passes this near the middle of the hand along the handle, and this far from its line. It is on one
/// side when the mean of its directions is this long.
const ABREAST: f32 = 20.0;
const GUARD: Range<f32> = 42.0..130.0;
const ONE_SIDE: f32 = 0.8;
const FEWEST_ON_GUARD: usize = 5;
/// A sabre is narrower than this share of its length and, halfway along, thinner than this share of its width. Its
/// point is further off the line than its middle by this share of its length. Both are measured over this share.
const SLENDER: f32 = 0.35;
const BLADE: f32 = 0.5;
const SWEPT: f32 = 0.03;
const SLICE: f32 = 0.04;

#[derive(Clone, Copy, Debug)]
pub struct Head {
    /// Across the handle, the side that the knuckles belong on: an axe's bit, a knife's edge, a pan's bottom.
    pub edge: Vec3A,
    /// The other side does as well, as on a sword.
    pub is_reversible: bool,
    /// It is a bowl, which must not spill.
    pub is_level: bool,
}

impl Head {
    /// The head of a prop whose handle runs through `centre` along `axis`. Lengths are in millimetres of the hand.
    pub fn beyond(points: &[Vec3A], centre: Vec3A, axis: Vec3A) -> Option<Self> {
        let head: Vec<Vec3A> =
            points.iter().map(|&point| point - centre).filter(|offset| offset.dot(axis) > HAND).collect();
        let wide = main_axis(&head, axis);
        let thin = axis.cross(wide);
        let Span { middle: aside, length: width } = span(&head, wide);
        let depth = span(&head, thin).length;
        let one_way = |edge: Vec3A, is_level: bool| Some(Self { edge, is_reversible: false, is_level });
        if let Some(guard) = knuckle_guard(points, centre, axis) {
            return one_way(guard, false);
        }
        let sag = reject(sag(&head), axis);
        if sag.length() > DISHED * width {
            return one_way(sag.normalize(), true);
        }
        if let Some(back) = sweep_of_sabre(&head, axis, wide) {
            return one_way(-back, false);
        }
        if aside.abs() > LOPSIDED * width {
            return one_way(wide * aside.signum(), false);
        }
        if depth >= THINNER * width {
            return None;
        }
        let [front, back] = thickness_of_sides(&head, axis, wide);
        let is_reversible = front.min(back) >= THINNER * front.max(back);
        Some(Self { edge: if front < back { wide } else { -wide }, is_reversible, is_level: false })
    }
}

/// The side on which a guard passes the fingers.
pub fn knuckle_guard(points: &[Vec3A], centre: Vec3A, axis: Vec3A) -> Option<Vec3A> {
    let abreast = points.iter().map(|&point| point - centre).filter(|offset| offset.dot(axis).abs() < ABREAST);
    let beside = abreast.map(|offset| reject(offset, axis)).filter(|offset| GUARD.contains(&offset.length()));
    let ways: Vec<Vec3A> = beside.map(Vec3A::normalize).collect();
    let way = mean(ways.iter().copied())?;
    (ways.len() >= FEWEST_ON_GUARD && way.length() > ONE_SIDE).then(|| way.normalize())
}

/// The side towards which a long blade curves, which is away from its edge.
fn sweep_of_sabre(head: &[Vec3A], axis: Vec3A, wide: Vec3A) -> Option<Vec3A> {
    let Span { middle, length } = span(head, axis);
    let slice = |at: f32| -> Vec<Vec3A> {
        head.iter().copied().filter(|point| (point.dot(axis) - at).abs() < SLICE * length).collect()
    };
    let (waist, point) = (slice(middle), slice(middle + 0.5 * length));
    let is_blade = span(&waist, axis.cross(wide)).length < BLADE * span(&waist, wide).length;
    let (at_waist, at_point) = (mean(waist)?.dot(wide), mean(point)?.dot(wide));
    let is_swept = at_point.abs() - at_waist.abs() > SWEPT * length;
    (is_blade && is_swept && span(head, wide).length < SLENDER * length).then(|| wide * at_point.signum())
}

/// From the level of a flat head's outer third to that of its inner third. Zero for a head that is not flat.
fn sag(head: &[Vec3A]) -> Vec3A {
    let long = main_axis(head, Vec3A::ZERO);
    let wide = main_axis(head, long);
    let normal = long.cross(wide);
    let middle = head.iter().sum::<Vec3A>() / head.len().max(1) as f32;
    if head.len() < 3 || span(head, normal).length > 0.6 * span(head, wide).length {
        return Vec3A::ZERO;
    }
    let mut points: Vec<(f32, f32)> =
        head.iter().map(|&point| (reject(point - middle, normal).length(), point.dot(normal))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let pairs = points.iter().zip(points.iter().rev()).take(points.len() / 3);
    normal * pairs.map(|(inner, outer)| inner.1 - outer.1).sum::<f32>() / (points.len() / 3) as f32
}

/// How thick a blade is on the whole in its outer third towards `wide`, and in the third away from it.
fn thickness_of_sides(head: &[Vec3A], axis: Vec3A, wide: Vec3A) -> [f32; 2] {
    // Its middle half, which is clear of the guard and the point.
    let Span { middle, length } = span(head, axis);
    let blade: Vec<Vec3A> =
        head.iter().copied().filter(|point| (point.dot(axis) - middle).abs() < 0.25 * length).collect();
    let thin = axis.cross(wide);
    let Span { middle: spine, length: width } = span(&blade, wide);
    let plane = span(&blade, thin).middle;
    [1.0, -1.0].map(|way: f32| {
        let side = blade.iter().filter(|point| (point.dot(wide) - spine) * way > width / 6.0);
        let (sum, count) =
            side.fold((0.0, 0.0), |(sum, count), point| (sum + (point.dot(thin) - plane).abs(), count + 1.0));
        sum / f32::max(count, 1.0)
    })
}
