//! Directions and rotations that lie along the axes, as those of a skeleton's rest pose mostly do.

use glam::{Quat, Vec3A, Vec4};
use rigsmith_core::internal::math::{angle_between, angle_of, facing, reject, unit};

pub const AXES: [Vec3A; 6] = [Vec3A::Y, Vec3A::Z, Vec3A::X, Vec3A::NEG_Y, Vec3A::NEG_Z, Vec3A::NEG_X];

/// A rotation further than this from quarter turns, in degrees, was not meant as them.
const NEAR_QUARTER_TURNS: f32 = 45.0;

pub fn nearest_axis(direction: Vec3A) -> Vec3A {
    AXES.into_iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).unwrap_or(Vec3A::Y)
}

pub fn is_within(degrees: f32, a: Vec3A, b: Vec3A) -> bool {
    angle_between(a, b) < degrees.to_radians()
}

/// The nearest axis if it is within so many degrees, or else the direction itself.
pub fn snapped_direction(direction: Vec3A, degrees: f32) -> Vec3A {
    let axis = nearest_axis(direction);
    if is_within(degrees, axis, direction) { axis } else { direction }
}

/// The nearest rotation that is made of quarter turns about the axes, if one is near.
pub fn snapped_rotation(rotation: Quat) -> Quat {
    let up = nearest_axis(rotation * Vec3A::Y);
    let snapped = facing(nearest_axis(reject(rotation * Vec3A::Z, up)), up);
    if angle_of(snapped * rotation.inverse()) < NEAR_QUARTER_TURNS.to_radians() { snapped } else { rotation }
}

pub fn mean_rotation(rotations: impl IntoIterator<Item = Quat>) -> Quat {
    let add = |sum: Vec4, next: Vec4| if sum.dot(next) < 0.0 { sum - next } else { sum + next };
    unit(Quat::from_vec4(rotations.into_iter().map(Vec4::from).fold(Vec4::ZERO, add)))
}
