use serde::{Deserialize, Serialize};

use super::bind::BoundOverrides;
use super::freedoms::JointOverride;
use crate::frame::{Bound, Edit, Feature, Reload, State, namesakes};
use crate::model::JointId;
use crate::solve::Ramp;

#[derive(Clone, Debug, Serialize, Deserialize)]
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

    fn keep_calls(reload: &Reload, state: &mut State) {
        for pair in namesakes(&reload.bound.overrides.all, &reload.old_bound.overrides.all, |stored| &stored.name) {
            reload.keep(&mut state.overrides.weights[pair.new], |state| state.overrides.weights[pair.old]);
        }
        let on_new_joint = |old: &JointOverride| Some(JointOverride { joint: reload.joint(old.joint)?, ..*old });
        state.overrides.from_game = reload.old.overrides.from_game.iter().filter_map(on_new_joint).collect();
    }

    /// The weights are the rig's, which the edit may have changed.
    fn carry_over(_: &Edit, _: &mut State) {}
}
