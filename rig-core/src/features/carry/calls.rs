//! A game's calls on carries. Aiming is [`Instance::aim`].

use crate::api::Instance;
use crate::model::Transform;

impl Instance {
    /// Hands a grip's arms back to the animation, at 0, or to its carry and its aim, at 1, as round a reload or a
    /// sword's swing. It starts at 1. False when the grip does not exist or has no carry.
    #[must_use = "false means that there is no grip of that name with a carry"]
    pub fn set_carry_weight(&mut self, grip: &str, weight: f32, seconds: f32) -> bool {
        let Some(index) = self.grip_index(grip) else { return false };
        if self.solver.0.carry.carries.iter().all(|carry| carry.grip != index) {
            return false;
        }
        self.state.carry.weights[index].go_to(weight, seconds);
        true
    }

    /// Where a grip's muzzle is, in world space, with +Z along the barrel and +Y to the prop's top.
    #[must_use = "`None` means that there is no grip of that name, or that its prop has no muzzle"]
    pub fn muzzle_transform(&self, grip: &str) -> Option<Transform> {
        self.muzzle_transform_at(self.grip_index(grip)?)
    }

    pub(crate) fn muzzle_transform_at(&self, grip: usize) -> Option<Transform> {
        let muzzle = (*self.solver.0.carry.muzzles.get(grip)?)?;
        Some(self.in_world(self.state.grips.stored[grip].prop * muzzle))
    }
}
