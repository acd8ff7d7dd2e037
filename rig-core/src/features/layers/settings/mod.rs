//! Layers: entries that compile to layers, layers written as states, and sets of both from elsewhere.

mod entry;
mod machine;
mod rename;
mod target;

use std::collections::BTreeMap;

pub use self::entry::{EntryKind, EntrySource, EntryTouch, HoldTheRest, LayerEntry, SourceMode, TouchMode};
pub use self::machine::{OwnLayer, OwnState, OwnTransition, OwnTree, OwnTreeChild};
pub use self::target::{LayerCondition, LayerTarget, LayerTest, LayerValue, MaterialProperty};

section! {
    /// Entries and layers that set visibility, shapes and material properties.
    Layers {
        /// Numbers that a game sets and conditions test, each with its starting value. Every entry is one too.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        parameters: BTreeMap<String, f32> = BTreeMap::new(),
        /// In menu order.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        entries: Vec<LayerEntry> = Vec::new(),
        /// The character's own layers, which come first.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        own: Vec<OwnLayer> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        merged: Vec<MergedLayers> = Vec::new(),
        /// The bone keys of nodes that are hidden, with all that they carry, until a layer shows them.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        hidden: Vec<String> = Vec::new(),
    }
}

section! {
    /// Layers from another rig, or from a game. They come after the character's, and before every pin layer.
    MergedLayers {
        name: String = String::new(),
        /// Its layers take the character's Write Defaults setting in place of their own.
        match_write_defaults: bool = true,
        /// One that the character has too is shared.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        parameters: BTreeMap<String, f32> = BTreeMap::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        entries: Vec<LayerEntry> = Vec::new(),
        #[serde(skip_serializing_if = "Vec::is_empty")]
        own: Vec<OwnLayer> = Vec::new(),
    }
}

section! {
    /// How the entries are set in the preview.
    LayersScene {
        /// By the name of an entry or a parameter.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        values: BTreeMap<String, f32> = BTreeMap::new(),
        /// A point in the world that fires touch triggers.
        #[serde(skip_serializing_if = "Option::is_none")]
        touch: Option<[f32; 3]> = None,
    }
}

/// The character's part of [`Layers`], or one merged set.
#[derive(Clone, Copy)]
pub struct LayerSet<'a> {
    /// Its place among the merged sets, and the set.
    pub merged: Option<(usize, &'a MergedLayers)>,
    pub parameters: &'a BTreeMap<String, f32>,
    pub entries: &'a [LayerEntry],
    pub own: &'a [OwnLayer],
}

/// The same, to be changed.
pub struct LayerSetMut<'a> {
    pub parameters: &'a mut BTreeMap<String, f32>,
    pub entries: &'a mut Vec<LayerEntry>,
    pub own: &'a mut Vec<OwnLayer>,
}

impl LayerSet<'_> {
    pub fn path(&self) -> String {
        self.merged.map_or("layers".to_owned(), |(index, _)| format!("layers.merged.{index}"))
    }
}

impl Layers {
    /// The character's set, then the merged ones.
    pub fn sets(&self) -> impl Iterator<Item = LayerSet<'_>> {
        let merged = self.merged.iter().enumerate().map(|(index, set)| LayerSet {
            merged: Some((index, set)),
            parameters: &set.parameters,
            entries: &set.entries,
            own: &set.own,
        });
        let character = LayerSet { merged: None, parameters: &self.parameters, entries: &self.entries, own: &self.own };
        std::iter::once(character).chain(merged)
    }

    /// A merged set by its place, or with `None` the character's.
    pub fn parts_mut(&mut self, set: Option<usize>) -> Option<LayerSetMut<'_>> {
        Some(match set {
            Some(index) => {
                let set = self.merged.get_mut(index)?;
                LayerSetMut { parameters: &mut set.parameters, entries: &mut set.entries, own: &mut set.own }
            }
            None => LayerSetMut { parameters: &mut self.parameters, entries: &mut self.entries, own: &mut self.own },
        })
    }

    /// Whether an entry or a parameter of any set has this name.
    pub fn has_name(&self, name: &str) -> bool {
        self.sets().any(|set| set.parameters.contains_key(name) || set.entries.iter().any(|entry| entry.name == name))
    }
}
