//! Binds a rig to a skeleton, and runs each frame.

mod bind;
mod bind_motion;
mod ik;
mod limb_goal;
mod motion;
mod run;
mod smoothed;
mod spaces;
mod state;
mod target;

pub use self::bind::{Binder, Bound, Playable, Subject, new_limb};
pub use self::ik::IkPass;
pub use self::limb_goal::LimbGoal;
pub use self::motion::MotionState;
pub use self::run::{Call, Stages, UserStage, reserve, run};
pub use self::smoothed::{Pace, Smoothed};
pub use self::state::State;
pub use self::target::{ResolvedTarget, Target, angles_of, rotation_of};
