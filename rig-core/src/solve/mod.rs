//! The solvers. Each is one small job on a pose in model space: it allocates nothing, and a target that it cannot
//! reach is a result, not an error.

mod chain;
mod ease;
mod fabrik;
mod limb;
mod limb_pose;
mod look_at;
mod plane;
mod pull;
mod two_bone;

pub use self::chain::fill_chain;
#[cfg(feature = "setup")]
pub use self::chain::is_twist_name;
pub use self::ease::{Eased, Ramp};
pub use self::fabrik::MAX_CHAIN;
pub use self::limb::{Goal, Hinge, Limb, LimbPoints};
pub use self::limb_pose::LimbPose;
pub use self::look_at::LookAtJob;
pub use self::plane::{Plane, leverage, turn_to_clear};
pub use self::pull::{Body, PullConstraint, Pulls, comfortable_reach, shortfall};
pub use self::two_bone::{TwoBone, soften};
