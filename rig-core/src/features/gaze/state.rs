use serde::{Deserialize, Serialize};

use super::bind::BoundGaze;
use super::job::Look;
use super::turning::Turning;
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::JointId;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct GazeState {
    pub look: Look,
    /// Whether the feet step round to a target in the world that is out of range.
    pub steps_round: bool,
    pub turning: Option<Turning>,
}

impl Feature for BoundGaze {
    type State = GazeState;

    fn start(&self) -> Self::State {
        GazeState { look: Look::new(&self.settings), steps_round: self.settings.orientation, turning: None }
    }

    fn reads(&self, bound: &Bound) -> Vec<JointId> {
        bound.torso.joints.iter().map(|link| link.joint).chain(bound.torso.eyes.iter().copied()).collect()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        reload.keep(&mut state.gaze.look.pace, |state| state.gaze.look.pace);
        reload.keep(&mut state.gaze.look.extent, |state| state.gaze.look.extent);
        reload.keep(&mut state.gaze.steps_round, |state| state.gaze.steps_round);
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if !edit.keeps_motion {
            return;
        }
        state.gaze.look.carry_on(&edit.old.gaze.look);
        // A turn goes with the root motion that it has made so far.
        if state.gaze.steps_round || state.actions.makes_root_motion(&edit.bound.actions) {
            state.gaze.turning = edit.old.gaze.turning;
        }
    }

    fn go_distant(bound: &Bound, state: &mut State) {
        state.gaze.look.carry_on(&Look::new(&bound.gaze.settings));
    }

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        super::setup::fill(filler, roles);
    }
}
