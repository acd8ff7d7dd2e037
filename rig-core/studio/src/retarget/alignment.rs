//! The turns that put one humanoid into another's reference pose.

use std::collections::BTreeMap;

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::math::{angle_about, axis_angle, facing, reject, rotation_arc, smoothstep};
use rigsmith_core::internal::model::{FINGERS, Finger, Role};

use super::reference::Reference;

/// A target bone's turn from its own rest into the source's. `facing` takes the source's model space to the target's,
/// and `alignments` has the roles above this one.
pub fn alignment(
    source: &Reference,
    target: &Reference,
    role: Role,
    facing: Quat,
    alignments: &BTreeMap<Role, Quat>,
) -> Quat {
    let inherited = above(role).into_iter().find_map(|role| alignments.get(&role)).copied();
    let inherited = inherited.unwrap_or(Quat::IDENTITY);
    let directions = match role {
        Role::UpperLeg(side) | Role::LowerLeg(side) if target.has_bent_leg(side) => {
            let whole =
                |figure: &Reference| (figure.at(Role::Foot(side))? - figure.at(Role::UpperLeg(side))?).try_normalize();
            whole(target).zip(whole(source))
        }
        _ => rest_direction(target, role).zip(rest_direction(source, role)),
    };
    let mut alignment = directions
        .map_or(inherited, |(direction, wanted)| rotation_arc(inherited * direction, facing * wanted) * inherited);
    if let Role::Hand(side) = role {
        let has = |figure: &Reference, finger| figure.roles.get(Role::Finger(side, finger, 0)).is_some();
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
pub fn rest_direction(figure: &Reference, role: Role) -> Option<Vec3A> {
    let skeleton = figure.skeleton;
    let joint = figure.roles.get(role)?;
    let next = next_roles(role).into_iter().find_map(|next| figure.roles.get(next));
    let from_here = |point: Vec3A| (point - figure.position(joint)).try_normalize();
    if next.is_some() || !matches!(role, Role::UpperArm(_) | Role::LowerArm(_) | Role::UpperLeg(_) | Role::LowerLeg(_))
    {
        return from_here(figure.position(next?));
    }
    let child = skeleton.children(joint).find_map(|child| from_here(figure.position(child)));
    child.or_else(|| {
        let points = figure
            .character
            .surface(&figure.pose.model, &figure.character.rest_weights())
            .points_of(|owner| skeleton.carries(joint, owner));
        from_here(points.iter().sum::<Vec3A>() / points.len() as f32)
    })
}

/// The frame of a hand at rest: +Z along the fingers and +Y towards the thumb's side.
fn hand_frame(figure: &Reference, side: Side, fingers: &[Finger]) -> Option<Quat> {
    let at = |role| figure.at(role);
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
fn roll_to_match_elbow(source: &Reference, target: &Reference, side: Side, facing: Quat, alignment: Quat) -> Quat {
    let bend = |figure: &Reference| {
        let upper = rest_direction(figure, Role::UpperArm(side))?;
        Some((upper, reject(rest_direction(figure, Role::LowerArm(side))?, upper)))
    };
    let Some((_, target_bend)) = bend(target) else { return alignment };
    let Some((axis, source_bend)) = bend(source) else { return alignment };
    let forward = source.frame * Vec3A::Z;
    let wanted = facing * if source_bend.length() > 0.3 { source_bend } else { forward };
    let clear = smoothstep(0.3, 0.6, target_bend.length());
    axis_angle(facing * axis, angle_about(facing * axis, alignment * target_bend, wanted) * clear) * alignment
}
