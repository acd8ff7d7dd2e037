//! One finger's geometry, and where its bones go for given angles.

use glam::{Quat, Vec3A};

use super::angles::FingerAngles;
use crate::model::math::axis_angle;
use crate::model::{Finger, JointId};

#[derive(Clone, Debug)]
pub struct FingerModel {
    pub finger: Finger,
    pub joints: Vec<JointId>,
    pub end: Option<JointId>,
    /// The joints, then the tip.
    pub points: [Vec3A; 4],
    pub radii: [f32; 3],
    pub length: f32,
    /// The axes of the four angles at rest.
    pub axes: FingerAngles<Vec3A>,
    pub rest: FingerAngles,
}

/// A finger for some angles.
#[derive(Clone, Copy, Debug)]
pub struct FingerPose {
    /// Each bone's whole turn from rest.
    pub turns: [Quat; 3],
    pub points: [Vec3A; 4],
}

/// The flesh of a bone: all that is within `radius` of the line from `start` to `end`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capsule {
    pub start: Vec3A,
    pub end: Vec3A,
    pub radius: f32,
}

/// The flesh of a fingertip.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: Vec3A,
    pub radius: f32,
}

impl FingerModel {
    pub fn bone_count(&self) -> usize {
        self.joints.len()
    }

    /// Each bone's own turn from rest, about its joint, in model space at rest.
    pub fn joint_turns(&self, angles: &FingerAngles) -> [Quat; 3] {
        let Self { axes, rest, .. } = self;
        [
            axis_angle(axes.spread, angles.spread - rest.spread) * axis_angle(axes.base, angles.base - rest.base),
            axis_angle(axes.middle, angles.middle - rest.middle),
            axis_angle(axes.tip, angles.tip - rest.tip),
        ]
    }

    pub fn pose(&self, angles: &FingerAngles) -> FingerPose {
        let mut turns = self.joint_turns(angles);
        let mut points = self.points;
        for bone in 0..3 {
            if bone > 0 {
                turns[bone] = if bone < self.bone_count() { turns[bone - 1] * turns[bone] } else { turns[bone - 1] };
            }
            points[bone + 1] = points[bone] + turns[bone] * (self.points[bone + 1] - self.points[bone]);
        }
        FingerPose { turns, points }
    }

    /// A bone as a capsule. The last one's cap ends at the fingertip.
    pub fn capsule(&self, pose: &FingerPose, bone: usize) -> Capsule {
        let (start, end, radius) = (pose.points[bone], pose.points[bone + 1], self.radii[bone]);
        let is_last = bone + 1 == self.bone_count();
        let end = if is_last { end.move_towards(start, radius.min(0.7 * start.distance(end))) } else { end };
        Capsule { start, end, radius }
    }

    /// The ball of the fingertip.
    pub fn tip(&self, pose: &FingerPose) -> Ball {
        let Capsule { end, radius, .. } = self.capsule(pose, self.bone_count() - 1);
        Ball { centre: end, radius }
    }

    /// The way that a bone's pad faces.
    pub fn pad(&self, pose: &FingerPose, bone: usize) -> Vec3A {
        (pose.turns[bone] * self.axes.tip.cross(self.points[bone + 1] - self.points[bone])).normalize_or_zero()
    }
}
