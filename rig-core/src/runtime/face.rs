//! The face's part of binding and of a frame.

use super::{Binder, Bound, State};
use crate::face::{BoundFace, Pauses};
use crate::model::Posed;

impl Binder<'_> {
    pub fn face(&mut self) -> BoundFace {
        BoundFace::default()
    }
}

/// `state.weights` has the clip's weights, and gets the face's. The matrices of `pose` are current before and after.
pub fn resolve(_bound: &Bound, _state: &mut State, _pose: &mut Posed, _pauses: Pauses, _dt: f32) {}
