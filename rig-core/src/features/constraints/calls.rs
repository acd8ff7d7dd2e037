//! What a game asks about constraints.

use crate::api::Solver;

impl Solver {
    /// Whether the rig runs any constraints. If so, switch off the engine's own VRM constraints.
    pub fn has_constraints(&self) -> bool {
        !self.0.constraints.in_order.is_empty()
    }
}
