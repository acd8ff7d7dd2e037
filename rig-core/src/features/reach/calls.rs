//! A game's calls on reach. The targets are among the [`Inputs`](crate::Inputs).

use super::slots::ReachSlot;
use super::state::ReachWeights;
use crate::api::Instance;

impl Instance {
    /// Sets how far an effector reaches for its target's place and rotation, and how much it pulls: each 0 to 1.
    pub fn set_reach_weights(&mut self, effector: ReachSlot, translation: f32, rotation: f32, pull: f32) {
        self.state.reach[effector] = ReachWeights::new(translation, rotation, pull);
    }
}
