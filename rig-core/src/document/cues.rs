use super::is_default;
use super::scene::Scene;

section! {
    /// A call that the preview makes at a moment, as a game would.
    Cue {
        /// In seconds.
        time: f32 = 0.0,
        kind: CueKind = CueKind::Look,
        /// The gesture, grip, action, parameter or override; for a hold, `left`, `right`, or the number of an additional
/// effector, from 1.
        #[serde(skip_serializing_if = "is_default")]
        name: String = String::new(),
        /// The point to look, point or aim at. Without one, that ends.
        #[serde(skip_serializing_if = "is_default")]
        target: Option<[f32; 3]> = None,
        /// A weight, or a parameter's value.
        value: f32 = 1.0,
        /// How long a weight takes to change, or how long one nod or shake takes.
        seconds: f32 = 0.5,
        /// The nods, the shakes, or the repeats of a gesture's second stage.
        count: u32 = 2,
        /// The size of a nod or a shake.
        degrees: f32 = 14.0,
        /// The weights of a gesture's channels. Without them, they stay as they are.
        #[serde(skip_serializing_if = "is_default")]
        channels: Vec<f32> = Vec::new(),
    }
}

choice! {
    CueKind {
        Look = "Look",
        Point = "Point",
        Aim = "Aim",
        Gesture = "Gesture",
        Nod = "Nod",
        Shake = "Shake",
        HoldWeight = "Hold Weight",
        Grip = "Grip",
        Action = "Action",
        Parameter = "Parameter",
        Override = "Override",
    }
}

impl Scene {
    /// The grips that are closed at any time.
    pub fn used_grips(&self) -> impl Iterator<Item = &String> {
        self.grips.iter().chain(self.cues.iter().filter(|cue| cue.kind == CueKind::Grip).map(|cue| &cue.name))
    }
}
