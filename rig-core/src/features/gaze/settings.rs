use serde::Deserialize;
use serde::de::MapAccess;

use super::ranges::EyeRanges;
use crate::document::{Easing, Field};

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
        hips: GazePart = GazePart::new(0.16, 25.0, 4.0) => OverDefaults,
        spine: GazePart = GazePart::new(0.10, 20.0, 10.0) => OverDefaults,
        /// The chest and the upper chest together.
        chest: GazePart = GazePart::new(0.19, 30.0, 15.0) => OverDefaults,
        neck: GazePart = GazePart::new(0.22, 30.0, 25.0) => OverDefaults,
        head: GazePart = GazePart::new(0.34, 50.0, 35.0) => OverDefaults,
        /// Whatever their share, the eyes finish the look as far as their limits let them.
        eyes: GazePart = GazePart::new(0.15, 25.0, 18.0) => OverDefaults,
        /// How far the eyes' bones turn for a look, in degrees. Without it they point straight at the target.
        #[serde(skip_serializing_if = "Option::is_none")]
        bone_ranges: Option<EyeRanges> = None,
        /// The weights that a look gives the look expressions. Without it they are full at the eyes' limits.
        #[serde(skip_serializing_if = "Option::is_none")]
        expression_ranges: Option<EyeRanges> = None,
    }
}

section! {
    /// A key that is missing takes the default of its own part, as `Gaze` lists them.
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

/// Reads a part over the defaults that it has in [`Gaze`].
struct OverDefaults<'a>(&'a mut GazePart);

impl<'de, A: MapAccess<'de>> Field<'de, A> for OverDefaults<'_> {
    fn read(&mut self, object: &mut A) -> Result<(), A::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Typed {
            share: Option<f32>,
            max_yaw: Option<f32>,
            max_pitch: Option<f32>,
            #[serde(flatten)]
            unknown: serde_json::Map<String, serde_json::Value>,
        }
        let typed: Typed = object.next_value()?;
        *self.0 = GazePart {
            share: typed.share.unwrap_or(self.0.share),
            max_yaw: typed.max_yaw.unwrap_or(self.0.max_yaw),
            max_pitch: typed.max_pitch.unwrap_or(self.0.max_pitch),
            unknown: typed.unknown,
        };
        Ok(())
    }
}
