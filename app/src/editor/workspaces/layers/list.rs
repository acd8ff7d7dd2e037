//! Everything that the rig has, each with the control that flips it in the preview.

use eframe::egui::{self, Color32, RichText, Ui};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::layers::{EntryKind, LayerSet, ParameterKind, Rank};

use super::fields::cell_ui;
use super::{Item, State, live};
use crate::editor::session::Session;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::{drag, filled};
use crate::editor::widgets::theme;

const NAME_WIDTH: f32 = 156.0;
const INDENT: f32 = 14.0;

pub fn list_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let layers = session.document.project.rig.layers.clone();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        layers.sets().for_each(|set| _ = ui.push_id(set.path(), |ui| set_ui(state, session, ui, set)));
    });
}

fn set_ui(state: &mut State, session: &mut Session, ui: &mut Ui, set: LayerSet) {
    let place = set.merged.map(|merged| merged.0);
    let path = set.path();
    let depth = u8::from(set.merged.is_some());
    if let Some((index, merged)) = set.merged {
        let row =
            Row { item: Item::Merged(index), name: &merged.name, kind: "Merged set", path: path.clone(), depth: 0 };
        row.ui(state, session, ui, |_, ui, _| _ = ui.weak("Merged"));
    }
    let entry_row = |index: usize, depth: u8| Row {
        item: Item::Entry(place, index),
        name: &set.entries[index].name,
        kind: set.entries[index].kind.label(),
        path: format!("{path}.entries.{index}"),
        depth,
    };
    let group_of = |index: usize| {
        let member = Some(&set.entries[index]).filter(|entry| entry.kind == EntryKind::Toggle)?;
        set.entries
            .iter()
            .position(|entry| entry.kind == EntryKind::Group && Some(&entry.name) == member.group.as_ref())
    };
    for index in (0..set.entries.len()).filter(|&index| group_of(index).is_none()) {
        let members = (0..set.entries.len()).filter(|&member| group_of(member) == Some(index));
        for row in std::iter::once(entry_row(index, depth)).chain(members.map(|member| entry_row(member, depth + 1))) {
            row.ui(state, session, ui, |session, ui, label| control_ui(session, ui, row.name, label));
        }
    }
    for name in set.parameters.keys() {
        let item = Item::Parameter(place, name.clone());
        let path = format!("{path}.parameters");
        let row = Row { item, name, kind: "Parameter", path, depth };
        row.ui(state, session, ui, |session, ui, label| control_ui(session, ui, name, label));
    }
    for (index, own_layer) in set.own.iter().enumerate() {
        let item = Item::Layer(place, index);
        let path = format!("{path}.own.{index}");
        Row { item, name: &own_layer.name, kind: "Layer", path, depth }.ui(state, session, ui, |session, ui, _| {
            let (bound, playing) = live(session);
            let merged = set.merged.map(|merged| &merged.1.name);
            let layers = bound.layers.iter().zip(&playing.places);
            let mut found = layers.filter(|(layer, _)| (layer.rank, layer.set.as_ref()) == (Rank::Own, merged));
            let playing_state =
                found.find(|(layer, _)| layer.name == own_layer.name).map(|(layer, at)| &layer.states[at.state].name);
            ui.add(egui::Label::new(RichText::new(playing_state.map_or("", |name| name)).weak()).truncate());
        });
    }
}

struct Row<'a> {
    item: Item,
    name: &'a str,
    kind: &'a str,
    path: String,
    depth: u8,
}

impl Row<'_> {
    fn ui(
        &self,
        state: &mut State,
        session: &mut Session,
        ui: &mut Ui,
        control_ui: impl FnOnce(&mut Session, &mut Ui, egui::Id),
    ) {
        let prefix = format!("{}.", self.path);
        let problems = session.document.problems.iter().filter(|problem| problem.path().starts_with(&prefix));
        let color = match problems.map(|problem| problem.is_error()).max() {
            Some(true) => theme::ERROR,
            Some(false) => theme::WARNING,
            None => Color32::PLACEHOLDER,
        };

        let is_selected = state.selected.as_ref() == Some(&self.item) && !state.shows_order;
        ui.horizontal(|ui| {
            let name = cell_ui(ui, NAME_WIDTH, |ui| {
                ui.add_space(INDENT * f32::from(self.depth));
                ui.add(egui::Button::selectable(is_selected, RichText::new(self.name).color(color)).truncate())
            });
            control_ui(session, ui, name.id);
            if name.on_hover_text(self.kind).clicked() {
                state.selected = Some(self.item.clone());
                state.shows_order = false;
            }
        });
    }
}

fn control_ui(session: &mut Session, ui: &mut Ui, name: &str, label: egui::Id) {
    let (bound, playing) = live(session);
    let Some(&index) = bound.parameter_by_name.get(name) else { return };
    let mut value = playing.parameters[index];
    let response = match &bound.parameters[index].kind {
        kind @ (ParameterKind::Toggle { .. } | ParameterKind::Flip(_)) => {
            let mut is_on = value > 0.0;
            value = f32::from(!is_on);
            let response = match kind {
                ParameterKind::Toggle { group: Some(_) } => ui.add(egui::RadioButton::new(is_on, "")),
                _ => ui.add(egui::Checkbox::without_text(&mut is_on)),
            };
            (response.clicked(), response)
        }
        ParameterKind::Preset(_) => {
            let response = ui.add(egui::Button::new("Apply").selected(value > 0.0));
            if named(response, &format!("Apply {name}")).clicked() {
                flip(session, index, 1.0);
            }
            return;
        }
        ParameterKind::Radial => {
            ui.spacing_mut().slider_width = ui.available_width() - 52.0;
            let slider = egui::Slider::new(&mut value, 0.0..=1.0).clamping(egui::SliderClamping::Edits);
            let response = ui.add(slider.max_decimals(2));
            (response.changed(), response)
        }
        ParameterKind::Number => {
            let response = filled(ui, 1, drag(&mut value, 1.0, "").speed(0.01));
            (response.changed(), response)
        }
        ParameterKind::Group { .. } => return drop(ui.weak("One at a time")),
        ParameterKind::Broken => return drop(ui.weak("Not set up")),
        _ => {
            let bar = egui::ProgressBar::new(value).desired_width(ui.available_width() - 52.0).desired_height(6.0);
            ui.add(bar.fill(if value > 0.0 { theme::GOOD } else { theme::WELL }).corner_radius(2));
            return drop(ui.weak(format!("{value:.2}")));
        }
    };
    response.1.labelled_by(label);
    if response.0 {
        flip(session, index, value);
    }
}

/// Sets a parameter as a game would, and keeps in the scene whatever then differs from its start.
fn flip(session: &mut Session, index: usize, value: f32) {
    let (bound, playing) = live(session);
    let mut values = playing.parameters.clone();
    bound.set(&mut values, index, value);
    // A group is kept by its members, whose names outlast a change of order.
    let is_kept = |kind: &ParameterKind| kind.is_settable() && !matches!(kind, ParameterKind::Group { .. });
    let all = bound.parameters.iter().zip(values).zip(bound.starting_values());
    let changed = all.filter(|((parameter, value), start)| is_kept(&parameter.kind) && value != start);
    let changed = changed.map(|((parameter, value), _)| (parameter.name.clone(), value)).collect();
    // A touch that flips takes the scene's value only at the start, so the preview is told too.
    let name = bound.parameters[index].name.clone();
    _ = session.player.preview.instance.set_layer_parameter(&name, value);
    session.document.rig().scene.layers.values = changed;
}
