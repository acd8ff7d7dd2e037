//! A game's calls on actions and their aim.

use super::bind::sound_seconds;
use super::root_motion::RootMotion;
use crate::api::{Instance, Solver, is_sound};
use crate::error::{Error, ErrorKind, fault};
use crate::features::carry;
use crate::frame::{Target, with_work};
use crate::model::Transform;

impl Solver {
    /// The names of the rig's actions. Each clip can be played too.
    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        let trees = &self.0.actions.trees;
        trees[..trees.len() - self.0.clips.len()].iter().map(|tree| tree.name.as_str())
    }

    /// The names of the parameters that drive blends.
    pub fn blend_parameter_names(&self) -> impl Iterator<Item = &str> {
        self.0.actions.parameters.iter().map(|parameter| parameter.name.as_str())
    }

    /// Readies every clip now, as behind a loading screen. Otherwise the first `play` of each does, which can take
    /// milliseconds. Call it on the solver that is played, after [`for_skeleton`](Self::for_skeleton), from any thread.
    pub fn prepare(&self) {
        for clip in 0..self.0.clips.len() {
            self.0.actions.bank.facts(clip);
        }
    }
}

impl Instance {
    /// Changes to an action, or to a clip where no action has that name, by the transition that the rig gives it. A loop
    /// that is already playing goes on. False when there is neither.
    #[must_use = "false means that there is no such action or clip"]
    pub fn play(&mut self, action: &str) -> bool {
        self.solver.0.actions.find(action).is_some_and(|index| self.play_at(index))
    }

    pub(crate) fn play_at(&mut self, index: usize) -> bool {
        let Some(tree) = self.solver.0.actions.trees.get(index) else { return false };
        if tree.looping && self.state.actions.mixer.action() == Some(index) {
            return true;
        }
        if tree.inertializes {
            self.inertialize_at(index, tree.fade_seconds);
        } else {
            self.cross_fade_at(index, tree.fade_seconds);
        }
        true
    }

    /// The same by a cross-fade over `seconds`. With 0 it is a cut, and the action starts from its beginning.
    #[must_use = "false means that there is no such action or clip"]
    pub fn cross_fade(&mut self, action: &str, seconds: f32) -> bool {
        let Some(index) = self.solver.0.actions.find(action) else { return false };
        self.cross_fade_at(index, seconds);
        true
    }

    fn cross_fade_at(&mut self, index: usize, seconds: f32) {
        let actions = &self.solver.0.actions;
        actions.prepare(index);
        self.state.actions.mixer.play(actions, index, sound_seconds(seconds));
    }

    /// The same by inertialization: only the new action plays, and how the old pose differed from it, in place and in
    /// speed, dies away over `seconds`. The first call allocates, unless one of the rig's actions inertializes.
    #[must_use = "false means that there is no such action or clip"]
    pub fn inertialize(&mut self, action: &str, seconds: f32) -> bool {
        let Some(index) = self.solver.0.actions.find(action) else { return false };
        self.inertialize_at(index, seconds);
        true
    }

    fn inertialize_at(&mut self, index: usize, seconds: f32) {
        let bound = &self.solver.0;
        bound.actions.prepare(index);
        with_work(bound, &mut self.state, |state, work| {
            state.actions.mixer.inertialize(&bound.actions, index, sound_seconds(seconds), false, &mut work.spares);
        });
    }

    /// Jumps to where [`action_progress`](Self::action_progress) is `progress`, with no events and no root motion. Any
    /// transition is over, and blend parameters have their values. False when nothing plays, or it is not finite.
    #[must_use = "false means that nothing has changed"]
    pub fn seek(&mut self, progress: f32) -> bool {
        /// Beyond this many plays, a frame's time would be lost in rounding.
        const MAX_PLAYS: f64 = 1e9;
        let plays = f64::from(progress).clamp(-MAX_PLAYS, MAX_PLAYS);
        progress.is_finite() && self.state.actions.mixer.seek_progress(&self.solver.0.actions, plays).is_some()
    }

    /// The action or clip that is playing or fading in.
    pub fn action(&self) -> Option<&str> {
        self.state.actions.mixer.action().map(|index| self.solver.0.actions.trees[index].name.as_str())
    }

    /// How many times it has played through. One that plays once stops at 1.
    pub fn action_progress(&self) -> f32 {
        self.state.actions.mixer.progress(&self.solver.0.actions).map_or(0.0, |progress| progress.plays as f32)
    }

    /// Eases a parameter to a value within its range. False when there is none of that name, or the value is NaN.
    #[must_use = "false means that the parameter was not set"]
    pub fn set_blend_parameter(&mut self, name: &str, value: f32) -> bool {
        let index = self.solver.blend_parameter_names().position(|known| known == name);
        index.is_some_and(|index| self.set_blend_parameter_at(index, value))
    }

    pub(crate) fn set_blend_parameter_at(&mut self, index: usize, value: f32) -> bool {
        let Some(range) = self.solver.0.actions.parameters.get(index) else { return false };
        if value.is_nan() {
            return false;
        }
        self.state.actions.mixer.parameters[index].wanted = value.clamp(range.min, range.max);
        true
    }

    /// Chooses whether root motion moves the pose or is handed to the game. What has been applied so far is dropped.
    pub fn set_root_motion_applied(&mut self, is_applied: bool) {
        self.state.actions.applies_root_motion = is_applied;
        self.state.actions.root_motion = RootMotion::default();
    }

    /// How far the last frame moved and turned the character, in its own space: the game's next root is its last one
    /// times this. It is the identity while root motion is applied to the pose.
    pub fn root_motion(&self) -> Transform {
        let state = &self.state.actions;
        if state.applies_root_motion || state.root_motion == RootMotion::default() {
            return Transform::IDENTITY;
        }
        self.solver.0.in_game_space(state.root_motion).plain()
    }

    /// Aims at a target with the action's aim poses, and with the barrel of a held prop whose carry aims. It lasts while
    /// there is either. `None` eases back to straight ahead or, with no aim poses, to the carry.
    ///
    /// # Errors
    /// When the action that is playing has no aim node and no held prop aims, or the target is not finite. The aim stays
    /// as it was.
    pub fn aim(&mut self, target: Option<Target>) -> Result<(), Error> {
        let trees = &self.solver.0.actions.trees;
        let playing = self.state.actions.mixer.action().map(|index| &trees[index]);
        let has_barrel = carry::aim_origin(&self.solver.0, &self.state).is_some();
        if target.is_some() && !has_barrel && playing.is_none_or(|tree| tree.aims_from.is_none()) {
            let aiming = trees.iter().filter(|tree| tree.aims_from.is_some()).map(|tree| tree.name.as_str());
            let mend = match aiming.collect::<Vec<_>>().join(", ").as_str() {
                "" => "Add an action with an aim node to the rig, and play it, or close a grip whose carry aims."
                    .to_owned(),
                names => format!("First play one that does: {names}."),
            };
            let cause = playing.map(|tree| format!("the action \"{}\" does not aim", tree.name));
            let cause = cause.unwrap_or_else(|| "no action that aims is playing".to_owned());
            return Err(fault(ErrorKind::Invalid, cause, mend));
        }
        if !target.iter().all(is_sound) {
            return Err(fault(
                ErrorKind::Invalid,
                "the target is not a place",
                "Give finite numbers, and an object from 0 to 7.",
            ));
        }
        self.state.actions.aim_target = target;
        Ok(())
    }
}
