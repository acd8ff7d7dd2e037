//! Bending the knees and the back to a prop that is low or far. The feet stay where they are.
//!
//! The hips drop by what the arm lacks in height. Then each joint of the trunk turns the shoulder towards the target by
//! its share of the angle that the law of cosines says is still missing. All of it is found for the whole reach and
//! then scaled, so that the body moves evenly from the start.

use glam::{Quat, Vec3A};

use crate::features::reach::stand;
use crate::frame::IkPass;
use crate::model::math::{angle_of, clamp_angle, reject, rotation_arc, scale_rotation};
use crate::model::{JointId, LimbId, Posed, Role, SIDES};

/// The extension that the arm is left with, if the body can make up the rest.
const EASY_REACH: f32 = 0.93;
/// What is lower than the hanging hand by less than this, in lengths of the arm, is reached with straight legs.
const STRAIGHT_LEGS: f32 = 0.12;
/// The share of any further depth that the knees take, and the most that they do, in lengths of the leg.
const SQUAT_SHARE: f32 = 0.75;
const MAX_SQUAT: f32 = 0.6;
/// How far the hips go back for each unit that they go down, which keeps the weight over the feet.
const HIPS_BACK: f32 = 0.3;
/// The share of the bend that the hips take, and the most that they and the whole spine do, in radians.
const HIPS_SHARE: f32 = 0.6;
const MAX_HIPS_BEND: f32 = 0.85;
const MAX_SPINE_BEND: f32 = 0.75;
/// How much of the trunk's bend the arms undo, so that they hang.
const ARMS_HANG: f32 = 0.75;
/// The hips, the spine, the chest and the upper chest.
const MAX_JOINTS: usize = 4;

pub struct Stoop {
    pub arm: LimbId,
    /// For its wrist, in model space.
    pub target: Vec3A,
    /// The joint that the target goes with, if any. Moving what carries that would bring it no nearer.
    pub carrier: Option<JointId>,
    /// Of the way to the stance from which the wrist reaches.
    pub fraction: f32,
}

impl Stoop {
    pub fn run(&self, pass: &mut IkPass, pose: &mut Posed) {
        let &Self { arm, target, carrier, fraction } = self;
        let bound = pass.bound;
        let skeleton = &*bound.skeleton;
        let Some(body) = &bound.reach.body else { return };
        let shoulder_joint = bound.limbs[arm].hinge().upper;
        let mut shoulder = pose.position(shoulder_joint);
        let reach = EASY_REACH * bound.limbs[arm].reach(pose);
        let up = bound.contact.clip_floor.normal;
        let leg = bound.contact.legs().map(|leg| bound.limbs[leg].length).reduce(f32::min).unwrap_or(0.0);
        let depth = (shoulder - target).dot(up) - reach * (1.0 + STRAIGHT_LEGS);
        let squat = if carrier.is_some() { 0.0 } else { (SQUAT_SHARE * depth).min(MAX_SQUAT * leg).max(0.0) };
        let ahead = reject(bound.torso.axes(skeleton, pose, body.hips) * Vec3A::Z, up);
        let shift = -(up + ahead * HIPS_BACK) * squat;

        let trunk = || {
            let joints =
                std::iter::once(body.hips).chain(body.spine.iter().copied().filter(|&joint| joint != body.hips));
            let helps = move |&joint: &JointId| {
                skeleton.carries(joint, shoulder_joint)
                    && !carrier.is_some_and(|carrier| skeleton.carries(joint, carrier))
            };
            joints.filter(helps).take(MAX_JOINTS)
        };
        let mut pivots = [Vec3A::ZERO; MAX_JOINTS];
        pivots.iter_mut().zip(trunk()).for_each(|(pivot, joint)| *pivot = pose.position(joint) + shift);
        shoulder += shift;
        let mut turns = [Quat::IDENTITY; MAX_JOINTS];
        let spine_count = trunk().filter(|&joint| joint != body.hips).count();
        for (index, joint) in trunk().enumerate() {
            let pivot = pivots[index];
            let missing = missing_turn(shoulder - pivot, target - pivot, reach);
            turns[index] = if joint == body.hips && spine_count > 0 {
                clamp_angle(scale_rotation(missing, HIPS_SHARE), MAX_HIPS_BEND)
            } else {
                clamp_angle(missing, MAX_SPINE_BEND / spine_count.max(1) as f32)
            };
            for point in pivots[index..].iter_mut().chain([&mut shoulder]) {
                *point = pivot + turns[index] * (*point - pivot);
            }
        }

        stand(pass, pose);
        let roles = &bound.humanoid;
        let legs = SIDES.map(|side| {
            let (thigh, foot) = (roles.get(Role::UpperLeg(side))?, pose.position(roles.get(Role::Foot(side))?));
            Some((thigh, foot, pose.position(thigh).distance(foot)))
        });
        body.shift(skeleton, pose, shift * fraction);
        let mut bend = Quat::IDENTITY;
        for (joint, turn) in trunk().zip(turns) {
            let turn = scale_rotation(turn, fraction);
            pose.turn(skeleton, joint, turn);
            bend = turn * bend;
        }
        // Hips that tilt would lift a straight leg off the floor.
        let stretches =
            legs.into_iter().flatten().map(|(thigh, foot, span)| pose.position(thigh).distance(foot) - span);
        let stretch = stretches.fold(0.0, f32::max);
        body.shift(skeleton, pose, -up * stretch);
        for limb in bound.grips.hands.iter().flatten().filter_map(|hand| hand.limb) {
            pose.turn(skeleton, bound.limbs[limb].hinge().upper, scale_rotation(bend.inverse(), ARMS_HANG));
        }
        pass.ride(pose);
    }
}

/// The least turn about a pivot that brings the shoulder within `reach` of the target. Both are from the pivot.
fn missing_turn(shoulder: Vec3A, target: Vec3A, reach: f32) -> Quat {
    let (lever, distance) = (shoulder.length(), target.length());
    let cosine = (lever * lever + distance * distance - reach * reach) / (2.0 * lever * distance);
    if !cosine.is_finite() {
        return Quat::IDENTITY;
    }
    let whole = rotation_arc(shoulder, target);
    clamp_angle(whole, (angle_of(whole) - cosine.clamp(-1.0, 1.0).acos()).max(0.0))
}
