//! Gaze: the eyes, the head and the body turn to a target, and the feet step round to one that is out of range.

mod calls;
mod job;
mod settings;
mod turning;

pub use self::job::{GIVE_UP, GazeJob, GazeState, TorsoPose};
pub use self::settings::{Gaze, GazeExtent};
pub use self::turning::Turning;
