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

pub use close::*;
pub use distance::*;
pub use finger::*;
#[cfg(feature = "poser")]
pub use fitting::*;
pub use hand::*;
pub use own_body::finger_gap;
pub use place::*;
pub use poses::*;
pub use probe::*;
pub use stored::*;
