//! The face's part of a frame.

use super::Pauses;
use super::resolver::{resolve_bones, resolve_shapes};
use crate::frame::{Bound, State};
use crate::model::Posed;

/// `state.weights` has the clip's weights, and gets the face's. The matrices of `pose` are current before and after.
pub fn resolve(bound: &Bound, state: &mut State, pose: &mut Posed, pauses: Pauses, dt: f32) {
    let face = &bound.face;
    if face.is_on() {
        state.face.advance(face, state.gaze.eyes, pauses, state.clock, dt);
        resolve_shapes(face, &mut state.face, &mut state.weights);
        resolve_bones(face, &state.face, &bound.skeleton, pose);
    }
}
