//! Grips, and the Poser's way of closing a hand around a prop.
//!
//! Closing works in model space with the hand at rest, and moves the prop instead of the hand. It needs only a
//! [`Distance`], so a game can run it on its own colliders. Meshes and the search for a grip are the studio's.

mod angles;
mod bind;
mod calls;
mod close;
mod distance;
mod finger;
pub mod ghost;
mod hand;
mod place;
mod poses;
mod probe;
mod run;
mod self_collision;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod state;
mod stored;
mod sweep;

pub use self::angles::{FingerAngles, HandShape, PerFinger};
pub use self::bind::{BoundGrip, BoundGrips};
pub use self::calls::rigid;
pub use self::close::{Closed, Closing};
pub use self::distance::{Distance, FAR, Moved, Union};
pub use self::finger::{Ball, Capsule, FingerModel, FingerPose};
pub use self::hand::Hand;
pub use self::place::{Approach, TooFar, opened_gap, rest_on_palm};
pub use self::poses::{Poses, limits_of, tip_gap, within_limits};
pub use self::probe::{Capsules, Probe};
pub use self::run::{advance, close_fingers, report, set_goals, solve_second_hands};
pub use self::self_collision::finger_gap;
pub use self::settings::{
    Collider, ColliderShape, Grip, GripHand, GripHint, GripMode, HandPose, HandSpec, IdlePose, Place, Posable, Poser,
    PositionMode, RotationMode, SCENERY_LAYER, Tweak,
};
#[cfg(feature = "setup")]
pub use self::setup::measure;
#[cfg(feature = "setup")]
pub use self::setup::palm_skin;
pub use self::state::GhostPose;
pub use self::stored::Turns;
