//! Motion texture: breath and sway, as functions of time alone.

use std::f64::consts::TAU;

use glam::{Quat, Vec3};

use crate::frame::{Frame, State, Work};
use crate::model::{Posed, TorsoPart, hash};

/// Cycles a second of the waves that make up a sway. No two share a period, so it does not repeat.
const SWAY_RATES: [f64; 3] = [0.071, 0.131, 0.233];

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    let settings = &bound.texture.settings;
    if !settings.enabled {
        return;
    }
    let torso = &bound.torso;
    let skeleton = &*bound.skeleton;
    let Some(chest) = torso.chest() else { return };
    let wave = |rate: f64, index: u32| (TAU * (rate * state.clock + hash(settings.seed, index))).sin() as f32;
    let sway_about =
        |axis: u32| SWAY_RATES.iter().zip(0..).map(|(&rate, i)| wave(rate, 1 + 3 * axis + i)).sum::<f32>() / 3.0;
    let sway = Vec3::new(sway_about(0), sway_about(1), sway_about(2)) * settings.sway_degrees.to_radians();
    let breath =
        Vec3::NEG_X * wave(f64::from(settings.breaths_per_minute) / 60.0, 0) * settings.breath_degrees.to_radians();
    // The head stays level through a breath.
    let neck = torso.joints.iter().find(|link| link.part >= TorsoPart::Neck).map(|link| (link.joint, -breath));
    for (joint, turn) in [(torso.joints[0].joint, sway), (chest, breath)].into_iter().chain(neck) {
        let axis = torso.axes(skeleton, pose, chest) * turn;
        if axis.is_finite() {
            pose.turn(skeleton, joint, Quat::from_scaled_axis(axis));
        }
    }
}
