//! What a plug-in asks about an export.

use std::cell::RefCell;

use crate::prelude::*;

thread_local! {
    /// The one text that comes from no handle.
    static CLIP_DATA_FILE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The file of clip data that goes with the bytes of an exported rig file, by its path from that file. The text lasts
/// until this thread's next such call. A rig that is damaged, newer or not exported is an error.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_clip_data_file(rig: In<u8>, rig_length: usize, file: Out<Text>) -> Status {
    guard(|| {
        // So that an error leaves the caller no text of an earlier call.
        file.set("".into())?;
        CLIP_DATA_FILE.set(Solver::clip_data_file(rig.slice(rig_length)?)?);
        file.set(CLIP_DATA_FILE.with_borrow(|file| file.as_str().into()))
    })
}

/// The export's model, by its path from the rig file, or RIGSMITH_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_model_file(solver: Ref<Solver>, file: Out<Text>) -> Status {
    guard(|| file.set(solver.read()?.model_file().ok_or(NOTHING)?.into()))
}

/// Whether one of the export's files, by its path from the rig file, differs from what was written.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_has_file_changed(
    solver: Ref<Solver>,
    file: In<c_char>,
    bytes: In<u8>,
    length: usize,
    has_changed: Out<bool>,
) -> Status {
    guard(|| has_changed.set(solver.read()?.has_file_changed(file.text()?, bytes.slice(length)?)))
}

/// The same export with some of its settings changed. `json` is a part of a rig file: its objects are merged into the
/// rig's, and null puts a key back to its default. Call it before rigsmith_solver_for_skeleton.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_with_settings(solver: Ref<Solver>, json: In<c_char>, changed: New<Solver>) -> Status {
    guard(|| changed.make(|| Ok(solver.read()?.with_settings(json.text()?)?)))
}

/// Readies every clip now, so that no first play has to.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_prepare(solver: Ref<Solver>) -> Status {
    guard(|| solver.read().map(|solver| solver.prepare()))
}

/// Whether the rig swings any bones. If so, switch off the engine's own VRM springs.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_has_springs(solver: Ref<Solver>, has_springs: Out<bool>) -> Status {
    guard(|| has_springs.set(solver.read()?.has_springs()))
}

/// Whether the rig runs any constraints. If so, switch off the engine's own VRM constraints.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_has_constraints(solver: Ref<Solver>, has_constraints: Out<bool>) -> Status {
    guard(|| has_constraints.set(solver.read()?.has_constraints()))
}
