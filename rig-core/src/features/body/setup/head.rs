//! The head: a capsule round the skull, however far hair, ears or a snout stand out from it.

use glam::Vec3A;

use super::Figure;
use super::skin::bulk;
use crate::features::body::{BodyCapsule, TaperedCapsule};
use crate::model::Role;
use crate::model::math::{Bounds, quantile};

/// A person's head, from its joint, in lengths of the trunk.
const USUAL_HEAD: Bounds = Bounds { min: Vec3A::new(-0.16, -0.08, -0.16), max: Vec3A::new(0.16, 0.38, 0.22) };
/// The share of the skin above the joint that is under the crown.
const CROWN: f32 = 0.95;
/// The chin is at most this far under the joint, as a share of the crown's height. What hangs lower is hair or a beard.
const CHIN: f32 = 0.35;
/// Lower skin still counts where it is this far ahead of the joint for each unit below it, as on a head that hangs.
const MUZZLE: f32 = 0.5;
/// A head this many times as wide as it is tall gets a capsule that lies across.
const WIDE: f32 = 1.4;
/// The radius is at most this many times half of the head's least side.
const ROUNDNESS: f32 = 1.2;
/// The skull's middle is at most this many radii behind its joint. A ponytail would draw it further.
const BEHIND: f32 = 0.15;

pub fn fit(figure: &Figure) -> Option<BodyCapsule> {
    let origin = figure.at(Role::Head)?;
    let points: Vec<Vec3A> =
        figure.skin.of([Role::Head]).map(|point| figure.frame.inverse() * (point - origin)).collect();
    let crown = quantile(points.iter().map(|point| point.y).filter(|&height| height > 0.0), CROWN);
    let is_skull = |point: &Vec3A| crown.is_none_or(|crown| point.y > -CHIN * crown) || point.z > -MUZZLE * point.y;
    let usual = Bounds { min: USUAL_HEAD.min * figure.trunk_length, max: USUAL_HEAD.max * figure.trunk_length };
    let bounds = bulk(points.into_iter().filter(is_skull)).unwrap_or(usual);
    let half = 0.5 * bounds.size();
    let (axis, width) = if half.x > WIDE * half.y { (Vec3A::X, half.y) } else { (Vec3A::Y, half.x) };
    let radius = width.midpoint(half.z).min(ROUNDNESS * half.min_element());
    let forward = bounds.centre().z.max((-BEHIND * radius).min(bounds.max.z - radius));
    let reach = axis * (half.dot(axis) - radius).max(0.0);
    let place = |reach: Vec3A| origin + figure.frame * (bounds.centre().with_z(forward) + reach);
    let capsule = TaperedCapsule { start: place(-reach), end: place(reach), start_radius: radius, end_radius: radius };
    figure.entry(Role::Head, capsule)
}
