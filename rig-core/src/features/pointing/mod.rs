//! Pointing: a nearly straight arm and the index finger go to a target.

mod arm;
mod bind;
mod calls;
mod job;
mod run;
mod settings;
mod state;

pub use self::arm::{Arm, ArmShape, Fingers};
pub use self::bind::BoundPointing;
pub use self::run::{advance, apply};
pub use self::settings::Pointing;
