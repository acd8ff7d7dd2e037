//! Feeling for a solid with the bones of a hand.

use super::distance::{Distance, FAR};
use super::finger::{Capsule, FingerModel, FingerPose};
use super::hand::Hand;

/// How a finger finds the surface.
pub trait Probe {
    /// The gap between a bone and the solid: negative where they overlap. A gap above `enough` may be understated.
    /// `outside` promises that the bone was clear a small step ago.
    fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize, enough: f32, outside: bool) -> f32;

    /// The same for the palm.
    fn palm_gap(&self, hand: &Hand) -> f32;
}

/// Feels with a row of spheres along each bone.
pub struct Capsules<'a> {
    pub solid: &'a dyn Distance,
    /// A factor on the radii.
    pub thickness: f32,
}

impl Probe for Capsules<'_> {
    fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize, enough: f32, outside: bool) -> f32 {
        let Capsule { start, end, radius } = finger.capsule(pose, bone);
        let feel = |t: f32| {
            let point = start.lerp(end, t);
            (if outside { self.solid.clearance(point) } else { self.solid.distance(point) }) - radius * self.thickness
        };
        // The root of the first bone does not move, and belongs to the palm.
        let span = start.distance(end);
        let middle = feel(0.65);
        if middle - 0.35 * span > enough {
            return middle - 0.35 * span;
        }
        middle.min(feel(0.3)).min(feel(1.0))
    }

    fn palm_gap(&self, hand: &Hand) -> f32 {
        let radius = hand.palm_depth.max(4.0 * hand.millimetre());
        let sunk = hand.palm * (hand.palm_depth - radius);
        let spheres = hand.fingers.iter().flat_map(|finger| {
            let root = hand.origin + hand.across * (finger.points[0] - hand.knuckles).dot(hand.across) * 0.6;
            [0.1, 0.4, 0.7, 1.0].map(|t| root.lerp(finger.points[0], t) + sunk)
        });
        spheres.map(|centre| self.solid.distance(centre) - radius).fold(FAR, f32::min)
    }
}
