use glam::Affine3A;

use crate::model::math::weight;
use crate::solve::Ramp;

#[derive(Clone, Debug, Default)]
pub struct GripState {
    pub weight: Ramp,
    pub second_weight: Ramp,
    /// Where the game has put the prop for the arm to reach to, in world space.
    pub placed: Option<Affine3A>,
    /// Where the prop was in the last frame, in model space, without its scale.
    pub prop: Affine3A,
}
