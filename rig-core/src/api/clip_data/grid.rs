//! How a packed track's whole numbers stand for its values. Only IEEE 754's basic operations are used.

use glam::{Quat, Vec4};

use super::width;
use crate::model::{Channel, Interpolation};

/// The spacing of a track's values. Each code is finer than the one before, with four to a doubling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid(pub u8);

impl Grid {
    /// The numbers are the bits of the floats.
    pub const EXACT: Self = Self(u8::MAX);
    const CODES_PER_DOUBLING: u8 = 4;
    /// That of code 0, which suits a model in micrometres.
    const COARSEST_RESOLUTION: f64 = 1.0 / (1 << 22) as f64;

    /// Steps to a unit: 4, 5, 6 or 7 times a power of two. From 4 on it is whole, so that 0 and 1 are on the grid.
    pub fn resolution(self) -> f64 {
        let (doublings, part) = (self.0 / Self::CODES_PER_DOUBLING, self.0 % Self::CODES_PER_DOUBLING);
        let factor = 1.0 + f64::from(part) / f64::from(Self::CODES_PER_DOUBLING);
        Self::COARSEST_RESOLUTION * factor * (1_u64 << doublings) as f64
    }

    /// Whether a track is stored as turns from an origin, with three numbers a key. A cubic track cannot be, since its
    /// tangents are no rotations.
    pub fn stores_turns(self, channel: Channel, interpolation: Interpolation) -> bool {
        self != Self::EXACT && matches!(channel, Channel::Rotation(_)) && interpolation != Interpolation::Cubic
    }

    /// How many numbers each value of a track has.
    pub fn width(self, channel: Channel, interpolation: Interpolation) -> usize {
        if self.stores_turns(channel, interpolation) { 3 } else { width(channel) }
    }

    pub(super) fn value(self, number: i32) -> f32 {
        match self {
            Self::EXACT => f32::from_bits(number.cast_unsigned()),
            _ => (f64::from(number) / self.resolution()) as f32,
        }
    }

    /// The rotation that a track's turns start from.
    pub fn origin(self, [x, y, z]: [i32; 3]) -> Quat {
        turn(Vec4::new(self.value(x), self.value(y), self.value(z), 0.0))
    }
}

/// The rotation of modified Rodrigues parameters: its axis times the tangent of a quarter of its angle. They need no
/// trigonometry, are as precise in one direction as in another, and leave a hinge with one number that changes.
pub(super) fn turn(parameters: Vec4) -> Quat {
    let square = parameters.length_squared();
    Quat::from_vec4((2.0 * parameters).with_w(1.0 - square) / (1.0 + square))
}
