//! A game's calls on actions, aim, gaze, pointing, overrides and gestures.

use super::bind_actions::sound_seconds;
use crate::api::{Instance, Solver};
use crate::document::{Easing, GazeExtent};
use crate::error::{Error, fault};
use crate::model::math::weight;
use crate::model::{Side, Transform};
use crate::motion::{FREEDOMS, GestureSource, JointOverride, Pace, Target, Travel, freedoms_of};

/// What follows a [`Target`] at a pace of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Follower {
    /// The look.
    Gaze,
    /// The pointing arm.
    Pointing,
    /// The aim of an aiming action.
    Aim,
}

impl Solver {
    /// The names of the rig's actions. Each clip can be played too.
    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        let trees = &self.0.motion.actions.trees;
        trees[..trees.len() - self.0.clips.len()].iter().map(|tree| tree.name.as_str())
    }

    /// The names of the parameters that drive blends.
    pub fn blend_parameter_names(&self) -> impl Iterator<Item = &str> {
        self.0.motion.actions.parameters.iter().map(|own| own.name.as_str())
    }

    /// The names of the gestures: the rig's own, then those that every humanoid has.
    pub fn gesture_names(&self) -> impl Iterator<Item = &str> {
        self.0.motion.gestures.iter().map(|own| own.name.as_str())
    }

    /// The names of the stored pose overrides.
    pub fn override_names(&self) -> impl Iterator<Item = &str> {
        self.0.motion.overrides.iter().map(|own| own.name.as_str())
    }
}

/// Actions.
impl Instance {
    /// Cross-fades to an action, or to a clip where no action has that name. A loop that is already playing goes on.
    /// False when there is neither.
    pub fn play(&mut self, action: &str) -> bool {
        let actions = &self.solver.0.motion.actions;
        let Some(index) = actions.find(action) else { return false };
        let goes_on = actions.trees[index].looping && self.state.motion.mixer.action() == Some(index);
        goes_on || self.cross_fade(action, actions.trees[index].fade_seconds)
    }

    /// The same over `seconds`. With 0 it is a cut, and the action starts from its beginning.
    pub fn cross_fade(&mut self, action: &str, seconds: f32) -> bool {
        let actions = &self.solver.0.motion.actions;
        let Some(index) = actions.find(action) else { return false };
        actions.prepare(index);
        self.state.motion.mixer.play(actions, index, sound_seconds(seconds));
        true
    }

    /// The action or clip that is playing or fading in.
    pub fn action(&self) -> Option<&str> {
        self.state.motion.mixer.action().map(|index| self.solver.0.motion.actions.trees[index].name.as_str())
    }

    /// How many times it has played through. One that plays once stops at 1.
    pub fn action_progress(&self) -> f32 {
        self.state.motion.mixer.progress(&self.solver.0.motion.actions).map_or(0.0, |(done, _)| done as f32)
    }

    /// Eases a parameter to a value within its range. False when there is none of that name, or the value is NaN.
    pub fn set_blend_parameter(&mut self, name: &str, value: f32) -> bool {
        let parameters = self.solver.0.motion.actions.parameters.iter().zip(&mut self.state.motion.mixer.parameters);
        let mut named = parameters.filter(|(own, _)| own.name == name && !value.is_nan());
        named.next().map(|(own, state)| state.wanted = value.clamp(own.range[0], own.range[1])).is_some()
    }

    /// Chooses whether root motion moves the pose or is handed to the game. What has been applied so far is dropped.
    pub fn set_root_motion_applied(&mut self, is_applied: bool) {
        (self.state.motion.applies_root_motion, self.state.motion.travel) = (is_applied, Travel::default());
    }

    /// How far the last frame moved and turned the character, in its own space: the game's next root is its last one
    /// times this. It is the identity while root motion is applied to the pose.
    pub fn root_motion(&self) -> Transform {
        let motion = &self.state.motion;
        let travel = if motion.applies_root_motion { Travel::default() } else { motion.travel };
        if travel == Travel::default() { Transform::IDENTITY } else { self.solver.0.in_game_space(travel).plain() }
    }
}

/// Aim, gaze and pointing. The targets of the last two are among the [`Inputs`](crate::Inputs).
impl Instance {
    /// Aims at a target until the aiming action ends. `None` eases back to straight ahead.
    ///
    /// # Errors
    /// When the action that is playing has no aim node, or the target is not finite. The aim stays as it was.
    pub fn aim(&mut self, target: Option<Target>) -> Result<(), Error> {
        let trees = &self.solver.0.motion.actions.trees;
        let playing = self.state.motion.mixer.action().map(|index| &trees[index]);
        if target.is_some() && playing.is_none_or(|tree| tree.aims_from.is_none()) {
            let aiming = trees.iter().filter(|tree| tree.aims_from.is_some()).map(|tree| tree.name.as_str());
            let mend = match aiming.collect::<Vec<_>>().join(", ").as_str() {
                "" => "Add an action with an aim node to the rig, and play it.".to_owned(),
                names => format!("First play one that does: {names}."),
            };
            let cause = playing.map(|tree| format!("the action \"{}\" does not aim", tree.name));
            return Err(fault(cause.unwrap_or_else(|| "no action that aims is playing".to_owned()), mend));
        }
        if !target.iter().all(crate::api::is_sound) {
            return Err(fault("the target is not a place", "Give finite numbers, and an object from 0 to 7."));
        }
        self.state.motion.aim_target = target;
        Ok(())
    }

    /// About how many seconds a follower takes to arrive, and how it eases.
    pub fn pace(&self, follower: Follower) -> (f32, Easing) {
        let pace =
            [self.state.gaze.pace, self.state.motion.pointing_pace, self.state.motion.aim_pace][follower as usize];
        (pace.seconds, pace.easing)
    }

    /// Changes that. With 0 seconds it arrives at once.
    pub fn set_pace(&mut self, follower: Follower, seconds: f32, easing: Easing) {
        let motion = &mut self.state.motion;
        *[&mut self.state.gaze.pace, &mut motion.pointing_pace, &mut motion.aim_pace][follower as usize] =
            Pace { seconds: sound_seconds(seconds), easing };
    }

    /// Sets how much of the body looks, and whether the feet step round to a target in the world that is out of range.
    pub fn set_gaze_extent(&mut self, extent: GazeExtent, orientation: bool) {
        (self.state.gaze.extent, self.state.motion.orientation) = (extent, orientation);
    }

    /// Chooses the arm that points.
    pub fn set_pointing_arm(&mut self, side: Side) {
        self.state.motion.pointing_arm = side;
    }
}

/// Pose overrides.
impl Instance {
    /// Writes the last frame's pose as six degrees of freedom for each bone: its offset from rest, then its turn from
    /// rest as an axis that is as long as the angle in degrees. Both are along the model's axes, with the bone's parent
    /// at rest. False unless there is room for exactly that many.
    pub fn capture_pose(&self, values: &mut [f32]) -> bool {
        let (bound, fits) = (&self.solver.0, values.len() == FREEDOMS * self.solver.bone_count());
        for (bone, values) in values.as_chunks_mut().0.iter_mut().enumerate().filter(|_| fits) {
            let joint = bound.joint_of_bone(bone);
            *values =
                joint.map(|joint| freedoms_of(&bound.skeleton, &self.state.pose.local, joint)).unwrap_or_default();
        }
        fits
    }

    /// Lays such values over the motion, each by its own weight from 0 to 1, until this is called again. Two empty
    /// slices end it. False, with nothing changed, for another length or a weighted value that is not finite.
    pub fn set_pose_override(&mut self, values: &[f32], weights: &[f32]) -> bool {
        let bones = values.as_chunks().0.iter().zip(weights.as_chunks().0).enumerate();
        let joints = bones.filter_map(|(bone, (values, weights)): (_, (&[f32; FREEDOMS], &[f32; FREEDOMS]))| {
            let (joint, weights) = (self.solver.0.joint_of_bone(bone)?, weights.map(weight));
            let values = std::array::from_fn(|i| if weights[i] > 0.0 { values[i] } else { 0.0 });
            (weights != [0.0; FREEDOMS]).then_some(JointOverride { joint, values, weights })
        });
        let fits = values.len() == weights.len() && [0, FREEDOMS * self.solver.bone_count()].contains(&values.len());
        let is_sound = fits && joints.clone().all(|joint| joint.is_sound());
        if is_sound {
            self.state.motion.overridden.clear();
            self.state.motion.overridden.extend(joints);
        }
        is_sound
    }

    /// Ramps a stored override's weight over `seconds`. False when there is none of that name.
    pub fn set_override_weight(&mut self, name: &str, weight: f32, seconds: f32) -> bool {
        let index = self.solver.override_names().position(|own| own == name);
        index.map(|index| self.state.motion.override_weights[index].go_to(weight, seconds)).is_some()
    }
}

/// Gestures, nods and shakes.
impl Instance {
    fn gesture_index(&self, name: &str) -> Option<usize> {
        self.solver.gesture_names().position(|own| own == name)
    }

    /// Plays a gesture's stage 1, its stage 2 `repeats` times, and its stage 3. False when there is none of that name.
    pub fn gesture(&mut self, name: &str, repeats: u32) -> bool {
        let (Some(index), motion) = (self.gesture_index(name), &self.solver.0.motion) else { return false };
        for (source, _) in &motion.gestures[index].channels {
            if let GestureSource::Clip(clip, _) = source {
                // Now, so that no frame has to.
                motion.actions.bank.compiled(*clip);
            }
        }
        self.state.motion.gestures.start(&motion.gestures, index, repeats);
        true
    }

    /// Drops the repeats that a gesture has left. False when there is none of that name.
    pub fn finish_gesture(&mut self, name: &str) -> bool {
        let index = self.gesture_index(name);
        index.map(|index| self.state.motion.gestures.finish(&self.solver.0.motion.gestures, index)).is_some()
    }

    /// The stage that a gesture is in, from 1 to 3. `None` while it is not playing.
    pub fn gesture_stage(&self, name: &str) -> Option<u8> {
        self.state.motion.gestures.stage(self.gesture_index(name)?)
    }

    /// Ramps the weight of a gesture's channel, numbered from 0, before it plays or while it does. False when there is
    /// no such channel.
    pub fn set_channel_weight(&mut self, gesture: &str, channel: usize, weight: f32, seconds: f32) -> bool {
        let index =
            self.gesture_index(gesture).filter(|&own| channel < self.solver.0.motion.gestures[own].channels.len());
        index.map(|index| self.state.motion.gestures.channel_weights[index][channel].go_to(weight, seconds)).is_some()
    }

    fn has_head(&self) -> bool {
        !self.solver.0.torso.joints.is_empty()
    }

    /// Dips the head by `degrees`, `count` times. False unless there is a head, the size is at most 90 and the speed
    /// is above 0.
    pub fn nod(&mut self, count: u32, degrees: f32, per_second: f32) -> bool {
        self.has_head() && self.state.motion.nods.start(false, count, degrees, per_second)
    }

    /// Turns the head by `degrees` to each side, `count` times. False as for [`nod`](Self::nod).
    pub fn shake(&mut self, count: u32, degrees: f32, per_second: f32) -> bool {
        self.has_head() && self.state.motion.nods.start(true, count, degrees, per_second)
    }
}
