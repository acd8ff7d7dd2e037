//! A game's own code as stages 0 and 9.

use crate::prelude::*;

/// A game's own stage, called with 0 and then with 9. `pose` lasts until it returns.
pub type StageCallback = Option<extern "C" fn(user: *mut c_void, stage: u32, pose: Mut<StagePose>)>;

/// A frame with the game's own stages. `pose` is as for rigsmith_instance_update_from, or null with a `count` of 0
/// to play the action.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_update_with(
    instance: Mut<Instance>,
    pose: In<Transform>,
    count: usize,
    dt: f32,
    inputs: Ref<Inputs>,
    callback: StageCallback,
    user: *mut c_void,
) -> Status {
    guard(|| {
        let (callback, mut instance) = (required(callback)?, instance.write()?);
        let pose = (pose.given().is_some() || count > 0)
            .then(|| pose.slice(exactly(instance.bone_count, count)?))
            .transpose()?;
        let stage = |stage: u8, pose: StagePose| lend(pose, |pose| callback(user, stage.into(), pose));
        instance.update_with(pose, dt, &*inputs.read()?, stage);
        Ok(())
    })
}

/// A bone's transform relative to its parent, without root motion.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_stage_pose_local(pose: Ref<StagePose>, bone: u32, local: Out<Transform>) -> Status {
    guard(|| local.set(pose.read()?.local(bone as usize).or_lacks("bone", bone)?))
}

/// A bone's matrix in model space, by columns.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_stage_pose_model_matrix(pose: Ref<StagePose>, bone: u32, matrix: Out<[f32; 16]>) -> Status {
    guard(|| matrix.set(pose.read()?.model_matrix(bone as usize).or_lacks("bone", bone)?))
}

/// Replaces a bone's local transform.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_stage_pose_set_local(pose: Mut<StagePose>, bone: u32, local: In<Transform>) -> Status {
    guard(|| {
        let is_taken = pose.write()?.set_local(bone as usize, local.get()?);
        is_taken.or_refuse(format_args!("the rig has no bone {bone}, or the transform is not finite"))
    })
}

/// Turns a bone about its own origin by a quaternion in model space.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_stage_pose_turn(pose: Mut<StagePose>, bone: u32, rotation: In<[f32; 4]>) -> Status {
    guard(|| pose.write()?.turn(bone as usize, rotation.get()?).or_lacks("bone", bone))
}
