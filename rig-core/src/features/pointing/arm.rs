//! An arm that is posed by the directions of its bones, so that one description suits any humanoid.

use glam::{Quat, Vec3A};

use crate::features::grip::{FingerAngles, Hand, HandPose, HandShape, Poses};
use crate::model::math::{axis_angle, facing, twist_about};
use crate::model::{Finger, JointId, JointMask, Pose, Side, Sided, Skeleton};
use crate::solve::{Hinge, Limb};

/// How much of the hand's roll the forearm takes.
const FOREARM_ROLL: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fingers {
    Spread,
    Flat,
    Pointing,
}

/// Directions in model space with the chest at rest. The elbow must have some bend.
#[derive(Clone, Copy, Debug)]
pub struct ArmShape {
    pub upper: Vec3A,
    pub lower: Vec3A,
    /// Towards the fingers, and out of the palm.
    pub along: Vec3A,
    pub palm: Vec3A,
}

impl ArmShape {
    pub fn map(self, change: impl Fn(Vec3A) -> Vec3A) -> Self {
        Self {
            upper: change(self.upper),
            lower: change(self.lower),
            along: change(self.along),
            palm: change(self.palm),
        }
    }

    pub fn lerp(self, other: Self, part: f32) -> Self {
        let mix = |a: Vec3A, b: Vec3A| a.normalize_or_zero().lerp(b.normalize_or_zero(), part);
        Self {
            upper: mix(self.upper, other.upper),
            lower: mix(self.lower, other.lower),
            along: mix(self.along, other.along),
            palm: mix(self.palm, other.palm),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub side: Side,
    pub upper: JointId,
    lower: JointId,
    hand: Option<JointId>,
    /// Everything that the upper arm carries.
    pub mask: JointMask,
    rest: RestFrames,
    fingers: Vec<FingerBone>,
}

/// The frames of the upper arm, the forearm and the hand at rest.
#[derive(Clone, Debug)]
struct RestFrames {
    upper: Quat,
    lower: Quat,
    hand: Quat,
}

#[derive(Clone, Debug)]
struct FingerBone {
    joint: JointId,
    /// Its local rotation for each of [`Fingers`].
    rotations: [Quat; 3],
}

impl Arm {
    /// The upper arm, the forearm and the hand.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        [self.upper, self.lower].into_iter().chain(self.hand)
    }

    /// Without `has_hand`, the limb ends on some other bone of the forearm, which is left at rest.
    pub fn new(skeleton: &Skeleton, side: Side, limb: &Limb, has_hand: bool, hand: Option<(&Hand, &Poses)>) -> Self {
        let Hinge { upper, lower } = limb.hinge();
        let [shoulder, elbow, wrist] = [upper, lower, limb.end].map(|joint| skeleton.position(joint));
        let hinge = limb.fold(skeleton).cross(wrist - shoulder);
        let hand = hand.filter(|(hand, _)| hand.wrist == limb.end);
        let (along, palm) = hand.map_or((wrist - elbow, hinge * side.sign()), |(hand, _)| (hand.along, hand.palm));
        let mut fingers = Vec::new();
        if let Some((hand, poses)) = hand {
            let turns = finger_shapes(poses).map(|shape| hand.turns_of(&shape));
            for finger in &hand.fingers {
                let bones = finger.joints.iter().enumerate().filter(|bone| skeleton.carries(finger.joints[0], *bone.1));
                fingers.extend(bones.map(|(bone, &joint)| FingerBone {
                    joint,
                    rotations: turns.map(|turns| skeleton.turned(joint, turns[finger.finger as usize][bone])),
                }));
            }
        }
        Self {
            side,
            upper,
            lower,
            hand: (has_hand && !limb.detached).then_some(limb.end),
            mask: JointMask::new(skeleton.len(), |joint| skeleton.carries(upper, joint)),
            rest: RestFrames {
                upper: facing(elbow - shoulder, hinge),
                lower: facing(wrist - elbow, hinge),
                hand: facing(along, palm),
            },
            fingers,
        }
    }

    /// Writes the arm into a pose that is otherwise at rest.
    pub fn write(&self, skeleton: &Skeleton, shape: &ArmShape, fingers: Fingers, pose: &mut Pose) {
        let hinge = shape.upper.cross(shape.lower);
        let upper = facing(shape.upper, hinge) * self.rest.upper.inverse();
        let lower = facing(shape.lower, hinge) * self.rest.lower.inverse();
        let hand = facing(shape.along, shape.palm) * self.rest.hand.inverse();
        let axis = shape.lower.normalize_or(Vec3A::X);
        let lower = axis_angle(axis, FOREARM_ROLL * twist_about(axis, hand * lower.inverse())) * lower;
        let turns = [(self.upper, upper), (self.lower, upper.inverse() * lower)];
        for (joint, turn) in turns.into_iter().chain(self.hand.map(|joint| (joint, lower.inverse() * hand))) {
            pose.set_rotation(joint, skeleton.turned(joint, turn));
        }
        self.fingers.iter().for_each(|bone| pose.set_rotation(bone.joint, bone.rotations[fingers as usize]));
    }
}

/// In the order of [`Fingers`], from the hand's own poses.
fn finger_shapes(poses: &Poses) -> [HandShape; 3] {
    let opened = *poses.get(HandPose::Opened);
    let mut pointing = *poses.get(HandPose::Precision);
    let mut flat = opened.map(|finger| FingerAngles {
        spread: 0.0,
        base: finger.base + 0.08,
        middle: finger.middle + 0.05,
        tip: finger.tip,
    });
    let thumb = Finger::Thumb as usize;
    flat[thumb] = FingerAngles { base: 0.55 * opened[thumb].base, middle: 0.15, tip: 0.1, ..opened[thumb] };
    pointing[Finger::Index as usize] = FingerAngles { spread: 0.0, base: 0.04, middle: 0.04, tip: 0.02 };
    [opened, flat, pointing]
}
