use super::BoundLayers;
use super::compile::{BindContext, compile};
use crate::features::face::BoundFace;
use crate::frame::{Binder, Playable};
use crate::model::{Channel, Shape, Track};

impl BoundLayers {
    pub fn bind(binder: &mut Binder, face: &BoundFace) -> Self {
        let subject = binder.subject;
        let context = BindContext {
            skeleton: binder.skeleton,
            shapes: subject.shapes,
            materials: subject.materials,
            face,
            joint: &|key| binder.keys.find(binder.rig, binder.skeleton, key),
            is_animated: &|shape| is_animated(subject.clips, subject.shapes, shape),
        };
        let (layers, problems) = compile(&binder.rig.layers, &context);
        binder.problems.extend(problems);
        BoundLayers { keys: binder.keys.clone(), ..layers }
    }
}

/// Exporters write a track for every shape of a mesh, so one that stays at rest does not count.
pub fn is_animated(clips: &[Playable], shapes: &[Shape], shape: usize) -> bool {
    let moves = |track: &Track| !track.is_constant() || track.key(0).x != shapes[shape].weight;
    clips
        .iter()
        .flat_map(|playable| playable.clip.tracks())
        .any(|track| track.channel == Channel::Weight(shape) && moves(track))
}
