//! Actions, root motion, aim, gaze and pointing.

use rigsmith_core as runtime;

use crate::prelude::*;

/// What follows a target at a pace of its own.
pub type Follower = u32;
pub const FOLLOWER_GAZE: Follower = 0;
pub const FOLLOWER_POINTING: Follower = 1;
pub const FOLLOWER_AIM: Follower = 2;

/// How a follower gets to its target.
pub type Easing = u32;
pub const EASING_SMOOTH: Easing = 0;
pub const EASING_EASE_OUT: Easing = 1;
pub const EASING_LINEAR: Easing = 2;

/// How much of the body takes part in a look.
pub type Extent = u32;
pub const EXTENT_EYES: Extent = 0;
pub const EXTENT_HEAD: Extent = 1;
pub const EXTENT_TORSO: Extent = 2;
pub const EXTENT_BODY: Extent = 3;

const EASINGS: [(Easing, runtime::Easing); 3] = {
    use runtime::Easing::*;
    [(EASING_SMOOTH, Smooth), (EASING_EASE_OUT, EaseOut), (EASING_LINEAR, Linear)]
};

fn follower_of(follower: Follower) -> Outcome<runtime::Follower> {
    use runtime::Follower::*;
    choose("FOLLOWER", follower, &[(FOLLOWER_GAZE, Gaze), (FOLLOWER_POINTING, Pointing), (FOLLOWER_AIM, Aim)])
}

fn extent_of(extent: Extent) -> Outcome<runtime::GazeExtent> {
    use runtime::GazeExtent::*;
    choose("EXTENT", extent, &[(EXTENT_EYES, Eyes), (EXTENT_HEAD, Head), (EXTENT_TORSO, Torso), (EXTENT_BODY, Body)])
}

/// Changes to an action or a clip by the transition that the rig gives it. A loop that is already playing goes on.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_play(instance: Mut<Instance>, action: In<c_char>) -> Status {
    guard(|| instance.write()?.play(action.text()?).or_lacks("action or clip", action.text()?))
}

/// The same by a cross-fade over `seconds`. With 0 it is a cut, and the action starts from its beginning.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_cross_fade(instance: Mut<Instance>, action: In<c_char>, seconds: f32) -> Status {
    guard(|| instance.write()?.cross_fade(action.text()?, seconds).or_lacks("action or clip", action.text()?))
}

/// The action or clip that is playing or fading in, or RIGSMITH_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_action(instance: Ref<Instance>, action: Out<Text>) -> Status {
    guard(|| action.set(instance.read()?.action().ok_or(NOTHING)?.into()))
}

/// How many times it has played through. One that plays once stops at 1.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_action_progress(instance: Ref<Instance>, progress: Out<f32>) -> Status {
    guard(|| progress.set(instance.read()?.action_progress()))
}

/// Eases a parameter to a value within its range.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_blend_parameter(
    instance: Mut<Instance>,
    name: In<c_char>,
    value: f32,
) -> Status {
    guard(|| {
        let name = name.text()?;
        let is_taken = instance.write()?.set_blend_parameter(name, value);
        is_taken.or_refuse(format_args!("the rig has no blend parameter {name:?}, or the value is NaN"))
    })
}

/// Chooses whether root motion moves the pose or is handed to the game. What has been applied so far is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_root_motion_applied(instance: Mut<Instance>, is_applied: bool) -> Status {
    guard(|| instance.write().map(|mut instance| instance.set_root_motion_applied(is_applied)))
}

/// How far the last frame moved and turned the character: the game's next root is its last one times this. It is the
/// identity while root motion is applied to the pose.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_root_motion(instance: Ref<Instance>, motion: Out<Transform>) -> Status {
    guard(|| motion.set(instance.read()?.root_motion()))
}

/// Aims at a target until the aiming action ends. Null eases back. It is refused unless the action has an aim node.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_aim(instance: Mut<Instance>, target: In<Target>) -> Status {
    guard(|| {
        let aimed = instance.write()?.aim(target_of(target.optional()?)?);
        aimed.map_err(|error| fail_as(ERROR_REFUSED, error_kind_of(&error), error))
    })
}

/// About how many seconds a follower takes to arrive, and how it eases.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_pace(
    instance: Ref<Instance>,
    follower: Follower,
    seconds: Out<f32>,
    easing: Out<Easing>,
) -> Status {
    guard(|| {
        let pace = instance.read()?.pace(follower_of(follower)?);
        seconds.set(pace.0)?;
        easing.set(EASINGS.iter().find(|option| option.1 == pace.1).or_refuse("the easing has no constant")?.0)
    })
}

/// Changes that. With 0 seconds it arrives at once.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_pace(
    instance: Mut<Instance>,
    follower: Follower,
    seconds: f32,
    easing: Easing,
) -> Status {
    guard(|| {
        instance.write()?.set_pace(follower_of(follower)?, seconds, choose("EASING", easing, &EASINGS)?);
        Ok(())
    })
}

/// Sets how much of the body looks, and whether the feet step round to a target in the world that is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_gaze_extent(
    instance: Mut<Instance>,
    extent: Extent,
    orientation: bool,
) -> Status {
    guard(|| {
        instance.write()?.set_gaze_extent(extent_of(extent)?, orientation);
        Ok(())
    })
}

/// Chooses the arm that points.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_pointing_arm(instance: Mut<Instance>, side: Side) -> Status {
    guard(|| {
        instance.write()?.set_pointing_arm(side_of(side)?);
        Ok(())
    })
}
