//! The settings of a layer that is written as states.

use eframe::egui::Ui;
use rigsmith_core::internal::document::unique_name;
use rigsmith_core::internal::layers::{OwnLayer, OwnState, OwnTransition, OwnTree, OwnTreeChild};

use super::fields::{card_ui, each_ui, kept_ui, name_row_ui, optional_ui, pick_ui, text_ui};
use super::targets::Columns;
use super::{Item, Panel, Set, layer_mut, set_path};
use crate::editor::session::form::Field;
use crate::editor::widgets::fields::{drag, filled, label_ui};
use crate::editor::widgets::sections::section_ui;

/// A new transition has no condition, so it waits this many seconds until it gets one.
const FIRST_WAIT: f32 = 1.0;

impl Panel<'_> {
    pub(super) fn layer_ui(&mut self, ui: &mut Ui, set: Set, index: usize) {
        let Some(mut layer) = layer_mut(&mut self.session.document.rig().layers, set, index).cloned() else { return };
        let path = format!("{}.own.{index}", set_path(set));
        let names = self.names(|_| true);
        layer.name = name_row_ui(ui, "Layer Name", &layer.name).unwrap_or(layer.name);
        self.form.within(&path, &layer);
        self.form.weight(
            ui,
            Field::new("Weight", "How much of the earlier layers' values it replaces.").key("weight"),
            &mut layer.weight,
        );
        let field = Field::new("Faded By", "A parameter that the weight is multiplied by.").key("fade");
        self.form.field(ui, field, &mut layer.fade, |ui, fade| optional_ui(ui, "Faded By", fade, &names));
        self.form.toggle(
            ui,
            Field::new("Additive", "Adds its values to the earlier layers'.").key("additive"),
            &mut layer.additive,
        );
        self.states_ui(ui, &path, &mut layer);
        ui.separator();
        let mut layers = std::mem::take(&mut self.session.document.rig().layers);
        if let Some(own_layers) = layers.parts_mut(set).map(|parts| parts.own) {
            own_layers[index] = layer;
            if self.arrange_ui(ui, (own_layers, index), |to| Item::Layer(set, to)) {
                own_layers.remove(index);
            }
        }
        self.session.document.rig().layers = layers;
    }

    fn states_ui(&mut self, ui: &mut Ui, path: &str, layer: &mut OwnLayer) {
        let states = layer.states.iter().map(|state| state.name.clone()).collect::<Vec<_>>();
        let mut renamed = None;
        each_ui(ui, "states", &mut layer.states, |ui, index, state| {
            let mut is_kept = true;
            section_ui(
                ui,
                &if index == 0 { "First State".to_owned() } else { format!("State {}", index + 1) },
                true,
                |ui| {
                    renamed = name_row_ui(ui, "State Name", &state.name).map(|name| (index, name)).or(renamed.take());
                    self.state_ui(ui, &format!("{path}.states.{index}"), state, &states);
                    ui.horizontal(|ui| {
                        if ui.button("Add Transition").clicked() {
                            let to = states[(index + 1) % states.len()].clone();
                            state.transitions.push(OwnTransition { to, after: FIRST_WAIT, ..OwnTransition::default() });
                        }
                        is_kept = !ui.button("Remove State").clicked();
                    });
                },
            );
            is_kept
        });
        if layer.states.len() == states.len()
            && let Some((index, name)) = renamed
        {
            layer.rename_state(index, &name);
        }
        self.form.problems_ui(ui, &format!("{path}.states"));
        ui.separator();
        if ui.button("Add State").clicked() {
            let name = unique_name("State", |name| states.iter().any(|taken| taken == name));
            let write_defaults = layer.states.last().is_none_or(|last| last.write_defaults);
            layer.states.push(OwnState { name, write_defaults, ..OwnState::default() });
        }
    }

    fn state_ui(&mut self, ui: &mut Ui, path: &str, state: &mut OwnState, states: &[String]) {
        self.form.within(path, state);
        let tip = "On, it sets whatever else its layer animates back to the model's value. Off, it leaves that alone.";
        self.form.toggle(ui, Field::new("Write Defaults", tip).key("writeDefaults"), &mut state.write_defaults);
        self.tree_ui(ui, &format!("{path}.tree"), &mut state.tree);
        if state.tree.is_none() || !state.targets.is_empty() {
            self.targets_ui(ui, path, &mut state.targets, Columns::STATE);
        }
        each_ui(ui, "transitions", &mut state.transitions, |ui, index, way| {
            card_ui(ui, |ui| {
                let path = format!("{path}.transitions.{index}");
                let is_kept = kept_ui(ui, "Transition", |ui| {
                    label_ui(ui, "Goes To");
                    text_ui(ui, "Next State", &mut way.to, states);
                });
                self.form.problems_ui(ui, &format!("{path}.to"));
                self.form.within(&path, way);
                self.form.number(
                    ui,
                    Field::new("After", "How long the state plays first.").key("after"),
                    &mut way.after,
                    " s",
                    0.0..=60.0,
                );
                let is_new = way.when.is_empty() && way.after == FIRST_WAIT;
                self.conditions_ui(ui, &path, &mut way.when);
                if is_new && !way.when.is_empty() {
                    way.after = 0.0;
                }
                is_kept
            })
        });
    }

    fn tree_ui(&mut self, ui: &mut Ui, path: &str, tree: &mut Option<OwnTree>) {
        let names = self.names(|_| true);
        let mut picked = None;
        let along = |name: &String| format!("Along {name}");
        let options: Vec<String> =
            ["None", "Direct"].map(str::to_owned).into_iter().chain(names.iter().map(along)).collect();
        let now =
            tree.as_ref().map_or(options[0].clone(), |tree| tree.parameter.as_ref().map_or(options[1].clone(), along));
        let field = Field::new("Blend Tree", "Blends children along one parameter or, if Direct, each by its own.");
        self.form.field(ui, field, &mut (), |ui, _| pick_ui(ui, "Blend Tree", &now, &options, &mut picked));
        match picked {
            Some(0) => *tree = None,
            Some(option) => {
                tree.get_or_insert_default().parameter = option.checked_sub(2).map(|index| names[index].clone())
            }
            None => {}
        }
        let Some(OwnTree { parameter, children, .. }) = tree else { return };
        self.form.problems_ui(ui, &format!("{path}.parameter"));
        each_ui(ui, "children", children, |ui, index, child| {
            card_ui(ui, |ui| {
                let path = format!("{path}.children.{index}");
                let is_kept = kept_ui(ui, "Child", |ui| {
                    let label = label_ui(ui, if parameter.is_some() { "Child At" } else { "Child Of" });
                    match parameter {
                        Some(_) => filled(ui, 1, drag(&mut child.at, 1.0, "").speed(0.01)).labelled_by(label.id),
                        None => text_ui(ui, "Child's Parameter", &mut child.parameter, &names),
                    };
                });
                self.form.problems_ui(ui, &format!("{path}.parameter"));
                self.targets_ui(ui, &path, &mut child.targets, Columns::STATE);
                is_kept
            })
        });
        if ui.button("Add Child").clicked() {
            let at = if parameter.is_some() { children.last().map_or(0.0, |last| last.at + 1.0) } else { 0.0 };
            let parameter =
                if parameter.is_none() { names.first().cloned().unwrap_or_default() } else { String::new() };
            children.push(OwnTreeChild { at, parameter, ..OwnTreeChild::default() });
        }
    }
}
