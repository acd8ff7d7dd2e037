//! Springs.

use crate::prelude::*;

/// Fades the springs to a weight. It starts at 1. At 0 the chains are the animation's and cost nothing.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_spring_weight(instance: Mut<Instance>, weight: f32, seconds: f32) -> Status {
    guard(|| instance.write().map(|mut instance| instance.set_spring_weight(weight, seconds)))
}

/// Makes the next update hang every chain at rest. A teleport does not need it.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_reset_springs(instance: Mut<Instance>) -> Status {
    guard(|| instance.write().map(|mut instance| instance.reset_springs()))
}

/// The velocity of the air that springs catch, in units a second.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_wind(inputs: Mut<Inputs>, velocity: In<[f32; 3]>) -> Status {
    guard(|| inputs.write()?.set_wind(velocity.get()?).or_refuse("the wind needs finite numbers"))
}
