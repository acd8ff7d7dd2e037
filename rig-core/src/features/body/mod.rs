//! The body's shape: capsules round the trunk, the head and the limbs, and each joint's range of motion.
//!
//! It has no row in the schedule and changes no pose. Other features and the studio ask it questions.

mod bind;
mod capsule;
mod joint;
mod roles;
mod settings;
#[cfg(feature = "setup")]
mod setup;

pub use self::bind::{BoundBody, BoundCapsule, BoundRange};
pub use self::capsule::{Gap, TaperedCapsule};
pub use self::joint::{JointAngles, JointAxes};
pub use self::roles::{is_part_of, mirrored_name};
pub use self::settings::{AngleRange, BodyCapsule, BodyShape, RangeOfMotion};
