//! Keeping a hand's fingers out of each other and out of its palm.

use glam::Vec3A;

use super::angles::HandShape;
use super::distance::FAR;
use super::finger::{Capsule, FingerModel, FingerPose};
use super::hand::Hand;
use crate::model::Finger;
use crate::model::math::along_segment;

/// Fingers are soft and narrower than they are deep, so against each other they count for this much of their radius.
const SOFTNESS: f32 = 0.85;

/// The parts of its own hand that can stop a finger: the palm, and for the thumb the fingers.
pub struct OwnBody<'a> {
    hand: &'a Hand,
    capsules: [Capsule; 12],
    count: usize,
}

impl<'a> OwnBody<'a> {
    pub fn new(hand: &'a Hand, finger: &FingerModel, shape: &HandShape) -> Self {
        let mut body = Self { hand, capsules: Default::default(), count: 0 };
        if finger.finger != Finger::Thumb {
            return body;
        }
        for other in hand.fingers.iter().skip(1) {
            let pose = other.pose(&shape[other.finger]);
            for bone in 0..other.bone_count() {
                body.capsules[body.count] = other.capsule(&pose, bone);
                body.count += 1;
            }
        }
        body
    }

    pub fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize) -> f32 {
        if bone == 0 {
            return FAR;
        }
        let hand = self.hand;
        let capsule = finger.capsule(pose, bone);
        let Capsule { end, radius, .. } = capsule;
        let offset = end - hand.origin;
        let past_knuckles = offset.dot(hand.along) - (hand.knuckles - hand.origin).dot(hand.along) * 0.9;
        let beside = (end - hand.knuckles).dot(hand.across).abs() - 0.5 * hand.width;
        let above = offset.dot(hand.palm) - hand.palm_depth - radius * SOFTNESS;
        let to_palm = if bone + 1 == finger.bone_count() { above.max(past_knuckles).max(beside) } else { FAR };
        let to_fingers = self.capsules[..self.count].iter().map(|&other| capsule_gap(capsule, other));
        to_fingers.fold(to_palm, f32::min)
    }
}

fn capsule_gap(a: Capsule, b: Capsule) -> f32 {
    let to_b =
        |point: Vec3A| point.distance(b.start.lerp(b.end, along_segment(b.start, b.end, point).0.clamp(0.0, 1.0)));
    [0.2, 0.6, 1.0].map(|t| to_b(a.start.lerp(a.end, t))).into_iter().fold(FAR, f32::min)
        - (a.radius + b.radius) * SOFTNESS
}

/// The least gap between two fingers' outer bones.
pub fn finger_gap(shape: &HandShape, a: &FingerModel, b: &FingerModel) -> f32 {
    let (a_pose, b_pose) = (a.pose(&shape[a.finger]), b.pose(&shape[b.finger]));
    let pairs = (1..a.bone_count()).flat_map(|i| (1..b.bone_count()).map(move |j| (i, j)));
    pairs.map(|(i, j)| capsule_gap(a.capsule(&a_pose, i), b.capsule(&b_pose, j))).fold(FAR, f32::min)
}

/// Whether two fingers overlap by more than their knuckles do: thick fingers touch all along.
pub fn crosses(shape: &HandShape, a: &FingerModel, b: &FingerModel) -> bool {
    let at_knuckles = a.points[0].distance(b.points[0]) - (a.radii[0] + b.radii[0]) * SOFTNESS;
    finger_gap(shape, a, b) < at_knuckles.min(0.0) - 0.05 * a.radii[0]
}
