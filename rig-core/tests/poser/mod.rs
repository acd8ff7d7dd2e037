//! The Poser.

mod ghost;
pub mod grips;
mod manners;
mod obstacles;
mod playback;
mod shapes;
mod solids;
