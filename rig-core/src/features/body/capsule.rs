//! The distance to a tapered capsule.
//!
//! The solid is the union of the spheres whose middles and radii run evenly from one end to the other. With `s` the
//! change of radius over the length, a point at `x` along the axis and `y` from it is nearest to the sphere at
//! `x + y s / sqrt(1 - s²)`.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaperedCapsule {
    pub start: Vec3A,
    pub end: Vec3A,
    pub start_radius: f32,
    pub end_radius: f32,
}

/// Where a point is from a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// Negative inside.
    pub distance: f32,
    /// The unit direction out of the solid. Zero on its very axis.
    pub normal: Vec3A,
}

impl TaperedCapsule {
    /// The middle of the sphere at a fraction of the way from the start.
    pub fn centre_at(&self, fraction: f32) -> Vec3A {
        self.start.lerp(self.end, fraction)
    }

    pub fn radius_at(&self, fraction: f32) -> f32 {
        self.start_radius + (self.end_radius - self.start_radius) * fraction
    }

    pub fn gap(&self, point: Vec3A) -> Gap {
        let fraction = self.nearest_sphere(point);
        let (normal, length) = (point - self.centre_at(fraction)).normalize_and_length();
        Gap { distance: length - self.radius_at(fraction), normal: if length > 0.0 { normal } else { Vec3A::ZERO } }
    }

    fn nearest_sphere(&self, point: Vec3A) -> f32 {
        let (span, offset) = (self.end - self.start, point - self.start);
        let growth = self.end_radius - self.start_radius;
        let square = span.length_squared();
        let side_square = square - growth * growth;
        // One sphere holds the other.
        if side_square <= 0.0 {
            return if growth > 0.0 { 1.0 } else { 0.0 };
        }
        let lean = growth * (offset.cross(span).length_squared() / side_square).sqrt();
        ((offset.dot(span) + lean) / square).clamp(0.0, 1.0)
    }
}
