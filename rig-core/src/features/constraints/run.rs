//! The constraints' row of the schedule.

use glam::{Affine3A, Quat};

use super::bind::{BoundConstraint, Rule};
use crate::frame::{Frame, State, Work};
use crate::model::math::{axis_angle, inverse, rotation_arc, scale_rotation, twist_about, unit};
use crate::model::{Posed, Skeleton};

pub fn apply(frame: &Frame, _: &State, pose: &mut Posed, _: &mut Work) {
    let skeleton = &*frame.bound.skeleton;
    for constraint in &frame.bound.constraints.in_order {
        let turn = scale_rotation(turn_of(constraint, skeleton, pose), constraint.weight);
        pose.local.set_rotation(constraint.joint, unit(turn * skeleton.rest().rotation(constraint.joint)));
        pose.refresh(skeleton, constraint.joint);
    }
}

/// From rest, in the space of the joint's parent, at full weight.
fn turn_of(&BoundConstraint { joint, source, rule, .. }: &BoundConstraint, skeleton: &Skeleton, pose: &Posed) -> Quat {
    let copied = |ours_from_theirs: Quat| {
        let turn = pose.local.rotation(source) * skeleton.rest().rotation(source).inverse();
        ours_from_theirs * turn * ours_from_theirs.inverse()
    };
    match rule {
        Rule::Roll { axis, ours_from_theirs } => axis_angle(axis, twist_about(axis, copied(ours_from_theirs))),
        Rule::Rotation { ours_from_theirs } => copied(ours_from_theirs),
        Rule::Aim { axis } => {
            let parent = skeleton.parent(joint).map_or(Affine3A::IDENTITY, |parent| pose.model[parent]);
            let span = pose.position(source) - pose.position(joint);
            inverse(&parent).map_or(Quat::IDENTITY, |inside| rotation_arc(axis, inside.transform_vector3a(span)))
        }
    }
}
