//! What the world tells a character.

use crate::prelude::*;

const BAD_TARGET: &str = "the target needs finite numbers, and an object from 0 to 7";

/// Makes inputs with no targets and no floors. Each stays set until it is changed. One that is given numbers that are
/// not finite is refused and cleared.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_new(inputs: New<Inputs>) -> Status {
    guard(|| inputs.make(|| Ok(Inputs::new())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_clone(inputs: Ref<Inputs>, copy: New<Inputs>) -> Status {
    guard(|| copy.make(|| Ok(inputs.read()?.clone())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_free(inputs: Mut<Inputs>) -> Status {
    guard(|| inputs.free())
}

/// Places the model in the world. The scale must be the same on all axes; its X is used.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_root(inputs: Mut<Inputs>, root: In<Transform>) -> Status {
    guard(|| inputs.write()?.set_root(root.get()?).or_refuse("the root needs finite numbers, and a scale above 0"))
}

/// Looks at a target. Null eases back to the animation.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_gaze(inputs: Mut<Inputs>, target: In<Target>, weight: f32) -> Status {
    guard(|| inputs.write()?.set_gaze(target_of(target.optional()?)?, weight).or_refuse(BAD_TARGET))
}

/// The same for a point in the world, or null.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_look_at(inputs: Mut<Inputs>, point: In<[f32; 3]>, weight: f32) -> Status {
    guard(|| inputs.write()?.set_look_at(point.optional()?, weight).or_refuse("the point needs finite numbers"))
}

/// Points at a target. Null lowers the arm.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_pointing(inputs: Mut<Inputs>, target: In<Target>, weight: f32) -> Status {
    guard(|| inputs.write()?.set_pointing(target_of(target.optional()?)?, weight).or_refuse(BAD_TARGET))
}

/// Places one of the eight objects that a target can follow. With null it is gone.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_object(inputs: Mut<Inputs>, index: u32, place: In<Transform>) -> Status {
    guard(|| {
        inputs
            .write()?
            .set_object(index as usize, place.optional()?)
            .or_refuse("the object needs an index from 0 to 7, and finite numbers")
    })
}

/// Gives a limb the plane through `point` whose `normal` points to the free side.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_floor(
    inputs: Mut<Inputs>,
    limb: Limb,
    point: In<[f32; 3]>,
    normal: In<[f32; 3]>,
    weight: f32,
) -> Status {
    guard(|| {
        let is_taken = inputs.write()?.set_floor(limb_of(limb), point.get()?, normal.get()?, weight);
        is_taken.or_refuse("the floor needs a limb below 256, finite numbers, and a normal with a length")
    })
}

/// Takes a limb's plane away, as when its ray hits nothing.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_clear_floor(inputs: Mut<Inputs>, limb: Limb) -> Status {
    guard(|| inputs.write().map(|mut inputs| inputs.clear_floor(limb_of(limb))))
}

/// Sets where an effector's bone should be, and its turn from rest. Null goes back to the rig's own target.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_reach_target(
    inputs: Mut<Inputs>,
    effector: ReachEffector,
    target: In<Transform>,
) -> Status {
    guard(|| {
        let is_taken = inputs.write()?.set_reach_target(effector_of(effector)?, target.optional()?);
        is_taken.or_refuse("the target needs finite numbers")
    })
}

/// Places one of the 64 points that fire touch triggers. Null takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_touch_point(inputs: Mut<Inputs>, index: u32, point: In<[f32; 3]>) -> Status {
    guard(|| {
        let is_taken = inputs.write()?.set_touch_point(index as usize, point.optional()?);
        is_taken.or_refuse("the point needs an index from 0 to 63, and finite numbers")
    })
}

/// The morph weights of the game's own animation, in the order of rigsmith_solver_shape_names. With a pose from the game,
/// the face and the layers work on these as they do on a clip's. Shapes past `count` rest. Only the first call allocates.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_shape_weights(inputs: Mut<Inputs>, weights: In<f32>, count: usize) -> Status {
    guard(|| inputs.write()?.set_shape_weights(Some(weights.slice(count)?)).or_refuse("the weights must be finite"))
}
