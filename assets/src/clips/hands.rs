//! Finger poses.

use glam::FloatExt;

use super::pose::{Pose, turn};
use crate::skeleton::{DIGITS, Side, digit_joints};

/// From the thumb to the little finger: the spread towards the thumb side, then the curl of each joint.
#[derive(Clone, Copy)]
pub struct Hand([[f32; 4]; 5]);

impl Hand {
    pub const RELAXED: Self = Self([
        [-10.0, 2.0, 12.0, 14.0],
        [-1.0, 14.0, 22.0, 10.0],
        [0.0, 18.0, 28.0, 13.0],
        [1.0, 21.0, 32.0, 15.0],
        [3.0, 24.0, 34.0, 17.0],
    ]);
    pub const SPREAD: Self = Self([
        [-4.0, -12.0, 0.0, -4.0],
        [5.0, 0.0, 4.0, 3.0],
        [0.0, 1.0, 5.0, 3.0],
        [-4.0, 2.0, 6.0, 3.0],
        [-9.0, 3.0, 6.0, 4.0],
    ]);
    /// Every pad on the plane of the palm.
    pub const FLAT: Self = Self([
        [-10.0, -9.5, 0.0, 0.0],
        [1.0, 1.9, 0.0, 0.0],
        [0.0, 2.3, 0.0, 0.0],
        [-1.0, 1.9, 0.0, 0.0],
        [-2.0, 2.2, 0.0, 0.0],
    ]);
    pub const LOOSE_FIST: Self = Self([
        [12.0, 6.0, 20.0, 22.0],
        [-2.0, 48.0, 72.0, 36.0],
        [0.0, 55.0, 76.0, 38.0],
        [2.0, 60.0, 78.0, 38.0],
        [4.0, 64.0, 78.0, 38.0],
    ]);
    pub const ROUND_MUG: Self = Self([
        [30.0, 8.0, 8.0, 18.0],
        [0.0, 18.0, 34.0, 20.0],
        [0.0, 22.0, 38.0, 20.0],
        [1.0, 20.0, 36.0, 20.0],
        [2.0, 16.0, 28.0, 18.0],
    ]);
    pub const ON_TRIGGER: Self = Self([
        [24.0, 4.0, 26.0, 30.0],
        [-4.0, 8.0, 52.0, 42.0],
        [-6.0, 42.0, 74.0, 40.0],
        [-3.0, 42.0, 72.0, 38.0],
        [0.0, 36.0, 62.0, 36.0],
    ]);
    pub const UNDER_FOREGRIP: Self = Self([
        [16.0, 2.0, 14.0, 22.0],
        [0.0, 38.0, 60.0, 36.0],
        [0.0, 44.0, 62.0, 36.0],
        [1.0, 46.0, 60.0, 36.0],
        [2.0, 48.0, 50.0, 32.0],
    ]);

    pub fn lerp(mut self, other: Self, share: f32) -> Self {
        for (angle, target) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *angle = angle.lerp(*target, share);
        }
        self
    }
}

impl Pose {
    pub fn shape_hand(&mut self, side: Side, hand: Hand) {
        for (index, [spread, curls @ ..]) in hand.0.into_iter().enumerate() {
            let frame = DIGITS[index].frame();
            for ((joint, curl), spread) in digit_joints(index).into_iter().zip(curls).zip([spread, 0.0, 0.0]) {
                let rotation = frame * turn(0.0, -spread, -curl) * frame.inverse();
                self.rotations[side.of(joint)] = side.rotation(rotation);
            }
        }
    }
}
