use serde::{Deserialize, Serialize};

use super::bind::BoundGestures;
use super::nod::Nods;
use super::playing::Gestures;
use crate::frame::{Bound, Edit, Feature, Reload, State, namesakes};
use crate::model::JointId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GesturesState {
    pub player: Gestures,
    pub nods: Nods,
}

impl Feature for BoundGestures {
    type State = GesturesState;

    fn start(&self) -> Self::State {
        GesturesState { player: Gestures::new(&self.all), nods: Nods::default() }
    }

    fn reads(&self, bound: &Bound) -> Vec<JointId> {
        bound.torso.joints.iter().map(|link| link.joint).collect()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        let (new, old) = (&mut state.gestures.player, &reload.old.gestures.player);
        for pair in namesakes(&reload.bound.gestures.all, &reload.old_bound.gestures.all, |gesture| &gesture.name) {
            new.channel_weights[pair.new] = old.channel_weights[pair.old];
        }
        new.are_weights_moving = old.are_weights_moving;
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if !edit.keeps_motion {
            return;
        }
        state.gestures.nods = edit.old.gestures.nods;
        let [before, after] =
            [edit.old_bound, edit.bound].map(|bound| bound.gestures.all.iter().map(|gesture| &gesture.name));
        if before.eq(after) {
            state.gestures.player.playing = edit.old.gestures.player.playing;
        }
    }
}
