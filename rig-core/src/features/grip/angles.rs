//! The angles of a digit's joints, and of a whole hand.

use std::ops::{Index, IndexMut};

use crate::model::Finger;

/// One digit's four angles, measured from a flat hand. They are in radians unless it is said otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FingerAngles<T = f32> {
    /// A finger's spread towards the thumb. For the thumb, its opposition round the palm.
    pub spread: T,
    /// The flexion of a finger's knuckle. For the thumb, its angle from the fingers' direction.
    pub base: T,
    /// The flexion of the second joint.
    pub middle: T,
    /// The flexion of the last joint.
    pub tip: T,
}

impl<T: Copy> FingerAngles<T> {
    pub const fn new(spread: T, base: T, middle: T, tip: T) -> Self {
        Self { spread, base, middle, tip }
    }

    /// From the order of the rig file.
    pub const fn from_array([spread, base, middle, tip]: [T; 4]) -> Self {
        Self { spread, base, middle, tip }
    }

    /// In the order of the rig file.
    pub const fn to_array(self) -> [T; 4] {
        [self.spread, self.base, self.middle, self.tip]
    }

    pub fn map<U: Copy>(self, change: impl Fn(T) -> U) -> FingerAngles<U> {
        FingerAngles::new(change(self.spread), change(self.base), change(self.middle), change(self.tip))
    }

    /// Combines each angle with the same one of `other`.
    pub fn zip_with<U: Copy>(self, other: FingerAngles<U>, combine: impl Fn(T, U) -> T) -> Self {
        Self {
            spread: combine(self.spread, other.spread),
            base: combine(self.base, other.base),
            middle: combine(self.middle, other.middle),
            tip: combine(self.tip, other.tip),
        }
    }
}

/// A value for each digit. A [`Finger`] indexes it.
pub type PerFinger<T> = [T; 5];

/// The angles of each digit.
pub type HandShape = PerFinger<FingerAngles>;

impl<T> Index<Finger> for PerFinger<T> {
    type Output = T;

    #[inline]
    fn index(&self, finger: Finger) -> &T {
        &self[finger as usize]
    }
}

impl<T> IndexMut<Finger> for PerFinger<T> {
    #[inline]
    fn index_mut(&mut self, finger: Finger) -> &mut T {
        &mut self[finger as usize]
    }
}
