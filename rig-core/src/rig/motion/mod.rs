mod actions;
mod cues;
mod gestures;

use std::collections::BTreeMap;

pub use actions::*;
pub use cues::*;
pub use gestures::*;

section! {
    /// What moves the body before IK.
    Motion {
        /// The cross-fade into a clip that is played by its own name, in seconds.
        fade_seconds: f32 = 0.25,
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

choice! {
    /// How much of the body takes part in a look.
    #[non_exhaustive]
    GazeExtent {
        /// Only the eyes.
        Eyes = "Eyes Only",
        /// The eyes, the head and the neck.
        Head = "Head",
        /// Those, the chest and the spine.
        Torso = "Torso",
        /// Those and the hips. The feet stay where they are.
        Body = "Whole Body",
    }
}

section! {
    /// How aim nodes follow their target.
    Aiming {
        /// About how long the aim takes to arrive. 0 is at once.
        ease_seconds: f32 = 0.3,
        easing: Easing = Easing::Smooth,
    }
}

section! {
    /// How an arm points. It acts only while there is a target.
    Pointing {
        arm: crate::model::Side = crate::model::Side::Left,
        /// About how long the arm takes to arrive. 0 is at once.
        ease_seconds: f32 = 0.5,
        easing: Easing = Easing::Smooth,
    }
}

section! {
    /// How a look is shared over the body. It acts only while there is a look target.
    Gaze {
        /// About how long the head takes to arrive. 0 is at once.
        ease_seconds: f32 = 0.4,
        easing: Easing = Easing::Smooth,
        extent: GazeExtent = GazeExtent::Torso,
        /// Whether the feet step round to face a target that is out of range.
        orientation: bool = false,
        /// How far aside a target may be before they do, in degrees.
        range_degrees: f32 = 80.0,
        /// How long each of those steps takes.
        step_seconds: f32 = 0.35,
        /// Only with the extent `body`.
        hips: GazePart = GazePart::new(0.16, 25.0, 4.0),
        spine: GazePart = GazePart::new(0.10, 20.0, 10.0),
        /// The chest and the upper chest together.
        chest: GazePart = GazePart::new(0.19, 30.0, 15.0),
        neck: GazePart = GazePart::new(0.22, 30.0, 25.0),
        head: GazePart = GazePart::new(0.34, 50.0, 35.0),
        /// Whatever their share, the eyes finish the look as far as their limits let them.
        eyes: GazePart = GazePart::new(0.15, 25.0, 18.0),
    }
}

section! {
    GazePart {
        /// Its part of the turn, relative to the other shares.
        share: f32 = 0.2,
        /// The most that it turns to either side, in degrees.
        max_yaw: f32 = 30.0,
        /// The most that it turns up or down, in degrees.
        max_pitch: f32 = 20.0,
    }
}

impl GazePart {
    pub fn new(share: f32, max_yaw: f32, max_pitch: f32) -> Self {
        Self { share, max_yaw, max_pitch, ..Self::default() }
    }
}

impl Gaze {
    pub const PARTS: [&str; 6] = ["hips", "spine", "chest", "neck", "head", "eyes"];

    /// In the order of [`Self::PARTS`].
    pub fn parts(&self) -> [&GazePart; 6] {
        [&self.hips, &self.spine, &self.chest, &self.neck, &self.head, &self.eyes]
    }

    pub fn parts_mut(&mut self) -> [&mut GazePart; 6] {
        [&mut self.hips, &mut self.spine, &mut self.chest, &mut self.neck, &mut self.head, &mut self.eyes]
    }
}

section! {
    /// Small motion that keeps a still body alive.
    MotionTexture {
        /// Switches breath and sway on.
        enabled: bool = false,
        /// How far the chest tips with each breath, in degrees.
        breath_degrees: f32 = 1.2,
        breaths_per_minute: f32 = 14.0,
        /// How far the spine wanders, in degrees.
        sway_degrees: f32 = 1.0,
        /// Picks one of many different sways.
        seed: u32 = 1,
    }
}
