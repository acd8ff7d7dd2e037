//! Draws skinned characters with three-d, into a window's OpenGL context or with no display at all.
//!
//! It is told where every joint is and solves nothing. It knows no user interface and no rig.

mod asset;
mod camera;
mod frame;
mod gpu;
mod image_data;
mod offscreen;
mod renderer;

pub use asset::Asset;
pub use camera::{Camera, Screen};
pub use frame::{Frame, Grid, Item};
pub use image_data::decode_image;
pub use offscreen::Offscreen;
pub use renderer::Renderer;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("OpenGL 3.3 is not available ({0}). Update the graphics driver.")]
    Gl(String),
    #[error("no OpenGL device is available ({0}). On Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri.")]
    NoDevice(String),
}
