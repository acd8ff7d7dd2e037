//! The settings of an entry, a parameter and a merged set.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::{Choice, unique_name};
use rigsmith_core::internal::layers::{EntryKind, HeldShapes, HoldTheRest, LayerEntry, ParameterKind};
use rigsmith_core::internal::model::shape_key;

use super::fields::{card_ui, cell_ui, each_ui, kept_ui, name_row_ui, optional_ui, pick_ui, text_ui};
use super::targets::Columns;
use super::{Item, Panel, Set, add, entry_mut, live, set_path};
use crate::editor::session::form::Field;
use crate::editor::widgets::fields::{drag, filled, label_ui, readout_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

impl Panel<'_> {
    pub(super) fn entry_ui(&mut self, ui: &mut Ui, set: Set, index: usize) {
        let Some(mut entry) = entry_mut(&mut self.session.document.rig().layers, set, index).cloned() else { return };
        let path = format!("{}.entries.{index}", set_path(set));
        readout_ui(ui, "Kind", entry.kind.label(), theme::FAINT);
        let renamed = name_row_ui(ui, "Name", &entry.name);
        self.form.problems_ui(ui, &format!("{path}.name"));
        self.form.within(&path, &entry);
        match entry.kind {
            EntryKind::Toggle => self.toggle_ui(ui, &mut entry),
            EntryKind::Group => self.group_ui(ui, &entry),
            EntryKind::Radial => {
                self.form.weight(ui, Field::new("Starts At", "Its value at load.").key("default"), &mut entry.default)
            }
            EntryKind::Preset => self.preset_ui(ui, &path, &mut entry),
            EntryKind::Condition => {
                self.form.toggle(
                    ui,
                    Field::new("Any", "One condition is enough. Otherwise all must hold.").key("any"),
                    &mut entry.any,
                );
                self.conditions_ui(ui, &path, &mut entry.when);
            }
            EntryKind::Shape | EntryKind::Follow => self.source_ui(ui, &path, &mut entry),
            EntryKind::Touch => {
                self.touch_ui(ui, &path, super::BoneField(set, index), &mut entry.touch);
                if entry.flips() {
                    self.form.within(&path, &entry);
                    self.starts_on_ui(ui, "Its state at load.", &mut entry);
                }
            }
        }
        if let Some(columns) = Columns::of(&entry) {
            section_ui(ui, "Targets", true, |ui| self.targets_ui(ui, &path, &mut entry.targets, columns));
        }
        if entry.kind.switches() && !self.session.document.project.character().shapes.is_empty() {
            section_ui(ui, "While On", true, |ui| self.while_on_ui(ui, &path, &mut entry));
        }
        ui.separator();
        let mut layers = std::mem::take(&mut self.session.document.rig().layers);
        let entries = layers.parts_mut(set).map(|parts| parts.entries);
        let is_removed = entries.is_some_and(|entries| {
            entries[index] = entry;
            self.arrange_ui(ui, (entries, index), |to| Item::Entry(set, to))
        });
        let rig = self.session.document.rig();
        rig.layers = layers;
        match renamed {
            _ if is_removed => rig.remove_layer_entry(set, index),
            Some(name) => rig.rename_layer_entry(set, index, &name),
            None => {}
        }
    }

    fn starts_on_ui(&mut self, ui: &mut Ui, tip: &str, entry: &mut LayerEntry) {
        self.form.field(ui, Field::new("Starts On", tip).key("default"), &mut entry.default, |ui, default| {
            let mut is_on = *default >= 0.5;
            let response = ui.add(egui::Checkbox::without_text(&mut is_on));
            *default = if response.changed() { f32::from(is_on) } else { *default };
            response
        });
    }

    fn toggle_ui(&mut self, ui: &mut Ui, entry: &mut LayerEntry) {
        self.starts_on_ui(ui, "Its state at load. In a group, the first member that starts on does.", entry);
        let groups = self.names(|parameter| matches!(parameter.kind, ParameterKind::Group { .. }));
        let field = Field::new("Group", "Turning it on turns the other members off.").key("group");
        self.form.field(ui, field, &mut entry.group, |ui, group| optional_ui(ui, "Group", group, &groups));
    }

    fn group_ui(&mut self, ui: &mut Ui, entry: &LayerEntry) {
        if ui.button("Add Member").on_hover_text("A toggle can also join by its Group field.").clicked() {
            self.state.selected = Some(add::add_entry(self.session, EntryKind::Toggle, Some(entry.name.clone())));
        }
    }

    fn preset_ui(&mut self, ui: &mut Ui, path: &str, entry: &mut LayerEntry) {
        entry.sets.retain(|name, value| {
            kept_ui(ui, name, |ui| {
                let label = label_ui(ui, name);
                filled(ui, 1, drag(value, 1.0, "").speed(0.01)).labelled_by(label.id);
            })
        });
        self.form.problems_ui(ui, &format!("{path}.sets"));
        let mut picked = None;
        let names = self.names(|parameter| parameter.kind.is_settable() && !entry.sets.contains_key(&parameter.name));
        ui.horizontal(|ui| {
            cell_ui(ui, theme::LABEL_WIDTH, |ui| pick_ui(ui, "Also Set", "Also Set", &names, &mut picked));
            if ui.button("Take from the Preview").on_hover_text("Sets every toggle and radial as it is now").clicked() {
                entry.sets = add::controls(self.session).collect();
            }
        });
        entry.sets.extend(picked.map(|index| (names[index].clone(), 1.0)));
    }

    fn while_on_ui(&mut self, ui: &mut Ui, path: &str, entry: &mut LayerEntry) {
        self.form.within(path, entry);
        self.form.toggle(
            ui,
            Field::new("Pause Blinking", "The face does not blink.").key("pauseBlink"),
            &mut entry.pause_blink,
        );
        self.form.toggle(
            ui,
            Field::new("Pause Lip Sync", "Speech does not move the face.").key("pauseLipSync"),
            &mut entry.pause_lip_sync,
        );
        let model = self.session.document.project.model.clone();
        let mut meshes: Vec<String> = model.character.shapes.iter().map(|shape| shape.mesh.clone()).collect();
        meshes.dedup();
        each_ui(ui, "rule", &mut entry.hold_the_rest, |ui, index, rule| {
            card_ui(ui, |ui| self.rule_ui(ui, &format!("{path}.holdTheRest.{index}"), rule, &meshes))
        });
        self.form.problems_ui(ui, &format!("{path}.holdTheRest"));
        let free = meshes.iter().find(|mesh| entry.hold_the_rest.iter().all(|rule| rule.mesh != **mesh));
        let tip = "Holds the other shapes of a mesh still, so that nothing spoils the entry's own";
        if let Some(mesh) = free
            && ui.button("Hold the Rest").on_hover_text(tip).clicked()
        {
            entry.hold_the_rest.push(HoldTheRest { mesh: mesh.clone(), ..HoldTheRest::default() });
        }
    }

    fn rule_ui(&mut self, ui: &mut Ui, path: &str, rule: &mut HoldTheRest, meshes: &[String]) -> bool {
        let is_kept = kept_ui(ui, "Hold the Rest", |ui| {
            label_ui(ui, "Hold the Rest of");
            text_ui(ui, "Held Mesh", &mut rule.mesh, meshes);
        });
        self.form.problems_ui(ui, &format!("{path}.mesh"));
        self.form.within(path, rule);
        self.form.toggle(
            ui,
            Field::new("At Zero", "Holds them at 0, not at the model's weights.").key("atZero"),
            &mut rule.at_zero,
        );
        self.form.toggle(
            ui,
            Field::new("Blink Shapes", "Holds those that the face blinks with too.").key("blink"),
            &mut rule.blink,
        );
        self.form.toggle(
            ui,
            Field::new("Speech Shapes", "Holds those that the face speaks with too.").key("lipSync"),
            &mut rule.lip_sync,
        );
        let shapes = &self.session.document.project.character().shapes;
        let keys =
            (0..shapes.len()).filter(|&shape| shapes[shape].mesh == rule.mesh).map(|shape| shape_key(shapes, shape));
        let mut picked = None;
        let keys = keys.filter(|key| !rule.always.contains(key)).collect::<Vec<_>>();
        let field = Field::new("Always Hold", "For shapes that nothing in the rig moves, but a game may.");
        self.form.field(ui, field, &mut (), |ui, _| pick_ui(ui, "Always Hold", "Add a shape", &keys, &mut picked));
        rule.always.extend(picked.map(|index| keys[index].clone()));
        rule.always.retain(|key| kept_ui(ui, key, |ui| _ = ui.add(egui::Label::new(key).truncate())));
        self.form.problems_ui(ui, &format!("{path}.always"));
        if let Some(HeldShapes { held, others }) = live(self.session).0.held.get(path) {
            readout_ui(ui, "Holds", &format!("{held} of {others} other shapes"), theme::GOOD);
        }
        is_kept
    }

    pub(super) fn parameter_ui(&mut self, ui: &mut Ui, set: Set, name: &str) {
        let rig = self.session.document.rig();
        let Some(parameters) = rig.layers.parts_mut(set).map(|parts| parts.parameters) else { return };
        let Some(start) = parameters.get_mut(name) else { return };
        let renamed = name_row_ui(ui, "Parameter Name", name);
        self.form.field(ui, Field::new("Starts At", "Its value until the game sets it."), start, |ui, start| {
            filled(ui, 1, drag(start, 1.0, "").speed(0.01))
        });
        if ui.button("Remove").clicked() {
            parameters.remove(name);
            rig.scene.layers.values.remove(name);
            self.state.selected = None;
        } else if let Some(new) = renamed {
            self.state.selected = Some(Item::Parameter(set, rig.rename_layer_parameter(name, &new)));
        }
    }

    pub(super) fn merged_ui(&mut self, ui: &mut Ui, index: usize) {
        let mut sets = self.session.document.rig().layers.merged.clone();
        let Some(set) = sets.get(index) else { return };
        if let Some(name) = name_row_ui(ui, "Set Name", &set.name) {
            sets[index].name = unique_name(&name, |name| sets.iter().any(|set| set.name == name));
        }
        self.form.within(&set_path(Some(index)), &sets[index]);
        let tip = "Its layers take the character's Write Defaults setting in place of their own.";
        self.form.toggle(
            ui,
            Field::new("Match Write Defaults", tip).key("matchWriteDefaults"),
            &mut sets[index].match_write_defaults,
        );
        if self.arrange_ui(ui, (&mut sets, index), Item::Merged) {
            sets.remove(index);
        }
        self.session.document.rig().layers.merged = sets;
    }
}
