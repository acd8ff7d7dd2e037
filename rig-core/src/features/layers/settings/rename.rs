//! Edits that must follow a name to everything that refers to it.

use std::collections::BTreeMap;

use super::machine::OwnLayer;
use super::{Layers, MergedLayers};
use crate::document::{Rig, unique_name};

fn rekey(values: &mut BTreeMap<String, f32>, old: &str, new: &str) {
    if let Some(value) = values.remove(old) {
        values.insert(new.to_owned(), value);
    }
}

impl OwnLayer {
    /// Every mention of a parameter.
    fn parameters_mut(&mut self) -> Vec<&mut String> {
        let mut names: Vec<&mut String> = self.fade.iter_mut().collect();
        for state in &mut self.states {
            names.extend(state.transitions.iter_mut().flat_map(|way| &mut way.when).map(|test| &mut test.parameter));
            if let Some(tree) = &mut state.tree {
                names.extend(
                    tree.parameter.iter_mut().chain(tree.children.iter_mut().map(|child| &mut child.parameter)),
                );
            }
        }
        names
    }

    pub fn rename_state(&mut self, index: usize, new: &str) {
        let new = unique_name(new, |name| self.states.iter().any(|state| state.name == name));
        let old = std::mem::replace(&mut self.states[index].name, new.clone());
        let ways = self.states.iter_mut().flat_map(|state| &mut state.transitions);
        ways.filter(|way| way.to == old).for_each(|way| way.to.clone_from(&new));
    }
}

impl Layers {
    fn rename(&mut self, old: &str, new: &str) {
        let merged = self.merged.iter_mut().map(|set| (&mut set.parameters, &mut set.entries, &mut set.own));
        for (parameters, entries, layers) in merged.chain([(&mut self.parameters, &mut self.entries, &mut self.own)]) {
            rekey(parameters, old, new);
            let mut names: Vec<&mut String> = layers.iter_mut().flat_map(OwnLayer::parameters_mut).collect();
            for entry in entries {
                rekey(&mut entry.sets, old, new);
                names.extend(entry.when.iter_mut().map(|test| &mut test.parameter));
                names.extend(entry.group.iter_mut().chain([&mut entry.name]));
            }
            names.into_iter().filter(|name| *name == old).for_each(|name| new.clone_into(name));
        }
    }

    /// Copies another rig's layers in as a set of this name, followed by the sets that it had merged. An entry whose
    /// name is taken is numbered. Returns how many entries and layers came.
    pub fn merge(&mut self, name: &str, mut other: Self) -> usize {
        let is_entry = |name: &str| self.sets().flat_map(|set| set.entries).any(|entry| entry.name == name);
        let entries = other.sets().flat_map(|set| set.entries).map(|entry| &entry.name);
        let parameters = other.sets().flat_map(|set| set.parameters.keys()).filter(|name| is_entry(name));
        let clashes: Vec<String> = entries.filter(|name| self.has_name(name)).chain(parameters).cloned().collect();
        for old in clashes {
            other.rename(&old, &unique_name(&old, |name| self.has_name(name) || other.has_name(name)));
        }
        let count = other.sets().map(|set| set.entries.len() + set.own.len()).sum();
        if count == 0 {
            return 0;
        }
        let Self { parameters, entries, own: layers, merged, .. } = other;
        let first = MergedLayers { name: name.to_owned(), parameters, entries, own: layers, ..MergedLayers::default() };
        for mut set in std::iter::once(first).chain(merged) {
            set.name = unique_name(&set.name, |name| self.merged.iter().any(|merged| merged.name == name));
            self.merged.push(set);
        }
        count
    }
}

impl Rig {
    /// Renames an entry or a parameter everywhere. A name that is taken is numbered; the one given is returned.
    pub fn rename_layer_parameter(&mut self, old: &str, new: &str) -> String {
        let new = unique_name(new, |name| self.layers.has_name(name));
        self.layers.rename(old, &new);
        rekey(&mut self.scene.layers.values, old, &new);
        new
    }

    /// The same for an entry by its place. If something else has its old name too, the mentions stay with that.
    pub fn rename_layer_entry(&mut self, set: Option<usize>, index: usize, new: &str) {
        let new = unique_name(new, |name| self.layers.has_name(name));
        let Some(entry) = self.layers.parts_mut(set).and_then(|parts| parts.entries.get_mut(index)) else { return };
        let old = std::mem::replace(&mut entry.name, new.clone());
        if !self.layers.has_name(&old) {
            self.layers.rename(&old, &new);
            rekey(&mut self.scene.layers.values, &old, &new);
        }
    }

    /// Removes an entry, and takes it out of its set's presets and groups, and out of the scene. A condition that
    /// tests it stays, and is then a problem by name.
    pub fn remove_layer_entry(&mut self, set: Option<usize>, index: usize) {
        let Some(parts) = self.layers.parts_mut(set).filter(|parts| index < parts.entries.len()) else { return };
        let name = parts.entries.remove(index).name;
        self.scene.layers.values.remove(&name);
        for entry in parts.entries {
            entry.sets.remove(&name);
            entry.group.take_if(|group| *group == name);
        }
    }
}
