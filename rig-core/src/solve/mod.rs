//! The solvers. Each is one small job on a pose in model space: it allocates nothing, and a target that it cannot
//! reach is a result, not an error.

mod aim;
mod chain;
mod digit;
mod ease;
mod fabrik;
mod ground;
mod limb;
mod pelvis;
mod pull;
mod sole;
mod two_bone;

pub use self::aim::AimJob;
pub use self::chain::fill_chain;
#[cfg(feature = "setup")]
pub use self::chain::is_twist_name;
pub use self::digit::{DigitChain, DigitJob};
pub use self::ease::{Eased, Ramp};
pub use self::fabrik::MAX_CHAIN;
pub use self::ground::{Footing, GroundJob, SWING_SPEED};
pub use self::limb::{Goal, Limb};
pub use self::pelvis::Lowest;
pub use self::pull::{Body, Tug, comfortable_reach, shortfall};
pub use self::sole::{LimbPose, Plane, Sole, outline};
pub use self::two_bone::{TwoBone, soften};
