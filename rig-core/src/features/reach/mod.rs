//! Reach and Pull: hands, feet and hips go to targets, and may drag the body along.

mod bind;
mod calls;
mod run;
mod settings;
mod state;

pub use self::bind::BoundReach;
pub use self::run::{pull, set_goals};
pub use self::settings::{REACH_SLOTS, Reach, ReachEntry, ReachSlot, reach_index};
