//! What is looked, pointed or aimed at.

use glam::{Quat, Vec2, Vec3A};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// What to look, point or aim at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// A point in world space.
    World([f32; 3]),
    /// A point in model space, which goes along with the character.
    Local([f32; 3]),
    /// A direction from the way that the character faces.
    Angles {
        /// Degrees to its left.
        azimuth: f32,
        /// Degrees up.
        elevation: f32,
    },
    /// A point on something that moves.
    Object {
        /// The number under which [`Inputs::set_object`](crate::Inputs::set_object) places it.
        object: usize,
        /// In the object's own space.
        offset: [f32; 3],
    },
}

/// A target in model space.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResolvedTarget {
    pub point: Vec3A,
    pub weight: f32,
    /// Whether it stays where it is when the character turns.
    pub is_in_world: bool,
}

/// Yaw to the left and pitch upwards of a direction in a frame with +Z forward, in radians.
pub fn angles_of(direction: Vec3A) -> Vec2 {
    let level = (direction.x * direction.x + direction.z * direction.z).sqrt();
    let angles = f32x4::from_array([direction.x, direction.y, 0.0, 0.0]).atan2(f32x4::from_array([
        direction.z,
        level,
        1.0,
        1.0,
    ]));
    Vec2::from_slice(angles.as_array())
}

/// The turn that takes +Z to those angles, with no roll.
pub fn rotation_of(angles: Vec2) -> Quat {
    let (sines, cosines) = f32x4::from_array([0.5 * angles.x, -0.5 * angles.y, 0.0, 0.0]).sin_cos();
    let ([sin_yaw, sin_pitch, ..], [cos_yaw, cos_pitch, ..]) = (sines.to_array(), cosines.to_array());
    Quat::from_xyzw(cos_yaw * sin_pitch, sin_yaw * cos_pitch, -sin_yaw * sin_pitch, cos_yaw * cos_pitch)
}
