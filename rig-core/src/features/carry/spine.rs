//! Turning the chest with the spine, and the head back against it.

use glam::{Quat, Vec2, Vec3A};

use crate::features::body::BoundBody;
use crate::frame::{Bound, rotation_of};
use crate::model::math::{angle_of, rotation_arc, scale_rotation, twist_about};
use crate::model::{Humanoid, JointId, Posed, Role, Torso, TorsoPart};

/// The furthest that the chest is turned from the hips, in radians.
const MAX_TWIST: f32 = 1.4;
/// The share of an aim's pitch that the chest takes. The arms take the rest.
const PITCH_SHARE: f32 = 0.6;
/// Radians that an animation may lean the chest from there and be left alone.
const FREE_LEAN: f32 = 0.15;

#[derive(Clone, Debug, Default)]
pub struct Spine {
    /// Lowest first. Each takes an equal share of a turn.
    back: Vec<JointId>,
    neck: Vec<JointId>,
    hips: Option<JointId>,
    max_twist: f32,
}

impl Spine {
    pub fn new(torso: &Torso, roles: &Humanoid, body: &BoundBody) -> Self {
        let joints = |wanted: &dyn Fn(TorsoPart) -> bool| -> Vec<JointId> {
            torso.joints.iter().filter(|entry| wanted(entry.part)).map(|entry| entry.joint).collect()
        };
        let back = joints(&|part| part < TorsoPart::Neck);
        // A neck that carries the arms must stay as it is.
        let lowest_free = if torso.collars.is_empty() { TorsoPart::Neck } else { TorsoPart::Head };
        let ranges = body.ranges.iter().filter(|range| back.contains(&range.axes.joint));
        let each = ranges.map(|range| range.max.twist.min(-range.min.twist).max(0.0)).fold(MAX_TWIST, f32::min);
        Self {
            max_twist: MAX_TWIST.min(each * back.len() as f32),
            neck: joints(&|part| part >= lowest_free),
            hips: roles.get(Role::Hips),
            back,
        }
    }

    /// The body's axes as the chest carries them.
    pub fn chest_axes(&self, bound: &Bound, pose: &Posed) -> Quat {
        let chest = self.back.last().copied().or(self.hips);
        chest.map_or(bound.torso.frame, |chest| bound.torso.axes(&bound.skeleton, pose, chest))
    }

    /// The way that the face points.
    pub fn facing(&self, bound: &Bound, pose: &Posed) -> Option<Vec3A> {
        Some(bound.torso.axes(&bound.skeleton, pose, *self.neck.last()?) * Vec3A::Z)
    }

    /// The model-space turn of the chest to a heading, as far as the spine twists, and to its share of a pitch.
    /// `aim` is yaw and pitch, and `chest_turn` is the chest's yaw from the aim's, all in radians.
    pub fn turn_to_aim(&self, bound: &Bound, pose: &Posed, aim: Vec2, chest_turn: f32) -> Quat {
        let frame = bound.torso.frame;
        let chest = frame.inverse() * self.chest_axes(bound, pose);
        let heading = self.reachable_heading(bound, pose, aim.x + chest_turn);
        let twist = Quat::from_rotation_y(heading - twist_about(Vec3A::Y, chest));
        let lean = rotation_arc(twist * chest * Vec3A::Y, rotation_of(aim.with_y(PITCH_SHARE * aim.y)) * Vec3A::Y);
        let lean = scale_rotation(lean, 1.0 - FREE_LEAN / angle_of(lean).max(FREE_LEAN));
        frame * lean * twist * frame.inverse()
    }

    /// The model-space turn of the chest by a yaw and a pitch, where the aim is at `aim`.
    pub fn turn_by(&self, bound: &Bound, pose: &Posed, aim: Vec2, by: Vec2) -> Quat {
        let frame = bound.torso.frame;
        let now = twist_about(Vec3A::Y, frame.inverse() * self.chest_axes(bound, pose));
        let yaw = self.reachable_heading(bound, pose, now + by.x) - now;
        let turn = rotation_of(aim.with_y(PITCH_SHARE * by.y)) * Quat::from_rotation_y(yaw - aim.x);
        frame * turn * frame.inverse()
    }

    fn reachable_heading(&self, bound: &Bound, pose: &Posed, heading: f32) -> f32 {
        let up = bound.torso.frame * Vec3A::Y;
        let hips = self.hips.map_or(0.0, |hips| twist_about(up, pose.turn_from_rest(&bound.skeleton, hips)));
        heading.max(hips - self.max_twist).min(hips + self.max_twist)
    }

    /// Turns the chest and the head, each by a whole model-space rotation of its own.
    pub fn turn(&self, bound: &Bound, pose: &mut Posed, chest: Quat, head: Quat) {
        let chest = if self.back.is_empty() { Quat::IDENTITY } else { chest };
        for (joints, rotation) in [(&self.back, chest), (&self.neck, chest.inverse() * head)] {
            let share = scale_rotation(rotation, 1.0 / joints.len().max(1) as f32);
            joints.iter().for_each(|&joint| pose.turn_later(&bound.skeleton, joint, share));
        }
        if let Some(&lowest) = self.back.first().or(self.neck.first()) {
            pose.refresh(&bound.skeleton, lowest);
        }
    }
}
