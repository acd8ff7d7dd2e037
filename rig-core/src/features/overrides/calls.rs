//! A game's calls on pose overrides.

use super::freedoms::{FREEDOMS, JointOverride, freedoms_of};
use crate::api::{Instance, Solver};
use crate::model::math::weight;

impl Solver {
    /// The names of the stored pose overrides.
    pub fn override_names(&self) -> impl Iterator<Item = &str> {
        self.0.overrides.all.iter().map(|stored| stored.name.as_str())
    }
}

impl Instance {
    /// Writes the last frame's pose as six degrees of freedom for each bone: its offset from rest, then its turn from
    /// rest as an axis that is as long as the angle in degrees. Both are along the model's axes, with the bone's parent
    /// at rest. False unless there is room for exactly that many.
    pub fn capture_pose(&self, values: &mut [f32]) -> bool {
        if values.len() != FREEDOMS * self.solver.bone_count() {
            return false;
        }
        let bound = &self.solver.0;
        for (bone, values) in values.as_chunks_mut().0.iter_mut().enumerate() {
            let joint = bound.joint_of_bone(bone);
            *values =
                joint.map(|joint| freedoms_of(&bound.skeleton, &self.state.pose.local, joint)).unwrap_or_default();
        }
        true
    }

    /// Lays such values over the motion, each by its own weight from 0 to 1, until this is called again. Two empty
    /// slices end it. False, with nothing changed, for another length or a weighted value that is not finite.
    pub fn set_pose_override(&mut self, values: &[f32], weights: &[f32]) -> bool {
        let bones = values.as_chunks().0.iter().zip(weights.as_chunks().0).enumerate();
        let joints = bones.filter_map(|(bone, (values, weights)): (_, (&[f32; FREEDOMS], &[f32; FREEDOMS]))| {
            let joint = self.solver.0.joint_of_bone(bone)?;
            let weights = weights.map(weight);
            let values = std::array::from_fn(|i| if weights[i] > 0.0 { values[i] } else { 0.0 });
            (weights != [0.0; FREEDOMS]).then_some(JointOverride { joint, values, weights })
        });
        let fits = values.len() == weights.len() && [0, FREEDOMS * self.solver.bone_count()].contains(&values.len());
        let is_sound = fits && joints.clone().all(|joint| joint.is_sound());
        if is_sound {
            self.state.overrides.from_game.clear();
            self.state.overrides.from_game.extend(joints);
        }
        is_sound
    }

    /// Ramps a stored override's weight over `seconds`. False when there is none of that name.
    #[must_use = "false means that there is no such override"]
    pub fn set_override_weight(&mut self, name: &str, weight: f32, seconds: f32) -> bool {
        let Some(index) = self.solver.override_names().position(|known| known == name) else { return false };
        self.state.overrides.weights[index].go_to(weight, seconds);
        true
    }
}
