//! A foot on its way from one foothold to the next.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::arc::Arc;
use super::foothold::{Foothold, SolePlace};
use super::planner::Plan;
use crate::features::gait::Progress;

/// From this phase on, or this many seconds before it lands, a step keeps its foothold.
const COMMIT_PHASE: f32 = 0.65;
const COMMIT_SECONDS: f32 = 0.12;
/// On uneven ground it does so from this phase, since a change of course would take it out of its arc.
const FIRM_PHASE: f32 = 0.3;
/// A step whose survey is late waits for it until this phase.
const LAST_PHASE: f32 = 0.85;
/// How many legs a new foothold may put a sole off its course, and off one that has been surveyed.
const MAX_SWERVE: f32 = 0.04;
const MAX_SURVEYED_SWERVE: f32 = 0.012;
/// A foothold that is this many legs aside of where it should be is given up, even at the risk of a nosing.
pub const ASTRAY: f32 = 0.15;
/// A step under way takes any swerve to a new foothold that is this many legs aside of its own.
const FORCED_SWERVE: f32 = 0.5 * ASTRAY;
/// A cubic that starts at a speed and comes back to rest goes this share as far as that speed would take it.
const OVERSHOOT: f32 = 4.0 / 27.0;
/// The time constant with which a step's clock follows the gait's.
const CLOCK_SECONDS: f32 = 0.08;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Step {
    pub from: Foothold,
    pub to: Foothold,
    pub arc: Arc,
    /// Of its plan.
    pub factor: f32,
    pub is_open: bool,
    pub progress: Progress,
    /// The leg's length in the world.
    pub unit: f32,
    /// From 0 to 1.
    pub phase: f32,
    pub seconds_left: f32,
    /// How long after the clip's foot it lands, for a swing that was joined late.
    pub lateness: f32,
    /// Whether its foothold can no longer change, so that the step after it is being planned.
    pub is_committed: bool,
    /// Whether the ground under its foothold was surveyed in time.
    pub is_surveyed: bool,
    /// Whether it set off outside a gait, to bring the foot back to its stance.
    pub is_settling: bool,
}

impl Step {
    pub fn new(from: Foothold, to: Foothold, plan: &Plan, progress: Progress, unit: f32, seconds: f32) -> Self {
        Self {
            from,
            to,
            arc: plan.arc,
            factor: plan.factor,
            is_open: plan.is_open,
            progress,
            unit,
            phase: 0.0,
            seconds_left: seconds,
            lateness: 0.0,
            is_committed: false,
            is_surveyed: false,
            is_settling: false,
        }
    }

    /// `expected` is how long the gait now says that the swing goes on.
    pub fn advance(&mut self, dt: f32, expected: Option<f32>) {
        let mut left = self.seconds_left - dt;
        if let Some(expected) = expected.filter(|_| self.phase < LAST_PHASE) {
            let followed = left + (expected + self.lateness - left) * (1.0 - (-dt / CLOCK_SECONDS).exp());
            // A clip that is cut short does not jerk the foot down.
            left = followed.max(left - dt);
        }
        self.seconds_left = left.max(0.0);
        self.phase = if left > 0.0 { self.phase + (1.0 - self.phase) * dt / (left + dt) } else { 1.0 };
    }

    pub fn should_commit(&self, is_adding_detail: bool) -> bool {
        let is_firm = self.phase >= FIRM_PHASE && !self.is_open && !is_adding_detail;
        let is_late = self.phase >= COMMIT_PHASE || self.seconds_left < COMMIT_SECONDS;
        !self.is_committed && ((is_late || is_firm) && self.is_surveyed || self.phase >= LAST_PHASE)
    }

    /// Whether it can still go over to another course. Between two arcs that are both clear may lie a nosing.
    pub fn can_become(&self, other: &Self, up: Vec3A) -> bool {
        let [now, then] = [self, other].map(|step| step.place_at(self.phase, up).centre);
        let drift = OVERSHOOT * self.seconds_left * self.velocity(up).distance(other.velocity(up));
        let most = if self.is_surveyed { MAX_SURVEYED_SWERVE } else { MAX_SWERVE };
        let aside = (other.to.place.centre - self.to.place.centre).dot(up.cross(other.to.place.heading));
        self.is_open || aside.abs() > FORCED_SWERVE * self.unit || now.distance(then) + drift < most * self.unit
    }

    /// The share of its way that the sole has gone at a phase.
    pub fn gone(&self, phase: f32) -> f32 {
        self.progress.at(self.arc.delayed(phase))
    }

    pub fn place_at(&self, phase: f32, up: Vec3A) -> SolePlace {
        let (from, to, gone) = (&self.from.place, &self.to.place, self.gone(phase));
        let way = to.centre - from.centre;
        let difference = way.dot(up);
        let height = self.arc.height(phase, gone, difference / self.unit) * self.unit;
        SolePlace {
            centre: from.centre + (way - up * difference) * gone + up * height,
            normal: from.normal.lerp(to.normal, gone).normalize_or(up),
            ..from.turned_towards(to.heading, gone, up)
        }
    }

    /// Of the sole's middle, in the world.
    pub fn velocity(&self, up: Vec3A) -> Vec3A {
        const MOMENT: f32 = 0.01;
        let [before, after] = [-MOMENT, MOMENT].map(|moment| self.place_at(self.phase + moment, up).centre);
        (after - before) * ((1.0 - self.phase) / (2.0 * MOMENT * self.seconds_left.max(f32::EPSILON)))
    }
}
