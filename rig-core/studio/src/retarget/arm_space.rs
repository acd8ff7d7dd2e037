//! Room for the arms. Retargeting keeps the direction of each bone, so on wide hips or a thick coat, arms that hung
//! beside the source hang inside the target.

use glam::{Quat, Vec3A, Vec3Swizzles};
use rigsmith_core::Side;
use rigsmith_core::internal::document::ClipSource;
use rigsmith_core::internal::math::{axis_angle, inverse, quantile, smoothstep};
use rigsmith_core::internal::model::{Clip, Humanoid, JointId, PerSide, Posed, Role, SIDES, Sided, Skeleton};

use super::{Figure, Transfer, same_skeleton};

/// In degrees, either way.
pub const MAX_ARM_SPACE: f32 = 45.0;
/// The most that is chosen by measuring. A character that needs more needs clips of its own.
const MAX_MEASURED: f32 = 25.0;
/// How many moments of a clip are measured, and about how many points of the body and of each arm.
const MOMENTS: usize = 12;
const BODY_POINTS: usize = 1500;
const ARM_POINTS: usize = 60;
/// Points this close, as parts of the skeleton's size and seen from the side, cover each other.
const NEAR: f32 = 0.02;

/// The body's axes as its hips carry them.
fn pelvis_axes(skeleton: &Skeleton, roles: &Humanoid, pose: &Posed) -> Option<Quat> {
    Some(pose.turn_from_rest(skeleton, roles.get(Role::Hips)?) * roles.body_frame(skeleton))
}

/// How much of the arm space an arm takes: all while its forearm hangs, and none once that is level, so that hands on
/// a table or a rifle stay as far apart as they were.
fn hanging(roles: &Humanoid, pose: &Posed, side: Side, axes: Quat) -> Option<f32> {
    let [shoulder, elbow] = [Role::UpperArm(side), Role::LowerArm(side)].map(|role| roles.get(role));
    let (from, to) = roles.get(Role::Hand(side)).map_or(shoulder.zip(elbow), |hand| elbow.zip(Some(hand)))?;
    Some(smoothstep(0.0, 0.6, (pose.position(from) - pose.position(to)).try_normalize()?.dot(axes * Vec3A::Y)))
}

pub fn spread_arm(skeleton: &Skeleton, roles: &Humanoid, pose: &mut Posed, side: Side, degrees: f32) {
    if degrees.abs() > 0.0
        && let Some(axes) = pelvis_axes(skeleton, roles, pose)
        && let Some((arm, share)) = roles.get(Role::UpperArm(side)).zip(hanging(roles, pose, side, axes))
    {
        let angle = degrees.clamp(-MAX_ARM_SPACE, MAX_ARM_SPACE).to_radians() * share * side.sign();
        pose.turn(skeleton, arm, axis_angle(axes * Vec3A::Z, angle));
    }
}

/// A point of the skin, in the space of the joint that moves it most.
struct SkinPoint {
    joint: JointId,
    point: Vec3A,
}

/// About `count` points of the wanted joints' skin.
fn skin_of(figure: Figure, count: usize, wanted: impl Fn(JointId) -> bool) -> Vec<SkinPoint> {
    let surface = figure.character.rest_surface();
    let skeleton = &figure.character.skeleton;
    let points: Vec<_> = surface.owners.into_iter().zip(surface.points).filter(|&(joint, _)| wanted(joint)).collect();
    let local = |&(joint, point): &(JointId, Vec3A)| {
        Some(SkinPoint { joint, point: inverse(&skeleton.rest_model()[joint])?.transform_point3a(point) })
    };
    points.iter().step_by(1 + points.len() / count).filter_map(local).collect()
}

/// The whole degrees of arm space that keep the target's forearms and hands out of its hips and thighs in a clip.
pub fn arm_space_needed(source: Figure, target: Figure, clip: &Clip) -> f32 {
    let (from, to) = (&*source.character.skeleton, &*target.character.skeleton);
    let plain = ClipSource::default();
    let Some(retarget) = Transfer::new(source, target, clip, &plain) else { return 0.0 };
    if same_skeleton(source.character, target.character, clip, &plain).is_some() {
        return 0.0;
    }
    let under = |role: Role, joint: JointId| target.roles.get(role).is_some_and(|top| to.carries(top, joint));
    let is_body = |joint: JointId| {
        let is_arm = SIDES.into_iter().any(|side| under(Role::UpperArm(side), joint) || under(Role::Hand(side), joint));
        // Long hair is not something to keep clear of.
        to.carries(retarget.hips, joint) && !is_arm && !under(Role::Head, joint)
    };
    let body = skin_of(target, BODY_POINTS, is_body);
    let arms = PerSide::from_fn(|side| skin_of(target, ARM_POINTS, |joint| under(Role::LowerArm(side), joint)));
    let mut posed = Posed::at_rest(from);
    let mut weights = source.character.rest_weights();
    let compiled = clip.compiled(from.rest(), &weights);
    let mut needs = Vec::new();
    for moment in 0..MOMENTS {
        compiled.sample(clip.duration * moment as f32 / MOMENTS as f32, &mut posed.local, &mut weights);
        posed.refresh_all(from);
        let pose = retarget.apply(&posed, &mut PerSide::default());
        needs.extend(SIDES.map(|side| swing_needed(target, &pose, side, &body, &arms[side]).unwrap_or(0.0)));
    }
    quantile(needs, 0.9).map_or(0.0, |radians| radians.to_degrees().min(MAX_MEASURED).ceil())
}

/// The swing, in radians, that brings each point of a hanging arm as far out as the body beside it.
fn swing_needed(figure: Figure, pose: &Posed, side: Side, body: &[SkinPoint], arm: &[SkinPoint]) -> Option<f32> {
    let (skeleton, roles) = (&*figure.character.skeleton, figure.roles);
    let axes = pelvis_axes(skeleton, roles, pose)?;
    let shoulder = pose.position(roles.get(Role::UpperArm(side))?);
    let share = hanging(roles, pose, side, axes).filter(|&share| share > 0.9)?;
    // From the shoulder, with X outwards.
    let place = |&SkinPoint { joint, point }: &SkinPoint| {
        axes.inverse() * (pose.model[joint].transform_point3a(point) - shoulder) * Vec3A::new(side.sign(), 1.0, 1.0)
    };
    let body: Vec<Vec3A> = body.iter().map(place).collect();
    let near = NEAR * figure.roles.body_size(skeleton);
    let need = |point: Vec3A| {
        let beside = body.iter().filter(|skin| skin.yz().distance(point.yz()) < near).map(|skin| skin.x);
        Some((beside.reduce(f32::max)? - point.x).atan2(-point.y))
    };
    let needs = arm.iter().map(place).filter(|point| point.y < -near).map(|point| need(point).unwrap_or(0.0));
    quantile(needs, 0.95).map(|need| need.max(0.0) / share)
}
