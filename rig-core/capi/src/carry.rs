//! Carries and muzzles.

use crate::prelude::*;

/// Hands a grip's arms back to the animation, at 0, or to its carry and its aim, at 1. It starts at 1.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_carry_weight(
    instance: Mut<Instance>,
    grip: In<c_char>,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        let grip = grip.text()?;
        instance.write()?.set_carry_weight(grip, weight, seconds).or_lacks("carried grip", grip)
    })
}

/// Where a grip's muzzle is, in world space, with +Z along the barrel and +Y to the prop's top.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_muzzle_transform(
    instance: Ref<Instance>,
    grip: In<c_char>,
    muzzle: Out<Transform>,
) -> Status {
    guard(|| {
        let grip = grip.text()?;
        muzzle.set(instance.read()?.muzzle_transform(grip).or_lacks("muzzle on a grip", grip)?)
    })
}
