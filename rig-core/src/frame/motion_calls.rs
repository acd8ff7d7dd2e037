//! A game's calls on actions, aim, gaze, pointing, overrides and gestures.

use crate::api::{Instance, Solver};
use crate::document::Easing;
use crate::features::actions::sound_seconds;
use crate::model::math::weight;
use crate::motion::{FREEDOMS, GestureSource, JointOverride, Pace, freedoms_of};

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
    /// The names of the gestures: the rig's own, then those that every humanoid has.
    pub fn gesture_names(&self) -> impl Iterator<Item = &str> {
        self.0.motion.gestures.iter().map(|own| own.name.as_str())
    }

    /// The names of the stored pose overrides.
    pub fn override_names(&self) -> impl Iterator<Item = &str> {
        self.0.motion.overrides.iter().map(|own| own.name.as_str())
    }
}

/// Aim, gaze and pointing. The targets of the last two are among the [`Inputs`](crate::Inputs).
impl Instance {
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
