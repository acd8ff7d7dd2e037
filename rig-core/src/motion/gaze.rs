//! Looking at a point with spine, chest, neck, head and eyes.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, Vec3A};

use super::Torso;
use crate::model::math::smoothstep;
use crate::model::{Posed, Skeleton};
use crate::rig;
use crate::solve::Eased;

/// From this far round, in radians, the look relaxes, and it is straight ahead again with the target right behind.
/// So a target that passes behind never makes the body change sides at once.
const GIVE_UP: f32 = 2.35;
const EYES: usize = 4;

/// A rig's gaze settings, bound to its torso.
#[derive(Clone, Debug)]
pub struct GazeJob {
    /// For each joint of the torso: its share of the turn, and its limits of yaw and pitch in radians.
    joints: Vec<(f32, Vec2)>,
    eye_limits: Vec2,
    ease_seconds: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GazeState {
    /// Yaw and pitch of the look in the chest's frame, times the weight; and that weight.
    eased: Eased<Vec3>,
    /// The last target in model space, which the eyes keep while they ease away from it.
    target: Vec3A,
    /// How far the eyes are turned in the head, to the left and up, each from -1 to 1 of their limits.
    pub eyes: Vec2,
}

impl GazeState {
    pub fn weight(&self) -> f32 {
        self.eased.value.z
    }
}

/// Yaw to the left and pitch upwards of a direction in a frame with +Z forward.
fn angles_of(direction: Vec3A) -> Vec2 {
    Vec2::new(direction.x.atan2(direction.z), direction.y.atan2(direction.x.hypot(direction.z)))
}

/// The same, but continuous: yaw fades out behind and overhead, where it would flip.
fn comfortable_angles(direction: Vec3A) -> Vec2 {
    let Some(direction) = direction.try_normalize() else { return Vec2::ZERO };
    let angles = angles_of(direction);
    let level = smoothstep(0.0, 0.4, direction.x.hypot(direction.z));
    angles * Vec2::new(smoothstep(PI, GIVE_UP, angles.x.abs()) * level, smoothstep(-1.0, GIVE_UP.cos(), direction.z))
}

fn rotation_of(angles: Vec2) -> Quat {
    Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(-angles.y)
}

impl GazeJob {
    pub fn new(settings: &rig::Gaze, torso: &Torso) -> Self {
        let sound = |value: f32| if value.is_finite() { value.max(0.0) } else { 0.0 };
        let mut parts = settings.parts().map(|part| {
            (sound(part.share), Vec2::new(sound(part.max_yaw).to_radians(), sound(part.max_pitch).to_radians()))
        });
        let counts: [usize; 5] = std::array::from_fn(|part| {
            if part == EYES { torso.eyes.len() } else { torso.joints.iter().filter(|entry| entry.1 == part).count() }
        });
        let eye_limits = parts[EYES].1;
        // A part that the skeleton lacks hands its share to its neighbour.
        for (from, to) in [(0, 1), (1, 0), (0, 2), (2, 3), (EYES, 3)] {
            if counts[from] == 0 {
                let (share, limits) = std::mem::take(&mut parts[from]);
                parts[to].0 += share;
                parts[to].1 += if from == EYES { Vec2::ZERO } else { limits };
            }
        }
        let total: f32 = parts.iter().map(|part| part.0).sum::<f32>().max(f32::MIN_POSITIVE);
        let of_joint = |&(_, part): &(usize, usize)| {
            (parts[part].0 / total / counts[part] as f32, parts[part].1 / counts[part] as f32)
        };
        Self { joints: torso.joints.iter().map(of_joint).collect(), eye_limits, ease_seconds: settings.ease_seconds }
    }

    /// The frame that angles are measured in, and the point that they are measured from.
    fn viewpoint(torso: &Torso, skeleton: &Skeleton, pose: &Posed) -> Option<(Quat, Vec3A)> {
        let head = torso.joints.last()?.0;
        let base = torso.chest().or(skeleton.parent(torso.joints[0].0));
        let frame = base.map_or(torso.frame, |joint| torso.axes(skeleton, pose, joint));
        let eyes = torso.eyes.iter().map(|&eye| pose.position(eye)).sum::<Vec3A>() / torso.eyes.len().max(1) as f32;
        Some((frame, if torso.eyes.is_empty() { pose.position(head) } else { eyes }))
    }

    /// Eases towards a target in model space and its weight, or back to the animation.
    pub fn advance(&self, at: TorsoPose, state: &mut GazeState, look: Option<(Vec3A, f32)>, dt: f32) {
        let mut wanted = Vec3::ZERO;
        if let Some(((target, weight), (frame, eye))) = look.zip(Self::viewpoint(at.torso, at.skeleton, at.pose)) {
            state.target = target;
            wanted = comfortable_angles(frame.inverse() * (target - eye)).extend(1.0) * weight;
        }
        if state.eased.step(wanted, self.ease_seconds, dt).z < 1e-5 && wanted.z == 0.0 {
            state.eased = Eased::default();
        }
    }

    /// Turns everything but the eyes.
    pub fn turn_body(&self, torso: &Torso, skeleton: &Skeleton, pose: &mut Posed, state: &GazeState) {
        let Some((frame, _)) = Self::viewpoint(torso, skeleton, pose).filter(|_| state.weight() > 0.0) else { return };
        let head = torso.joints[torso.joints.len() - 1].0;
        let animated = comfortable_angles(frame.inverse() * (torso.axes(skeleton, pose, head) * Vec3A::Z));
        let turn = state.eased.value.truncate() - animated * state.weight();
        let (mut owed, mut done, mut carried) = (Vec2::ZERO, Vec2::ZERO, Quat::IDENTITY);
        for (&(joint, _), &(share, limits)) in torso.joints.iter().zip(&self.joints) {
            // What a joint's limit refuses passes to the joints above it that take part in the look.
            owed += turn * share;
            let own = if share > 0.0 { owed.clamp(-limits, limits) } else { Vec2::ZERO };
            (owed, done) = (owed - own, done + own);
            let total = frame * rotation_of(animated + done) * rotation_of(animated).inverse() * frame.inverse();
            let step = carried.inverse() * total;
            pose.turn_later(skeleton, joint, step);
            for &(collar, _) in torso.collars.iter().filter(|entry| entry.1 == joint) {
                pose.turn_later(skeleton, collar, step.inverse());
            }
            carried = total;
        }
        let lowest = torso.joints[0].0;
        if torso.joints.iter().all(|entry| skeleton.carries(lowest, entry.0)) {
            pose.refresh(skeleton, lowest);
        } else {
            pose.refresh_all(skeleton);
        }
    }

    /// Aims each eye at the target, within its limits.
    pub fn turn_eyes(&self, torso: &Torso, skeleton: &Skeleton, pose: &mut Posed, state: &GazeState) {
        let Some(&(head, _)) = torso.joints.last().filter(|_| state.weight() > 0.0) else { return };
        let frame = torso.axes(skeleton, pose, head);
        for &eye in &torso.eyes {
            let now = angles_of(frame.inverse() * (torso.axes(skeleton, pose, eye) * Vec3A::Z));
            let wanted = comfortable_angles(frame.inverse() * (state.target - pose.position(eye)));
            let wanted = now.lerp(wanted.clamp(-self.eye_limits, self.eye_limits), state.weight().min(1.0));
            pose.turn(skeleton, eye, frame * rotation_of(wanted) * rotation_of(now).inverse() * frame.inverse());
        }
    }
}

/// A torso in a pose.
#[derive(Clone, Copy)]
pub struct TorsoPose<'a> {
    pub torso: &'a Torso,
    pub skeleton: &'a Skeleton,
    pub pose: &'a Posed,
}
