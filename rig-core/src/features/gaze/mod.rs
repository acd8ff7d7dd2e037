//! Gaze: the eyes, the head and the body turn to a target, and the feet step round to one that is out of range.

mod bind;
mod calls;
mod job;
mod ranges;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod state;
mod turning;

pub use self::bind::BoundGaze;
pub use self::job::TorsoPose;
pub use self::ranges::{EyeRange, EyeRanges};
pub use self::run::{advance, advance_turn, step_round, turn_body, turn_eyes};
pub use self::settings::{Gaze, GazeExtent};
