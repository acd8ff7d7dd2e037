//! Stepping round on the spot to face something. The turn is root motion, and each foot stays put between its steps.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use crate::model::math::{axis_angle, smoothstep};
use crate::model::{PerSide, Posed, SIDES, Side, Skeleton};
use crate::solve::{Body, Limb, LimbPose};

/// The most that a pair of steps turns, in radians.
const MAX_STEP: f32 = 1.15;
/// How high a foot is lifted, as a part of the leg.
const LIFT: f32 = 0.06;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Turning {
    /// To the left, in radians.
    angle: f32,
    /// Pairs of steps.
    pairs: f32,
    seconds: f32,
    /// From 0 to 1.
    done: f32,
}

impl Turning {
    pub fn new(angle: f32, step_seconds: f32) -> Self {
        let pairs = (angle.abs() / MAX_STEP).ceil().max(1.0);
        Self { angle, pairs, seconds: 2.0 * pairs * step_seconds, done: 0.0 }
    }

    /// The body's turn so far. It gathers speed over the first step, and loses it over the last.
    fn yaw_at(&self, done: f32) -> f32 {
        let done = done.min(1.0);
        let ramp = 0.5 / self.pairs;
        let lost = |left: f32| (ramp - left).max(0.0).powi(2) / (2.0 * ramp);
        self.angle * (done - 0.5 * ramp + lost(done) - lost(1.0 - done)) / (1.0 - ramp)
    }

    /// How much further the body turns in the next `seconds`.
    pub fn ahead(&self, seconds: f32) -> f32 {
        self.yaw_at(self.done + seconds / self.seconds) - self.yaw_at(self.done)
    }

    /// Returns how far the body turned.
    pub fn advance(&mut self, dt: f32) -> f32 {
        let turn = self.ahead(dt);
        self.done = (self.done + dt / self.seconds).min(1.0);
        turn
    }

    pub fn is_over(&self) -> bool {
        self.done >= 1.0
    }

    /// Moves the left and the right leg. The one on the side of the turn goes first.
    pub fn move_feet(
        &self,
        skeleton: &Skeleton,
        pose: &mut Posed,
        body: &Body,
        legs: PerSide<&Limb>,
        pivot: Vec3A,
        up: Vec3A,
    ) {
        let pairs = self.done * self.pairs;
        let goals = legs.map(|limb| LimbPose { skeleton, limb, pose }.goal());
        body.shift(skeleton, pose, up * (-self.crouch() * legs.left.length));
        for side in SIDES {
            let limb = legs[side];
            let mut goal = goals[side];
            let start = if (side == Side::Left) == (self.angle > 0.0) { 0.0 } else { 0.5 };
            let swing = (2.0 * (pairs.fract() - start)).clamp(0.0, 1.0);
            // The foot is off the floor before it moves over it.
            let foot_yaw = self.angle * (pairs.floor() + smoothstep(0.1, 0.9, swing)) / self.pairs;
            let turn = axis_angle(up, foot_yaw - self.yaw_at(self.done));
            let lift = LIFT * limb.length * smoothstep(0.0, 0.5, swing) * smoothstep(1.0, 0.5, swing);

            goal.position = pivot + turn * (goal.position - pivot) + up * lift;
            goal.turn = goal.turn.map(|animated| turn * animated);
            goal.swivel = turn;
            limb.solve(skeleton, pose, &goal);
        }
    }

    /// How far the hips sink so that the knees have some bend to step with, as a part of the leg.
    fn crouch(&self) -> f32 {
        let ramp = 0.35 / self.pairs;
        0.018 * smoothstep(0.0, ramp, self.done) * smoothstep(1.0, 1.0 - ramp, self.done)
    }
}
