//! Writes FBX 7.4 files, binary or text, for the tests and the benchmark.

mod character;
mod record;
mod scene;

pub use self::record::{Field, Record};
pub use self::scene::{Fbx, Id, ROOT, ROTATION, SCALING, TRANSLATION};
