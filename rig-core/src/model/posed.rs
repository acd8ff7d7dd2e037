use glam::{Affine3A, Quat, Vec3A};

use super::math::{inverse, seen_from, turn_between, unit};
use super::{Pose, Skeleton};

/// A pose with its model-space matrices: what the solvers read and change.
#[derive(Debug, Default)]
pub struct Posed {
    pub local: Pose,
    pub model: Vec<Affine3A>,
}

impl Clone for Posed {
    fn clone(&self) -> Self {
        Self { local: self.local.clone(), model: self.model.clone() }
    }

    // The derived one would allocate.
    fn clone_from(&mut self, source: &Self) {
        self.local.clone_from(&source.local);
        self.model.clone_from(&source.model);
    }
}

impl Posed {
    pub fn at_rest(skeleton: &Skeleton) -> Self {
        Self { local: skeleton.rest().clone(), model: skeleton.rest_model().to_vec() }
    }

    pub fn position(&self, joint: usize) -> Vec3A {
        self.model[joint].translation
    }

    /// The model-space rotation that has taken a joint from its rest orientation to this one.
    pub fn turn_from_rest(&self, skeleton: &Skeleton, joint: usize) -> Quat {
        turn_between(&skeleton.rest_model()[joint], &self.model[joint])
    }

    pub fn refresh_all(&mut self, skeleton: &Skeleton) {
        self.local.to_model(skeleton.parents(), skeleton.joints(), &mut self.model);
    }

    /// Updates the matrices of a joint and of what it carries.
    pub fn refresh(&mut self, skeleton: &Skeleton, joint: usize) {
        self.local.to_model(skeleton.parents(), skeleton.subtree(joint), &mut self.model);
    }

    fn parent_matrix(&self, skeleton: &Skeleton, joint: usize) -> Affine3A {
        skeleton.parent(joint).map_or(Affine3A::IDENTITY, |parent| self.model[parent])
    }

    /// Turns a joint about its own origin by a model-space rotation, and leaves the matrices stale.
    ///
    /// Several joints of a chain can be turned before one [`refresh`](Self::refresh). Each rotation is then read in
    /// the pose as it was, as if the joints were turned from the tip up.
    pub fn turn_later(&mut self, skeleton: &Skeleton, joint: usize, rotation: Quat) {
        let inside = seen_from(&self.parent_matrix(skeleton, joint), rotation);
        self.local.set_rotation(joint, unit(inside * self.local.rotation(joint)));
    }

    /// Turns a joint about its own origin by a model-space rotation.
    pub fn turn(&mut self, skeleton: &Skeleton, joint: usize, rotation: Quat) {
        self.turn_later(skeleton, joint, rotation);
        self.refresh(skeleton, joint);
    }

    /// Moves a joint to a point in model space. Under a parent with no volume it stays.
    pub fn move_to(&mut self, skeleton: &Skeleton, joint: usize, position: Vec3A) {
        if let Some(parent_from_model) = inverse(&self.parent_matrix(skeleton, joint)) {
            self.local.set_translation(joint, parent_from_model.transform_point3a(position));
            self.refresh(skeleton, joint);
        }
    }
}
