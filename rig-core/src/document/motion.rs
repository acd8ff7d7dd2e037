//! The rig's `motion`, which holds the settings of several features.

use std::collections::BTreeMap;

use crate::features::actions::{Action, Aiming, Parameter};
use crate::features::gaze::Gaze;
use crate::features::gestures::Gesture;
use crate::features::overrides::Override;
use crate::features::pointing::Pointing;
use crate::features::texture::MotionTexture;

section! {
    /// What moves the body before IK.
    Motion {
        /// The cross-fade into a clip that is played by its own name, in seconds.
        fade_seconds: f32 = 0.25,
        /// Whether such a clip comes in by inertialization, in place of the cross-fade.
        #[serde(skip_serializing_if = "super::is_default")]
        inertialize: bool = false,
        /// Whether root motion moves the pose. Off, it is handed to the game.
        apply_root_motion: bool = true,
        /// The numbers that drive blends, by name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        parameters: BTreeMap<String, Parameter> = BTreeMap::new(),
        /// Clips and blends, by name. Each can be played, and can be an input of another.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        actions: BTreeMap<String, Action> = BTreeMap::new(),
        aim: Aiming = Aiming::default(),
        gaze: Gaze = Gaze::default(),
        pointing: Pointing = Pointing::default(),
        /// Poses that can be laid over the motion, by name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        overrides: BTreeMap<String, Override> = BTreeMap::new(),
        /// By name. A humanoid also has `wave` and `chop`, unless these replace them.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        gestures: BTreeMap<String, Gesture> = BTreeMap::new(),
        texture: MotionTexture = MotionTexture::default(),
    }
}

choice! {
    /// How a look, a pointing arm or an aim gets to its target.
    #[non_exhaustive]
    Easing {
        /// Starts and arrives gently.
        Smooth = "Smooth",
        /// Starts at full speed and arrives gently.
        EaseOut = "Ease Out",
        /// At one speed: a right angle in the given time.
        Linear = "Linear",
    }
}
