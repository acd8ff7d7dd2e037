//! Actions: clips, and the nodes of blend trees.

use std::ops::RangeInclusive;

use crate::document::{Easing, is_default};

section! {
    /// A number that a game sets and blends follow.
    Parameter {
        /// Its value until it is set.
        value: f32 = 0.0,
        min: f32 = 0.0,
        max: f32 = 1.0,
        /// About how long it takes to reach a new value. 0 is at once.
        ease_seconds: f32 = 0.2,
    }
}

section! {
    /// A clip, or a node that makes one motion of its inputs.
    Action {
        kind: ActionKind = ActionKind::Clip,
        /// What a `clip` plays.
        #[serde(skip_serializing_if = "is_default")]
        clip: String = String::new(),
        /// What the other kinds take.
        #[serde(skip_serializing_if = "is_default")]
        inputs: Vec<ActionInput> = Vec::new(),
        /// What drives it: the place in a blend (X in two dimensions), a weight, or a speed.
        #[serde(skip_serializing_if = "is_default")]
        parameter: Option<String> = None,
        /// The Y of a `blend2d`.
        #[serde(skip_serializing_if = "is_default")]
        parameter_y: Option<String> = None,
        /// The weight or the speed where there is no parameter.
        amount: f32 = 1.0,
        /// The joints that a `masked` or an `additive` changes.
        #[serde(skip_serializing_if = "is_default")]
        mask: Mask = Mask::default(),
        /// For a `masked`: the masked part faces as it does in its own motion, however the hips under it turn.
        keep_facing: bool = true,
        /// For a blend: its inputs take their steps together.
        in_step: bool = true,
        /// Whether its clips start again at their ends.
        #[serde(rename = "loop")]
        looping: bool = true,
        /// The action or clip that follows one that plays once. Without one, the last frame stays.
        #[serde(skip_serializing_if = "is_default")]
        next: Option<String> = None,
        /// The cross-fade into it, in seconds.
        fade_seconds: f32 = 0.25,
        /// In place of that cross-fade it plays alone at once, and the old pose's difference dies away over the same time.
        #[serde(skip_serializing_if = "is_default")]
        inertialize: bool = false,
        /// Takes the travel out of its clips and makes it root motion.
        root_motion: bool = false,
    }
}

choice! {
    ActionKind {
        Clip = "Clip",
        /// The second input replaces the first on the mask's joints.
        Masked = "Masked Blend",
        /// To the first input is added how the second differs from the third, or from its own first frame.
        Additive = "Additive",
        Blend1d = "1D Blend",
        Blend2d = "2D Blend",
        /// Plays its input faster, slower or backwards.
        Speed = "Speed",
        /// Interpolates between the extremes of an aim: two poses, or four corners.
        Aim = "Aim",
    }
}

section! {
    ActionInput {
        /// An action or, where none has that name, a clip.
        source: String = String::new(),
        /// Its place in a blend. For an aim: the degrees to the left and up that the pose aims.
        #[serde(skip_serializing_if = "is_default")]
        at: [f32; 2] = [0.0; 2],
    }
}

section! {
    /// A part of the skeleton. Each entry is a bone key or a role, and stands for all that the bone carries.
    Mask {
        /// None means the whole skeleton.
        bones: Vec<String> = Vec::new(),
        #[serde(skip_serializing_if = "is_default")]
        except: Vec<String> = Vec::new(),
    }
}

impl ActionKind {
    /// How many inputs it may have.
    pub fn input_counts(self) -> RangeInclusive<usize> {
        match self {
            Self::Clip => 0..=0,
            Self::Speed => 1..=1,
            Self::Masked => 2..=2,
            Self::Additive => 2..=3,
            Self::Aim => 2..=MAX_INPUTS,
            Self::Blend1d | Self::Blend2d => 1..=MAX_INPUTS,
        }
    }
}

/// The most inputs of one blend. Their weights live on the stack.
pub const MAX_INPUTS: usize = 24;

impl ActionInput {
    pub fn new(source: impl Into<String>, at: [f32; 2]) -> Self {
        Self { source: source.into(), at, ..Self::default() }
    }
}

impl Mask {
    pub fn of(bone: impl Into<String>) -> Self {
        Self { bones: vec![bone.into()], ..Self::default() }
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
