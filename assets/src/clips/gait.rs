//! Walking and running on the spot. A cycle starts as the left heel strikes.

use glam::{FloatExt, vec3};

use super::hands::Hand;
use super::limbs::{Arm, Foot};
use super::pose::{Pose, turn};
use super::{peak, sway};
use crate::geometry::curve::{ease, spline};
use crate::skeleton::Side;

/// Pairs are a mean and the swing either side of it. Lengths are in metres.
pub struct Gait {
    /// How far the ground moves in one cycle.
    stride: f32,
    /// The share of the cycle for which a foot is down.
    stance: f32,
    /// Where a foot lands.
    strike_x: f32,
    strike_z: f32,
    /// `[phase, roll]` of a foot. It is exactly flat between the two phases of `flat`.
    roll: &'static [[f32; 2]],
    flat: [f32; 2],
    /// `[share of the swing, height]` of a foot.
    lift: &'static [[f32; 2]],
    hips_drop: [f32; 2],
    /// The phase at which the hips are lowest.
    lowest: f32,
    side_shift: f32,
    lean: f32,
    twist: f32,
    arm_forward: [f32; 2],
    arm_out: f32,
    arm_inward: f32,
    elbow: [f32; 2],
    hand: Hand,
}

pub const WALK: Gait = Gait {
    stride: 1.28,
    stance: 0.6,
    strike_x: 0.072,
    strike_z: 0.28,
    roll: &[
        [0.0, -18.0],
        [0.1, 0.0],
        [0.3, 0.0],
        [0.42, 10.0],
        [0.5, 25.0],
        [0.6, 54.0],
        [0.67, 56.0],
        [0.8, 14.0],
        [0.93, -16.0],
        [1.0, -18.0],
    ],
    flat: [0.1, 0.3],
    lift: &[[0.0, 0.0], [0.12, 0.03], [0.3, 0.05], [0.55, 0.034], [0.8, 0.012], [1.0, 0.0]],
    hips_drop: [0.021, 0.012],
    lowest: 0.03,
    side_shift: 0.018,
    lean: 3.0,
    twist: 6.0,
    arm_forward: [-3.0, 18.0],
    arm_out: 14.0,
    arm_inward: 10.0,
    elbow: [22.0, 11.0],
    hand: Hand::RELAXED,
};

pub const RUN: Gait = Gait {
    stride: 2.2,
    stance: 0.33,
    strike_x: 0.06,
    strike_z: 0.25,
    roll: &[
        [0.0, -11.0],
        [0.06, 0.0],
        [0.15, 0.0],
        [0.24, 18.0],
        [0.33, 52.0],
        [0.5, 92.0],
        [0.66, 62.0],
        [0.82, 10.0],
        [0.93, -10.0],
        [1.0, -11.0],
    ],
    flat: [0.06, 0.15],
    lift: &[[0.0, 0.0], [0.15, 0.13], [0.38, 0.26], [0.6, 0.18], [0.82, 0.07], [1.0, 0.0]],
    hips_drop: [0.045, 0.032],
    lowest: 0.15,
    side_shift: 0.008,
    lean: 10.0,
    twist: 9.0,
    arm_forward: [-12.0, 34.0],
    arm_out: 19.0,
    arm_inward: 16.0,
    elbow: [93.0, 12.0],
    hand: Hand::LOOSE_FIST,
};

impl Gait {
    pub fn pose(&self, phase: f32) -> Pose {
        let bounce = peak(2.0 * (phase - self.lowest));
        let weight_on_left = peak(phase - self.stance / 2.0);
        let shift = vec3(self.side_shift * weight_on_left, -self.hips_drop[0] - self.hips_drop[1] * bounce, 0.0);
        // The hips follow the leading leg and sag on the unsupported side; the chest turns against them.
        let (yaw, roll) = (-self.twist * peak(phase + 0.04), 3.0 * sway(phase + 0.08));
        let mut pose = Pose::new(shift, turn(0.6 * self.lean, yaw, roll));
        pose.bend_spine(0.4 * self.lean + 0.8 * peak(2.0 * (phase - self.lowest - 0.06)), -2.1 * yaw, -1.3 * roll);
        pose.look(turn(0.4 * self.lean + 0.8 * peak(2.0 * (phase - self.lowest - 0.12)), -0.15 * yaw, 0.0));

        for (side, phase) in [(Side::Left, phase), (Side::Right, (phase + 0.5).fract())] {
            pose.place_foot(side, self.foot(phase));
            // An arm is furthest back when its own leg is furthest forward. Each joint trails the one above it.
            let swing = |lag: f32| -peak(phase + 0.4 * (WALK.stance - self.stance) - lag);
            pose.shrug(side, -5.0, 3.0 * swing(0.0));
            let arm = Arm {
                forward: self.arm_forward[0] + self.arm_forward[1] * swing(0.02),
                out: self.arm_out,
                inward: self.arm_inward,
                elbow: self.elbow[0] + self.elbow[1] * swing(0.08),
                wrist: 6.0 * swing(0.17),
            };
            pose.swing_arm(side, arm);
            pose.shape_hand(side, self.hand);
        }
        pose
    }

    fn foot(&self, phase: f32) -> Foot {
        let swing = ((phase - self.stance) / (1.0 - self.stance)).max(0.0);
        // The foot travels with the ground throughout, and wins back one stride while it is in the air.
        let recovered = ease(0.0, 1.0, swing).lerp(swing, 0.1);
        let z = self.strike_z + self.stride * (recovered - phase);
        let is_flat = (self.flat[0]..=self.flat[1]).contains(&phase);
        Foot {
            place: vec3(self.strike_x + 0.01 * sway(swing / 2.0), spline(self.lift, swing)[1], z),
            toe_out: 5.0,
            roll: if is_flat { 0.0 } else { spline(self.roll, phase)[1] },
            toes_free: ease(0.0, 0.45, swing),
        }
    }
}
