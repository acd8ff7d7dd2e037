//! The face's rows of the schedule.

use super::resolver::{resolve_bones, resolve_shapes};
use crate::frame::{Frame, State, Work};
use crate::model::Posed;

pub fn advance(frame: &Frame, state: &mut State, _: &Posed) {
    if frame.bound.face.is_active() {
        state.face.advance(&frame.bound.face, state.gaze.look.eyes, state.face.pauses, state.clock, frame.time.ease_dt);
    }
}

/// `state.weights` has the clip's weights, and gets the face's. The matrices of `pose` are current before and after.
pub fn resolve(frame: &Frame, state: &mut State, pose: &mut Posed, _: &mut Work) {
    let face = &frame.bound.face;
    if face.is_active() {
        resolve_shapes(face, &mut state.face, &mut state.weights);
        resolve_bones(face, &state.face, &frame.bound.skeleton, pose);
    }
}
