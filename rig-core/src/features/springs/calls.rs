//! A game's calls on springs. The wind is [`Inputs::set_wind`](crate::Inputs::set_wind).

use super::state::Entry;
use crate::api::{Instance, Solver};

impl Solver {
    /// Whether the rig swings any bones. If so, switch off the engine's own VRM springs.
    pub fn has_springs(&self) -> bool {
        !self.0.springs.links.is_empty()
    }
}

impl Instance {
    /// Fades the springs to a weight over `seconds`. It starts at 1. At 0 the chains are the animation's and cost
    /// nothing.
    pub fn set_spring_weight(&mut self, weight: f32, seconds: f32) {
        self.state.springs.weight.go_to(weight, seconds);
    }

    /// Makes the next update hang every chain at rest, as [`skip_easing`](Self::skip_easing) also does. A teleport
    /// does not need it.
    pub fn reset_springs(&mut self) {
        self.state.springs.entry = Entry::Settle;
    }
}
