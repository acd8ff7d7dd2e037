use glam::{Quat, Vec3A};

use crate::model::math::rotation_arc;

/// Turns a joint to face a way. Everything is a direction in model space, of any length.
#[derive(Clone, Copy, Debug)]
pub struct LookAtJob {
    /// The joint's front and top as they are now.
    pub forward: Vec3A,
    pub up: Vec3A,
    pub towards: Vec3A,
    /// Where its top should lean. One that lies along `towards` leaves the roll as it is.
    pub pole: Vec3A,
}

impl LookAtJob {
    /// The model-space rotation from how it is to how it should be.
    #[inline]
    pub fn solve(&self) -> Quat {
        let swing = rotation_arc(self.forward, self.towards);
        let (side, wanted) = (self.towards.cross(swing * self.up), self.towards.cross(self.pole));
        // Half a turn has no shortest way, and must still be about the line of sight.
        if side.dot(wanted) < 0.0 {
            return rotation_arc(-side, wanted)
                * Quat::from_vec4(self.towards.normalize_or(Vec3A::Z).extend(0.0))
                * swing;
        }
        rotation_arc(side, wanted) * swing
    }
}
