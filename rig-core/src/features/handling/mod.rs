//! Handling props: picking up, putting down, holstering, passing from hand to hand, and a single finger on top of a grip.
//!
//! All four moves are one motion between a prop that rests at an anchor and a prop that is held. A pick-up plays it
//! forwards and a put-down backwards. In a hand-over, one hand plays it each way about an anchor before the chest.

mod anchor;
mod arm;
mod bind;
mod calls;
mod phases;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod state;
mod stoop;

pub use self::arm::Winding;
pub use self::bind::{BoundHandling, BoundSocket};
pub use self::phases::GRASP;
pub use self::run::{advance, curl_fingers, move_arms, move_body, report};
pub use self::settings::{HandlingAction, HandlingCue, Socket};
pub use self::state::{PropLocation, location};
