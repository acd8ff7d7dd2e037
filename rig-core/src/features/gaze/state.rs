use super::bind::BoundGaze;
use super::job::Look;
use super::turning::Turning;
use crate::frame::{Bound, Edit, Feature, State};
use crate::model::JointId;

#[derive(Clone, Copy, Debug)]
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
}
