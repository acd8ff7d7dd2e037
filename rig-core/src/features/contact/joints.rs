//! Keeps knees and elbows out of their limbs' planes. A knee that goes into a floor raises the body. Any other joint
//! swings aside, round the line from its limb's root to its end.

use glam::Vec3A;

use super::bind::BoundContactLimb;
use super::limb::enabled;
use super::state::ContactState;
use crate::api::Inputs;
use crate::frame::Bound;
use crate::model::Posed;
use crate::model::math::{angle_about, axis_angle, reject, smoothstep};
use crate::solve::{Goal, LimbPoints, LimbPose, Plane};

/// A knee rises by less than the hip does, so the body is raised this many times.
const PASSES: usize = 4;
/// A plane is a floor from this cosine to the vertical on.
const FLOOR: f32 = 0.5;
/// In lengths of the limb: an end is held where it is under the first of these heights, and goes up with the body over
/// the second.
const HELD: f32 = 0.05;
const FREE: f32 = 0.25;
/// A joint that points at the plane to within this many radians swings outwards.
const OUTWARD_BIAS: f32 = 0.3;

pub fn keep_joints_out(bound: &Bound, inputs: &Inputs, states: &mut [ContactState], pose: &mut Posed) {
    if !enabled(bound).any(|(index, limb)| limb.keeps_joint_out || states[index].is_walking) {
        return;
    }
    let up = bound.contact.clip_floor.normal;
    let kneels = |limb: &BoundContactLimb, plane: &Plane| limb.is_leg && plane.normal.dot(up) > FLOOR;
    for _ in 0..PASSES {
        let rises = enabled(bound).filter_map(|(index, limb)| {
            let (plane, weight) = states[index].floor(inputs, index).filter(|(plane, _)| kneels(limb, plane))?;
            Some(
                depth(bound, limb, &states[index], pose, &plane)? * weight * limb.can_meet(bound, pose, &plane)
                    / plane.normal.dot(up),
            )
        });
        let rise = rises.fold(0.0, f32::max);
        if rise <= 0.0 {
            break;
        }
        raise(bound, inputs, states, pose, up * rise);
    }
    for (index, limb) in enabled(bound) {
        let state = &mut states[index];
        let floor = state.floor(inputs, index).filter(|(plane, _)| !kneels(limb, plane));
        state.swing_side = floor.and_then(|(plane, weight)| {
            let depth = depth(bound, limb, state, pose, &plane).filter(|&depth| depth > 0.0)?;
            Some(swing_aside(
                bound,
                limb,
                pose,
                &plane,
                depth * weight * limb.can_meet(bound, pose, &plane),
                state.swing_side,
            ))
        });
    }
}

/// `None` for a joint that may go through.
fn depth(bound: &Bound, limb: &BoundContactLimb, state: &ContactState, pose: &Posed, plane: &Plane) -> Option<f32> {
    let is_kept = limb.keeps_joint_out || state.is_walking;
    is_kept.then(|| limb.joint_radius - plane.height(bound.limbs[limb.limb].points(pose).mid))
}

/// Moves the body, and leaves the ends that touch their planes where they are.
fn raise(bound: &Bound, inputs: &Inputs, states: &[ContactState], pose: &mut Posed, shift: Vec3A) {
    let (skeleton, Some(body)) = (&*bound.skeleton, &bound.reach.body) else { return };
    body.shift(skeleton, pose, shift);
    for (index, contact) in enabled(bound) {
        let Some((plane, _)) = states[index].floor(inputs, index) else { continue };
        let limb = &bound.limbs[contact.limb];
        let moved = if skeleton.carries(body.hips, limb.end) { shift } else { Vec3A::ZERO };
        let height = contact.height(skeleton, pose, &plane) - moved.dot(plane.normal);
        let mut goal = LimbPose { skeleton, limb, pose }.goal();
        goal.position -= moved * smoothstep(FREE, HELD, height / limb.length);
        limb.solve(skeleton, pose, &goal);
    }
}

/// Returns the side that it swung to, as a sign. It keeps to `side` for as long as it touches, or it would flip as it
/// came to point straight at the plane.
fn swing_aside(
    bound: &Bound,
    contact: &BoundContactLimb,
    pose: &mut Posed,
    plane: &Plane,
    depth: f32,
    side: Option<f32>,
) -> f32 {
    let (skeleton, limb) = (&*bound.skeleton, &bound.limbs[contact.limb]);
    let LimbPoints { root, mid, end } = limb.points(pose);
    let axis = (end - root).normalize_or_zero();
    let (arm, down) = (reject(mid - root, axis), -reject(plane.normal, axis));
    let from_lowest = angle_about(axis, down, arm);
    let side = side.unwrap_or_else(|| {
        let outward = root - bound.reach.body.as_ref().map_or(root, |body| pose.position(body.hips));
        let left = bound.torso.frame * Vec3A::X;
        (from_lowest + OUTWARD_BIAS * axis.cross(down).dot(left * outward.dot(left)).signum()).signum()
    });
    let swing = arm.length() * down.length();
    if swing > f32::MIN_POSITIVE {
        // It goes no further than level with the line.
        let angle =
            side * (from_lowest.cos() - depth / swing).clamp(0.0_f32.min(from_lowest.cos()), 1.0).acos() - from_lowest;
        let turn = pose.turn_from_rest(skeleton, limb.end);
        pose.turn(skeleton, limb.hinge().upper, axis_angle(axis, angle));
        limb.solve(skeleton, pose, &Goal::at(end, Some(turn)));
    }
    side
}
