use crate::document::{DEFAULT_IK_STAGE, NO_ROTATION};
use crate::model::{Side, Sided};

section! {
    /// Targets that hands, feet and hips reach for. The limbs are those of `contact`.
    Reach {
        /// The stage that reaching follows.
        after_stage: u8 = DEFAULT_IK_STAGE,
        left_foot: ReachEffector = ReachEffector::default(),
        right_foot: ReachEffector = ReachEffector::default(),
        left_hand: ReachEffector = ReachEffector::default(),
        right_hand: ReachEffector = ReachEffector::default(),
        hips: ReachEffector = ReachEffector::default(),
    }
}

section! {
    ReachEffector {
        /// The target in model space, until a game sets its own.
        position: [f32; 3] = [0.0; 3],
        /// The target's rotation from the bone's rest orientation, in model space.
        rotation: [f32; 4] = NO_ROTATION,
        /// From 0, where the animation has it, to 1, at the target.
        reach_translation: f32 = 0.0,
        /// From 0, as the animation turns it, to 1, as the target is turned.
        reach_rotation: f32 = 0.0,
        /// From 0, the limb stops at its length, to 1, it drags the body along.
        pull: f32 = 0.0,
    }
}

/// Which reach effector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReachSlot {
    /// An ankle.
    Foot(Side),
    /// A wrist.
    Hand(Side),
    /// The hips, which carry the body.
    Hips,
}

/// An effector, its place in the rig file and its name in the editor.
#[derive(Clone, Copy, Debug)]
pub struct ReachEntry {
    pub slot: ReachSlot,
    pub path: &'static str,
    pub label: &'static str,
}

/// The first four are in the order of [`slot_index`](crate::features::contact::slot_index).
pub const REACH_SLOTS: [ReachEntry; 5] = [
    ReachEntry { slot: ReachSlot::Foot(Side::Left), path: "reach.leftFoot", label: "Left foot" },
    ReachEntry { slot: ReachSlot::Foot(Side::Right), path: "reach.rightFoot", label: "Right foot" },
    ReachEntry { slot: ReachSlot::Hand(Side::Left), path: "reach.leftHand", label: "Left hand" },
    ReachEntry { slot: ReachSlot::Hand(Side::Right), path: "reach.rightHand", label: "Right hand" },
    ReachEntry { slot: ReachSlot::Hips, path: "reach.hips", label: "Hips" },
];

/// The place of the hips in [`REACH_SLOTS`].
pub const HIPS: usize = 4;

pub fn reach_index(slot: ReachSlot) -> usize {
    REACH_SLOTS.iter().position(|entry| entry.slot == slot).unwrap_or(0)
}

impl Reach {
    /// In the order of [`REACH_SLOTS`].
    pub fn effectors(&self) -> [&ReachEffector; 5] {
        [&self.left_foot, &self.right_foot, &self.left_hand, &self.right_hand, &self.hips]
    }

    pub fn effector_mut(&mut self, slot: ReachSlot) -> &mut ReachEffector {
        match slot {
            ReachSlot::Foot(side) => side.pick(&mut self.left_foot, &mut self.right_foot),
            ReachSlot::Hand(side) => side.pick(&mut self.left_hand, &mut self.right_hand),
            ReachSlot::Hips => &mut self.hips,
        }
    }
}
