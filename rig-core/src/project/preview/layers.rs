//! Plays a scene's layer settings through the runtime.

use crate::rig::LayersScene;
use crate::runtime::{Inputs, Instance};

/// Makes the calls that a game would before a frame.
pub fn prepare(scene: &LayersScene, instance: &mut Instance, inputs: &mut Inputs) {
    for (name, &value) in &scene.values {
        instance.set_layer_parameter(name, value);
    }
    inputs.set_touch_point(0, scene.touch);
}

/// Carries the layers' states over an edit, which has bound the rig again. If the edit was to the layers themselves
/// they load afresh, so that no value is left from a target that has changed.
pub fn continue_from(new: &mut Instance, old: &Instance) {
    let (before, after) = (&old.solver.0.layers, &new.solver.0.layers);
    if before.layers == after.layers && before.slots == after.slots {
        new.state.layers.playing.places.clone_from(&old.state.layers.playing.places);
        new.state.layers.playing.slots.clone_from(&old.state.layers.playing.slots);
    }
}
