//! The exact pass, which comes after all IK and leaves no marker under its plane.

use super::bind::BoundContactLimb;
use super::calls::ContactReport;
use super::digit::DigitJob;
use super::joints::keep_joints_out;
use super::limb::enabled;
use super::state::ContactState;
use crate::api::Inputs;
use crate::frame::{Bound, Frame, State, Work};
use crate::model::Posed;
use crate::solve::{Goal, LimbPose, Plane};

pub fn exact_pass(&Frame { bound, inputs, .. }: &Frame, state: &mut State, pose: &mut Posed, _: &mut Work) {
    if !bound.contact.is_on {
        return;
    }
    let skeleton = &*bound.skeleton;
    for (index, limb) in enabled(bound) {
        let state = &mut state.contact[index];
        state.report = ContactReport { is_down: state.footing.down, ..Default::default() };
        let Some((plane, weight)) = state.floor(inputs, index) else {
            state.landed.fill(None);
            continue;
        };
        let weight = weight * limb.can_meet(bound, pose, &plane);
        let height = if weight > 0.0 {
            meet(bound, limb, state, pose, inputs, plane, weight)
        } else {
            limb.height(skeleton, pose, &plane)
        };
        state.report.height = Some(height);
    }
    keep_joints_out(bound, inputs, &mut state.contact, pose);
    for (index, limb) in enabled(bound) {
        let state = &mut state.contact[index];
        let is_through = |(plane, _): (Plane, f32)| plane.height(bound.limbs[limb.limb].points(pose).mid) < 0.0;
        state.report.joint_through = state.floor(inputs, index).is_some_and(is_through);
    }
}

/// Returns the height that the limb is left at.
fn meet(
    bound: &Bound,
    contact: &BoundContactLimb,
    state: &mut ContactState,
    pose: &mut Posed,
    inputs: &Inputs,
    plane: Plane,
    weight: f32,
) -> f32 {
    let skeleton = &*bound.skeleton;
    let limb = &bound.limbs[contact.limb];
    let sole = &contact.sole;
    let at = LimbPose { skeleton, limb, pose };
    let mut posed = sole.pose(skeleton, pose);
    let allowed = if weight < 1.0 {
        (-contact.height_with(skeleton, pose, &posed, &plane)).max(0.0) * (1.0 - weight)
    } else {
        0.0
    };
    let mut goal = Goal::at(pose.position(limb.end), Some(sole.end_turn(&at, &posed)));
    // Foot placement has laid the sole down already, and a roll would slide it.
    if state.placed.is_none() && sole.rest_on(&at, &contact.with_plate(posed), &plane, weight, &mut goal) {
        limb.solve(skeleton, pose, &goal);
        posed = sole.pose(skeleton, pose);
    }
    let has_bent = sole.bend_toes(skeleton, pose, &posed, &plane, weight);
    let turn = sole.end_turn(&LimbPose { skeleton, limb, pose }, &posed);
    for (digit, landed) in contact.active_digits().iter().zip(&mut state.landed) {
        let job = DigitJob {
            skeleton,
            digit,
            plane,
            up: turn * sole.up,
            inward: turn * sole.inward,
            mode: contact.digit_mode,
            roll_stiffness: contact.roll_stiffness,
            weight,
        };
        let mut in_model = landed.map(|point| inputs.model_from_world.transform_point3a(point));
        job.run(pose, &mut in_model);
        *landed = in_model.map(|point| inputs.world_from_model.transform_point3a(point));
    }
    // What toes and fingers could not clear by bending, the limb lifts.
    if has_bent || contact.digit_contact {
        posed = sole.pose(skeleton, pose);
    }
    let height = contact.height_with(skeleton, pose, &posed, &plane);
    let depth = -height - allowed;
    let lifts = depth > 2e-6 * limb.length;
    if lifts {
        let mut goal = LimbPose { skeleton, limb, pose }.goal();
        goal.position += plane.normal * depth * weight;
        limb.solve(skeleton, pose, &goal);
    }
    let lay = if contact.lay_digits && contact.digit_contact { sole.flatness(skeleton, pose, &plane) } else { 0.0 };
    if lay > 0.0 {
        contact.digits.iter().for_each(|digit| digit.lay(skeleton, pose, &plane, lay * weight));
    }
    if lifts || lay > 0.0 { contact.height(skeleton, pose, &plane) } else { height }
}
