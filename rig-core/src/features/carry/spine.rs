//! Turning the chest with the spine, the hips where that is not enough, and the head.

use glam::{Quat, Vec2, Vec3A};

use crate::features::body::BoundBody;
use crate::frame::{Binder, Bound, rotation_of};
use crate::model::math::{angle_of, axis_angle, rotation_arc, scale_rotation, twist_about, unit};
use crate::model::{JointId, LimbId, Posed, Role, Side, TorsoPart};
use crate::solve::{Goal, LimbPose};

/// The furthest that the chest is turned from the hips, and that the hips then turn over the feet, in radians.
const MAX_TWIST: f32 = 1.2;
const MAX_HIPS_TURN: f32 = 0.6;
/// The share of an aim's pitch that the chest takes. The arms take the rest.
const PITCH_SHARE: f32 = 0.6;
/// Radians that an animation may lean the chest from there and be left alone.
const FREE_LEAN: f32 = 0.15;

#[derive(Clone, Debug, Default)]
pub struct Spine {
    /// Lowest first. Each takes an equal share of a turn.
    back: Vec<JointId>,
    /// A neck that carries the arms is left out.
    neck: Option<JointId>,
    head: Option<JointId>,
    hips: Option<JointId>,
    /// None where the hips cannot turn between the legs and the back.
    legs: Option<[LimbId; 2]>,
    max_twist: f32,
}

impl Spine {
    pub fn new(binder: &Binder, body: &BoundBody) -> Self {
        let Binder { torso, humanoid: roles, skeleton, limbs, .. } = binder;
        let hips = roles.get(Role::Hips);
        let back = torso.joints.iter().filter(|entry| entry.part < TorsoPart::Neck);
        let back: Vec<JointId> = back.map(|entry| entry.joint).collect();
        let find = |part: TorsoPart| torso.joints.iter().find(|entry| entry.part == part).map(|entry| entry.joint);
        let ranges = body.ranges.iter().filter(|range| back.contains(&range.axes.joint));
        let each = ranges.map(|range| range.max.twist.min(-range.min.twist).max(0.0)).fold(MAX_TWIST, f32::min);
        let leg = |side: Side| {
            let thigh = roles.get(Role::UpperLeg(side))?;
            let carries_both = skeleton.carries(hips?, thigh) && skeleton.carries(hips?, *back.first()?);
            limbs.iter().position(|limb| carries_both && limb.hinge().upper == thigh).map(LimbId::new)
        };
        Self {
            legs: leg(Side::Left).zip(leg(Side::Right)).map(Into::into),
            max_twist: MAX_TWIST.min(each * back.len() as f32),
            neck: find(TorsoPart::Neck).filter(|_| torso.collars.is_empty()),
            head: find(TorsoPart::Head),
            hips,
            back,
        }
    }

    /// The body's axes as the chest carries them.
    pub fn chest_axes(&self, bound: &Bound, pose: &Posed) -> Quat {
        let chest = self.back.last().copied().or(self.hips);
        chest.map_or(bound.torso.frame, |chest| bound.torso.axes(&bound.skeleton, pose, chest))
    }

    /// The body's axes as the head carries them.
    pub fn head_axes(&self, bound: &Bound, pose: &Posed) -> Option<Quat> {
        Some(bound.torso.axes(&bound.skeleton, pose, self.head?))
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
        let now = self.heading(bound, pose);
        let yaw = self.reachable_heading(bound, pose, now + by.x) - now;
        let turn = rotation_of(aim.with_y(PITCH_SHARE * by.y)) * Quat::from_rotation_y(yaw - aim.x);
        frame * turn * frame.inverse()
    }

    /// The chest's yaw from the body's front, in radians.
    pub fn heading(&self, bound: &Bound, pose: &Posed) -> f32 {
        twist_about(Vec3A::Y, bound.torso.frame.inverse() * self.chest_axes(bound, pose))
    }

    fn reachable_heading(&self, bound: &Bound, pose: &Posed, heading: f32) -> f32 {
        let up = bound.torso.frame * Vec3A::Y;
        let hips = self.hips.map_or(0.0, |hips| twist_about(up, pose.turn_from_rest(&bound.skeleton, hips)));
        heading.max(hips - self.max_twist).min(hips + self.max_twist)
    }

    /// Turns the hips by what the spine lacks of a heading. The feet stay, and the knees point as they did.
    pub fn turn_hips(&self, bound: &Bound, pose: &mut Posed, heading: f32, weight: f32) {
        let (Some(hips), Some(legs)) = (self.hips, self.legs) else { return };
        let lack = heading - self.reachable_heading(bound, pose, heading);
        if lack == 0.0 {
            return;
        }
        let skeleton = &*bound.skeleton;
        let turn = axis_angle(bound.torso.frame * Vec3A::Y, lack.clamp(-MAX_HIPS_TURN, MAX_HIPS_TURN) * weight);
        let goals = legs.map(|leg| LimbPose { skeleton, limb: &bound.limbs[leg], pose }.goal());
        pose.turn(skeleton, hips, turn);
        for (leg, goal) in legs.into_iter().zip(goals) {
            bound.limbs[leg].solve(skeleton, pose, &Goal { swivel: turn.inverse(), ..goal });
        }
    }

    pub fn turn(&self, bound: &Bound, pose: &mut Posed, SpineTurn { chest, crane, head }: SpineTurn) {
        let skeleton = &*bound.skeleton;
        let chest = if self.back.is_empty() { Quat::IDENTITY } else { chest };
        let share = scale_rotation(chest, 1.0 / self.back.len().max(1) as f32);
        self.back.iter().for_each(|&joint| pose.turn_later(skeleton, joint, share));
        let mut left = chest.inverse() * head;
        if let Some(neck) = self.neck {
            let turn = chest.inverse() * crane * chest * half_rotation(left);
            pose.turn_later(skeleton, neck, turn);
            left = turn.inverse() * left;
        }
        if let Some(head) = self.head {
            pose.turn_later(skeleton, head, left);
        }
        if let Some(lowest) = self.back.first().copied().or(self.neck).or(self.head) {
            pose.refresh(skeleton, lowest);
        }
    }
}

/// Rotations in model space.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpineTurn {
    pub chest: Quat,
    /// Of the neck alone, which moves the head and does not turn it.
    pub crane: Quat,
    /// All of the head's, so the identity keeps it as it was.
    pub head: Quat,
}

pub fn half_rotation(rotation: Quat) -> Quat {
    unit(Quat::IDENTITY + if rotation.w < 0.0 { -rotation } else { rotation })
}
