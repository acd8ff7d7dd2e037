//! Layers of states that set visibility, shapes and material properties. The later layer decides.

mod bind;
mod calls;
mod compile;
mod explain;
mod machine;
mod parameters;
mod property;
mod run;
mod settings;
mod state;
mod touch;
mod write;

use std::collections::BTreeMap;

pub use self::explain::Voice;
pub use self::machine::{Layer, Rank};
pub use self::parameters::{Parameter, ParameterKind};
use self::property::Slot;
pub use self::property::{MaterialState, Property, material_start};
pub use self::run::{advance, write};
pub use self::settings::{
    EntryKind, EntrySource, EntryTouch, HoldTheRest, LayerCondition, LayerEntry, LayerSet, LayerTarget, LayerTest,
    LayerValue, Layers, LayersScene, MaterialProperty, OwnLayer, OwnState, OwnTransition, OwnTree, OwnTreeChild,
    SourceMode, TouchMode,
};
pub use self::state::Playing;
pub use self::touch::{TouchBall, TouchPoints};
use crate::document::Keys;
use crate::model::MaterialValues;

/// A rig's layers, compiled and in order.
#[derive(Default)]
pub struct BoundLayers {
    pub layers: Vec<Layer>,
    pub parameters: Vec<Parameter>,
    pub parameter_by_name: BTreeMap<String, usize>,
    /// Every property that a layer writes or watches.
    pub slots: Vec<Slot>,
    pub slot_by_property: BTreeMap<Property, usize>,
    /// The setting of the entries' ordinary layers.
    pub write_defaults: WriteDefaults,
    /// For each Hold the rest rule, by its path.
    pub held: BTreeMap<String, HeldShapes>,
    /// How often a frame reads the shapes that entries watch: 0 with none, and more when one drives another.
    pub watch_passes: usize,
    pub materials: Vec<MaterialValues>,
    /// What it was compiled from, to be compiled again with a game's layers.
    pub source: Layers,
    pub keys: Keys,
}

/// How many shapes a Hold the rest rule keeps still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldShapes {
    pub held: usize,
    /// The shapes of its mesh that its entry neither sets nor watches.
    pub others: usize,
}

/// The one Write Defaults setting, by where it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WriteDefaults {
    /// The character's own layers have no state that counts.
    #[default]
    Unset,
    Agreed(bool),
    Mixed,
}

impl WriteDefaults {
    pub fn is_on(self) -> bool {
        self != Self::Agreed(false)
    }
}
