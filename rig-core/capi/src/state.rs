//! A character's state: as bytes, and under another solver.

use crate::prelude::*;

/// Lists the bytes of all that the character is doing, for a saved game or for a player who joins late. It allocates.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_save_state(
    instance: Ref<Instance>,
    bytes: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| bytes.list(capacity, count, instance.read()?.save_state().into_iter()))
}

/// Becomes the character that was saved. Bytes that are damaged, or were saved with another export, skeleton or version
/// of Rigsmith, are an error and change nothing. Forgery is not found: take states only from those whom you trust.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_load_state(instance: Mut<Instance>, bytes: In<u8>, length: usize) -> Status {
    guard(|| Ok(instance.write()?.load_state(bytes.slice(length)?)?))
}

/// Goes on with another solver, as when the export has changed on disk. Its action keeps its place, and all that the game
/// has set by name stays set. Ask for its ids again, and for the numbers of its bones and shapes.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_reload(instance: Mut<Instance>, solver: Ref<Solver>) -> Status {
    guard(|| {
        let (mut instance, solver) = (instance.write()?, solver.read()?);
        instance.reload(&solver);
        instance.bone_count = solver.bone_count();
        Ok(())
    })
}
