//! How quickly the look, the pointing arm and the aim follow their targets.

use super::instance::Instance;
use crate::document::Easing;
use crate::features::actions::sound_seconds;
use crate::frame::Pace;

/// What follows a [`Target`] at a pace of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Follower {
    /// The look.
    Gaze,
    /// The pointing arm.
    Pointing,
    /// The aim of an aiming action.
    Aim,
}

/// Aim, gaze and pointing. The targets of the last two are among the [`Inputs`](crate::Inputs).
impl Instance {
    /// About how many seconds a follower takes to arrive, and how it eases.
    pub fn pace(&self, follower: Follower) -> (f32, Easing) {
        let pace =
            [self.state.gaze.pace, self.state.motion.pointing_pace, self.state.motion.aim_pace][follower as usize];
        (pace.seconds, pace.easing)
    }

    /// Changes that. With 0 seconds it arrives at once.
    pub fn set_pace(&mut self, follower: Follower, seconds: f32, easing: Easing) {
        let motion = &mut self.state.motion;
        *[&mut self.state.gaze.pace, &mut motion.pointing_pace, &mut motion.aim_pace][follower as usize] =
            Pace { seconds: sound_seconds(seconds), easing };
    }
}
