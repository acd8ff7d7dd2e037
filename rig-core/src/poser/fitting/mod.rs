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

pub use colliders::*;
pub use fitter::*;
pub use judge::Fit;
pub use mesh::Triangle;
pub use score::{TOUCH, Touch};
pub use search::Region;
pub use skin::HandSkin;
