//! Handling's rows of the schedule.

use glam::Affine3A;

use super::anchor::blend;
use super::arm::ArmMove;
use super::bind::Handler;
use super::phases::{self, GRASP};
use super::state::{Custody, Move, NO_CURL};
use super::stoop::Stoop;
use crate::frame::{Bound, EndTarget, Frame, IkPass, State, Work};
use crate::model::{Posed, SIDES, Trs};
use crate::solve::Ramp;

pub fn advance(frame: &Frame, state: &mut State, _: &Posed) {
    if !state.handling.is_used {
        return;
    }
    state.handling.curls.iter_mut().flatten().for_each(|curl| curl.step(frame.time.ease_dt));
    for grip in 0..state.handling.props.len() {
        let stored = &state.grips.stored[grip];
        let custody = &mut state.handling.props[grip].custody;
        if let Custody::Moving(motion) = custody {
            motion.progress.step(frame.time.ease_dt);
            motion.second_weight.step(frame.time.ease_dt);
            follow_progress(state, grip);
        } else if stored.weight.target > 0.0 || stored.placed.is_some() {
            // The game has closed the grip or placed its prop by itself.
            *custody = Custody::Grip;
        }
    }
}

/// Gives a grip the weights that its move has come to, and ends a move that has arrived.
pub fn follow_progress(state: &mut State, grip: usize) {
    let Some(&motion) = state.handling.motion(grip) else { return };
    let progress = motion.progress.value;
    let stored = &mut state.grips.stored[grip];
    stored.weight = Ramp::at(phases::grip_weight(progress));
    if progress != motion.progress.target {
        stored.second_weight = Ramp::at(motion.second_weight.value * phases::second_hand(progress));
        return;
    }
    stored.second_weight = motion.second_weight;
    stored.is_picked_up = motion.is_taking();
    match motion.partner {
        _ if motion.is_taking() => state.handling.props[grip].custody = Custody::Grip,
        Some(taker) => state.handling.pass(grip, taker),
        None => state.handling.props[grip].custody = Custody::Resting,
    }
}

/// Each move that is under way, with its grip's index, in the pass of IK that grips follow.
fn moves<'a>(pass: &IkPass<'a>) -> impl Iterator<Item = (usize, &'a Handler, &'a Move)> + use<'a> {
    let IkPass { bound, state, stage, .. } = *pass;
    let count = if state.handling.is_used && stage == bound.grips.stage { state.handling.props.len() } else { 0 };
    (0..count)
        .filter_map(move |grip| Some((grip, bound.handling.handlers[grip].as_ref()?, state.handling.motion(grip)?)))
}

/// Where the wrist is when the hand has the prop at this place.
fn wrist_at(handler: &Handler, prop: &Affine3A) -> EndTarget {
    let wrist = *prop * handler.prop_in_hand.inverse();
    EndTarget { position: wrist.translation, turn: Trs::from_matrix(&wrist).rotation }
}

/// The body bends to a prop that the arm alone would not reach.
pub fn move_body(pass: &mut IkPass, pose: &mut Posed) {
    for (_, handler, motion) in moves(pass) {
        let prop = motion.anchor.prop(&pass.bound.skeleton, pose, &pass.inputs.model_from_world);
        let stoop = Stoop {
            arm: handler.limb,
            target: wrist_at(handler, &prop).position,
            carrier: motion.anchor.carrier(),
            fraction: phases::reach(motion.progress.value, handler.is_two_handed),
        };
        stoop.run(pass, pose);
    }
}

/// It follows all else that places the leading arm, so a move starts and ends wherever that has the hand.
pub fn move_arms(pass: &mut IkPass, pose: &mut Posed) {
    let bound = pass.bound;
    for (grip, handler, motion) in moves(pass) {
        let progress = motion.progress.value;
        let prop = motion.anchor.prop(&bound.skeleton, pose, &pass.inputs.model_from_world);
        let arm_move = ArmMove {
            bound,
            handler,
            contact: wrist_at(handler, &prop),
            fraction: phases::reach(progress, handler.is_two_handed),
            is_laden: progress > GRASP,
            is_on_body: motion.anchor.carrier().is_some(),
            winding: motion.winding,
        };
        pass.work.windings[handler.side] = Some(arm_move.solve(pose));
        if let Some(holder) = &bound.grips.hands[handler.side] {
            holder.hand.apply(&bound.skeleton, pose, &handler.preshape, phases::opening(progress));
            holder.hand.apply(&bound.skeleton, pose, &bound.grips.grips[grip].lead.turns, phases::closing(progress));
        }
    }
}

pub fn curl_fingers(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, stage, .. } = *pass;
    if !state.handling.is_used || stage != bound.grips.stage {
        return;
    }
    for side in SIDES {
        let Some((holder, range)) = bound.grips.hands[side].as_ref().zip(bound.handling.curls[side].as_ref()) else {
            continue;
        };
        for finger in &holder.hand.fingers {
            let curl = state.handling.curls[side][finger.finger].value / NO_CURL - 1.0;
            if curl != 0.0 {
                let turns = if curl > 0.0 { &range.fist } else { &range.opened };
                holder.hand.apply_finger(&bound.skeleton, pose, finger, turns, curl.abs());
            }
        }
    }
}

/// Corrects where the grips have reported their props, for those that rest, move or have changed hands, and
/// records the way round that each moving arm has gone.
pub fn report(&Frame { bound, inputs, .. }: &Frame, state: &mut State, pose: &mut Posed, work: &mut Work) {
    if !state.handling.is_used {
        return;
    }
    for grip in 0..state.handling.props.len() {
        if let (Custody::Moving(motion), Some(handler)) =
            (&mut state.handling.props[grip].custody, &bound.handling.handlers[grip])
        {
            motion.winding = work.windings[handler.side].take().unwrap_or(motion.winding);
        }
        place_prop(bound, state, pose, &inputs.model_from_world, grip);
    }
    for grip in 0..state.handling.props.len() {
        state.grips.stored[grip].prop = state.grips.stored[state.handling.keeper(grip)].prop;
    }
}

fn place_prop(bound: &Bound, state: &mut State, pose: &Posed, model_from_world: &Affine3A, grip: usize) {
    let prop = &mut state.handling.props[grip];
    let reported = &mut state.grips.stored[grip].prop;
    match (prop.custody, prop.anchor, &bound.handling.handlers[grip]) {
        (Custody::Resting, Some(anchor), _) => *reported = anchor.prop(&bound.skeleton, pose, model_from_world),
        (Custody::Moving(motion), _, Some(handler)) => {
            let at_rest = motion.anchor.prop(&bound.skeleton, pose, model_from_world);
            prop.miss = at_rest.transform_point3a(handler.handle).distance(reported.transform_point3a(handler.handle));
            let attachment = phases::attachment(motion.progress.value);
            if attachment < 1.0 {
                *reported = blend(&at_rest, reported, handler.handle, attachment);
            }
        }
        _ => {}
    }
}
