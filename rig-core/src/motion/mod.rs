//! What moves a body before IK: gaze, breath and sway, and clips borrowed from other characters.

mod gaze;
mod retarget;
mod standing;
mod texture;
mod torso;

pub use gaze::*;
pub use retarget::*;
pub use standing::*;
pub use texture::*;
pub use torso::*;
