use super::is_default;
use super::scene::Scene;
use crate::features::handling::HandlingCue;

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
        /// Makes a grip's cue move its prop or a finger, over `seconds`.
        #[serde(skip_serializing_if = "is_default")]
        handling: Option<HandlingCue> = None,
        /// Makes it a cue for the face, which goes to this emotion over `seconds` and leaves the others. An empty name
        /// leaves them all.
        #[serde(skip_serializing_if = "is_default")]
        emotion: Option<String> = None,
        /// Makes it a cue for the face, which speaks this text in place of any other line.
        #[serde(skip_serializing_if = "is_default")]
        line: Option<String> = None,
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

impl Cue {
    /// Whether it has an emotion or a line, which take the place of what its kind would do.
    pub fn is_for_face(&self) -> bool {
        self.emotion.is_some() || self.line.is_some()
    }

    /// What it does with a prop or a finger. Only a grip's cue does any of that.
    pub fn handling(&self) -> Option<&HandlingCue> {
        if self.kind == CueKind::Grip && !self.is_for_face() { self.handling.as_ref() } else { None }
    }
}

impl Scene {
    pub fn rename_grip_in_cues(&mut self, old: &str, new: &str) {
        for cue in self.cues.iter_mut().filter(|cue| cue.kind == CueKind::Grip) {
            let names = [&mut cue.name].into_iter().chain(cue.handling.as_mut().map(|handling| &mut handling.to));
            names.filter(|name| *name == old).for_each(|name| new.clone_into(name));
        }
    }

    /// The grips that are closed at any time.
    pub fn used_grips(&self) -> impl Iterator<Item = &String> {
        self.grips.iter().chain(self.cues.iter().filter(|cue| cue.kind == CueKind::Grip).map(|cue| &cue.name))
    }
}
