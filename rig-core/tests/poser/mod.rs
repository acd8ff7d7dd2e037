//! The Poser.

mod ghost;
pub mod grips;
mod playback;
mod shapes;
mod solids;
