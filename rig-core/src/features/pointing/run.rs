//! Pointing's rows of the schedule.

use super::arm::Arm;
use super::job::Pointer;
use crate::frame::{Bound, Frame, State, Work};
use crate::model::Posed;

fn pointer<'a>(bound: &'a Bound, arm: &'a Arm) -> Pointer<'a> {
    Pointer { skeleton: &bound.skeleton, arm, frame: bound.torso.frame, size: bound.torso.height }
}

pub fn advance(&Frame { bound, inputs, time, .. }: &Frame, state: &mut State, pose: &Posed) {
    let state = &mut state.pointing;
    for (point, arm) in state.arms.iter_mut().zip(bound.pointing.arms.iter()) {
        let Some(arm) = arm else { continue };
        let wanted = if arm.side == state.side { inputs.pointing } else { None };
        if wanted.is_some() || point.weight() > 0.0 {
            let target = inputs.resolve(wanted, bound, pose.position(arm.upper));
            pointer(bound, arm).advance(point, pose, target, state.pace, time.ease_dt);
        }
    }
}

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, work: &mut Work) {
    for (point, arm) in state.pointing.arms.iter().zip(bound.pointing.arms.iter()) {
        if let Some(arm) = arm
            && point.weight() > 0.0
        {
            pointer(bound, arm).apply(point, pose, &mut work.spares[0].pose);
        }
    }
}
