//! One finger's geometry, and where its bones go for given angles.

use glam::{Quat, Vec3A};

use super::hand::Angles;
use crate::model::Finger;
use crate::model::math::axis_angle;

#[derive(Clone, Debug)]
pub struct FingerModel {
    pub finger: Finger,
    pub joints: Vec<usize>,
    pub end: Option<usize>,
    /// The joints, then the tip.
    pub points: [Vec3A; 4],
    pub radii: [f32; 3],
    pub length: f32,
    /// The axes of the four angles at rest.
    pub axes: [Vec3A; 4],
    pub rest: Angles,
}

/// A finger for some angles.
#[derive(Clone, Copy, Debug)]
pub struct FingerPose {
    /// Each bone's whole turn from rest.
    pub turns: [Quat; 3],
    pub points: [Vec3A; 4],
}

impl FingerModel {
    pub fn bone_count(&self) -> usize {
        self.joints.len()
    }

    /// Each bone's own turn from rest, about its joint, in model space at rest.
    pub fn own_turns(&self, angles: &Angles) -> [Quat; 3] {
        let turn = |index: usize| axis_angle(self.axes[index], angles[index] - self.rest[index]);
        [turn(0) * turn(1), turn(2), turn(3)]
    }

    pub fn pose(&self, angles: &Angles) -> FingerPose {
        let (mut turns, mut points) = (self.own_turns(angles), self.points);
        for bone in 0..3 {
            if bone > 0 {
                turns[bone] = if bone < self.bone_count() { turns[bone - 1] * turns[bone] } else { turns[bone - 1] };
            }
            points[bone + 1] = points[bone] + turns[bone] * (self.points[bone + 1] - self.points[bone]);
        }
        FingerPose { turns, points }
    }

    /// A bone as a capsule: its two centres and its radius. The last one's cap ends at the fingertip.
    pub fn capsule(&self, pose: &FingerPose, bone: usize) -> (Vec3A, Vec3A, f32) {
        let (start, end, radius) = (pose.points[bone], pose.points[bone + 1], self.radii[bone]);
        let is_last = bone + 1 == self.bone_count();
        (start, if is_last { end.move_towards(start, radius.min(0.7 * start.distance(end))) } else { end }, radius)
    }

    /// The centre and radius of the ball of the fingertip.
    pub fn tip(&self, pose: &FingerPose) -> (Vec3A, f32) {
        let (_, centre, radius) = self.capsule(pose, self.bone_count() - 1);
        (centre, radius)
    }

    /// The way that a bone's pad faces.
    pub fn pad(&self, pose: &FingerPose, bone: usize) -> Vec3A {
        (pose.turns[bone] * self.axes[3].cross(self.points[bone + 1] - self.points[bone])).normalize_or_zero()
    }
}
