//! A distant character skips frames. It solves the pose that it is to have a little later, and each frame moves the pose
//! that shows towards that one. Since it looks ahead, it does not lag, and it leaves and joins full frames in step.

use serde::{Deserialize, Serialize};

use crate::model::Posed;

/// The most seconds from one solved pose to the next.
const INTERVAL: f32 = 1.0 / 15.0;
/// What a sum of frames may overrun that by, in seconds.
const ROUNDING: f32 = 1e-5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skipping {
    /// The pose that was solved last, with its shapes' weights.
    pub pose: Posed,
    pub weights: Vec<f32>,
    /// How far ahead of the last frame that pose is, in seconds. So is the state of all but the actions.
    ahead: f32,
    /// The share of an interval that the next one takes. `None` while the last frame was not a distant one.
    next_share: Option<f32>,
}

/// What one frame of a distant character solves.
#[derive(Clone, Copy, Debug)]
pub struct Leap {
    /// The seconds from the last solved pose to this one.
    pub seconds: f32,
    /// And those from the frame to it.
    pub ahead: f32,
}

impl Skipping {
    pub fn new(pose: &Posed, weights: &[f32]) -> Self {
        Self { pose: pose.clone(), weights: weights.to_vec(), ahead: 0.0, next_share: None }
    }

    pub fn has_begun(&self) -> bool {
        self.next_share.is_some()
    }

    /// Frames are skipped from the next one on. The first interval is cut short by `stagger`, from 0 to 1, so that a crowd
    /// does not solve in the same frame.
    pub fn begin(&mut self, stagger: f32) {
        self.next_share = Some(stagger);
    }

    /// Returns by how many seconds the state is ahead of the last frame.
    pub fn end(&mut self) -> f32 {
        self.next_share = None;
        std::mem::take(&mut self.ahead)
    }

    /// Whether a frame would go past the solved pose.
    pub fn is_due(&self, dt: f32) -> bool {
        dt > 0.0 && dt > self.ahead + ROUNDING
    }

    /// Starts the next interval at the last frame.
    pub fn leap(&mut self, dt: f32) -> Leap {
        let share = self.next_share.replace(1.0).unwrap_or(1.0);
        let interval = (dt + share * INTERVAL).min(INTERVAL).max(dt);
        let seconds = interval - std::mem::replace(&mut self.ahead, interval);
        Leap { seconds, ahead: interval - dt }
    }

    /// Moves what shows on by one frame.
    pub fn approach(&mut self, pose: &mut Posed, weights: &mut [f32], dt: f32) {
        if dt <= 0.0 {
            return;
        }
        let fraction = if dt + ROUNDING < self.ahead { dt / self.ahead } else { 1.0 };
        self.ahead = (self.ahead - dt).max(0.0);
        if fraction == 1.0 {
            pose.clone_from(&self.pose);
            weights.copy_from_slice(&self.weights);
        } else {
            pose.interpolate(&self.pose, fraction);
            weights.iter_mut().zip(&self.weights).for_each(|(weight, to)| *weight += (to - *weight) * fraction);
        }
    }
}
