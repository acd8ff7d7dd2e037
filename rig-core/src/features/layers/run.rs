//! The layers' part of binding and of a frame.

use super::BoundLayers;
use super::compile::{BindContext, compile};
use crate::api::Inputs;
use crate::features::face::{BoundFace, Pauses};
use crate::frame::{Binder, Bound, Playable, State};
use crate::model::{Channel, Posed, Shape, Track};

impl Binder<'_> {
    pub fn layers(&mut self, face: &BoundFace) -> BoundLayers {
        let subject = self.subject;
        let cast = BindContext {
            skeleton: self.skeleton,
            shapes: subject.shapes,
            materials: subject.materials,
            face,
            joint: &|key| self.keys.find(self.rig, self.skeleton, key),
            is_animated: &|shape| is_animated(subject.clips, subject.shapes, shape),
        };
        let (layers, problems) = compile(&self.rig.layers, &cast);
        self.problems.extend(problems);
        BoundLayers { keys: self.keys.clone(), ..layers }
    }
}

/// Exporters write a track for every shape of a mesh, so one that stays at rest does not count.
pub fn is_animated(clips: &[Playable], shapes: &[Shape], shape: usize) -> bool {
    let moves = |track: &Track| !track.is_constant() || track.key(0).x != shapes[shape].weight;
    clips.iter().flat_map(|own| own.clip.tracks()).any(|track| track.channel == Channel::Weight(shape) && moves(track))
}

/// Steps the layers' states, before the face.
pub fn advance(bound: &Bound, state: &mut State, pose: &Posed, inputs: &Inputs, dt: f32) -> Pauses {
    let (layers, playing) = state.layers.split(&bound.layers);
    if layers.layers.is_empty() {
        return Pauses::default();
    }
    playing.advance(layers, pose, (&inputs.touches, &inputs.model_from_world), dt)
}

/// Writes the layers' values, after the face.
pub fn write(bound: &Bound, state: &mut State) {
    let (layers, playing) = state.layers.split(&bound.layers);
    if !layers.slots.is_empty() {
        playing.write(layers, &mut state.weights);
    }
}
