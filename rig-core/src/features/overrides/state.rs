use super::bind::BoundOverrides;
use super::freedoms::JointOverride;
use crate::frame::{Bound, Edit, Feature, State};
use crate::model::JointId;
use crate::solve::Ramp;

#[derive(Clone, Debug)]
pub struct OverridesState {
    /// For each of the rig's overrides.
    pub weights: Vec<Ramp>,
    /// The game's own override.
    pub from_game: Vec<JointOverride>,
}

impl Feature for BoundOverrides {
    type State = OverridesState;

    fn start(&self) -> Self::State {
        OverridesState { weights: self.all.iter().map(|pose| Ramp::at(pose.weight)).collect(), from_game: Vec::new() }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    /// The weights are the rig's, which the edit may have changed.
    fn carry_over(_: &Edit, _: &mut State) {}
}
