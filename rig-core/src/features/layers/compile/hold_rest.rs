//! Hold the rest, pruned to the shapes that need it.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Compiler, Entry, fixed};
use crate::document::ProblemKind;
use crate::features::layers::HeldShapes;
use crate::features::layers::property::Property;

impl Compiler<'_> {
    /// Runs when every own and merged layer is there.
    pub fn hold_the_rest(&mut self, entries: &mut [Entry]) {
        let context = self.context;
        let curves = self.drafts.iter().flat_map(|draft| &draft.layer.states).flat_map(|state| &state.curves);
        let rows = entries.iter().flat_map(|entry| &entry.rows);
        let written = curves.map(|curve| curve.slot).chain(rows.map(|row| row.slot));
        let written: BTreeSet<Property> = written.map(|slot| self.bound.slots[slot].property).collect();

        for entry in entries.iter_mut().filter(|entry| entry.source.kind.switches()) {
            let watched = self.bound.parameters[entry.parameter].kind.watched_slot();
            let used = entry.rows.iter().map(|row| row.slot).chain(watched);
            let used: BTreeSet<Property> = used.map(|slot| self.bound.slots[slot].property).collect();
            for (index, rule) in entry.source.hold_the_rest.iter().enumerate() {
                let path = format!("{}.holdTheRest.{index}", entry.path);
                let of_mesh = || (0..context.shapes.len()).filter(|&shape| context.shapes[shape].mesh == rule.mesh);
                if of_mesh().next().is_none() {
                    let message = format!("The model has no mesh \"{}\" with shapes. Pick another.", rule.mesh);
                    self.error(ProblemKind::Missing, format!("{path}.mesh"), message);
                    continue;
                }
                let always =
                    rule.always.iter().flat_map(|key| self.shapes(&format!("{path}.always"), Some(&rule.mesh), key));
                let always: Vec<usize> = always.collect();
                let others: Vec<usize> = of_mesh().filter(|&shape| !used.contains(&Property::Shape(shape))).collect();
                let needs_holding =
                    |&shape: &usize| match (context.face.blinks_with(shape), context.face.speaks_with(shape)) {
                        _ if always.contains(&shape) => true,
                        (false, false) => {
                            written.contains(&Property::Shape(shape))
                                || rule.at_zero && context.shapes[shape].weight != 0.0
                                || context.face.moves(shape)
                                || (context.is_animated)(shape)
                        }
                        (blinks, speaks) => (rule.blink || !blinks) && (rule.lip_sync || !speaks),
                    };
                let held: Vec<usize> = others.iter().copied().filter(needs_holding).collect();
                self.bound.held.insert(path, HeldShapes { held: held.len(), others: others.len() });
                for shape in held {
                    let value = if rule.at_zero { 0.0 } else { context.shapes[shape].weight };
                    entry.held.push(fixed(self.slot(Property::Shape(shape)), Vec3::splat(value)));
                }
            }
        }
    }
}
