//! Level of detail, and many characters in one call.

use rigsmith_core as runtime;

use crate::locks::with_locked;
use crate::prelude::*;

/// How much of its rig a character runs.
pub type Detail = u32;
pub const DETAIL_FULL: Detail = 0;
/// No face, eyes, breath or springs.
pub const DETAIL_MEDIUM: Detail = 1;
/// Nor look, IK, foot placement or closing of fingers. The rig's own actions are solved 15 times a second, and
/// interpolated between.
pub const DETAIL_DISTANT: Detail = 2;

const DETAILS: [(Detail, runtime::Detail); 3] = [
    (DETAIL_FULL, runtime::Detail::Full),
    (DETAIL_MEDIUM, runtime::Detail::Medium),
    (DETAIL_DISTANT, runtime::Detail::Distant),
];

/// Fades to a level of detail. It starts at RIGSMITH_DETAIL_FULL. It may be called in every frame. The first change to
/// RIGSMITH_DETAIL_DISTANT allocates.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_detail(instance: Mut<Instance>, detail: Detail) -> Status {
    guard(|| {
        instance.write()?.set_detail(choose("DETAIL", detail, &DETAILS)?);
        Ok(())
    })
}

/// The level that was last set.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_detail(instance: Ref<Instance>, detail: Out<Detail>) -> Status {
    guard(|| {
        let level = instance.read()?.detail();
        detail.set(DETAILS.iter().find(|option| option.1 == level).or_refuse("the level has no constant")?.0)
    })
}

/// Makes a batch for a skin, which may be empty. `inverse_binds` has a matrix by columns for each of `bones`, so
/// `float_count` must be 16 times `bone_count`.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_batch_new(
    bones: In<u32>,
    bone_count: usize,
    inverse_binds: In<f32>,
    float_count: usize,
    batch: New<Batch>,
) -> Status {
    guard(|| {
        batch.make(|| {
            let floats = inverse_binds.slice(exactly(bone_count.saturating_mul(MATRIX_FLOATS), float_count)?)?;
            let bones: Vec<usize> = bones.slice(bone_count)?.iter().map(|&bone| bone as usize).collect();
            let runner = runtime::Batch::new(&bones, floats.as_chunks().0);
            Ok(Batch { runner: runner.or_refuse("the inverse binds need finite numbers")?, bone_count })
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_batch_free(batch: Mut<Batch>) -> Status {
    guard(|| batch.free())
}

/// How many threads an update runs on, or 0 for one for each core. It starts at 1, which is the caller's own. It is
/// refused when threads cannot be started, as in WebAssembly.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_batch_set_threads(batch: Mut<Batch>, threads: u32) -> Status {
    guard(|| {
        let are_started = batch.write()?.runner.set_threads(threads as usize);
        are_started.or_refuse_as(ERROR_KIND_UNSUPPORTED, "the threads cannot be started here, so ask for fewer, or 1")
    })
}

/// Updates each of `count` instances with the inputs at the same index. For each in turn it writes, for each bone of
/// the skin, the model matrix times the inverse bind, by columns. So `float_count` must be 16 times `count` times the
/// skin's bones. The same inputs may be listed many times, but an instance only once. After an error other than
/// RIGSMITH_ERROR_PANIC nothing has changed. It allocates only as rigsmith_instance_update does, and when `count` is
/// the largest that this thread has passed.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_batch_update(
    batch: Ref<Batch>,
    instances: In<Mut<Instance>>,
    inputs: In<Mut<Inputs>>,
    count: usize,
    dt: f32,
    mut matrices: Out<f32>,
    float_count: usize,
) -> Status {
    guard(|| {
        let batch = batch.read()?;
        let wanted = count.saturating_mul(batch.bone_count).saturating_mul(MATRIX_FLOATS);
        let matrices = matrices.unfilled(exactly(wanted, float_count)?)?.as_chunks_mut().0;
        with_locked(instances.slice(count)?, inputs.slice(count)?, |instances, inputs| {
            let is_updated = batch.runner.update(instances, inputs, dt, matrices);
            is_updated.or_refuse_as(ERROR_KIND_MISMATCH, "the skin has a bone that is past an instance's last")
        })
    })
}
