use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::mixer::{BoundActions, Mixer};
use super::root_motion::RootMotion;
use crate::frame::{Bound, Edit, Feature, Pace, Reload, Smoothed, State, Target, namesakes};
use crate::model::JointId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActionsState {
    pub mixer: Mixer,
    pub playing: Option<PreviewAction>,
    pub aim_target: Option<Target>,
    /// Azimuth and elevation, in radians.
    pub aim: Smoothed,
    pub aim_pace: Pace,
    pub applies_root_motion: bool,
    /// From the game's root to the model: all of the root motion where it is applied, and else the last frame's.
    pub root_motion: RootMotion,
}

/// The action that the editor's preview plays.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PreviewAction {
    pub action: usize,
    /// Whether it may start again at its end.
    pub may_loop: bool,
}

impl ActionsState {
    /// The root motion that the pose is read with, if there is any.
    pub fn applied_root_motion(&self) -> Option<RootMotion> {
        (self.applies_root_motion && self.root_motion != RootMotion::default()).then_some(self.root_motion)
    }

    /// Whether the action that is playing makes root motion.
    pub fn makes_root_motion(&self, actions: &BoundActions) -> bool {
        self.mixer.action().is_some_and(|action| actions.trees[action].root_motion)
    }

    /// Where the aim's angles are measured from. `None` unless the action aims.
    pub fn aim_origin(&self, actions: &BoundActions) -> Option<Vec3A> {
        let tree = &actions.trees[self.mixer.action()?];
        Some(actions.bank.facts(tree.leaves[tree.aims_from?].clip).shoulders)
    }
}

impl Feature for BoundActions {
    type State = ActionsState;

    fn start(&self) -> Self::State {
        ActionsState {
            mixer: Mixer::new(self),
            playing: None,
            aim_target: None,
            aim: Smoothed::default(),
            aim_pace: self.aim_pace,
            applies_root_motion: self.applies_root_motion,
            root_motion: RootMotion::default(),
        }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        let (actions, old_actions) = (&reload.bound.actions, &reload.old_bound.actions);
        let (new, old) = (&mut state.actions, &reload.old.actions);
        reload.keep(&mut new.aim_pace, |state| state.actions.aim_pace);
        reload.keep(&mut new.applies_root_motion, |state| state.actions.applies_root_motion);
        new.aim_target = old.aim_target;
        new.root_motion = old.root_motion;
        for pair in namesakes(&actions.parameters, &old_actions.parameters, |parameter| &parameter.name) {
            let (range, wanted) = (&actions.parameters[pair.new], &mut new.mixer.parameters[pair.new].wanted);
            reload.keep(wanted, |state| state.actions.mixer.parameters[pair.old].wanted);
            *wanted = wanted.clamp(range.min, range.max);
        }
        if let Some(action) = old.mixer.action().and_then(|old| actions.find(&old_actions.trees[old].name)) {
            actions.prepare(action);
            new.mixer.play(actions, action, 0.0);
            new.mixer.seek_progress(actions, old.mixer.progress(old_actions).map_or(0.0, |progress| progress.plays));
        }
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if !edit.keeps_motion {
            return;
        }
        state.actions.aim = edit.old.actions.aim;
        if state.gaze.steps_round || state.actions.makes_root_motion(&edit.bound.actions) {
            state.actions.root_motion = edit.old.actions.root_motion;
        }
    }
}
