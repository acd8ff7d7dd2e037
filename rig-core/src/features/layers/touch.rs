//! Touch triggers: balls on bones, and the points that a game moves through them.

use glam::{Affine3A, Vec3A};

use crate::model::math::weight;
use crate::model::{JointId, Posed};

/// Every fingertip of a few players. It bounds what a wrong index can allocate.
const MAX_POINTS: usize = 64;
/// A touch that flips lasts until every point is this many radii away, so that a hand that trembles flips it once.
const RELEASE_RADII: f32 = 1.1;

/// The points that fire touch triggers, in world space.
#[derive(Clone, Debug, Default)]
pub struct TouchPoints(Vec<Option<Vec3A>>);

impl TouchPoints {
    /// Points that can take any others without allocating.
    pub fn with_room() -> Self {
        Self(Vec::with_capacity(MAX_POINTS))
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// False when the index is too large, or the point is not finite and so is cleared.
    pub fn set(&mut self, index: usize, point: Option<[f32; 3]>) -> bool {
        if index >= MAX_POINTS {
            return false;
        }
        self.0.resize(self.0.len().max(index + 1), None);
        self.0[index] = point.map(Vec3A::from).filter(|point| point.is_finite());
        self.0[index].is_some() == point.is_some()
    }
}

/// Lengths are in model units.
#[derive(Clone, Copy, Debug)]
pub struct TouchBall {
    pub joint: JointId,
    /// In the joint's space.
    pub centre: Vec3A,
    pub radius: f32,
    /// Where it is full. A Hold has its whole radius here.
    pub inner_radius: f32,
}

impl TouchBall {
    pub fn centre_in(&self, pose: &Posed) -> Vec3A {
        pose.model[self.joint].transform_point3a(self.centre)
    }

    /// From 0 to 1, for the nearest point.
    pub fn feel(&self, pose: &Posed, points: &TouchPoints, model_from_world: &Affine3A) -> f32 {
        weight((self.radius - self.nearest(pose, points, model_from_world)) / (self.radius - self.inner_radius))
    }

    /// For a ball that flips: whether it is touched, given whether it was.
    pub fn is_touched(&self, distance: f32, was_touched: bool) -> bool {
        distance < self.radius * if was_touched { RELEASE_RADII } else { 1.0 }
    }

    /// The distance from its centre to the nearest point. Infinite with none.
    pub fn nearest(&self, pose: &Posed, points: &TouchPoints, model_from_world: &Affine3A) -> f32 {
        let centre = self.centre_in(pose);
        let distances =
            points.0.iter().flatten().map(|&point| model_from_world.transform_point3a(point).distance(centre));
        distances.fold(f32::INFINITY, f32::min)
    }
}
