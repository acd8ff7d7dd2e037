//! The mannequin's animations. Each is a function from a phase, 0 to 1 over the clip, to a pose.

mod gait;
mod hands;
mod limbs;
mod pose;
mod standing;
mod supported;

use std::f32::consts::TAU;

use glam::Quat;
use pose::Pose;

use crate::glb::Clip;
use crate::skeleton::JOINT_COUNT;

const FRAMES_PER_SECOND: f32 = 30.0;

pub fn all() -> Vec<Clip> {
    let corners = crate::AIM_POSES.map(|(name, angles)| bake(name, 30, |_| standing::aim_corner(angles)));
    let clips = [
        bake("idle", 120, standing::idle),
        bake("walk", 32, |phase| gait::WALK.pose(phase)),
        bake("run", 22, |phase| gait::RUN.pose(phase)),
        bake("sit-at-desk", 120, supported::sit_at_desk),
        bake("push-up", 60, supported::push_up),
        bake("wave", 51, standing::wave),
        bake("rifle-aim", 90, standing::rifle_aim),
        bake("at-table", 120, supported::at_table),
    ];
    clips.into_iter().chain(corners).collect()
}

/// The last key repeats the first, so that a loop closes exactly.
fn bake(name: &'static str, frames: usize, pose_at: impl Fn(f32) -> Pose) -> Clip {
    let poses: Vec<_> = (0..=frames).map(|frame| pose_at((frame % frames) as f32 / frames as f32)).collect();
    let track = |joint: usize| {
        // Neighbouring keys stay in one hemisphere, for players that do not take the short way round.
        let nearest = |previous: &mut Quat, pose: &Pose| {
            let rotation = pose.rotations[joint].normalize();
            *previous = if rotation.dot(*previous) < 0.0 { -rotation } else { rotation };
            Some(*previous)
        };
        poses.iter().scan(Quat::IDENTITY, nearest).collect()
    };
    Clip {
        name,
        seconds: (0..=frames).map(|frame| frame as f32 / FRAMES_PER_SECOND).collect(),
        hips_translations: poses.iter().map(|pose| pose.hips).collect(),
        rotations: (0..JOINT_COUNT).map(track).collect(),
    }
}

/// A sine with a period of one.
fn sway(phase: f32) -> f32 {
    (TAU * phase).sin()
}

/// A cosine with a period of one.
fn peak(phase: f32) -> f32 {
    (TAU * phase).cos()
}
