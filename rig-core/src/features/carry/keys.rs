//! Corrections of a carry. It takes the place of the clip's arms, so keys on those cannot be baked into the clip.

use glam::{Quat, Vec3A};
use serde::{Deserialize, Serialize};

use crate::document::{CorrectedPart, CorrectionKey, Envelope, envelopes};
use crate::model::{PerSide, SIDES, Sided};

/// A change to a carry, in its own axes and in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CarryOffset {
    pub shift: Vec3A,
    /// A rotation vector, about the leading wrist.
    turn: Vec3A,
    /// Of the elbows, outward.
    pub lifts: PerSide<f32>,
}

impl CarryOffset {
    fn of(key: &CorrectionKey) -> Self {
        let mut offset = Self::default();
        for side in SIDES {
            if key.part == side.pick(CorrectedPart::LeftHand, CorrectedPart::RightHand) {
                offset.shift = key.shift.into();
                offset.turn = key.turn.map(radians).into();
            } else if key.part == side.pick(CorrectedPart::LeftElbow, CorrectedPart::RightElbow) {
                offset.lifts[side] = radians(key.swivel) * side.sign();
            }
        }
        offset
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_scaled_axis(self.turn.into())
    }

    pub fn add_scaled(&mut self, other: &Self, weight: f32) {
        self.shift += other.shift * weight;
        self.turn += other.turn * weight;
        SIDES.into_iter().for_each(|side| self.lifts[side] += other.lifts[side] * weight);
    }
}

fn radians(degrees: f32) -> f32 {
    degrees.clamp(-180.0, 180.0).to_radians()
}

/// The keys of one clip on one grip's carry.
#[derive(Clone, Debug, Default)]
pub struct CarryKeys(Vec<(Envelope, CarryOffset)>);

impl CarryKeys {
    pub fn new(keys: &[CorrectionKey], duration: f32, grip: &str) -> Self {
        let is_ours =
            |key: &&CorrectionKey| !key.muted && !key.pin && key.is_sound() && key.grip.as_deref() == Some(grip);
        let keys: Vec<CorrectionKey> = keys.iter().filter(is_ours).cloned().collect();
        Self(envelopes(&keys, duration).into_iter().zip(keys.iter().map(CarryOffset::of)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, time: f32) -> CarryOffset {
        let mut sum = CarryOffset::default();
        self.0.iter().for_each(|(envelope, offset)| sum.add_scaled(offset, envelope.weight(time)));
        sum
    }
}
