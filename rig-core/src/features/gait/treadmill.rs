//! How fast the ground passes under a game's pose, which is as fast as the foot that bears it goes back.
//!
//! In a low walk the swinging foot is at times the lower, so height alone cannot tell which foot that is. The median of
//! the last second can, but is slow. So the median helps to pick the foot, and the foot gives the velocity.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::bind::BoundGait;
use super::state::FootGait;
use super::watch::{DOWN_HEIGHT, LEAST_SPEED};
use crate::frame::FrameTime;
use crate::solve::Eased;

/// How many velocities the median is of, and the seconds between them.
const HISTORY: usize = 20;
const INTERVAL: f32 = 0.05;
/// A foot that is the median's own speed away from it counts as this many legs higher.
const DISSENT_HEIGHT: f32 = 0.1;
/// The time constant with which a change of speed is seen, and how long the steady speed takes to follow.
const SEEING_SECONDS: f32 = 0.06;
const STEADY_SECONDS: f32 = 0.4;

/// Velocities are those of the pose over its ground, in model space.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Treadmill {
    pub now: Vec3A,
    pub steady: Eased<Vec3A>,
    history: [Vec3A; HISTORY],
    /// How many of those are filled, which is next, and the seconds since the last.
    count: usize,
    next: usize,
    since: f32,
    median: Vec3A,
}

impl Treadmill {
    pub fn advance(&mut self, gait: &BoundGait, feet: &[FootGait], FrameTime { dt, ease_dt }: FrameTime) {
        let size = gait.size();
        let low = || feet.iter().filter(|foot| foot.print.height < DOWN_HEIGHT * size && foot.velocity.is_finite());
        let lowest = |height: &dyn Fn(&FootGait) -> f32| low().min_by(|a, b| height(a).total_cmp(&height(b)));
        self.since += dt;
        if let Some(foot) = lowest(&|foot| foot.print.mean_height).filter(|_| self.since >= INTERVAL) {
            self.remember(-foot.velocity);
        }
        let speed = self.median.length();
        let dissent = |foot: &FootGait| {
            if speed > LEAST_SPEED * size { (self.median.distance(-foot.velocity) / speed).min(1.0) } else { 0.0 }
        };
        if let Some(foot) = lowest(&|foot| foot.print.mean_height + DISSENT_HEIGHT * size * dissent(foot)) {
            self.now = self.now.lerp(-foot.velocity, 1.0 - (-dt / SEEING_SECONDS).exp());
        }
        self.steady.step(self.now, STEADY_SECONDS, ease_dt);
    }

    fn remember(&mut self, velocity: Vec3A) {
        self.history[self.next] = velocity;
        (self.count, self.next, self.since) = ((self.count + 1).min(HISTORY), (self.next + 1) % HISTORY, 0.0);
        self.median = Vec3A::from_array([0, 1, 2].map(|axis| {
            let mut values = self.history.map(|velocity| velocity[axis]);
            *values[..self.count].select_nth_unstable_by(self.count / 2, f32::total_cmp).1
        }));
    }
}
