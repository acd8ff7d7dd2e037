//! Reach and Pull: hands, feet and hips go to targets, and may drag the body along.

mod bind;
mod calls;
mod settings;

pub use self::bind::BoundReach;
pub use self::settings::{REACH_SLOTS, Reach, ReachSlot, reach_index};
