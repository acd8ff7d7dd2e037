//! The timing of a pick-up. Each function takes its progress: 0 with the prop at rest and the hand free, 1 with the
//! prop held. A put-down goes through the same phases from 1 to 0.

use crate::model::math::smoothstep;

/// The hand is at the prop from here,
const ARRIVED: f32 = 0.44;
/// has it from here,
pub const GRASP: f32 = 0.5;
/// and has closed and leaves with it here.
const CLOSED: f32 = 0.58;
/// The hand is wide open well before it arrives, as a person's is.
const OPENED: f32 = 0.28;
/// The grip's own weight, and so its carry, has come in by here, while the arm is still mostly at the prop's place.
const CARRIED: f32 = 0.74;
/// The second hand joins once the prop is on its way.
const SECOND_HAND_JOINS: f32 = 0.8;
/// Where there is one, the first has brought the prop by here, so that the second has a steady thing to go to.
const BROUGHT_FOR_SECOND_HAND: f32 = 0.9;

/// How much of the way the hand has gone from where it would be to where the prop rests.
pub fn reach(progress: f32, is_two_handed: bool) -> f32 {
    let brought = if is_two_handed { BROUGHT_FOR_SECOND_HAND } else { 1.0 };
    smoothstep(0.0, ARRIVED, progress).min(smoothstep(brought, CLOSED, progress))
}

pub fn opening(progress: f32) -> f32 {
    smoothstep(0.0, OPENED, progress)
}

pub fn closing(progress: f32) -> f32 {
    smoothstep(ARRIVED, CLOSED, progress)
}

/// From 0, the prop is at its anchor, to 1, it is in the hand. The two differ only where the hand fell short.
pub fn attachment(progress: f32) -> f32 {
    smoothstep(GRASP, CLOSED, progress)
}

pub fn grip_weight(progress: f32) -> f32 {
    smoothstep(GRASP, CARRIED, progress)
}

pub fn second_hand(progress: f32) -> f32 {
    smoothstep(SECOND_HAND_JOINS, 1.0, progress)
}
