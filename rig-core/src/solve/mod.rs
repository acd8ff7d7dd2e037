//! The solvers. Each is one small job on a pose in model space: it allocates nothing, and a target that it cannot
//! reach is a result, not an error.

mod aim;
mod chain;
mod ease;
mod fabrik;
mod limb;
mod limb_pose;
mod plane;
mod pull;
mod two_bone;

pub use self::aim::LookAtJob;
pub use self::chain::fill_chain;
#[cfg(feature = "setup")]
pub use self::chain::is_twist_name;
pub use self::ease::{Eased, Ramp};
pub use self::fabrik::MAX_CHAIN;
pub use self::limb::{Goal, Limb};
pub use self::limb_pose::LimbPose;
pub use self::plane::{Plane, leverage, turn_to_clear};
pub use self::pull::{Body, PullConstraint, comfortable_reach, shortfall};
pub use self::two_bone::{TwoBone, soften};
