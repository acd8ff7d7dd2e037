//! The Poser.

mod ghost;
mod grips;
mod playback;
mod shapes;
mod solids;
