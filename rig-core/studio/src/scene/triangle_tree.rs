//! Triangles in a bounding volume hierarchy, for ray casts.

use std::sync::Arc;

use glam::Vec3A;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::Ray;

use crate::grip_search::Triangle;

/// Each triangle is this share larger than it is, so that no ray slips between two by rounding.
const OVERLAP: f32 = 1e-5;

/// Which sides of a triangle a ray can meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faces {
    Front,
    Both,
}

pub struct TriangleTree {
    pub triangles: Arc<Vec<Triangle>>,
    tree: Bvh,
}

impl TriangleTree {
    /// The corners must be finite.
    pub fn new(triangles: Arc<Vec<Triangle>>) -> Self {
        let boxes = triangles.iter().map(|&[a, b, c]| {
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            let margin = OVERLAP * (max - min).max_element();
            Aabb::new((min - margin).into(), (max + margin).into())
        });
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()), triangles }
    }

    /// The first triangle that a ray meets, and how far along it is. Both that and `reach` are in lengths of `direction`.
    pub fn cast(&self, origin: Vec3A, direction: Vec3A, reach: f32, faces: Faces) -> Option<(Triangle, f32)> {
        let ray = Ray::new(origin.into(), direction.into());
        let meet = |index: u32, _| distance_to(self.triangles[index as usize], origin, direction, faces);
        let (index, distance) = self.tree.cast_ray(&ray, reach, meet)?;
        (distance <= reach).then(|| (self.triangles[index as usize], distance))
    }
}

/// Möller and Trumbore's test. Parry's own has no tolerance at the edges, and cannot leave out a back.
fn distance_to([a, b, c]: Triangle, origin: Vec3A, direction: Vec3A, faces: Faces) -> Option<f32> {
    let (ab, ac, from_a) = (b - a, c - a, origin - a);
    let normal = ab.cross(ac);
    let facing = -direction.dot(normal);
    if facing == 0.0 || (facing < 0.0 && faces == Faces::Front) {
        return None;
    }
    let across = from_a.cross(direction);
    let (of_b, of_c) = (ac.dot(across) / facing, -ab.dot(across) / facing);
    let distance = from_a.dot(normal) / facing;
    let is_inside = of_b >= -OVERLAP && of_c >= -OVERLAP && of_b + of_c <= 1.0 + OVERLAP;
    (is_inside && distance >= 0.0).then_some(distance)
}
