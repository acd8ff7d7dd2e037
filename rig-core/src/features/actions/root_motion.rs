//! A move over the floor and a turn about the vertical.

use glam::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

use crate::model::Trs;
use crate::model::math::axis_angle;

/// A move over the floor: a turn about the up axis through the model's origin, then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RootMotion {
    pub shift: Vec3A,
    /// In radians.
    pub yaw: f32,
}

impl RootMotion {
    /// A turn about a point.
    pub fn round(pivot: Vec3A, yaw: f32, up: Vec3A) -> Self {
        Self { shift: pivot - axis_angle(up, yaw) * pivot, yaw }
    }

    /// This, and then `next` from where this ends.
    pub fn then(self, next: Self, up: Vec3A) -> Self {
        Self { shift: self.shift + axis_angle(up, self.yaw) * next.shift, yaw: self.yaw + next.yaw }
    }

    pub fn inverse(self, up: Vec3A) -> Self {
        Self { shift: axis_angle(up, -self.yaw) * -self.shift, yaw: -self.yaw }
    }

    pub fn plus(self, other: Self, weight: f32) -> Self {
        Self { shift: self.shift + other.shift * weight, yaw: self.yaw + other.yaw * weight }
    }

    /// A top joint's transform, taken along.
    pub fn carry(self, local: Trs, up: Vec3A) -> Trs {
        let turn = axis_angle(up, self.yaw);
        Trs { translation: self.shift + turn * local.translation, rotation: turn * local.rotation, ..local }
    }

    pub fn matrix(self, up: Vec3A) -> Affine3A {
        Affine3A::from_rotation_translation(axis_angle(up, self.yaw), self.shift.into())
    }
}
