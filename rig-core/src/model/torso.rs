use glam::Quat;

use super::humanoid::{Humanoid, Role, SIDES};
use super::posed::Posed;
use super::skeleton::Skeleton;

/// The joints that gaze, breath and sway may turn.
#[derive(Clone, Debug)]
pub struct Torso {
    /// From +X left, +Y up and +Z forward to model space, at rest.
    pub frame: Quat,
    /// The size of the whole skeleton.
    pub height: f32,
    /// Lowest first, each with its part: spine, chest, neck or head, from 0 to 3.
    pub joints: Vec<(usize, usize)>,
    pub eyes: Vec<usize>,
    /// Collar bones that hang from the neck, as a Biped's do, with that neck.
    pub collars: Vec<(usize, usize)>,
}

impl Torso {
    pub fn new(skeleton: &Skeleton, humanoid: &Humanoid) -> Self {
        let legs = humanoid.present(SIDES.map(Role::UpperLeg));
        let parts = [(Role::Spine, 0), (Role::Chest, 1), (Role::UpperChest, 1), (Role::Neck, 2), (Role::Head, 3)];
        let mut joints: Vec<_> =
            parts.into_iter().filter_map(|(role, part)| Some((humanoid.get(role)?, part))).collect();
        // A Biped's thighs hang from its first spine bone, which therefore cannot turn.
        joints.retain(|&(joint, _)| !legs.iter().any(|&leg| skeleton.carries(joint, leg)));
        joints.sort_unstable();
        joints.dedup_by_key(|entry| entry.0);
        let collar = |side| {
            let neck = humanoid.get(Role::Neck)?;
            let arm = humanoid.get(Role::Shoulder(side)).or(humanoid.get(Role::UpperArm(side)))?;
            (arm != neck && skeleton.carries(neck, arm)).then_some((arm, neck))
        };
        Self {
            frame: humanoid.body_frame(skeleton),
            height: skeleton.size(),
            eyes: humanoid.present(SIDES.map(Role::Eye)),
            collars: SIDES.into_iter().filter_map(collar).collect(),
            joints,
        }
    }

    pub fn turns(&self, joint: usize) -> bool {
        self.joints.iter().any(|entry| entry.0 == joint)
    }

    /// The body's axes as a joint carries them in a pose.
    pub fn axes(&self, skeleton: &Skeleton, pose: &Posed, joint: usize) -> Quat {
        pose.turn_from_rest(skeleton, joint) * self.frame
    }

    /// The highest joint below the neck.
    pub fn chest(&self) -> Option<usize> {
        self.joints.iter().rev().find(|entry| entry.1 < 2).map(|entry| entry.0)
    }
}
