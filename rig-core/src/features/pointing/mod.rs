//! Pointing: a nearly straight arm and the index finger go to a target.

mod arm;
mod bind;
mod calls;
mod job;
mod settings;

pub use self::arm::{Arm, ArmShape, Fingers};
pub use self::job::{Point, Pointer};
pub use self::settings::Pointing;
