//! Colliders as a step meets them.

use glam::{Vec3A, Vec4};
use serde::{Deserialize, Serialize};

use super::snapshot::Segment;
use crate::features::body::{Gap, TaperedCapsule};
use crate::model::{JointId, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Solid {
    /// A sphere or a capsule that keeps things out.
    Capsule,
    /// One that keeps them in.
    Hollow,
    /// Its segment runs along its normal.
    Plane,
}

#[derive(Clone, Debug)]
pub struct BoundCollider {
    pub joint: JointId,
    /// In the joint's own space.
    pub local: Segment,
    pub solid: Solid,
    pub start_radius: f32,
    pub end_radius: f32,
    /// The link that swings its joint, if one does.
    pub link: Option<usize>,
}

impl BoundCollider {
    pub fn placed(&self, Segment { start, end }: Segment, scale: f32) -> Placed {
        let (start_radius, end_radius) = (self.start_radius * scale, self.end_radius * scale);
        Placed { solid: self.solid, shape: TaperedCapsule { start, end, start_radius, end_radius } }
    }
}

/// A collider in model space.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placed {
    pub solid: Solid,
    pub shape: TaperedCapsule,
}

impl Placed {
    /// To the free side.
    #[inline]
    pub fn gap(&self, point: Vec3A) -> Gap {
        match self.solid {
            Solid::Capsule => self.shape.gap(point),
            Solid::Hollow => {
                let Gap { distance, normal } = self.shape.gap(point);
                Gap { distance: -distance, normal: -normal }
            }
            Solid::Plane => {
                let normal = (self.shape.end - self.shape.start).normalize_or_zero();
                Gap { distance: (point - self.shape.start).dot(normal), normal }
            }
        }
    }

    /// How far along `edge` its point nearest to this capsule's axis is, from 0 to 1.
    pub fn nearest_along(&self, edge: Segment) -> f32 {
        let (span, axis) = (edge.span(), self.shape.end - self.shape.start);
        let offset = edge.start - self.shape.start;
        let (span_square, axis_square, overlap) = (span.length_squared(), axis.length_squared(), span.dot(axis));
        let fraction = |part: f32, whole: f32| if whole > 0.0 { (part / whole).clamp(0.0, 1.0) } else { 0.0 };
        let skew = span_square * axis_square - overlap * overlap;
        let on_edge = fraction(overlap * axis.dot(offset) - axis_square * span.dot(offset), skew);
        let on_axis = fraction(axis.dot(offset) + overlap * on_edge, axis_square);
        fraction(overlap * on_axis - span.dot(offset), span_square)
    }
}

/// Four colliders' bounding capsules, a lane each, which rule most of them out at once.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ColliderBatch {
    start: [Vec4; 3],
    span: [Vec4; 3],
    /// One over the square of the span's length, or 0.
    inverse_square: Vec4,
    radius: Vec4,
}

impl ColliderBatch {
    pub fn new(colliders: &[Placed]) -> Self {
        let mut batch = Self::default();
        for (lane, Placed { solid, shape }) in colliders.iter().take(LANES).enumerate() {
            let span = shape.end - shape.start;
            for axis in 0..3 {
                batch.start[axis][lane] = shape.start[axis];
                batch.span[axis][lane] = span[axis];
            }
            let square = span.length_squared();
            batch.inverse_square[lane] = if square > f32::MIN_POSITIVE { square.recip() } else { 0.0 };
            let is_bounded = *solid == Solid::Capsule;
            batch.radius[lane] = if is_bounded { shape.start_radius.max(shape.end_radius) } else { f32::INFINITY };
        }
        batch
    }

    /// A bit for each lane that a ball may touch.
    #[inline(always)]
    pub fn near(&self, centre: Vec3A, radius: f32) -> u32 {
        let [span_x, span_y, span_z] = self.span;
        let x = Vec4::splat(centre.x) - self.start[0];
        let y = Vec4::splat(centre.y) - self.start[1];
        let z = Vec4::splat(centre.z) - self.start[2];
        let along = ((x * span_x + y * span_y + z * span_z) * self.inverse_square).max(Vec4::ZERO).min(Vec4::ONE);
        let (x, y, z) = (x - span_x * along, y - span_y * along, z - span_z * along);
        let reach = self.radius + radius;
        (x * x + y * y + z * z).cmplt(reach * reach).bitmask()
    }
}

/// Some of one batch's colliders.
#[derive(Clone, Copy, Debug)]
pub struct Lanes {
    pub batch: usize,
    pub bits: u32,
}

impl Lanes {
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(move |lane| self.bits & (1 << lane) != 0).map(move |lane| self.batch * LANES + lane)
    }

    /// `colliders` are indices, in rising order.
    pub fn of(colliders: &[usize]) -> Vec<Self> {
        let batches = colliders.chunk_by(|a, b| a / LANES == b / LANES);
        let bits = |members: &[usize]| members.iter().fold(0, |bits, index| bits | 1 << (index % LANES));
        batches.map(|members| Self { batch: members[0] / LANES, bits: bits(members) }).collect()
    }
}
