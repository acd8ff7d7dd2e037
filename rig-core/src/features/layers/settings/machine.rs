use super::target::{LayerCondition, LayerTarget};
use crate::document::is_default;

section! {
    /// A layer written as states. It starts in the first.
    OwnLayer {
        name: String = String::new(),
        /// From 0 to 1: how much of the earlier layers' values it replaces.
        weight: f32 = 1.0,
        /// A parameter that the weight is multiplied by.
        #[serde(skip_serializing_if = "Option::is_none")]
        fade: Option<String> = None,
        /// Adds its values to those of the earlier layers.
        #[serde(skip_serializing_if = "is_default")]
        additive: bool = false,
        states: Vec<OwnState> = Vec::new(),
    }
}

section! {
    /// What a layer sets while it is in one state.
    OwnState {
        name: String = String::new(),
        /// Sets whatever else its layer animates back to the model's value.
        write_defaults: bool = true,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        targets: Vec<LayerTarget> = Vec::new(),
        #[serde(skip_serializing_if = "Option::is_none")]
        tree: Option<OwnTree> = None,
        /// The first that holds is taken, one in a frame.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        transitions: Vec<OwnTransition> = Vec::new(),
    }
}

section! {
    /// A way out of a state.
    OwnTransition {
        /// A state's name.
        to: String = String::new(),
        /// All of these must hold.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        when: Vec<LayerCondition> = Vec::new(),
        /// Seconds that the state plays for first.
        #[serde(skip_serializing_if = "is_default")]
        after: f32 = 0.0,
    }
}

section! {
    /// A state's blend tree.
    OwnTree {
        /// The parameter that its children lie along. Without one it is a direct tree: each child has its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        parameter: Option<String> = None,
        children: Vec<OwnTreeChild> = Vec::new(),
    }
}

section! {
    /// Values that a tree blends.
    OwnTreeChild {
        /// Its place along the tree's parameter.
        #[serde(skip_serializing_if = "is_default")]
        at: f32 = 0.0,
        /// Its weight in a direct tree.
        #[serde(skip_serializing_if = "String::is_empty")]
        parameter: String = String::new(),
        targets: Vec<LayerTarget> = Vec::new(),
    }
}

impl OwnLayer {
    /// The tree of a layer that is one state holding one.
    pub fn lone_tree(&self) -> Option<&OwnTree> {
        let [state] = &self.states[..] else { return None };
        state.tree.as_ref()
    }

    /// Whether it works only with Write Defaults on.
    pub fn needs_write_defaults(&self) -> bool {
        self.additive || self.lone_tree().is_some_and(|tree| tree.parameter.is_none())
    }
}
