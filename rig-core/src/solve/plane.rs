//! A plane, and turning a point clear of one.

use std::f32::consts::PI;

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use crate::model::math::{angle_about, reject, smoothstep};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    pub point: Vec3A,
    /// A unit, towards the free side.
    pub normal: Vec3A,
}

impl Plane {
    pub fn height(&self, point: Vec3A) -> f32 {
        (point - self.point).dot(self.normal)
    }

    /// The same plane, with its point straight above or below a place.
    pub fn at(&self, place: Vec3A, up: Vec3A) -> Self {
        Self { point: place - up * self.height(place) / self.normal.dot(up), ..*self }
    }
}

/// From 1 to 0, how well a positive turn about an axis lifts the end of `arm`. One that points straight into the plane
/// or is curled under would first have to go deeper, and so could only get clear with a jump.
pub fn leverage(arm: Vec3A, axis: Vec3A, plane: &Plane) -> f32 {
    leverage_at(angle_about(axis, arm, plane.normal))
}

/// The same from the turn that would take the arm to its highest.
fn leverage_at(to_top: f32) -> f32 {
    smoothstep(PI, PI - 0.4, to_top.abs()) * smoothstep(-0.2, 0.0, to_top)
}

/// The least positive turn about an axis through `hinge` that brings a point up to the plane; where none does, the
/// turn that brings it nearest. Zero for a point that is clear, and too little where there is no [`leverage`].
pub fn turn_to_clear(hinge: Vec3A, axis: Vec3A, point: Vec3A, plane: &Plane) -> f32 {
    let depth = -plane.height(point);
    if depth <= 0.0 {
        return 0.0;
    }
    let (arm, rise) = (reject(point - hinge, axis), reject(plane.normal, axis));
    let swing = arm.length() * rise.length();
    if swing <= f32::MIN_POSITIVE {
        return 0.0;
    }
    let to_top = angle_about(axis, arm, rise);
    let angle = (to_top - (to_top.cos() + depth / swing).clamp(-1.0, 1.0).acos()).max(0.0);
    // An axis that stands on the plane lifts nothing, however far it turns.
    angle * leverage_at(to_top) * smoothstep(0.1, 0.4, rise.length())
}
