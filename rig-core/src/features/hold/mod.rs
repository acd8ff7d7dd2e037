//! The hold, or IK compensation: hands stay where the animation has them while the body looks, breathes and sways.

mod bind;
mod calls;
mod job;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod state;

pub use self::bind::BoundHold;
pub use self::calls::HoldStatus;
pub use self::run::{advance, follow_body, is_active, report, set_goals};
pub use self::settings::{Effector, Hold, HoldSlot, HoldSource, OverReach, SolverMode, SwivelReference};
pub use self::state::HeldPoint;
