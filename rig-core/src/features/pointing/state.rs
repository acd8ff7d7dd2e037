use serde::{Deserialize, Serialize};

use super::arm::Arm;
use super::bind::BoundPointing;
use super::job::Point;
use crate::frame::{Bound, Edit, Feature, Pace, Reload, State};
use crate::model::{JointId, PerSide, Side};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PointingState {
    /// The arm that goes to the target. The other may still be coming down.
    pub side: Side,
    pub pace: Pace,
    pub arms: PerSide<Point>,
}

impl Feature for BoundPointing {
    type State = PointingState;

    fn start(&self) -> Self::State {
        let pace = Pace { seconds: self.settings.ease_seconds, easing: self.settings.easing };
        PointingState { side: self.settings.arm, pace, arms: Default::default() }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        self.arms.iter().flatten().flat_map(Arm::joints).collect()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        reload.keep(&mut state.pointing.side, |state| state.pointing.side);
        reload.keep(&mut state.pointing.pace, |state| state.pointing.pace);
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if edit.keeps_motion {
            state.pointing.arms = edit.old.pointing.arms;
        }
    }
}
