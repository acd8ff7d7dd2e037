//! How quickly the look, the pointing arm and the aim follow their targets.

use super::instance::Instance;
use crate::document::Easing;
use crate::features::actions::sound_seconds;
use crate::frame::Pace;

/// What follows a [`Target`](crate::Target) at a pace of its own.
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

impl Instance {
    /// About how many seconds a follower takes to arrive, and how it eases.
    pub fn pace(&self, follower: Follower) -> (f32, Easing) {
        let pace = match follower {
            Follower::Gaze => self.state.gaze.look.pace,
            Follower::Pointing => self.state.pointing.pace,
            Follower::Aim => self.state.actions.aim_pace,
        };
        (pace.seconds, pace.easing)
    }

    /// Changes that. With 0 seconds it arrives at once.
    pub fn set_pace(&mut self, follower: Follower, seconds: f32, easing: Easing) {
        let pace = match follower {
            Follower::Gaze => &mut self.state.gaze.look.pace,
            Follower::Pointing => &mut self.state.pointing.pace,
            Follower::Aim => &mut self.state.actions.aim_pace,
        };
        *pace = Pace { seconds: sound_seconds(seconds), easing };
    }
}
