//! Binds a rig to a skeleton, and runs each frame. `schedule.rs` has the order of both.

#[macro_use]
mod feature;

mod bind;
mod detail;
mod ik;
mod limb_goal;
mod reload;
mod row;
mod run;
mod scene;
mod schedule;
mod scratch;
mod skipping;
mod smoothed;
mod spaces;
mod target;

pub use self::bind::{Binder, Playable, Subject, new_limb};
pub use self::detail::{Detail, DetailState, Level};
pub use self::feature::{Edit, Feature};
pub use self::ik::{EndTarget, IkPass};
pub use self::limb_goal::{GoalWeights, LimbGoal};
pub use self::reload::{Reload, namesakes};
pub use self::row::{BothPoses, Frame, FrameTime, Stages};
pub use self::run::{Call, UserStage, run};
pub use self::schedule::{Bound, State};
pub use self::scratch::{Work, reserve, with_work};
pub use self::skipping::Skipping;
pub use self::smoothed::{Pace, Smoothed};
pub use self::spaces::GameSpace;
pub use self::target::{ResolvedTarget, Target, angles_of, rotation_of};
