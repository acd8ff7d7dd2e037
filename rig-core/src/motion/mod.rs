//! What moves a body before IK: actions, gaze, pointing, overrides, gestures, breath, and borrowed clips.

mod arm;
mod chase;
mod gaze;
mod gesture;
mod nod;
mod overrides;
mod pointing;
mod retarget;
mod standing;
mod stock;
mod target;
mod texture;
mod torso;
mod tree;
mod turning;

pub use arm::*;
pub use chase::*;
pub use gaze::*;
pub use gesture::*;
pub use nod::*;
pub use overrides::*;
pub use pointing::*;
pub use retarget::*;
pub use standing::*;
pub use stock::*;
pub use target::*;
pub use texture::*;
pub use torso::*;
pub use tree::*;
pub use turning::*;
