//! The layers' rows of the schedule.

use crate::features::face::Pauses;
use crate::frame::{Frame, State, Work};
use crate::model::Posed;

/// Advances the layers' states, before the face.
pub fn advance(&Frame { bound, inputs, time, .. }: &Frame, state: &mut State, pose: &Posed) {
    let (layers, playing) = state.layers.split(&bound.layers);
    state.face.pauses = if layers.layers.is_empty() {
        Pauses::default()
    } else {
        playing.advance(layers, pose, &inputs.touches, &inputs.model_from_world, time.ease_dt)
    };
}

/// Writes the layers' values, after the face.
pub fn write(frame: &Frame, state: &mut State, _: &mut Posed, _: &mut Work) {
    let (layers, playing) = state.layers.split(&frame.bound.layers);
    if !layers.slots.is_empty() {
        playing.write(layers, &mut state.weights);
    }
}
