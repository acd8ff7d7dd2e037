//! The layers' part of binding and of a frame.

use super::{Binder, Bound, Inputs, State};
use crate::face::{BoundFace, Pauses};
use crate::layers::BoundLayers;
use crate::model::Posed;

impl Binder<'_> {
    pub fn layers(&mut self, _face: &BoundFace) -> BoundLayers {
        BoundLayers::default()
    }
}

/// Steps the layers' states, before the face.
pub fn advance(_bound: &Bound, _state: &mut State, _pose: &Posed, _inputs: &Inputs, _dt: f32) -> Pauses {
    Pauses::default()
}

/// Writes the layers' values, after the face.
pub fn write(_bound: &Bound, _state: &mut State) {}
