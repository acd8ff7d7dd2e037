//! Plays a scene's layer settings through the runtime.

use crate::rig::LayersScene;
use crate::runtime::{Inputs, Instance};

/// Makes the calls that a game would before a frame.
pub fn prepare(_scene: &LayersScene, _instance: &mut Instance, _inputs: &mut Inputs) {}

/// Carries the layers' states over an edit, which has bound the rig again.
pub fn continue_from(_new: &mut Instance, _old: &Instance) {}
