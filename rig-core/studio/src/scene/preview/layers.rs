//! Plays a scene's layer settings through the runtime.

use rigsmith_core::internal::api::{bound, solver_of};
use rigsmith_core::internal::layers::{LayersScene, ParameterKind};
use rigsmith_core::{Inputs, Instance};

/// Makes the calls that a game would before a frame.
pub fn prepare(scene: &LayersScene, instance: &mut Instance, inputs: &mut Inputs) {
    let (layers, playing) = instance.state.layers.split(&bound(solver_of(instance)).layers);
    for (name, &value) in &scene.values {
        let Some(&index) = layers.parameter_by_name.get(name) else { continue };
        // A touch that flips only starts at its value, and a point that is in its ball by then has had its say.
        if matches!(layers.parameters[index].kind, ParameterKind::Flip(_)) {
            if playing.has_begun() {
                continue;
            }
            playing.touched[index] = true;
        }
        layers.set(&mut playing.parameters, index, value);
    }
    inputs.set_touch_point(0, scene.touch);
}

/// Carries the layers' states over an edit, which has bound the rig again. If the edit was to the layers themselves
/// they load afresh, so that no value is left from a target that has changed.
pub fn continue_from(scene: &LayersScene, new: &mut Instance, old: &Instance) {
    let (before, after) = (&bound(solver_of(old)).layers, &bound(solver_of(new)).layers);
    if before.layers == after.layers && before.slots == after.slots {
        new.state.layers.playing.places.clone_from(&old.state.layers.playing.places);
        new.state.layers.playing.slots.clone_from(&old.state.layers.playing.slots);
        // With no point, nothing but the scene's values can have flipped them.
        if scene.touch.is_some() {
            new.state.layers.playing.carry_flips(after, &old.state.layers.playing, before);
        }
    }
}
