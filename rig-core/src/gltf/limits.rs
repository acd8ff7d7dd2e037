//! The most that a model may hold. Each is far above real characters, and is checked before memory is taken.

use std::cell::Cell;

use crate::error::{ErrorKind, Result, fault};

pub const MAX_NODES: usize = 50_000;
/// Nodes from a root down to a leaf.
pub const MAX_DEPTH: usize = 1_000;
/// Over all meshes, counting each use of a shared one.
pub const MAX_VERTICES: usize = 10_000_000;
pub const MAX_SHAPES: usize = 100_000;
/// Of one vertex.
pub const MAX_WEIGHTS: usize = 16;
/// Pixels along one side.
pub const MAX_TEXTURE_SIDE: usize = 16_384;
pub const MAX_CLIP_SECONDS: f32 = 4.0 * 3600.0;
/// Mesh and animation data once unpacked.
pub const MAX_DECODED_BYTES: usize = 1 << 30;

/// Of a coordinate, a bind matrix's entry or a key. Skinning multiplies several of them, and must stay finite.
const MAX_MAGNITUDE: f32 = 1e9;

/// False for a number that only damage explains: too large, infinite or NaN.
pub fn are_sane(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= MAX_MAGNITUDE)
}

pub fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(fault(
        ErrorKind::TooLarge,
        format!("it has {count} {what}, and the limit is {limit}"),
        "If the file is not damaged, export the character alone, or a lighter version of it.",
    ))
}

/// Counts unpacked bytes. A small file can name the same data, or data that is all zeros, any number of times.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn spend(&self, count: usize, bytes_each: usize) -> Result<()> {
        self.0.set(self.0.get().saturating_add(count.saturating_mul(bytes_each)));
        check(self.0.get(), MAX_DECODED_BYTES, "bytes of mesh and animation data")
    }
}
