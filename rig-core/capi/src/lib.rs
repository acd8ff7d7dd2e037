//! The runtime behind a C ABI. `packaging/engines/build-libraries` builds it, and `docs/c.md` is its guide.
//!
//! Each `pub fn` at the root of `rigsmith-core` is one function here, named `rigsmith_TYPE_NAME`. The doc comments
//! become the header's, so they speak of C. Nothing that was released may change: functions and codes are only added.

mod carry;
mod crowd;
mod events;
mod export;
mod face;
mod gestures;
mod ghost;
mod grips;
mod guard;
mod handles;
mod handling;
mod ids;
mod inputs;
mod instance;
mod kinds;
mod layers;
mod limbs;
mod locks;
mod motion;
mod placement;
mod pointers;
mod solver;
mod springs;
mod stage;
mod state;
mod status;
mod values;
// Also for clippy, so that it is linted on any machine.
#[cfg(any(target_family = "wasm", clippy))]
mod wasm;

/// What every file of functions needs.
mod prelude {
    pub use std::ffi::{c_char, c_void};

    pub use rigsmith_core::{Inputs, Solver, Transform};

    pub use crate::guard::*;
    pub use crate::handles::*;
    pub use crate::kinds::*;
    pub use crate::pointers::*;
    pub use crate::status::*;
    pub use crate::values::*;
}
