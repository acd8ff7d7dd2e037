//! A rig's scene: the ground, and the preview that plays on it as a game would.

mod ground;
mod preview;

pub use self::ground::{Terrain, fit_stairs, surface_matrix};
pub use self::preview::{Carrier, Checkpoint, PosePatch, Preview, STEP, call_cue, cuts};
