//! A game's calls on pointing. The target is among the [`Inputs`](crate::Inputs).

use crate::api::Instance;
use crate::model::Side;

impl Instance {
    /// Chooses the arm that points.
    pub fn set_pointing_arm(&mut self, side: Side) {
        self.state.pointing.side = side;
    }
}
