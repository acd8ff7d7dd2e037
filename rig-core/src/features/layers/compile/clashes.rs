//! Warnings about entries that will not do what they seem to.

use glam::Vec3;

use super::{Compiler, Entry};
use crate::document::ProblemKind;
use crate::features::layers::machine::Values;
use crate::features::layers::parameters::ParameterKind;
use crate::features::layers::property::Property;

impl Compiler<'_> {
    /// Runs when the layers are in order.
    pub fn warn_of_clashes(&mut self, entries: &[Entry]) {
        for (index, second) in entries.iter().enumerate() {
            self.warn_of_idle_objects(second);
            for first in &entries[..index] {
                if self.switch_of(first) != self.switch_of(second) {
                    self.warn_of_pair([first, second]);
                    self.warn_of_held_shapes(first, second);
                    self.warn_of_held_shapes(second, first);
                }
            }
        }
    }

    /// Every object of a model starts visible, so showing one changes nothing unless it is hidden when off.
    fn warn_of_idle_objects(&mut self, entry: &Entry) {
        for row in entry.rows.iter().filter(|row| !row.has_off_value && row.value == row.rest) {
            if matches!(self.bound.slots[row.slot].property, Property::Visible(_)) {
                let message = "This object is visible both on and off. Give it an off value that hides it.";
                self.warning(ProblemKind::NoEffect, format!("{}.targets.{}", entry.path, row.target), message);
            }
        }
    }

    /// The parameter that switches an entry's layers: its group's, or its own.
    fn switch_of(&self, entry: &Entry) -> usize {
        match self.bound.parameters[entry.parameter].kind {
            ParameterKind::Toggle { group: Some(group) } => group,
            _ => entry.parameter,
        }
    }

    fn last_layer(&self, entry: &Entry, slot: usize) -> Option<usize> {
        self.drafts.iter().rposition(|draft| draft.entries.contains(&entry.parameter) && draft.layer.animates(slot))
    }

    /// One warning, at the first shape that `holder`'s Hold the Rest and `other` want at different weights.
    fn warn_of_held_shapes(&mut self, holder: &Entry, other: &Entry) {
        let is_held_otherwise = |slot: usize, value: Vec3| {
            holder.held.iter().any(|held| held.slot == slot && held.values != Values::Fixed(value))
        };
        let row = other.rows.iter().find(|row| is_held_otherwise(row.slot, row.value));
        let held = other.held.iter().find(|held| is_held_otherwise(held.slot, held.values.at(&[])));
        let (slot, path) = match (row, held) {
            (Some(row), _) => (row.slot, format!("{}.targets.{}", other.path, row.target)),
            // Two rules clash both ways round, and once is enough.
            (None, Some(held)) if other.parameter < holder.parameter => {
                (held.slot, format!("{}.holdTheRest", other.path))
            }
            _ => return,
        };
        let [Some(holding), Some(setting)] = [holder, other].map(|entry| self.last_layer(entry, slot)) else { return };
        let winner = if holding > setting { holder } else { other };
        let what =
            self.bound.slots[slot].property.label(self.context.skeleton, self.context.shapes, self.context.materials);
        let message = format!(
            "\"{}\" sets \"{what}\" and Hold the Rest of \"{}\" holds it still. While both are on, \"{}\" decides it \
             because its layer is later. Put both on one toggle or in one exclusive group.",
            other.source.name, holder.source.name, winner.source.name
        );
        self.warning(ProblemKind::Conflict, path, message);
    }

    /// One warning for a pair, at the first target that they share, on the entry that loses.
    fn warn_of_pair(&mut self, pair: [&Entry; 2]) {
        let shared = |slot: usize| pair[1].rows.iter().find(|row| row.slot == slot);
        let Some(rows) = pair[0].rows.iter().find_map(|row| Some([row, shared(row.slot)?])) else { return };
        let slot = rows[0].slot;
        let [Some(first), Some(second)] = pair.map(|entry| self.last_layer(entry, slot)) else { return };
        let loser = usize::from(second < first);
        let what =
            self.bound.slots[slot].property.label(self.context.skeleton, self.context.shapes, self.context.materials);
        let [lost, won] = [loser, 1 - loser].map(|index| &pair[index].source.name);
        let message = format!(
            "\"{lost}\" and \"{won}\" both hold \"{what}\", and \"{won}\" decides it because its layer is later. Put both \
             on one toggle or in one exclusive group."
        );
        self.warning(ProblemKind::Conflict, format!("{}.targets.{}", pair[loser].path, rows[loser].target), message);
    }
}
