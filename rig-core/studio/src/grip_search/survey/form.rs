//! A prop as a whole: its surface, where its mass is, and its own axes.

use glam::{Mat3A, Vec3A};
use rigsmith_core::internal::grip::Distance;
use rigsmith_core::internal::math::{range_along, reject};

use crate::grip_search::colliders::widest_direction;
use crate::grip_search::mesh::{MeshSolid, SurfacePoint, Triangle, area_vector, scatter};

const SAMPLES: usize = 5000;
/// A plane is a mirror when this many reflected points lie, on average, within this share of the prop's width of it.
const REFLECTED: usize = 150;
const MIRRORED: f32 = 0.02;

pub struct Form {
    pub mesh: MeshSolid,
    pub samples: Vec<SurfacePoint>,
    /// Those of the samples.
    pub points: Vec<Vec3A>,
    pub area: f32,
    /// The centre of mass, with the prop taken as a shell: an artist's mesh is often open, and has no volume.
    pub mass: Vec3A,
    /// The principal axes, longest first, and the prop's size along each.
    pub axes: [Vec3A; 3],
    pub size: [f32; 3],
}

/// Where some points lie along an axis.
pub struct Span {
    pub middle: f32,
    pub length: f32,
}

pub fn span(points: &[Vec3A], axis: Vec3A) -> Span {
    let (low, high) = range_along(points, axis);
    Span { middle: 0.5 * (low + high), length: (high - low).max(0.0) }
}

pub fn mean(points: impl IntoIterator<Item = Vec3A>) -> Option<Vec3A> {
    let (sum, count) = points.into_iter().fold((Vec3A::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

pub fn outer_product(vector: Vec3A) -> Mat3A {
    Mat3A::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

impl Form {
    pub fn new(triangles: &[Triangle]) -> Option<Self> {
        let mesh = MeshSolid::new(triangles)?;
        let samples = scatter(triangles, SAMPLES);
        let points: Vec<Vec3A> = samples.iter().map(|sample| sample.point).collect();
        let area = |triangle: &Triangle| area_vector(triangle).length();
        let total: f32 = triangles.iter().map(area).sum();
        let mass = triangles.iter().map(|t| (t[0] + t[1] + t[2]) * (area(t) / (3.0 * total))).sum::<Vec3A>();
        // The middles of a triangle's edges integrate a quadratic over it exactly.
        let moment = |t: &Triangle| {
            (0..3).map(|i| outer_product(t[i].midpoint(t[(i + 1) % 3]) - mass)).sum::<Mat3A>() * (area(t) / total)
        };
        let spread: Mat3A = triangles.iter().map(moment).sum();
        let long = widest_direction(spread, Vec3A::ZERO);
        let wide = widest_direction(spread, long);
        let axes = [long, wide, long.cross(wide)];
        let size = axes.map(|axis| span(&points, axis).length);
        (mass.is_finite() && !points.is_empty()).then_some(Self {
            mesh,
            samples,
            points,
            area: total,
            mass,
            axes,
            size,
        })
    }

    /// The principal axis that is most like a direction, pointing the same way.
    pub fn axis_nearest(&self, way: Vec3A) -> Vec3A {
        let nearer = |a: Vec3A, b: Vec3A| if a.dot(way).abs() >= b.dot(way).abs() { a } else { b };
        let axis = self.axes.into_iter().fold(self.axes[0], nearer);
        axis * axis.dot(way).signum()
    }

    /// How far the prop goes from a point in a direction.
    pub fn reach(&self, from: Vec3A, way: Vec3A) -> f32 {
        range_along(&self.points, way).1 - from.dot(way)
    }

    /// How far from a line the prop sticks out, over a stretch of that line.
    pub fn radius(&self, origin: Vec3A, axis: Vec3A, stretch: std::ops::Range<f32>) -> f32 {
        let offsets = self.points.iter().map(|&point| point - origin);
        let within = offsets.filter(|offset| stretch.contains(&offset.dot(axis)));
        within.map(|offset| reject(offset, axis).length_squared()).fold(0.0, f32::max).sqrt()
    }

    /// Whether the prop is the same on both sides of a plane through its centre of mass.
    pub fn is_mirrored(&self, normal: Vec3A) -> bool {
        let points = self.points.iter().step_by(1 + self.points.len() / REFLECTED);
        let count = points.len() as f32;
        let miss = |&point: &Vec3A| self.mesh.clearance(point - normal * 2.0 * (point - self.mass).dot(normal));
        points.map(miss).sum::<f32>() / count < MIRRORED * self.size[1]
    }
}
