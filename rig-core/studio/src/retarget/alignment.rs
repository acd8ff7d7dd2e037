//! The turns that put one humanoid into another's rest pose.

use std::collections::BTreeMap;

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::math::{angle_about, axis_angle, facing, reject, rotation_arc, smoothstep};
use rigsmith_core::internal::model::{FINGERS, Finger, Role};

use super::Figure;

/// A target bone's turn from its own rest into the source's. `facing` takes the source's model space to the target's,
/// and `alignments` has the roles above this one.
pub fn alignment(source: Figure, target: Figure, role: Role, facing: Quat, alignments: &BTreeMap<Role, Quat>) -> Quat {
    let inherited = above(role).into_iter().find_map(|role| alignments.get(&role)).copied();
    let inherited = inherited.unwrap_or(Quat::IDENTITY);
    let directions = rest_direction(target, role).zip(rest_direction(source, role));
    let mut alignment = directions
        .map_or(inherited, |(direction, wanted)| rotation_arc(inherited * direction, facing * wanted) * inherited);
    if let Role::Hand(side) = role {
        let has = |figure: Figure, finger| figure.roles.get(Role::Finger(side, finger, 0)).is_some();
        let shared: Vec<_> = FINGERS[1..].iter().copied().filter(|&f| has(source, f) && has(target, f)).collect();
        if let Some((frame, wanted)) = hand_frame(target, side, &shared).zip(hand_frame(source, side, &shared)) {
            alignment = facing * wanted * frame.inverse();
        }
    }
    if let Role::UpperArm(side) = role {
        alignment = roll_to_match_elbow(source, target, side, facing, alignment);
    }
    alignment
}

/// The roles that a role's bone may point at, nearest first.
fn next_roles(role: Role) -> Vec<Role> {
    match role {
        Role::UpperArm(side) => vec![Role::LowerArm(side)],
        Role::LowerArm(side) => vec![Role::Hand(side)],
        Role::UpperLeg(side) => vec![Role::LowerLeg(side)],
        Role::LowerLeg(side) => vec![Role::Foot(side)],
        Role::Finger(side, finger, bone) => (bone + 1..3).map(|next| Role::Finger(side, finger, next)).collect(),
        _ => Vec::new(),
    }
}

/// The way that a limb's bone points at rest, also where the next role is missing.
pub fn rest_direction(figure: Figure, role: Role) -> Option<Vec3A> {
    let skeleton = &figure.character.skeleton;
    let joint = figure.roles.get(role)?;
    let next = next_roles(role).into_iter().find_map(|next| figure.roles.get(next));
    let from_here = |point: Vec3A| (point - skeleton.position(joint)).try_normalize();
    if next.is_some() || !matches!(role, Role::UpperArm(_) | Role::LowerArm(_) | Role::UpperLeg(_) | Role::LowerLeg(_))
    {
        return from_here(skeleton.position(next?));
    }
    let child = skeleton.children(joint).find_map(|child| from_here(skeleton.position(child)));
    child.or_else(|| {
        let points = figure.character.rest_surface().points_of(|owner| skeleton.carries(joint, owner));
        from_here(points.iter().sum::<Vec3A>() / points.len() as f32)
    })
}

/// The frame of a hand at rest: +Z along the fingers and +Y towards the thumb's side.
fn hand_frame(figure: Figure, side: Side, fingers: &[Finger]) -> Option<Quat> {
    let at = |role| figure.roles.get(role).map(|joint| figure.character.skeleton.position(joint));
    let knuckles: Vec<Vec3A> = fingers.iter().filter_map(|&finger| at(Role::Finger(side, finger, 0))).collect();
    let along = knuckles.iter().sum::<Vec3A>() / knuckles.len() as f32 - at(Role::Hand(side))?;
    let width = knuckles.first()? - knuckles.last()?;
    (reject(width, along.try_normalize()?).length() > 0.05 * along.length()).then(|| facing(along, width))
}

/// The roles whose alignment a role starts from, nearest first. Feet and the trunk keep their own rest: both
/// characters stand flat and upright in it.
fn above(role: Role) -> Vec<Role> {
    match role {
        Role::LowerArm(side) => vec![Role::UpperArm(side)],
        Role::Hand(side) => vec![Role::LowerArm(side)],
        Role::LowerLeg(side) => vec![Role::UpperLeg(side)],
        Role::Finger(side, finger, bone) => {
            (0..bone).rev().map(|bone| Role::Finger(side, finger, bone)).chain([Role::Hand(side)]).collect()
        }
        _ => Vec::new(),
    }
}

/// Rolls an aligned upper arm so that a clearly bent elbow hinges as the source's does.
fn roll_to_match_elbow(source: Figure, target: Figure, side: Side, facing: Quat, alignment: Quat) -> Quat {
    let bend = |figure: Figure| {
        let upper = rest_direction(figure, Role::UpperArm(side))?;
        Some((upper, reject(rest_direction(figure, Role::LowerArm(side))?, upper)))
    };
    let Some((_, target_bend)) = bend(target) else { return alignment };
    let Some((axis, source_bend)) = bend(source) else { return alignment };
    let forward = source.roles.body_frame(&source.character.skeleton) * Vec3A::Z;
    let wanted = facing * if source_bend.length() > 0.3 { source_bend } else { forward };
    let clear = smoothstep(0.3, 0.6, target_bend.length());
    axis_angle(facing * axis, angle_about(facing * axis, alignment * target_bend, wanted) * clear) * alignment
}
