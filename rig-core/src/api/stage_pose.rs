use glam::Quat;

use crate::features::actions::RootMotion;
use crate::frame::Bound;
use crate::model::math::{to_local, unit};
use crate::model::{Posed, Transform, Trs};

/// The pose in the middle of a frame, for a game's own stage to read and change. See [`Instance::update_with`].
///
/// [`Instance::update_with`]: crate::Instance::update_with
pub struct StagePose<'a> {
    pub(crate) bound: &'a Bound,
    pub(crate) root_motion: Option<RootMotion>,
    pub(crate) pose: &'a mut Posed,
    /// The hold's reference pose, where the hold comes later.
    pub(crate) reference: Option<&'a mut Posed>,
}

impl StagePose<'_> {
    /// A bone's transform relative to its parent, without root motion. `None` past the last bone.
    pub fn local(&self, bone: usize) -> Option<Transform> {
        self.bound.joint_of_bone(bone).map(|joint| self.pose.local.get(joint).plain())
    }

    /// A bone's matrix in model space, by columns. `None` past the last bone.
    pub fn model_matrix(&self, bone: usize) -> Option<[f32; 16]> {
        Some(self.bound.carried(self.root_motion, self.pose.model[self.bound.joint_of_bone(bone)?]))
    }

    /// Replaces a bone's local transform. False past the last bone, or if the transform is not finite.
    pub fn set_local(&mut self, bone: usize, local: Transform) -> bool {
        let local = Trs::from_plain(&local);
        let Some(joint) = self.bound.joint_of_bone(bone) else { return false };
        if !local.is_finite() {
            return false;
        }
        for pose in std::iter::once(&mut self.pose).chain(&mut self.reference) {
            pose.local.set(joint, &local);
            pose.refresh(&self.bound.skeleton, joint);
        }
        true
    }

    /// Turns a bone about its own origin by a rotation in model space. False past the last bone.
    pub fn turn(&mut self, bone: usize, rotation: [f32; 4]) -> bool {
        let Some(joint) = self.bound.joint_of_bone(bone) else { return false };
        let rotation = to_local(&self.bound.root_from_model(self.root_motion), unit(Quat::from_array(rotation)));
        std::iter::once(&mut self.pose)
            .chain(&mut self.reference)
            .for_each(|pose| pose.turn(&self.bound.skeleton, joint, rotation));
        true
    }
}
