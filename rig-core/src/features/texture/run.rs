//! Motion texture: breath and sway, as functions of time alone.

use std::f64::consts::TAU;

use glam::{Quat, Vec3};

use crate::frame::{Frame, State, Work};
use crate::model::{Posed, hash};

/// Cycles a second of the waves that make up a sway. No two share a period, so it does not repeat.
const SWAY_RATES: [f64; 3] = [0.071, 0.131, 0.233];

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    let (settings, torso, skeleton) = (&bound.texture.settings, &bound.torso, &*bound.skeleton);
    let Some(chest) = torso.chest().filter(|_| settings.enabled) else { return };
    let wave = |rate: f64, index: u32| (TAU * (rate * state.clock + hash(settings.seed, index))).sin() as f32;
    let wander =
        |axis: u32| SWAY_RATES.iter().zip(0..).map(|(&rate, i)| wave(rate, 1 + 3 * axis + i)).sum::<f32>() / 3.0;
    let sway = Vec3::new(wander(0), wander(1), wander(2)) * settings.sway_degrees.to_radians();
    let breath =
        Vec3::NEG_X * wave(f64::from(settings.breaths_per_minute) / 60.0, 0) * settings.breath_degrees.to_radians();
    // The head stays level through a breath.
    let neck = torso.joints.iter().find(|entry| entry.1 >= 2).map(|entry| (entry.0, -breath));
    for (joint, turn) in [(torso.joints[0].0, sway), (chest, breath)].into_iter().chain(neck) {
        let axis = torso.axes(skeleton, pose, chest) * turn;
        if axis.is_finite() {
            pose.turn(skeleton, joint, Quat::from_scaled_axis(axis));
        }
    }
}
