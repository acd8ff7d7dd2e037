//! What a WebAssembly host needs beyond the header: memory for its arguments, and pointers to its callbacks.

use std::alloc::Layout;
use std::ffi::{c_char, c_void};

#[link(wasm_import_module = "rigsmith")]
unsafe extern "C" {
    fn on_stage(user: *mut c_void, stage: u32, pose: *mut c_void);
    fn on_distance(user: *mut c_void, x: f32, y: f32, z: f32) -> f32;
    fn on_posable(user: *mut c_void, posable: *const c_char);
}

/// The pointer to the host's `on_stage`, `on_distance` or `on_posable`, for 0, 1 or 2. Otherwise null.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_wasm_callback(kind: usize) -> *const () {
    let callbacks = [on_stage as *const (), on_distance as *const (), on_posable as *const ()];
    callbacks.get(kind).copied().unwrap_or_default()
}

/// Aligned for every struct of the ABI, and never empty.
fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), align_of::<u64>()).ok()
}

/// Null when there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_wasm_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the layout is not empty.
    layout(bytes).map(|layout| unsafe { std::alloc::alloc(layout) }).unwrap_or_default()
}

/// # Safety
/// `block` came from [`rigsmith_wasm_allocate`] with the same `bytes`, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rigsmith_wasm_release(block: *mut u8, bytes: usize) {
    if let Some(layout) = layout(bytes) {
        // SAFETY: the caller's promise.
        unsafe { std::alloc::dealloc(block, layout) }
    }
}
