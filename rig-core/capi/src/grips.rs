//! Stored grips and their props.

use crate::prelude::*;

/// The name of the posable that a grip holds. Grips that share one share a prop.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_grip_prop(solver: Ref<Solver>, grip: In<c_char>, posable: Out<Text>) -> Status {
    guard(|| posable.set(solver.read()?.grip_prop(grip.text()?).or_lacks("grip", grip.text()?)?.into()))
}

/// The model of a grip's prop, by its path from the rig file. RIGSMITH_NONE for a prop that has only colliders.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_grip_prop_file(solver: Ref<Solver>, grip: In<c_char>, file: Out<Text>) -> Status {
    guard(|| {
        let (solver, grip) = (solver.read()?, grip.text()?);
        solver.grip_prop(grip).or_lacks("grip", grip)?;
        file.set(solver.grip_prop_file(grip).ok_or(NOTHING)?.into())
    })
}

/// The hand of a grip, or the one that leads where it has two.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_grip_hand(solver: Ref<Solver>, grip: In<c_char>, side: Out<Side>) -> Status {
    guard(|| {
        side.set(match solver.read()?.grip_hand(grip.text()?).or_lacks("grip", grip.text()?)? {
            rigsmith_core::Side::Left => SIDE_LEFT,
            rigsmith_core::Side::Right => SIDE_RIGHT,
        })
    })
}

/// Closes or opens a stored grip over `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_grip_weight(
    instance: Mut<Instance>,
    grip: In<c_char>,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| instance.write()?.set_grip_weight(grip.text()?, weight, seconds).or_lacks("grip", grip.text()?))
}

/// Takes a grip's second hand off the prop or puts it back, as for a reload. It starts at 1.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_second_hand_weight(
    instance: Mut<Instance>,
    grip: In<c_char>,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        let grip = grip.text()?;
        instance.write()?.set_second_hand_weight(grip, weight, seconds).or_lacks("two-handed grip", grip)
    })
}

/// Stands a grip's prop in the world, so that the arm reaches to it. Null goes back to what the rig says.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_place_prop(
    instance: Mut<Instance>,
    grip: In<c_char>,
    prop: In<Transform>,
) -> Status {
    guard(|| {
        let grip = grip.text()?;
        let is_taken = instance.write()?.place_prop(grip, prop.optional()?);
        is_taken.or_refuse(format_args!(
            "the rig has no grip {grip:?} with an arm to reach, or the transform is not finite"
        ))
    })
}

/// Where to draw a grip's prop, in world space, with the scale that the grip was made for.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_prop_transform(
    instance: Ref<Instance>,
    grip: In<c_char>,
    prop: Out<Transform>,
) -> Status {
    guard(|| prop.set(instance.read()?.prop_transform(grip.text()?).or_lacks("grip", grip.text()?)?))
}

/// Of a posable's grips for one hand, the one that the hand is nearest to taking, with the world transform that snaps
/// the prop into it. `prop` is where the prop is now. RIGSMITH_NONE when it has no grip for that hand.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_nearest_grip(
    instance: Ref<Instance>,
    posable: In<c_char>,
    side: Side,
    prop: In<Transform>,
    grip: Out<Text>,
    snapped: Out<Transform>,
) -> Status {
    guard(|| {
        let instance = instance.read()?;
        let (name, place) = instance.nearest_grip(posable.text()?, side_of(side)?, prop.get()?).ok_or(NOTHING)?;
        grip.set(name.into())?;
        snapped.set(place)
    })
}
