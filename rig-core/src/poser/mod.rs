//! The Poser: closes a hand around a prop.
//!
//! All of it works in model space with the hand at rest, and moves the prop instead of the hand. Closing needs only a
//! [`Distance`], so a game can run it on its own colliders; the meshes and the search are behind the feature `poser`.

mod close;
mod distance;
mod finger;
#[cfg(feature = "poser")]
mod fitting;
mod hand;
mod own_body;
mod place;
mod poses;
mod probe;
mod stored;
mod sweep;

pub use self::close::{Closing, MAX_ITERATIONS};
pub use self::distance::{Distance, FAR, Moved};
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
pub use self::hand::{Hand, HandShape, MAX_FINGER_BONES};
pub use self::own_body::finger_gap;
#[cfg(feature = "internal")]
pub use self::place::TooFar;
pub use self::place::{Approach, opened_gap, rest_on_palm};
pub use self::poses::{Poses, limits_of, tip_gap, within_limits};
pub use self::probe::Capsules;
pub use self::stored::Turns;
