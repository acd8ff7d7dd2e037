//! Grips, and the Poser's way of closing a hand around a prop.
//!
//! Closing works in model space with the hand at rest, and moves the prop instead of the hand. It needs only a
//! [`Distance`], so a game can run it on its own colliders. Meshes and the search for a grip are the studio's.

mod bind;
mod calls;
mod close;
mod distance;
mod finger;
#[cfg(feature = "poser")]
mod fitting;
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

#[cfg(feature = "internal")]
pub use self::bind::BoundGrip;
pub use self::bind::BoundGrips;
pub use self::close::Closing;
pub use self::distance::{Distance, Moved};
pub use self::finger::FingerModel;
#[cfg(feature = "poser")]
pub use self::fitting::Fit;
#[cfg(feature = "poser")]
pub use self::fitting::Fitter;
#[cfg(feature = "poser")]
pub use self::fitting::FitterParts;
#[cfg(feature = "poser")]
pub use self::fitting::HandSkin;
#[cfg(feature = "poser")]
pub use self::fitting::Obstacle;
#[cfg(feature = "poser")]
pub use self::fitting::PROP_SIZES;
#[cfg(feature = "poser")]
pub use self::fitting::Region;
#[cfg(feature = "poser")]
pub use self::fitting::Solid;
#[cfg(feature = "poser")]
pub use self::fitting::TOUCH;
#[cfg(feature = "poser")]
pub use self::fitting::Triangle;
#[cfg(feature = "poser")]
pub use self::fitting::fit_automatically;
#[cfg(feature = "poser")]
pub use self::fitting::fit_collider;
#[cfg(feature = "poser")]
pub use self::fitting::triangles_of;
pub use self::hand::{Hand, HandShape};
#[cfg(feature = "internal")]
pub use self::place::TooFar;
pub use self::poses::{Poses, limits_of, tip_gap, within_limits};
pub use self::probe::Capsules;
pub use self::run::place_props;
pub use self::self_collision::finger_gap;
pub use self::settings::{
    Collider, ColliderShape, Grip, GripHand, GripMode, HandPose, HandSpec, IdlePose, Place, Posable, Poser,
    PositionMode, RotationMode, SCENERY_LAYER, Tweak,
};
#[cfg(feature = "setup")]
pub use self::setup::measure;
#[cfg(feature = "setup")]
pub use self::setup::palm_skin;
pub use self::state::GripState;
pub use self::stored::Turns;
