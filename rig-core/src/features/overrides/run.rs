//! The overrides' rows of the schedule.

use crate::frame::{Frame, State, Work};
use crate::model::Posed;

pub fn advance(frame: &Frame, state: &mut State, _: &Posed) {
    state.overrides.weights.iter_mut().for_each(|weight| weight.step(frame.time.ease_dt));
}

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    let stored = bound.overrides.all.iter().zip(&state.overrides.weights);
    let all = stored.map(|(stored, weight)| (&stored.joints, weight.value)).chain([(&state.overrides.from_game, 1.0)]);
    for (joints, weight) in all.filter(|(joints, weight)| *weight > 0.0 && !joints.is_empty()) {
        joints.iter().for_each(|joint| joint.apply(&bound.skeleton, &mut pose.local, weight));
        pose.refresh_each(&bound.skeleton, joints.iter().map(|joint| joint.joint));
    }
}
