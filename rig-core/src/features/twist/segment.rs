//! The parts of the limbs that twist.

use glam::{Quat, Vec3A};

use crate::model::math::{along_segment, twist_about};
use crate::model::{Humanoid, JointId, Posed, Role, SIDES, Skeleton};

/// A point within this many lengths of a segment from its middle is near it.
const NEAR: f32 = 0.7;

/// An upper arm, a forearm, a thigh or a shin.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub role: Role,
    pub joint: JointId,
    /// The elbow, the wrist, the knee or the ankle at its far end.
    pub next: JointId,
    /// An upper arm or a thigh twists against the body. A forearm or a shin takes the twist of the hand or the foot.
    pub is_upper: bool,
    /// Its ends and its direction, in model space at rest.
    start: Vec3A,
    end: Vec3A,
    pub axis: Vec3A,
}

/// Where a point is, in lengths of a segment.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// 0 at the end nearer the body, and 1 at the far end.
    pub along: f32,
    /// From its line.
    pub off: f32,
}

impl Segment {
    /// Those that a character has, each upper one before the one that hangs from it.
    pub fn all<'a>(skeleton: &'a Skeleton, roles: &'a Humanoid) -> impl Iterator<Item = Self> + 'a {
        let ends = SIDES.into_iter().flat_map(|side| {
            [
                (Role::UpperArm(side), Role::LowerArm(side)),
                (Role::LowerArm(side), Role::Hand(side)),
                (Role::UpperLeg(side), Role::LowerLeg(side)),
                (Role::LowerLeg(side), Role::Foot(side)),
            ]
        });
        ends.filter_map(|(role, next)| {
            let (joint, next) = roles.get(role).zip(roles.get(next))?;
            let (start, end) = (skeleton.position(joint), skeleton.position(next));
            let is_upper = matches!(role, Role::UpperArm(_) | Role::UpperLeg(_));
            Some(Self { role, joint, next, is_upper, start, end, axis: (end - start).try_normalize()? })
        })
    }

    pub fn place_of(&self, point: Vec3A) -> Place {
        let (along, distance) = along_segment(self.start, self.end, point);
        Place { along, off: distance / self.start.distance(self.end) }
    }

    /// From a point to its middle.
    pub fn distance(&self, point: Vec3A) -> f32 {
        point.distance(self.start.midpoint(self.end))
    }

    pub fn is_near(&self, point: Vec3A) -> bool {
        self.distance(point) <= NEAR * self.start.distance(self.end)
    }

    /// Whether a bone can be turned for it without moving the body or what lies beyond its far end.
    pub fn may_drive(&self, skeleton: &Skeleton, bone: JointId) -> bool {
        let is_above = bone != self.joint && skeleton.carries(bone, self.joint);
        !is_above && !skeleton.carries(self.next, bone)
    }

    /// How far its own bone has twisted against the end nearer the body, in radians from -pi to pi.
    pub fn own_twist(&self, skeleton: &Skeleton, pose: &Posed) -> f32 {
        if self.is_upper { self.twist_between(skeleton, pose, skeleton.parent(self.joint), self.joint) } else { 0.0 }
    }

    /// How far its far end has twisted against the end nearer the body, in radians. Whole turns are not known.
    pub fn twist(&self, skeleton: &Skeleton, pose: &Posed) -> f32 {
        if !self.is_upper {
            return self.twist_between(skeleton, pose, Some(self.joint), self.next);
        }
        // A clip may have put twist on a bone in the chain, and the elbow or the knee then hangs from that.
        let mount = skeleton.parent(self.next).filter(|&mount| skeleton.carries(self.joint, mount));
        self.own_twist(skeleton, pose)
            + self.twist_between(skeleton, pose, Some(self.joint), mount.unwrap_or(self.joint))
    }

    fn twist_between(&self, skeleton: &Skeleton, pose: &Posed, near: Option<JointId>, far: JointId) -> f32 {
        let near = near.map_or(Quat::IDENTITY, |near| pose.turn_from_rest(skeleton, near));
        twist_about(self.axis, near.inverse() * pose.turn_from_rest(skeleton, far))
    }
}
