//! Twist bones: each takes its share of the twist of an upper arm, a forearm, a thigh or a shin, so that the skin does
//! not wring at one joint.
//!
//! The twist is found by swing-twist decomposition, from the finished pose. With `a` the segment's axis at rest and
//! `q = (v, w)` the turn of one end relative to the other, it is `2 atan2(a · v, w)`. A bone with share `s` is then
//! rolled by `s` times that from the end nearer the body.

mod bind;
mod run;
mod segment;
mod settings;
#[cfg(feature = "setup")]
mod setup;

pub use self::bind::BoundTwist;
pub use self::run::{advance, apply};
pub use self::settings::Twist;
