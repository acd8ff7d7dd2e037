//! How readily each joint gives when a frame is corrected. A radian at the hip is 1.

use super::hull::Hull;
use super::segments::{PerSegment, Segment};
use crate::retarget::reference::Reference;

/// For an ordinary person.
fn usual_mobility(segment: Segment) -> f32 {
    match segment {
        Segment::Pelvis => 0.6,
        Segment::Spine | Segment::Chest => 0.25,
        Segment::Neck => 0.8,
        Segment::Collar(_) => 0.4,
        Segment::Thigh(_) => 1.0,
        Segment::UpperArm(_) => 2.5,
        Segment::Shin(_) => 3.0,
        Segment::Forearm(_) => 6.0,
        Segment::Hand(_) | Segment::Foot(_) => 1.5,
    }
}

/// How far from a joint of the back the crown is on an ordinary person, at most, in lengths of the leg.
fn usual_sweep(segment: Segment) -> Option<f32> {
    match segment {
        Segment::Pelvis => Some(1.2),
        Segment::Spine => Some(1.0),
        Segment::Chest => Some(0.7),
        _ => None,
    }
}

/// A turn shows by how far it moves skin, so the back gives less under a huge head.
pub fn mobilities(figure: &Reference, hull: &Hull, leg: f32) -> PerSegment<f32> {
    let excess = |segment: Segment| {
        let (usual, pivot) = (usual_sweep(segment)? * leg, figure.position(hull.joints[segment]?));
        let sweep = hull.surface(Segment::Neck).iter().map(|point| point.distance(pivot)).fold(usual, f32::max);
        Some(sweep / usual)
    };
    PerSegment::from_fn(|segment| usual_mobility(segment) / excess(segment).unwrap_or(1.0).powi(2))
}
