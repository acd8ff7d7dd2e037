use glam::Vec3A;

use crate::model::math::weight;
use crate::solve::Ramp;

#[derive(Clone, Debug, Default)]
pub struct HoldState {
    pub end: Option<usize>,
    pub limb: Option<usize>,
    pub pin_rotation: bool,
    pub weight: Ramp,
    /// The weight that over-reach left in the last frame.
    pub strength: f32,
    /// Where the animation has the bone, while the hold is active.
    pub point: Option<Vec3A>,
    /// Shoulder, elbow and hand as they would be with no hold.
    pub free: [Vec3A; 3],
}
