//! The body's capsules in one pose, four to a SIMD row, and how deep a rod is in them.
//!
//! The nearest points of two segments are found by clamping: the lines' nearest point on one, then the nearest to that
//! on the other, then back again.

use glam::{Quat, Vec3A};
use wide::f32x4;

use crate::features::body::{BoundBody, BoundCapsule};
use crate::model::{LANES, Posed, Role, Skeleton};

/// Auto Setup makes at most 14. The rest is room for packs and helmets.
pub const MAX_OBSTACLES: usize = 24;
/// Keeps parallel segments, and those of no length, from dividing by zero.
const PARALLEL: f32 = 1e-4;
const TINY: f32 = 1e-20;

/// A capsule of one radius.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    pub start: Vec3A,
    pub end: Vec3A,
    pub radius: f32,
}

impl Rod {
    pub fn moved(&self, origin: Vec3A, turn: Quat) -> Self {
        Self { start: origin + turn * self.start, end: origin + turn * self.end, ..*self }
    }
}

/// Four vectors.
#[derive(Clone, Copy, Default)]
struct Vectors {
    x: f32x4,
    y: f32x4,
    z: f32x4,
}

impl Vectors {
    fn splat(vector: Vec3A) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    fn of(vectors: [Vec3A; LANES]) -> Self {
        Self { x: vectors.map(|v| v.x).into(), y: vectors.map(|v| v.y).into(), z: vectors.map(|v| v.z).into() }
    }

    fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    fn plus(self, other: Self, times: f32x4) -> Self {
        Self { x: self.x + other.x * times, y: self.y + other.y * times, z: self.z + other.z * times }
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    start: Vectors,
    span: Vectors,
    span_square: f32x4,
    radius: f32x4,
    growth: f32x4,
}

pub struct Obstacles {
    rows: [Row; MAX_OBSTACLES / LANES],
    row_count: usize,
}

impl Obstacles {
    /// The capsules that arms and props stay out of, with those of one joint together.
    pub fn capsules_of(body: &BoundBody) -> Vec<BoundCapsule> {
        let is_obstacle = |capsule: &&BoundCapsule| {
            matches!(capsule.role, Role::UpperLeg(_) | Role::LowerLeg(_))
                || capsule.role.side().is_none() && capsule.role != Role::Neck
        };
        let mut capsules: Vec<BoundCapsule> = body.capsules.iter().filter(is_obstacle).copied().collect();
        capsules.sort_by_key(|capsule| capsule.joint);
        capsules
    }

    /// Of the first `MAX_OBSTACLES` capsules.
    pub fn new(capsules: &[BoundCapsule], skeleton: &Skeleton, pose: &Posed) -> Self {
        let mut obstacles = Self { rows: Default::default(), row_count: 0 };
        let mut joint = None;
        let mut turn = Quat::IDENTITY;
        for (row, capsules) in obstacles.rows.iter_mut().zip(capsules.chunks(LANES)) {
            let (mut starts, mut spans) = ([Vec3A::ZERO; LANES], [Vec3A::ZERO; LANES]);
            // Nothing is ever inside a lane that is not used.
            let (mut radii, mut growths) = ([f32::MIN; LANES], [0.0; LANES]);
            for (lane, capsule) in capsules.iter().enumerate() {
                if joint.replace(capsule.joint) != Some(capsule.joint) {
                    turn = pose.turn_from_rest(skeleton, capsule.joint);
                }
                let offsets = &capsule.offsets;
                starts[lane] = pose.position(capsule.joint) + turn * offsets.start;
                spans[lane] = turn * (offsets.end - offsets.start);
                radii[lane] = offsets.start_radius;
                growths[lane] = offsets.end_radius - offsets.start_radius;
            }
            let span = Vectors::of(spans);
            let span_square = span.dot(span) + TINY;
            *row = Row { start: Vectors::of(starts), span, span_square, radius: radii.into(), growth: growths.into() };
            obstacles.row_count += 1;
        }
        obstacles
    }

    /// How far a rod is inside the capsule that it is deepest in. 0 when it is in none.
    pub fn depth(&self, rod: &Rod) -> f32 {
        let (start, span) = (Vectors::splat(rod.start), Vectors::splat(rod.end - rod.start));
        let span_square = span.dot(span) + TINY;
        let within = |fraction: f32x4| fraction.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        let mut deepest = f32x4::ZERO;
        for row in &self.rows[..self.row_count] {
            let apart = row.start.plus(start, -f32x4::ONE);
            let (shared, along_body, along_rod) = (row.span.dot(span), row.span.dot(apart), span.dot(apart));
            let skew = row.span_square * span_square * (1.0 + PARALLEL) - shared * shared + TINY;
            let on_body = within((shared * along_rod - along_body * span_square) / skew);
            let on_rod = within((shared * on_body + along_rod) / span_square);
            let on_body = within((shared * on_rod - along_body) / row.span_square);
            let gap = apart.plus(row.span, on_body).plus(span, -on_rod);
            deepest = deepest.fast_max(row.radius + row.growth * on_body + rod.radius - gap.dot(gap).sqrt());
        }
        glam::Vec4::from_array(deepest.to_array()).max_element()
    }
}
