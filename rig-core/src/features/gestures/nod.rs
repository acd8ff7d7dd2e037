//! Nodding and shaking the head.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3A};
use serde::{Deserialize, Serialize};

use crate::frame::BothPoses;
use crate::model::math::smoothstep;
use crate::model::{Skeleton, Torso, TorsoJoint, TorsoPart};
use crate::solve::Ramp;

/// The neck's part of the turn.
const NECK_SHARE: f32 = 0.35;
/// How long a nod takes to give way to the next, in seconds.
const HANDOVER: f32 = 0.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Swing {
    is_shake: bool,
    /// In swings.
    count: f64,
    done: f64,
    radians: f32,
    per_second: f32,
    presence: Ramp,
}

/// Oldest first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Nods([Option<Swing>; 4]);

impl Nods {
    /// False, with nothing changed, unless the numbers make a motion.
    pub fn start(&mut self, is_shake: bool, count: u32, degrees: f32, per_second: f32) -> bool {
        if !(degrees.abs() <= 90.0 && per_second > 0.0 && per_second.is_finite()) {
            return false;
        }
        self.0
            .iter_mut()
            .flatten()
            .filter(|old| old.is_shake == is_shake)
            .for_each(|old| old.presence.go_to(0.0, HANDOVER));
        let freed = self.0.iter().position(Option::is_none).unwrap_or(0);
        self.0[freed..].rotate_left(1);

        self.0[3] = Some(Swing {
            is_shake,
            count: f64::from(count),
            done: 0.0,
            radians: degrees.to_radians(),
            per_second,
            presence: Ramp::at(1.0),
        });
        true
    }

    pub fn is_playing(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    pub fn advance(&mut self, dt: f32) {
        for slot in &mut self.0 {
            slot.take_if(|swing| {
                swing.done += f64::from(dt) * f64::from(swing.per_second);
                swing.presence.step(dt);
                swing.done >= swing.count || swing.presence.value <= 0.0
            });
        }
    }

    pub fn apply(&self, torso: &Torso, skeleton: &Skeleton, poses: BothPoses) {
        if !self.is_playing() {
            return;
        }
        let Some(&TorsoJoint { joint: head, .. }) = torso.joints.last() else { return };
        // About X, which dips the head, and about Y.
        let angles = self.0.iter().flatten().map(|swing| {
            let size = swing.radians * smoothstep(0.0, 1.0, swing.presence.value);
            // A shake's first and last quarter are eased, and still reach its full size.
            let edge = swing.done.min(swing.count - swing.done);
            let part = swing.done.fract() as f32;
            let shake = (TAU * part).sin();
            let shake = if edge < 0.25 { shake * shake.abs() } else { shake };
            if swing.is_shake { Vec2::Y * size * shake } else { Vec2::X * size * (PI * part).sin().powi(2) }
        });
        let angles = Vec3A::from(angles.sum::<Vec2>().extend(0.0));
        // A neck that carries the arms stays out of it.
        let neck = torso
            .joints
            .iter()
            .find(|link| link.part == TorsoPart::Neck && torso.collars.is_empty() && link.joint != head);
        let neck = neck.map(|link| (link.joint, NECK_SHARE));
        let shares = [neck, Some((head, 1.0 - neck.map_or(0.0, |(_, share)| share)))];
        for pose in poses.into_iter().flatten() {
            let axis = torso.axes(skeleton, pose, head) * angles;
            for (joint, share) in shares.into_iter().flatten() {
                pose.turn_later(skeleton, joint, Quat::from_scaled_axis((axis * share).into()));
            }
            pose.refresh_each(skeleton, shares.into_iter().flatten().map(|(joint, _)| joint));
        }
    }
}
