//! Plays a scene's face through the runtime.

use crate::rig::FaceScene;
use crate::runtime::{Bound, Instance};

/// How long the preview must be to show it.
pub fn seconds(_scene: &FaceScene, _bound: &Bound) -> f32 {
    0.0
}

/// Makes the calls that a game would before the frame at `time`. It may be any time, after any other.
pub fn prepare(_scene: &FaceScene, _instance: &mut Instance, _time: f64) {}
