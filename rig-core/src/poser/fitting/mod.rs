//! Fitting a hand to a prop's mesh: colliders, the hand's skin, and the search for where to take hold.

mod colliders;
mod field;
mod fitter;
mod mesh;
mod score;
mod search;
mod sites;
mod skin;
mod trigger;

pub use colliders::*;
pub use fitter::*;
pub use mesh::Triangle;
pub use score::{TOUCH, Touch};
pub use search::Region;
pub use skin::HandSkin;
