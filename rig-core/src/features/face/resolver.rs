//! Shares each shape and bone out among the drivers that ask for it.

use std::ops::{Add, Mul};

use glam::{Quat, Vec2, Vec3A};

use super::bound::{BoundFace, Channel};
use super::settings::Region;
use super::slots::{BLINK, Driver, LEFT_WINK, RIGHT_WINK, SILENCE};
use super::state::FaceState;
use crate::model::math::unit;
use crate::model::{Posed, Skeleton};

/// Speech has its whole share of a shape once the visemes that use it weigh this much. Below that its claim fades
/// with them, so that an emotion does not jump as a sound starts.
const FULL_CLAIM: f32 = 0.4;

/// What each [`Driver`] asks of one shape.
pub type Asks<T = f32> = [T; Driver::ALL.len()];

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Channel<T> {
    /// Adds the expressions' asks to those given, and returns the sum of what each driver may keep. `cap` cuts an ask
    /// down to the full value.
    fn share(&self, face: &BoundFace, state: &FaceState, asks: &mut Asks<T>, cap: impl Fn(T) -> T) -> T {
        let mut claim = 0.0;
        for &(slot, value) in &self.terms {
            let level = state.levels[slot];
            if level == 0.0 {
                continue;
            }
            let driver = Driver::of_slot(slot);
            asks[driver as usize] = asks[driver as usize] + value * level;
            claim += if driver == Driver::Speech && slot != SILENCE { level } else { 0.0 };
        }
        let is_claimed = claim > 0.0 && matches!(self.region, Region::Lower | Region::Whole);
        let room = if is_claimed { 1.0 - face.speech_share * (claim / FULL_CLAIM).min(1.0) } else { 1.0 };
        let present = if face.yields.includes(self.region) { 1.0 - state.aside } else { 1.0 };
        let [clip, game, emotion, speech, blink, gaze] = *asks;
        speech + blink + gaze + (clip + game + cap(emotion) * present) * room
    }
}

/// `weights` has the clip's, and gets the face's.
pub fn resolve_shapes(face: &BoundFace, state: &mut FaceState, weights: &mut [f32]) {
    if state.ledger.is_some() || state.levels.iter().chain(&state.driven).any(|&level| level > 0.0) {
        for (shape, (channel, weight)) in face.shapes.iter().zip(weights.iter_mut()).enumerate() {
            // Most shapes are left alone in most frames.
            let is_asked =
                state.driven[shape] != 0.0 || channel.terms.iter().any(|&(slot, _)| state.levels[slot] != 0.0);
            if !is_asked && state.ledger.is_none() {
                continue;
            }
            let mut asks = Asks::default();
            asks[Driver::Clip as usize] = *weight;
            asks[Driver::Game as usize] = state.driven[shape];
            // A clip that goes past 1 by itself means to.
            *weight = channel.share(face, state, &mut asks, |ask| ask.min(1.0)).min(weight.max(1.0));
            if let Some(ledger) = &mut state.ledger {
                ledger[shape] = asks;
            }
        }
    }
    let winks = Vec2::new(state.levels[LEFT_WINK], state.levels[RIGHT_WINK]);
    face.lids.limit(weights, winks.max(Vec2::splat(state.levels[BLINK])));
}

/// Moves the bones on from where the clip has them, and leaves the matrices current.
pub fn resolve_bones(face: &BoundFace, state: &FaceState, skeleton: &Skeleton, pose: &mut Posed) {
    for bone in &face.bones {
        let [turn, shift] = [&bone.turn, &bone.shift].map(|channel| {
            // A bone's full value is the furthest that any one expression takes it.
            let full = channel.terms.iter().map(|(_, value)| value.length_squared()).fold(0.0, f32::max).sqrt();
            let cap = |ask: Vec3A| ask.clamp_length_max(full);
            cap(channel.share(face, state, &mut Asks::default(), cap))
        });
        if turn != Vec3A::ZERO || shift != Vec3A::ZERO {
            let local = &mut pose.local;
            local.set_rotation(bone.joint, unit(Quat::from_scaled_axis(turn.into()) * local.rotation(bone.joint)));
            local.set_translation(bone.joint, local.translation(bone.joint) + shift);
            pose.refresh(skeleton, bone.joint);
        }
    }
}
