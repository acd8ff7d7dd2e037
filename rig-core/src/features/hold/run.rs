//! The hold's rows of the schedule.

use super::job::HoldJob;
use super::state::HeldPoint;
use crate::frame::{Bound, Frame, IkPass, LimbGoal, State, Work};
use crate::model::Posed;

/// Whether the frame needs a reference pose.
pub fn is_active(bound: &Bound, state: &State) -> bool {
    bound.hold.enabled && state.hold.iter().any(|effector| effector.limb.is_some() && effector.weight.value > 0.0)
}

pub fn advance(frame: &Frame, state: &mut State, _: &Posed) {
    state.hold.iter_mut().for_each(|effector| effector.weight.step(frame.time.ease_dt));
}

pub fn set_goals(pass: &mut IkPass, pose: &mut Posed) {
    let Some(reference) = pass.reference else { return };
    for (index, effector) in pass.state.hold.iter().enumerate().filter(|(_, effector)| effector.weight.value > 0.0) {
        let Some(limb) = effector.limb else { continue };
        let at = pass.limb_in(pose, limb);
        let held = HoldJob {
            skeleton: at.skeleton,
            limb: at.limb,
            pulled: pose,
            reference,
            style: pass.bound.hold.style,
            weight: effector.weight.value,
            pin_rotation: effector.pin_rotation,
        }
        .run();
        pass.work.goals[limb] = held.goal.map(|goal| {
            let mut limb_goal = LimbGoal::free(&at);
            limb_goal.goal = goal;
            limb_goal
        });
        pass.work.held[index] =
            Some(HeldPoint { point: held.point, strength: held.strength, free: at.limb.points(pose) });
    }
}

/// A held hand goes along when the pelvis drops or the body is pulled, so that is no drift.
pub fn follow_body(pass: &mut IkPass, pose: &mut Posed) {
    if pass.reference.is_none() {
        return;
    }
    for (effector, held) in pass.state.hold.iter().zip(&mut pass.work.held) {
        if let Some((held, end)) = held.as_mut().zip(effector.end) {
            let moved = pose.position(end) - held.free.end;
            held.point += moved;
            held.free = held.free.map(|free| free + moved);
        }
    }
}

pub fn report(_: &Frame, state: &mut State, _: &mut Posed, work: &mut Work) {
    state.hold.iter_mut().zip(&work.held).for_each(|(effector, &held)| effector.held = held);
}
