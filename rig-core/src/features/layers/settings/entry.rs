use std::collections::BTreeMap;

use super::target::{LayerCondition, LayerTarget};
use crate::document::is_default;

section! {
    /// A control or a trigger. It compiles to layers, and is a parameter of the same name.
    LayerEntry {
        name: String = String::new(),
        kind: EntryKind = EntryKind::Toggle,
        /// Where a toggle, a radial or a touch that flips starts.
        #[serde(skip_serializing_if = "is_default")]
        default: f32 = 0.0,
        /// The exclusive group that a toggle is a member of.
        #[serde(skip_serializing_if = "Option::is_none")]
        group: Option<String> = None,
        /// What a preset sets: entries and parameters by name.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        sets: BTreeMap<String, f32> = BTreeMap::new(),
        /// A condition trigger is on while all of these hold.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        when: Vec<LayerCondition> = Vec::new(),
        /// One condition is enough.
        #[serde(skip_serializing_if = "is_default")]
        any: bool = false,
        #[serde(skip_serializing_if = "is_default")]
        source: EntrySource = EntrySource::default(),
        #[serde(skip_serializing_if = "is_default")]
        touch: EntryTouch = EntryTouch::default(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        targets: Vec<LayerTarget> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        hold_the_rest: Vec<HoldTheRest> = Vec::new(),
        /// Blinking stops while a toggle or a trigger is on.
        #[serde(skip_serializing_if = "is_default")]
        pause_blink: bool = false,
        #[serde(skip_serializing_if = "is_default")]
        pause_lip_sync: bool = false,
    }
}

choice! {
    EntryKind {
        Toggle = "Toggle",
        Group = "Exclusive Group",
        Radial = "Radial",
        Preset = "Preset",
        Condition = "Condition Trigger",
        Shape = "Shape Trigger",
        Follow = "Follow",
        Touch = "Touch Trigger",
    }
}

impl EntryKind {
    /// Whether it is on or off, so that it can pin, hold the rest and pause.
    pub fn switches(self) -> bool {
        matches!(self, Self::Toggle | Self::Condition | Self::Shape | Self::Touch)
    }
}

impl LayerEntry {
    /// Whether it is a touch that toggles.
    pub fn flips(&self) -> bool {
        self.kind == EntryKind::Touch && self.touch.mode == TouchMode::Hold && self.touch.flip
    }

    /// Whether its one layer is a pin layer already, so that its rows need no Pin.
    pub fn always_pins(&self) -> bool {
        self.kind == EntryKind::Shape || self.kind == EntryKind::Touch && self.touch.mode == TouchMode::Fade
    }
}

section! {
    /// The shape that a shape trigger or a follow watches.
    EntrySource {
        shape: String = String::new(),
        /// Without one, the first mesh that has the shape.
        #[serde(skip_serializing_if = "Option::is_none")]
        mesh: Option<String> = None,
        mode: SourceMode = SourceMode::Ramp,
        /// The weight at which a ramp starts, or above which a switch is on.
        from: f32 = 0.0,
        /// The weight at which a ramp is full.
        to: f32 = 1.0,
    }
}

choice! {
    SourceMode {
        Ramp = "Ramp",
        Switch = "Switch",
    }
}

section! {
    /// The ball that a touch trigger feels with.
    EntryTouch {
        #[serde(skip_serializing_if = "Option::is_none")]
        bone: Option<String> = None,
        mode: TouchMode = TouchMode::Hold,
        /// Under Hold, each touch switches it on or off, and it stays so.
        #[serde(skip_serializing_if = "is_default")]
        flip: bool = false,
        /// From the bone to the ball's centre.
        offset: [f32; 3] = [0.0; 3],
        radius: f32 = 0.15,
        /// Within this distance a Fade is full.
        inner_radius: f32 = 0.0,
    }
}

choice! {
    TouchMode {
        Hold = "Hold",
        Fade = "Fade",
    }
}

section! {
    /// Holds the other shapes of a mesh still while its entry is on.
    HoldTheRest {
        mesh: String = String::new(),
        /// Holds them at 0, and not at the weights that the model has.
        at_zero: bool = false,
        /// Holds the shapes that the face blinks with too.
        blink: bool = false,
        /// Holds the shapes that the face speaks with too.
        lip_sync: bool = false,
        /// Shapes to hold though nothing in the rig moves them, such as those that only a game tracks.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        always: Vec<String> = Vec::new(),
    }
}
