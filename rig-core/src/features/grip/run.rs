//! The grips' rows of the schedule: arms reach to props, a second hand joins the first, and the fingers close.

use glam::{Affine3A, Vec3A};

use super::bind::GripSide;
use crate::api::Inputs;
use crate::frame::{Bound, EndTarget, Frame, GoalWeights, IkPass, State, Work};
use crate::model::{LimbId, Posed, SIDES, Trs};
use crate::solve::shortfall;

/// How often the leading arm may draw a carried prop in, and the part of the second arm's length that is near enough.
const MAX_DRAWS: usize = 4;
const NEAR_ENOUGH: f32 = 1e-3;

pub fn advance(frame: &Frame, state: &mut State, _: &Posed) {
    for grip in &mut state.grips.stored {
        grip.weight.step(frame.time.ease_dt);
        grip.second_weight.step(frame.time.ease_dt);
    }
}

/// A hand's arm, and where its wrist must be to grip a prop that is at `prop`.
fn wrist_for(bound: &Bound, side: &GripSide, prop: &Affine3A) -> Option<(LimbId, EndTarget)> {
    let holder = bound.grips.hands[side.side].as_ref()?;
    let posed_from_rest = *prop * side.socket.inverse();
    let position = posed_from_rest.transform_point3a(holder.hand.joint);
    Some((holder.limb?, EndTarget { position, turn: Trs::from_matrix(&posed_from_rest).rotation }))
}

/// Arms reach to the props that stand somewhere.
pub fn set_goals(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, inputs, stage, .. } = *pass;
    if stage != bound.grips.stage {
        return;
    }
    for (index, grip) in bound.grips.grips.iter().enumerate() {
        let weight = state.grips.stored[index].weight.value;
        if weight > 0.0
            && let Some(prop) = standing_place(bound, state, inputs, index)
            && let Some((limb, target)) = wrist_for(bound, &grip.lead, &prop)
        {
            pass.blend_goal(pose, limb, target, GoalWeights::both(weight));
        }
    }
}

pub fn solve_second_hands(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, inputs, stage, .. } = *pass;
    if stage != bound.grips.stage {
        return;
    }
    for (index, (grip, grip_state)) in bound.grips.grips.iter().zip(&state.grips.stored).enumerate() {
        let weight = grip_state.weight.value * grip_state.second_weight.value;
        let Some(second) = &grip.second else { continue };
        if weight <= 0.0 {
            continue;
        }
        let target = |pose: &Posed| wrist_for(bound, second, &prop_matrix(bound, state, pose, inputs, index));
        let Some((limb, _)) = target(pose) else { continue };
        // A carried prop is drawn in by the leading arm where the second could not reach it.
        if let Some(lead) = bound.grips.hands[grip.lead.side].as_ref().and_then(|holder| holder.limb)
            && standing_place(bound, state, inputs, index).is_none()
        {
            for _ in 0..if weight < 1.0 { 1 } else { MAX_DRAWS } {
                let Some((_, wrist)) = target(pose) else { break };
                let lacking = shortfall(&bound.limbs[limb], pose, wrist.position) * weight;
                if lacking.length() < NEAR_ENOUGH * bound.limbs[limb].length {
                    break;
                }
                let mut goal = pass.limb_in(pose, lead).goal();
                goal.position -= lacking;
                bound.limbs[lead].solve(&bound.skeleton, pose, &goal);
            }
        }
        pass.work.goals[limb] = None;
        if let Some((_, wrist)) = target(pose) {
            pass.blend_goal(pose, limb, wrist, GoalWeights::both(weight));
            let goal = pass.goal(pose, limb).goal;
            bound.limbs[limb].solve(&bound.skeleton, pose, &goal);
        }
    }
}

pub fn close_fingers(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, stage, .. } = *pass;
    if stage != bound.grips.stage {
        return;
    }
    for (grip, grip_state) in bound.grips.grips.iter().zip(&state.grips.stored) {
        close(bound, &grip.lead, grip_state.weight.value, pose);
        if let Some(second) = &grip.second {
            close(bound, second, grip_state.weight.value * grip_state.second_weight.value, pose);
        }
    }
    for side in SIDES {
        if let (Some(ghost), Some(holder)) = (&state.grips.ghosts[side], &bound.grips.hands[side])
            && ghost.blend > 0.0
        {
            holder.hand.apply(&bound.skeleton, pose, &ghost.turns, ghost.blend);
        }
    }
}

fn close(bound: &Bound, side: &GripSide, weight: f32, pose: &mut Posed) {
    if let Some(closed) = side.closed.as_ref().filter(|_| weight >= 1.0) {
        closed.iter().for_each(|&(joint, rotation)| pose.local.set_rotation(joint, rotation));
        pose.refresh_each(&bound.skeleton, closed.iter().map(|&(joint, _)| joint));
    } else if let Some(holder) = bound.grips.hands[side.side].as_ref().filter(|_| weight > 0.0) {
        holder.hand.apply(&bound.skeleton, pose, &side.turns, weight);
    }
}

/// Where a grip's prop stands in model space, unless it rides the hand.
fn standing_place(bound: &Bound, state: &State, inputs: &Inputs, grip: usize) -> Option<Affine3A> {
    let from_game = state.grips.stored[grip]
        .placed
        .map(|placed| Trs { scale: Vec3A::ONE, ..Trs::from_matrix(&(inputs.model_from_world * placed)) }.matrix());
    let from_rig = if state.grips.stored[grip].is_picked_up { None } else { bound.grips.grips[grip].placed };
    from_game.or(from_rig)
}

fn prop_matrix(bound: &Bound, state: &State, pose: &Posed, inputs: &Inputs, grip: usize) -> Affine3A {
    let lead = &bound.grips.grips[grip].lead;
    let carried =
        || Some(bound.grips.hands[lead.side].as_ref()?.hand.posed_from_rest(&bound.skeleton, pose) * lead.socket);
    standing_place(bound, state, inputs, grip).or_else(carried).unwrap_or_default()
}

/// Records where each grip's prop is in the finished pose.
pub fn report(&Frame { bound, inputs, .. }: &Frame, state: &mut State, pose: &mut Posed, _: &mut Work) {
    for grip in 0..state.grips.stored.len() {
        state.grips.stored[grip].prop = prop_matrix(bound, state, pose, inputs, grip);
    }
}
