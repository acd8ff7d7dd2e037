//! Fitting a hand to a prop's mesh: colliders, the hand's skin, and the search for where to take hold.

mod bars;
mod colliders;
mod field;
mod fitter;
mod head;
mod judge;
mod key;
mod loops;
mod manner;
mod mesh;
mod nips;
mod outline;
mod score;
mod search;
mod skin;
mod starts;
mod thread;
mod trigger;

#[cfg(feature = "internal")]
pub use self::colliders::triangles_of;
pub use self::colliders::{Solid, fit_automatically, fit_collider};
#[cfg(feature = "internal")]
pub use self::fitter::Obstacle;
#[cfg(feature = "internal")]
pub use self::fitter::PROP_SIZES;
pub use self::fitter::{Fitter, FitterParts};
pub use self::judge::Fit;
pub use self::mesh::Triangle;
pub use self::score::TOUCH;
pub use self::search::Region;
pub use self::skin::HandSkin;
