use std::collections::BTreeMap;

section! {
    /// What a game is told of after each update. An action's end needs no setting.
    Events {
        /// Whether each foot is reported as it comes down and as it lifts.
        feet: bool = false,
        /// Named moments, by the name of their clip.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        markers: BTreeMap<String, Vec<ClipMarker>> = BTreeMap::new(),
    }
}

section! {
    ClipMarker {
        /// Several markers may share one.
        name: String = String::new(),
        /// In seconds of the clip as it plays.
        time: f32 = 0.0,
    }
}
