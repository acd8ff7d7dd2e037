use std::collections::BTreeMap;

use crate::document::is_default;

section! {
    /// A pose of some bones.
    Override {
        /// Until a game sets another.
        weight: f32 = 0.0,
        /// By bone key.
        bones: BTreeMap<String, OverrideBone> = BTreeMap::new(),
    }
}

section! {
    /// A bone's six degrees of freedom: how it differs from rest, along the model's axes with its parent at rest.
    OverrideBone {
        /// The axis of the turn, as long as its angle in degrees.
        turn: [f32; 3] = [0.0; 3],
        turn_weights: [f32; 3] = [1.0; 3],
        #[serde(skip_serializing_if = "is_default")]
        translation: [f32; 3] = [0.0; 3],
        #[serde(skip_serializing_if = "is_default")]
        translation_weights: [f32; 3] = [0.0; 3],
    }
}
