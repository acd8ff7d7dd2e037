//! The C ABI and what is built on it: C, C# and three.js.
//!
//! Tests that run a library need `RIGSMITH_LIBRARIES` to name the parts that `packaging/engines/build-libraries` has
//! just built, as `packaging/dev test` does. Otherwise they say that they are skipped.

mod agreement;
mod coverage;
mod declarations;
mod example;
mod header;
mod programs;
mod recording;
mod released;
mod support;
mod vrm_sample;
