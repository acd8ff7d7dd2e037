//! A game's calls on gaze. The target is among the [`Inputs`](crate::Inputs).

use super::settings::GazeExtent;
use crate::api::Instance;

impl Instance {
    /// Sets how much of the body looks, and whether the feet step round to a target in the world that is out of range.
    pub fn set_gaze_extent(&mut self, extent: GazeExtent, orientation: bool) {
        self.state.gaze.look.extent = extent;
        self.state.gaze.steps_round = orientation;
    }
}
