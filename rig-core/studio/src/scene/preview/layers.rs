//! Plays a scene's layer settings through the runtime.

use rigsmith_core::internal::api::{bound, solver_of, state_mut};
use rigsmith_core::internal::layers::{LayersScene, ParameterKind};
use rigsmith_core::{Inputs, Instance};

/// Makes the calls that a game would before a frame.
pub fn prepare(scene: &LayersScene, instance: &mut Instance, inputs: &mut Inputs) {
    let solver = solver_of(instance).clone();
    let (layers, playing) = state_mut(instance).layers.split(&bound(&solver).layers);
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
