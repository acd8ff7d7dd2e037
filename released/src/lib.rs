//! Each release's Rust API and programs, compiled against today's `rigsmith-core`. `app/tests/released` runs them.

use rigsmith_core::{Inputs, Instance};

// Frozen files cannot follow a later formatter or lint.
#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::restriction)]
#[path = "../0.1.0/rust/mod.rs"]
pub mod v0_1_0;
#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::restriction)]
#[path = "../0.1.1/rust/mod.rs"]
pub mod v0_1_1;

/// Calls that a game makes between two frames.
pub type Calls = fn(&mut Instance, &mut Inputs);

/// A short stretch of a game, which shows one feature.
pub struct Scenario {
    pub name: &'static str,
    /// Made before the first frame.
    pub setting: Calls,
    /// Each is made before the frame of that number. Without them, the feature is off.
    pub feature: &'static [(u32, Calls)],
}
