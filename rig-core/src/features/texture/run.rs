//! Motion texture: breath and sway, as functions of time alone.

use std::f32::consts::TAU;

use glam::{Quat, Vec3A};
use wide::f32x4;

use super::bind::Wave;
use crate::frame::{Frame, State, Work};
use crate::model::{Posed, TorsoPart};

/// The sines of four waves at a time of the clock.
fn sines(waves: &[Wave; 4], clock: f64) -> [f32; 4] {
    let part_of_cycle = |wave: &Wave| {
        let cycles = wave.rate * clock + wave.phase;
        (cycles - cycles as i64 as f64) as f32
    };
    (f32x4::from(waves.each_ref().map(part_of_cycle)) * TAU).sin().to_array()
}

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    let settings = &bound.texture.settings;
    if !settings.enabled {
        return;
    }
    let torso = &bound.torso;
    let skeleton = &*bound.skeleton;
    let Some(chest) = torso.chest() else { return };
    let [slow, middle, quick] = bound.texture.waves.each_ref().map(|waves| sines(waves, state.clock));
    let sway = (Vec3A::from_slice(&slow) + Vec3A::from_slice(&middle) + Vec3A::from_slice(&quick)) / 3.0;
    let [.., breath] = slow;
    let sway = sway * settings.sway_degrees.to_radians();
    let breath = Vec3A::NEG_X * breath * settings.breath_degrees.to_radians();
    // The head stays level through a breath.
    let neck = torso.joints.iter().find(|link| link.part >= TorsoPart::Neck).map(|link| (link.joint, -breath));
    let turns = [neck, Some((chest, breath)), Some((torso.joints[0].joint, sway))];
    let axes = torso.axes(skeleton, pose, chest);
    for (joint, turn) in turns.into_iter().flatten() {
        let axis = axes * turn;
        if axis.is_finite() {
            pose.turn_later(skeleton, joint, Quat::from_scaled_axis(axis.into()));
        }
    }
    pose.refresh_each(skeleton, turns.into_iter().flatten().map(|(joint, _)| joint));
}
