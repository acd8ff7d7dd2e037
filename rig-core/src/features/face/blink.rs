//! Blinking, as a function of the clock alone.

use serde::{Deserialize, Serialize};

use crate::model::hash;
use crate::model::math::smoothstep;

/// The parts of a blink by which the lids have shut, and at which they start to open. At the usual length they are
/// shut for more than a thirtieth of a second, so that no frame rate in use misses it.
const SHUT_FROM: f32 = 0.28;
const SHUT_UNTIL: f32 = 0.44;
/// The part of each period in which no blink starts. It keeps two blinks apart, and the eyes open at time 0.
const REST: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub struct BlinkJob {
    /// Whether an instance starts with automatic blinking on.
    pub automatic: bool,
    /// The mean seconds between blinks, each of which falls somewhere in a period of its own. May be infinite.
    pub period: f64,
    pub seconds: f32,
    pub seed: u32,
}

impl BlinkJob {
    /// The period is stretched to fit a whole blink.
    pub fn new(automatic: bool, period: f64, seconds: f32, seed: u32) -> Self {
        Self { automatic, period: period.max(f64::from(seconds) / (1.0 - REST)), seconds, seed }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Blinks {
    pub seed: u32,
    pub(super) automatic: bool,
    /// When `automatic` last changed. A blink that was under way then is finished.
    switched: Option<f64>,
    /// When the game last asked for a blink.
    asked: Option<f64>,
}

impl Blinks {
    pub fn new(job: &BlinkJob) -> Self {
        Self { seed: job.seed, automatic: job.automatic, switched: None, asked: None }
    }

    pub fn switch(&mut self, automatic: bool, clock: f64) {
        if automatic != self.automatic {
            self.automatic = automatic;
            self.switched = Some(clock);
        }
    }

    /// Starts a blink, unless the last one that was asked for is still going.
    pub fn start(&mut self, job: &BlinkJob, clock: f64) {
        if self.asked.is_none_or(|start| clock - start >= f64::from(job.seconds)) {
            self.asked = Some(clock);
        }
    }

    /// How far the lids are shut, from 0 to 1.
    pub fn level(&self, job: &BlinkJob, clock: f64) -> f32 {
        let index = (clock / job.period).floor();
        let room = (1.0 - REST) * job.period - f64::from(job.seconds);
        let start = (index + REST) * job.period + room * hash(self.seed, index as u32);
        let was_on = self.automatic != self.switched.is_some_and(|switched| start < switched);
        let since = |start: f64| {
            let part = (clock - start) as f32 / job.seconds;
            smoothstep(0.0, SHUT_FROM, part) * smoothstep(1.0, SHUT_UNTIL, part)
        };
        was_on.then_some(start).into_iter().chain(self.asked).map(since).fold(0.0, f32::max)
    }
}
