//! The head: an upright capsule round the skull, however far hair, ears or a snout stand out from it.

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
/// The radius is at most this many times half of the head's least side.
const ROUNDNESS: f32 = 1.2;
/// The skull's middle is at most this many radii behind its joint. A ponytail would draw it further.
const BEHIND: f32 = 0.15;

pub fn fit(figure: &Figure) -> Option<BodyCapsule> {
    let origin = figure.at(Role::Head)?;
    let points: Vec<Vec3A> =
        figure.skin.of([Role::Head]).map(|point| figure.frame.inverse() * (point - origin)).collect();
    let crown = quantile(points.iter().map(|point| point.y).filter(|&height| height > 0.0), CROWN);
    let skull = points.into_iter().filter(|point| crown.is_none_or(|crown| point.y > -CHIN * crown));
    let usual = Bounds { min: USUAL_HEAD.min * figure.trunk_length, max: USUAL_HEAD.max * figure.trunk_length };
    let bounds = bulk(skull).unwrap_or(usual);
    let half = 0.5 * bounds.size();
    let radius = half.x.midpoint(half.z).min(ROUNDNESS * half.min_element());
    let forward = bounds.centre().z.max((-BEHIND * radius).min(bounds.max.z - radius));
    let rise = Vec3A::Y * (half.y - radius).max(0.0);
    let place = |rise: Vec3A| origin + figure.frame * (bounds.centre().with_z(forward) + rise);
    figure.entry(
        Role::Head,
        TaperedCapsule { start: place(-rise), end: place(rise), start_radius: radius, end_radius: radius },
    )
}
