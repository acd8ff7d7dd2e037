use glam::Quat;

use super::humanoid::{Humanoid, Role, SIDES};
use super::ids::JointId;
use super::posed::Posed;
use super::skeleton::Skeleton;

/// From the lowest to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TorsoPart {
    Spine,
    Chest,
    Neck,
    Head,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TorsoJoint {
    pub joint: JointId,
    pub part: TorsoPart,
}

/// A collar bone that hangs from the neck, as a Biped's does.
#[derive(Clone, Copy, Debug)]
pub struct Collar {
    pub joint: JointId,
    pub neck: JointId,
}

/// The joints that gaze, breath and sway may turn.
#[derive(Clone, Debug)]
pub struct Torso {
    /// From +X left, +Y up and +Z forward to model space, at rest.
    pub frame: Quat,
    /// See [`Humanoid::body_size`].
    pub height: f32,
    /// Lowest first.
    pub joints: Vec<TorsoJoint>,
    pub eyes: Vec<JointId>,
    pub collars: Vec<Collar>,
}

impl Torso {
    pub fn new(skeleton: &Skeleton, humanoid: &Humanoid) -> Self {
        let legs = humanoid.present(SIDES.map(Role::UpperLeg));
        let parts = [
            (Role::Spine, TorsoPart::Spine),
            (Role::Chest, TorsoPart::Chest),
            (Role::UpperChest, TorsoPart::Chest),
            (Role::Neck, TorsoPart::Neck),
            (Role::Head, TorsoPart::Head),
        ];
        let mut joints: Vec<_> = parts
            .into_iter()
            .filter_map(|(role, part)| Some(TorsoJoint { joint: humanoid.get(role)?, part }))
            .collect();
        // A Biped's thighs hang from its first spine bone, which therefore cannot turn.
        joints.retain(|entry| !legs.iter().any(|&leg| skeleton.carries(entry.joint, leg)));
        joints.sort_unstable();
        joints.dedup_by_key(|entry| entry.joint);
        let collar = |side| {
            let neck = humanoid.get(Role::Neck)?;
            let arm = humanoid.get(Role::Shoulder(side)).or(humanoid.get(Role::UpperArm(side)))?;
            (arm != neck && skeleton.carries(neck, arm)).then_some(Collar { joint: arm, neck })
        };
        Self {
            frame: humanoid.body_frame(skeleton),
            height: humanoid.body_size(skeleton),
            eyes: humanoid.present(SIDES.map(Role::Eye)),
            collars: SIDES.into_iter().filter_map(collar).collect(),
            joints,
        }
    }

    pub fn turns(&self, joint: JointId) -> bool {
        self.joints.iter().any(|entry| entry.joint == joint)
    }

    /// The body's axes as a joint carries them in a pose.
    pub fn axes(&self, skeleton: &Skeleton, pose: &Posed, joint: JointId) -> Quat {
        pose.turn_from_rest(skeleton, joint) * self.frame
    }

    /// The highest joint below the neck.
    pub fn chest(&self) -> Option<JointId> {
        self.joints.iter().rev().find(|entry| entry.part < TorsoPart::Neck).map(|entry| entry.joint)
    }
}
