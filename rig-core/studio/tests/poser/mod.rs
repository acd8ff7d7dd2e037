//! The Poser.

mod ghost;
pub mod grips;
mod manners;
mod max_distance;
mod obstacles;
mod places;
mod playback;
pub mod shapes;
pub mod solids;
