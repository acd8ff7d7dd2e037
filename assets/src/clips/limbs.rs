//! Ways to place an arm or a leg. Everything is described for the left side, and mirrored for the right.

use glam::{Quat, Vec3, vec3};

use super::pose::{Pose, turn};
use crate::skeleton::{FOOT, HAND, LOWER_ARM, LOWER_LEG, Side, TOES, UPPER_ARM, UPPER_LEG, offset, rest};

/// The back edge of the sole, from the floor below the ankle.
const HEEL: Vec3 = vec3(0.0, 0.0, -0.052);

/// How much of the hand's roll the forearm takes.
const FOREARM_ROLL: f32 = 0.85;

/// A freely swinging arm.
#[derive(Clone, Copy)]
pub struct Arm {
    /// From hanging straight down.
    pub forward: f32,
    pub out: f32,
    /// Turns the bent forearm in towards the body.
    pub inward: f32,
    pub elbow: f32,
    /// Tilts the hand towards its thumb.
    pub wrist: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Foot {
    /// Where the sole below the ankle would be if the foot were flat.
    pub place: Vec3,
    pub toe_out: f32,
    /// Rolls up onto the ball, or back onto the heel if negative.
    pub roll: f32,
    /// 0 keeps the toes flat on the floor as the heel rises, and 1 lets them straighten.
    pub toes_free: f32,
}

impl Foot {
    pub fn flat(x: f32, z: f32, toe_out: f32) -> Self {
        Self { place: vec3(x, 0.0, z), toe_out, ..Self::default() }
    }

    pub fn ankle(self) -> Vec3 {
        let ankle = Vec3::Y * rest(FOOT).y;
        let pivot = if self.roll > 0.0 { ankle + offset(TOES) } else { HEEL };
        self.place + turn(0.0, self.toe_out, 0.0) * (pivot + turn(self.roll, 0.0, 0.0) * (ankle - pivot))
    }
}

impl Pose {
    pub fn swing_arm(&mut self, side: Side, arm: Arm) {
        let upper = turn(-arm.forward, 0.0, 0.0) * turn(arm.inward, 0.0, arm.out - 90.0);
        self.rotations[side.of(UPPER_ARM)] = side.rotation(upper);
        self.rotations[side.of(LOWER_ARM)] = side.rotation(turn(0.0, -arm.elbow, 0.0));
        self.rotations[side.of(HAND)] = side.rotation(turn(0.0, -arm.wrist, 0.0));
    }

    /// Puts the wrist at a point and the hand at a rotation, both in world space, with the elbow towards `pole`.
    pub fn place_hand(&mut self, side: Side, wrist: Vec3, rotation: Quat, pole: Vec3) {
        let chain @ [_, forearm, hand] = [UPPER_ARM, LOWER_ARM, HAND].map(|joint| side.of(joint));
        self.reach(chain, side.point(wrist), side.point(pole));
        self.orient(hand, side.rotation(rotation));
        let (axis, local) = (offset(hand).normalize(), self.rotations[hand]);
        let roll = 2.0 * (local.xyz().dot(axis) / local.w).atan();
        self.rotations[forearm] *= Quat::from_axis_angle(axis, FOREARM_ROLL * roll);
        self.orient(hand, side.rotation(rotation));
    }

    pub fn place_foot(&mut self, side: Side, foot: Foot) {
        let chain = [UPPER_LEG, LOWER_LEG, FOOT].map(|joint| side.of(joint));
        let ankle = side.point(foot.ankle());
        // The knee's hinge lies across the foot, which holds whether the leg is upright, folded or level.
        let across = side.rotation(turn(0.0, 0.7 * foot.toe_out, 0.0)) * Vec3::X;
        self.reach(chain, ankle, (ankle - self.position(chain[0])).cross(across));
        self.orient(side.of(FOOT), side.rotation(turn(foot.roll, foot.toe_out, 0.0)));
        self.rotations[side.of(TOES)] = turn(-foot.roll.max(0.0) * (1.0 - foot.toes_free), 0.0, 0.0);
    }
}
