//! The cloth between sewn chains.
//!
//! A leg slips between two rows of points, so the line from each link to its neighbour is what meets the capsules. It is
//! only ever pushed outward, square to the cloth. A push along the capsule's own normal would slide it round the leg to
//! one side or the other, and the least change of timing would decide which.

use glam::Vec3A;

use super::collider::{Placed, Solid};
use super::snapshot::Segment;
use crate::model::math::reject;

/// The places along a bone, as shares of its length, at which the cloth beside it is tested. A knee is narrow enough
/// to show between two rows of tails.
pub const ROWS: [f32; 2] = [0.5, 1.0];
/// The share of a seam's stretch that draws a tail after its neighbour in one step.
pub const TIE: f32 = 0.1;
/// The share of its depth that a row is pushed out by. Two rows and two seams push each link, and more would bounce.
const PUSH: f32 = 0.7;

/// The cloth between a link and one of another chain.
#[derive(Clone, Copy, Debug)]
pub struct Seam {
    pub neighbour: usize,
    /// 1 or -1: the sign that makes `to the neighbour × down the bone` point away from the body.
    pub outward: f32,
    /// How far each row stays from capsules: the link's radius, or less where it is nearer than that at rest.
    pub clearances: [f32; ROWS.len()],
}

/// Two neighbouring bones at rest, in model space.
pub struct Panel {
    pub ours: Segment,
    pub theirs: Segment,
}

impl Panel {
    /// 1 or -1, for [`Seam::outward`]. The body stands along `up` through `middle`.
    pub fn outward(&self, middle: Vec3A, up: Vec3A) -> f32 {
        let from_body = reject(self.ours.end.midpoint(self.theirs.end) - middle, up);
        (self.theirs.end - self.ours.end).cross(self.ours.span()).dot(from_body).signum()
    }

    pub fn clearances(&self, radius: f32, colliders: &[Placed]) -> [f32; ROWS.len()] {
        ROWS.map(|row| {
            let [start, end] = [self.ours, self.theirs].map(|bone| bone.start.lerp(bone.end, row));
            let capsules = colliders.iter().filter(|collider| collider.solid == Solid::Capsule);
            capsules.map(|capsule| nearest(capsule, Segment { start, end }).distance).fold(radius, f32::min)
        })
    }
}

/// Where a row is nearest to a capsule.
struct Nearest {
    /// From 0 at our link to 1 at its neighbour.
    along: f32,
    distance: f32,
}

fn nearest(capsule: &Placed, row: Segment) -> Nearest {
    let along = capsule.nearest_along(row);
    Nearest { along, distance: capsule.gap(row.start.lerp(row.end, along)).distance }
}

/// How far the start of a row is to go outward. The neighbour does the same from its end.
pub fn push(collider: &Placed, row: Segment, clearance: f32) -> f32 {
    if collider.solid != Solid::Capsule {
        return 0.0;
    }
    let Nearest { along, distance } = nearest(collider, row);
    let our_share = (2.0 * (1.0 - along)).min(1.0);
    (clearance - distance).max(0.0) * our_share * PUSH
}
