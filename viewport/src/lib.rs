//! Draws skinned characters with three-d, into a window's OpenGL context or with no display at all.
//!
//! It is told where every joint is and solves nothing. It knows no user interface and no rig.

mod asset;
mod camera;
mod draw;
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

/// What to do where OpenGL is missing or too old.
pub const OPENGL_MEND: &str = if cfg!(windows) {
    "Install the graphics driver from the card's maker. In a virtual machine, turn on 3D acceleration."
} else if cfg!(target_os = "macos") {
    "Log in to the Mac's desktop. In a virtual machine, turn on 3D acceleration."
} else {
    "Update the graphics driver. On Debian, install libgl1, libegl1, libegl-mesa0 and libgl1-mesa-dri."
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("OpenGL 3.3 is not available ({0}). Update the graphics driver.")]
    Gl(String),
    #[error("no OpenGL device is available ({0}). {OPENGL_MEND}")]
    NoDevice(String),
}
