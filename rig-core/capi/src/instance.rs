//! Running a frame, and reading it.

use crate::prelude::*;

/// Makes a copy that carries on exactly as the original would.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_clone(instance: Ref<Instance>, copy: New<Instance>) -> Status {
    guard(|| copy.make(|| Ok(instance.read()?.clone())))
}

#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_free(instance: Mut<Instance>) -> Status {
    guard(|| instance.free())
}

/// Advances by `dt` seconds and solves the frame, on the action that is playing. It allocates nothing, except for the
/// first frame on a thread other than the one that made the instance.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_update(instance: Mut<Instance>, dt: f32, inputs: Ref<Inputs>) -> Status {
    guard(|| {
        instance.write()?.update(dt, &*inputs.read()?);
        Ok(())
    })
}

/// The same, on the game's own animated pose: a local transform for each bone.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_update_from(
    instance: Mut<Instance>,
    pose: In<Transform>,
    count: usize,
    dt: f32,
    inputs: Ref<Inputs>,
) -> Status {
    guard(|| {
        let mut instance = instance.write()?;
        let pose = pose.slice(exactly(instance.bone_count, count)?)?;
        instance.update_from(pose, dt, &*inputs.read()?);
        Ok(())
    })
}

/// Makes the next update finish every ease, ramp and cross-fade, as after a cut or a teleport.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_skip_easing(instance: Mut<Instance>) -> Status {
    guard(|| instance.write().map(|mut instance| instance.skip_easing()))
}

/// Solves the action's frame with the easing skipped. No time passes.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_settle(instance: Mut<Instance>, inputs: Ref<Inputs>) -> Status {
    guard(|| {
        instance.write()?.settle(&*inputs.read()?);
        Ok(())
    })
}

/// Every bone's solved transform relative to its parent. `count` must be the number of bones.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_read_pose(
    instance: Ref<Instance>,
    mut pose: Out<Transform>,
    count: usize,
) -> Status {
    guard(|| {
        let instance = instance.read()?;
        instance.read_pose(pose.slice(exactly(instance.bone_count, count)?)?);
        Ok(())
    })
}

/// One bone's solved transform relative to its parent.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_local(instance: Ref<Instance>, bone: u32, local: Out<Transform>) -> Status {
    guard(|| local.set(instance.read()?.local(bone as usize).or_lacks("bone", bone)?))
}

/// A bone's solved matrix in model space, by columns.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_model_matrix(instance: Ref<Instance>, bone: u32, matrix: Out<[f32; 16]>) -> Status {
    guard(|| matrix.set(instance.read()?.model_matrix(bone as usize).or_lacks("bone", bone)?))
}

/// Every shape's weight. `count` must be the number of shapes.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_shape_weights(instance: Ref<Instance>, weights: Out<f32>, count: usize) -> Status {
    guard(|| {
        let instance = instance.read()?;
        let solved = instance.shape_weights();
        weights.write_all(exactly(solved.len(), count)?, solved.iter().copied())
    })
}
