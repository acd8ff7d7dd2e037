//! Pose overrides, gestures, nods and shakes.

use crate::prelude::*;

/// The numbers that a bone has in a pose override: its offset from rest, then its turn from rest as an axis that is as
/// long as the angle in degrees. Both are along the model's axes.
pub const FREEDOMS: usize = 6;

const BAD_NOD: &str = "it needs a head, a size of at most 90 degrees, and a speed above 0";

/// Writes the last frame's pose as RIGSMITH_FREEDOMS numbers for each bone.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_capture_pose(
    instance: Ref<Instance>,
    mut values: Out<f32>,
    count: usize,
) -> Status {
    guard(|| {
        let instance = instance.read()?;
        instance.capture_pose(values.slice(exactly(FREEDOMS * instance.bone_count, count)?)?);
        Ok(())
    })
}

/// Lays such values over the motion, each by its own weight, until this is called again. A `count` of 0 ends it.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_pose_override(
    instance: Mut<Instance>,
    values: In<f32>,
    weights: In<f32>,
    count: usize,
) -> Status {
    guard(|| {
        let mut instance = instance.write()?;
        let count = if count == 0 { 0 } else { exactly(FREEDOMS * instance.bone_count, count)? };
        instance.set_pose_override(values.slice(count)?, weights.slice(count)?).or_refuse("a value is not finite")
    })
}

/// Ramps a stored override's weight over `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_override_weight(
    instance: Mut<Instance>,
    name: In<c_char>,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| instance.write()?.set_override_weight(name.text()?, weight, seconds).or_lacks("override", name.text()?))
}

/// Plays a gesture's stage 1, its stage 2 `repeats` times, and its stage 3.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_gesture(instance: Mut<Instance>, name: In<c_char>, repeats: u32) -> Status {
    guard(|| instance.write()?.gesture(name.text()?, repeats).or_lacks("gesture", name.text()?))
}

/// Drops the repeats that a gesture has left.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_finish_gesture(instance: Mut<Instance>, name: In<c_char>) -> Status {
    guard(|| instance.write()?.finish_gesture(name.text()?).or_lacks("gesture", name.text()?))
}

/// The stage that a gesture is in, from 1 to 3. RIGSMITH_NONE while it is not playing.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_gesture_stage(
    instance: Ref<Instance>,
    name: In<c_char>,
    stage: Out<u32>,
) -> Status {
    guard(|| stage.set(instance.read()?.gesture_stage(name.text()?).ok_or(NOTHING)?.into()))
}

/// Ramps the weight of a gesture's channel, before it plays or while it does.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_channel_weight(
    instance: Mut<Instance>,
    gesture: In<c_char>,
    channel: u32,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        let gesture = gesture.text()?;
        let is_taken = instance.write()?.set_channel_weight(gesture, channel as usize, weight, seconds);
        is_taken.or_refuse(format_args!("the rig has no gesture {gesture:?} with a channel {channel}"))
    })
}

/// Dips the head by `degrees`, `count` times.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_nod(instance: Mut<Instance>, count: u32, degrees: f32, per_second: f32) -> Status {
    guard(|| instance.write()?.nod(count, degrees, per_second).or_refuse(BAD_NOD))
}

/// Turns the head by `degrees` to each side, `count` times.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_shake(
    instance: Mut<Instance>,
    count: u32,
    degrees: f32,
    per_second: f32,
) -> Status {
    guard(|| instance.write()?.shake(count, degrees, per_second).or_refuse(BAD_NOD))
}
