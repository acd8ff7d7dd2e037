//! Reach and Pull: hands, feet and hips go to targets, and may drag the body along.

mod bind;
mod calls;
mod run;
mod settings;
mod slots;
mod state;

pub use self::bind::BoundReach;
pub use self::run::{pull, set_goals, stand};
pub use self::settings::Reach;
pub use self::slots::{PerEffector, REACH_SLOTS, ReachEntry, ReachSlot};
