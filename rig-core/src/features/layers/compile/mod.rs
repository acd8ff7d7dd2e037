//! Compiles a rig's entries and layers to one ordered list. A faulty row is left out and named; the rest still runs.

mod clashes;
mod declare;
mod entries;
mod hold_rest;
mod limits;
mod resets;
mod rows;
mod state_machines;

use std::collections::BTreeSet;

use glam::Vec3;

use self::rows::Row;
use super::BoundLayers;
use super::machine::{Curve, Exit, Layer, LayerState, Rank, Test, Values};
use super::settings::{LayerEntry, LayerSet, LayerTest, Layers};
use crate::document::{Problem, ProblemKind, rig_error, rig_warning, to_value};
use crate::features::face::BoundFace;
use crate::model::{JointId, MaterialValues, Shape, Skeleton};

/// The longest chain of entries that follow one another within a frame. A longer one takes more frames.
const MAX_WATCH_PASSES: usize = 4;

/// What layers are compiled for.
pub struct BindContext<'a> {
    pub skeleton: &'a Skeleton,
    pub shapes: &'a [Shape],
    pub materials: &'a [MaterialValues],
    pub face: &'a BoundFace,
    /// The joint of a bone key.
    pub joint: &'a dyn Fn(&str) -> Option<JointId>,
    /// Whether a clip moves a shape.
    pub is_animated: &'a dyn Fn(usize) -> bool,
}

struct Compiler<'a> {
    context: &'a BindContext<'a>,
    bound: BoundLayers,
    drafts: Vec<Draft>,
    problems: Vec<Problem>,
}

/// An entry that has its parameter, and its rows resolved.
struct Entry<'a> {
    source: &'a LayerEntry,
    set: LayerSet<'a>,
    path: String,
    parameter: usize,
    rows: Vec<Row>,
    /// What its Hold the rest rules write.
    held: Vec<Curve>,
}

/// A layer before the passes that need every other layer.
struct Draft {
    layer: Layer,
    /// Its merged set's place.
    set: Option<usize>,
    /// The parameters of the entries that it is made from.
    entries: Vec<usize>,
    /// The rest of each slot that it lets go of.
    rests: Vec<Curve>,
}

pub fn compile(source: &Layers, context: &BindContext) -> (BoundLayers, Vec<Problem>) {
    let bound = BoundLayers { materials: context.materials.to_vec(), source: source.clone(), ..BoundLayers::default() };
    let mut compiler = Compiler { context, bound, drafts: Vec::new(), problems: Vec::new() };
    compiler.hide(&source.hidden);
    let mut entries = compiler.declare(source);
    source.sets().for_each(|set| compiler.own_layers(set));
    compiler.hold_the_rest(&mut entries);
    entries.iter().for_each(|entry| compiler.entry_layers(entry, &entries));
    compiler.pause_layers(&entries);
    compiler.drafts.sort_by_key(|draft| match draft.layer.rank {
        rank if rank.is_pin() => (true, None, rank),
        rank => (false, draft.set, rank),
    });
    compiler.add_resets();
    compiler.warn_of_clashes(&entries);
    compiler.warn_of_long_chains(&entries);
    compiler.warn_of_large_numbers("layers", &to_value(source));

    let Compiler { mut bound, drafts, problems, .. } = compiler;
    let watched = || bound.parameters.iter().filter_map(|parameter| parameter.kind.watched_slot());
    let followers = || entries.iter().filter(|entry| bound.parameters[entry.parameter].kind.watched_slot().is_some());
    let chained = watched().filter(|&slot| followers().any(|entry| entry.rows.iter().any(|row| row.slot == slot)));
    bound.watch_passes = if watched().next().is_some() { (1 + chained.count()).min(MAX_WATCH_PASSES) } else { 0 };
    bound.layers = drafts.into_iter().map(|draft| with_defaults(draft.layer, &bound)).collect();
    (bound, problems)
}

/// Gives each state with Write Defaults on a curve for whatever else its layer animates.
fn with_defaults(mut layer: Layer, bound: &BoundLayers) -> Layer {
    let animated: BTreeSet<usize> =
        layer.states.iter().flat_map(|state| &state.curves).map(|curve| curve.slot).collect();
    for state in &mut layer.states {
        if state.write_defaults && !layer.is_additive {
            let missing = animated.iter().filter(|&&slot| state.curve(slot).is_none());
            let defaults: Vec<Curve> = missing.map(|&slot| fixed(slot, bound.slots[slot].start)).collect();
            state.curves.extend(defaults);
        }
        state.curves.iter_mut().for_each(|curve| curve.lingers &= !bound.slots[curve.slot].is_spoken_for);
    }
    layer
}

impl Compiler<'_> {
    fn error(&mut self, kind: ProblemKind, path: impl Into<String>, message: impl Into<String>) {
        self.problems.push(rig_error(kind, path, message, None));
    }

    fn warning(&mut self, kind: ProblemKind, path: impl Into<String>, message: impl Into<String>) {
        self.problems.push(rig_warning(kind, path, message, None));
    }

    fn draft(&mut self, name: String, rank: Rank, set: Option<LayerSet>, states: Vec<LayerState>) -> &mut Draft {
        let merged = set.and_then(|set| set.merged);
        let layer = Layer {
            name,
            rank,
            set: merged.map(|(_, set)| set.name.clone()),
            weight: 1.0,
            fade: None,
            is_additive: false,
            watches: false,
            states,
            start: 0,
        };
        let index = self.drafts.len();
        self.drafts.push(Draft { layer, set: merged.map(|(place, _)| place), entries: Vec::new(), rests: Vec::new() });
        &mut self.drafts[index]
    }
}

fn curve(slot: usize, values: Values) -> Curve {
    Curve { slot, values, lingers: true }
}

fn fixed(slot: usize, value: Vec3) -> Curve {
    curve(slot, Values::Fixed(value))
}

/// A state with no exits yet. Of several curves for one slot, the last is kept.
fn state(name: &str, write_defaults: bool, mut curves: Vec<Curve>) -> LayerState {
    curves.reverse();
    curves.sort_by_key(|curve| curve.slot);
    curves.dedup_by_key(|curve| curve.slot);
    LayerState { name: name.to_owned(), write_defaults, curves, exits: Vec::new() }
}

/// An exit that is open while each of these entries is on, or while each is off.
fn exit(to: usize, parameters: impl IntoIterator<Item = usize>, are_on: bool) -> Exit {
    let is = if are_on { LayerTest::NotEqual } else { LayerTest::Equal };
    Exit { to, when: parameters.into_iter().map(|parameter| Test { parameter, is, value: 0.0 }).collect(), after: 0.0 }
}
