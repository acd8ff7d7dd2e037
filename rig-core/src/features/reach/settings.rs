use super::slots::ReachSlot;
use crate::document::{DEFAULT_IK_STAGE, NO_ROTATION};
use crate::model::Sided;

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

impl Reach {
    pub fn effector(&self, slot: ReachSlot) -> &ReachEffector {
        match slot {
            ReachSlot::Foot(side) => side.pick(&self.left_foot, &self.right_foot),
            ReachSlot::Hand(side) => side.pick(&self.left_hand, &self.right_hand),
            ReachSlot::Hips => &self.hips,
        }
    }

    pub fn effector_mut(&mut self, slot: ReachSlot) -> &mut ReachEffector {
        match slot {
            ReachSlot::Foot(side) => side.pick(&mut self.left_foot, &mut self.right_foot),
            ReachSlot::Hand(side) => side.pick(&mut self.left_hand, &mut self.right_hand),
            ReachSlot::Hips => &mut self.hips,
        }
    }
}
