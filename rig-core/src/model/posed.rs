use std::ops::Range;

use glam::{Affine3A, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::ids::{JointId, JointRange};
use super::math::{inverse, to_local, unit};
use super::pose::Pose;
use super::skeleton::Skeleton;

/// A pose with its model-space matrices: what the solvers read and change.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Posed {
    pub local: Pose,
    pub model: Vec<Affine3A>,
    /// Joints whose matrices are left stale until [`wake`](Self::wake), lowest first. Most of a humanoid is fingers,
    /// which most of a frame never reads.
    pub dormant: [JointRange; 2],
}

impl Clone for Posed {
    fn clone(&self) -> Self {
        Self { local: self.local.clone(), model: self.model.clone(), dormant: self.dormant.clone() }
    }

    // The derived one would allocate.
    fn clone_from(&mut self, source: &Self) {
        self.local.clone_from(&source.local);
        self.model.clone_from(&source.model);
        self.dormant.clone_from(&source.dormant);
    }
}

impl Posed {
    pub fn at_rest(skeleton: &Skeleton) -> Self {
        Self { local: skeleton.rest().clone(), model: skeleton.rest_model().to_vec(), dormant: Default::default() }
    }

    pub fn position(&self, joint: JointId) -> Vec3A {
        self.model[joint].translation
    }

    /// The model-space rotation that has taken a joint from its rest orientation to this one.
    pub fn turn_from_rest(&self, skeleton: &Skeleton, joint: JointId) -> Quat {
        skeleton.turn_from_rest(joint, &self.model[joint])
    }

    pub fn refresh_all(&mut self, skeleton: &Skeleton) {
        self.refresh_range(skeleton, skeleton.joints());
    }

    /// Updates the matrices of joints that follow each other, but for the dormant ones.
    pub fn refresh_range(&mut self, skeleton: &Skeleton, joints: JointRange) {
        let mut update = |joints: Range<usize>| {
            if !joints.is_empty() {
                self.local.to_model(skeleton.parents(), JointRange(joints), &mut self.model);
            }
        };
        let Range { mut start, end } = joints.0;
        for JointRange(skipped) in &self.dormant {
            if start < skipped.end && skipped.start < end {
                update(start..skipped.start);
                start = skipped.end;
            }
        }
        update(start..end);
    }

    /// Brings the dormant joints up to date, and keeps them so.
    pub fn wake(&mut self, skeleton: &Skeleton) {
        for joints in std::mem::take(&mut self.dormant) {
            self.local.to_model(skeleton.parents(), joints, &mut self.model);
        }
    }

    /// Updates the matrices of a joint and of what it carries.
    pub fn refresh(&mut self, skeleton: &Skeleton, joint: JointId) {
        self.refresh_range(skeleton, skeleton.subtree(joint));
    }

    /// The same for several joints, in one sweep.
    pub fn refresh_each(&mut self, skeleton: &Skeleton, joints: impl IntoIterator<Item = JointId>) {
        self.refresh_range(skeleton, skeleton.span_of(joints));
    }

    /// Goes part of the way to a pose that is near. Matrices are mixed number by number, which is far cheaper than making
    /// them again, and shrinks a joint as linear skinning does: by 3% half way through a turn of 30 degrees.
    pub fn interpolate(&mut self, other: &Self, fraction: f32) {
        self.local.blend(&other.local, fraction);
        for (matrix, other) in self.model.iter_mut().zip(&other.model) {
            matrix.matrix3 += (other.matrix3 - matrix.matrix3) * fraction;
            matrix.translation += (other.translation - matrix.translation) * fraction;
        }
    }

    fn parent_matrix(&self, skeleton: &Skeleton, joint: JointId) -> &Affine3A {
        skeleton.parent(joint).map_or(&Affine3A::IDENTITY, |parent| &self.model[parent])
    }

    /// Turns a joint about its own origin by a model-space rotation, and leaves the matrices stale.
    ///
    /// Several joints of a chain can be turned before one [`refresh`](Self::refresh). Each rotation is then read in
    /// the pose as it was, as if the joints were turned from the tip up.
    #[inline(always)]
    pub fn turn_later(&mut self, skeleton: &Skeleton, joint: JointId, rotation: Quat) {
        let inside = to_local(self.parent_matrix(skeleton, joint), rotation);
        self.local.set_rotation(joint, unit(inside * self.local.rotation(joint)));
    }

    /// Turns a joint about its own origin by a model-space rotation.
    pub fn turn(&mut self, skeleton: &Skeleton, joint: JointId, rotation: Quat) {
        self.turn_later(skeleton, joint, rotation);
        self.refresh(skeleton, joint);
    }

    /// Moves a joint by an offset in model space. Nothing turns, so the matrices, which must be current, only go along.
    pub fn shift(&mut self, skeleton: &Skeleton, joint: JointId, offset: Vec3A) {
        let parent = *self.parent_matrix(skeleton, joint);
        let Some(parent_from_model) = inverse(&parent) else { return };
        let local = parent_from_model.transform_point3a(self.position(joint) + offset);
        self.local.set_translation(joint, local);
        let moved = parent.transform_point3a(local) - self.position(joint);
        self.model[skeleton.subtree(joint).0].iter_mut().for_each(|matrix| matrix.translation += moved);
    }

    /// Moves a joint to a point in model space. Under a parent with no volume it stays.
    pub fn move_to(&mut self, skeleton: &Skeleton, joint: JointId, position: Vec3A) {
        if let Some(parent_from_model) = inverse(self.parent_matrix(skeleton, joint)) {
            self.local.set_translation(joint, parent_from_model.transform_point3a(position));
            self.refresh(skeleton, joint);
        }
    }
}
