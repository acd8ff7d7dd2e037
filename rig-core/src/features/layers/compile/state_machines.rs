//! Layers that are written as states, and the one Write Defaults setting that they decide.

use std::collections::BTreeSet;

use glam::Vec3;

use super::rows::{Row, bounded};
use super::{Compiler, curve, fixed, state};
use crate::document::ProblemKind;
use crate::features::layers::WriteDefaults;
use crate::features::layers::machine::{BlendKey, Curve, Exit, Offset, Rank, Values};
use crate::features::layers::settings::{LayerSet, OwnLayer, OwnState, OwnTree};
use crate::model::math::weight;

/// A child of a blend tree, with its names resolved.
struct Child {
    at: f32,
    parameter: usize,
    rows: Vec<Row>,
}

/// The names of the layers that count and have a state with this setting.
fn layers_with(layers: &[OwnLayer], setting: bool) -> Vec<String> {
    let counted = layers.iter().filter(|layer| !layer.additive && layer.lone_tree().is_none());
    let with = counted.filter(|layer| layer.states.iter().any(|state| state.write_defaults == setting));
    with.map(|layer| format!("\"{}\"", layer.name)).collect()
}

fn chosen(layers: &[OwnLayer]) -> WriteDefaults {
    match [true, false].map(|setting| !layers_with(layers, setting).is_empty()) {
        [false, false] => WriteDefaults::Unset,
        [true, true] => WriteDefaults::Mixed,
        [is_on, _] => WriteDefaults::Agreed(is_on),
    }
}

impl Compiler<'_> {
    /// The setting of the ordinary layers of a set's entries.
    pub fn write_defaults(&self, set: LayerSet) -> bool {
        self.matched(set).unwrap_or_else(|| chosen(set.own).is_on())
    }

    /// The character's setting, for a merged set that takes it.
    fn matched(&self, set: LayerSet) -> Option<bool> {
        let (_, merged) = set.merged?;
        merged.match_write_defaults.then(|| self.bound.write_defaults.is_on())
    }

    /// The character's set must come first.
    pub fn own_layers(&mut self, set: LayerSet) {
        if set.merged.is_none() {
            self.bound.write_defaults = chosen(set.own);
            if self.bound.write_defaults == WriteDefaults::Mixed {
                let [on, off] = [true, false].map(|setting| layers_with(set.own, setting).join(", "));
                let message = format!(
                    "Write Defaults is on in {on} and off in {off}, so entries use on. Give every state the same setting."
                );
                self.warning(ProblemKind::Conflict, "layers.own", message);
            }
        }
        for (index, source) in set.own.iter().enumerate() {
            let path = format!("{}.own.{index}", set.path());
            if source.states.is_empty() {
                self.warning(
                    ProblemKind::NoEffect,
                    format!("{path}.states"),
                    "This layer has no state, so it does nothing. Add one.",
                );
                continue;
            }
            let forced = if source.needs_write_defaults() { Some(true) } else { self.matched(set) };
            let states = source.states.iter().enumerate().map(|(index, written)| {
                let path = format!("{path}.states.{index}");
                let mut curves: Vec<Curve> =
                    self.rows(&path, &written.targets).iter().map(|row| fixed(row.slot, row.value)).collect();
                curves.extend(
                    written.tree.iter().flat_map(|tree| self.tree(&format!("{path}.tree"), tree, source.additive)),
                );
                let mut state = state(&written.name, forced.unwrap_or(written.write_defaults), curves);
                state.exits = self.exits(&path, source, written);
                state
            });
            let states = states.collect();
            let fade = source.fade.as_ref().and_then(|name| self.parameter(&format!("{path}.fade"), name));
            let layer = &mut self.draft(source.name.clone(), Rank::Own, Some(set), states).layer;
            layer.weight = weight(source.weight);
            layer.fade = fade;
            layer.is_additive = source.additive;
        }
    }

    fn exits(&mut self, path: &str, layer: &OwnLayer, state: &OwnState) -> Vec<Exit> {
        let exits = state.transitions.iter().enumerate().filter_map(|(index, way)| {
            let path = format!("{path}.transitions.{index}");
            let to = layer.states.iter().position(|state| state.name == way.to);
            if to.is_none() {
                self.error(
                    ProblemKind::Missing,
                    format!("{path}.to"),
                    format!("This layer has no state \"{}\". Pick another.", way.to),
                );
            }
            Some(Exit { when: self.tests(&path, &way.when)?, to: to?, after: bounded(way.after) })
        });
        exits.collect()
    }

    /// Where a child has no curve for a slot, it has the model's value, or in an additive layer nothing.
    fn tree(&mut self, path: &str, tree: &OwnTree, is_additive: bool) -> Vec<Curve> {
        let along = tree.parameter.as_ref().map(|name| self.parameter(&format!("{path}.parameter"), name));
        let children = tree.children.iter().enumerate().filter_map(|(index, child)| {
            let path = format!("{path}.children.{index}");
            let rows = self.rows(&path, &child.targets);
            let parameter = along.unwrap_or_else(|| self.parameter(&format!("{path}.parameter"), &child.parameter))?;
            Some(Child { at: bounded(child.at), parameter, rows })
        });
        let mut children: Vec<Child> = children.collect();
        children.sort_by(|a, b| a.at.total_cmp(&b.at));
        let slots: BTreeSet<usize> = children.iter().flat_map(|child| &child.rows).map(|row| row.slot).collect();
        let curves = slots.into_iter().map(|slot| {
            let base = if is_additive { Vec3::ZERO } else { self.bound.slots[slot].start };
            let value = |rows: &[Row]| rows.iter().rfind(|row| row.slot == slot).map(|row| row.value);
            let values = match along.flatten() {
                Some(parameter) => Values::Blend {
                    parameter,
                    keys: children
                        .iter()
                        .map(|child| BlendKey { at: child.at, value: value(&child.rows).unwrap_or(base) })
                        .collect(),
                    has_gaps: children.iter().any(|child| value(&child.rows).is_none()),
                },
                None => Values::Direct {
                    base,
                    offsets: children
                        .iter()
                        .filter_map(|child| {
                            Some(Offset { parameter: child.parameter, value: value(&child.rows)? - base })
                        })
                        .collect(),
                },
            };
            curve(slot, values)
        });
        curves.collect()
    }
}
