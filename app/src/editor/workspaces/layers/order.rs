//! The compiled layers in order, each with its state, and who decides a shape.

use eframe::egui::{self, RichText, Ui};
use rigsmith_core::internal::layers::{Layer, Property, Rank, Voice, WriteDefaults};
use rigsmith_core::internal::model::shape_key;

use super::fields::{card_ui, cell_ui};
use super::{State, live};
use crate::editor::session::Session;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::{label_ui, readout_ui};
use crate::editor::widgets::shape_list::shape_list_ui;
use crate::editor::widgets::theme;

/// The most properties that a state lists by name.
const MAX_LISTED: usize = 8;

pub fn order_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    decider_ui(state, session, ui);
    ui.separator();
    let (bound, playing) = live(session);
    let (text, color) = match bound.write_defaults {
        WriteDefaults::Unset => ("On, with no own states", theme::TEXT),
        WriteDefaults::Agreed(true) => ("On, as in the own layers", theme::TEXT),
        WriteDefaults::Agreed(false) => ("Off, as in the own layers", theme::TEXT),
        WriteDefaults::Mixed => ("On: the own layers mix", theme::WARNING),
    };
    readout_ui(ui, "Write Defaults", text, color);
    let mut opened = state.opened.clone();
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, (layer, place)) in bound.layers.iter().zip(&playing.places).enumerate() {
        let name = format!("{}  {}", index + 1, layer.name);
        let state_name = &layer.states[place.state].name;
        let is_open = opened.as_ref() == Some(&name);
        ui.horizontal(|ui| {
            let button = cell_ui(ui, 156.0, |ui| ui.add(egui::Button::selectable(is_open, &name).truncate()));
            if button.on_hover_text("Lists what each state sets").clicked() {
                opened = (!is_open).then_some(name);
            }
            let color = if state_name == "Off" { theme::FAINT } else { theme::GOOD };
            let label = egui::Label::new(RichText::new(state_name).color(color)).truncate();
            cell_ui(ui, ui.available_width() - 56.0, |ui| ui.add(label));
            match (layer.rank, &layer.set) {
                (rank, _) if rank.is_pin() => _ = ui.colored_label(theme::GHOST, "pin"),
                (_, Some(set)) => _ = ui.weak("merged").on_hover_text(set),
                (rank, None) => _ = ui.weak(if rank == Rank::Own { "own" } else { "entry" }),
            }
        });
        if is_open {
            card_ui(ui, |ui| states_ui(session, ui, layer));
        }
    }
    state.opened = opened;
}

fn states_ui(session: &Session, ui: &mut Ui, layer: &Layer) {
    let bound = live(session).0;
    let character = session.document.project.character();
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 2.0;
    for state in &layer.states {
        let properties = state.curves.iter().take(MAX_LISTED).map(|curve| bound.slots[curve.slot].property);
        let mut sets: Vec<String> = properties
            .map(|property| property.label(&character.skeleton, &character.shapes, &bound.materials))
            .collect();
        sets.extend((state.curves.len() > MAX_LISTED).then(|| format!("{} more", state.curves.len() - MAX_LISTED)));
        ui.label(format!("{}, Write Defaults {}", state.name, if state.write_defaults { "on" } else { "off" }));
        let sets = if sets.is_empty() { "nothing".to_owned() } else { sets.join(", ") };
        ui.add(egui::Label::new(RichText::new(format!("Sets {sets}")).weak().small()).wrap());
    }
}

/// The shape that is asked about: the one that was picked, or else the first that a layer sets.
pub fn asked(state: &State, session: &Session) -> Option<usize> {
    let count = session.player.preview.bound().shapes.len();
    let first = live(session).0.slots.iter().find_map(|slot| match slot.property {
        Property::Shape(shape) => Some(shape),
        _ => None,
    });
    state.asked.filter(|&shape| shape < count).or(first).or((count > 0).then_some(0))
}

/// Who has a say in a shape, first to last, with the weight that each asks for.
pub fn voices(session: &Session, shape: usize) -> Vec<(String, f32)> {
    let (bound, playing) = live(session);
    let preview = &session.player.preview;
    let mut voices = playing.voices(bound, Property::Shape(shape));
    if voices.is_empty() {
        let weight = preview.state().weights[shape];
        let voice = if weight == preview.bound().rest_weights[shape] { Voice::Model } else { Voice::Face };
        voices.push((voice, glam::Vec3::splat(weight)));
    }
    let name = |voice: Voice| match voice {
        Voice::Model => "The model".to_owned(),
        Voice::Face => "The face and the clip".to_owned(),
        Voice::LeftBy(index) => format!("Left by {}", bound.layers[index].name),
        Voice::Layer(index) => {
            let layer = &bound.layers[index];
            let share = match layer.weight_at(&playing.parameters) {
                _ if layer.is_additive => ", added".to_owned(),
                1.0 => String::new(),
                weight => format!(", at {:.0}%", 100.0 * weight),
            };
            format!("{}: {}{share}", layer.name, layer.states[playing.places[index].state].name)
        }
    };
    voices.into_iter().map(|(voice, value)| (name(voice), value.x)).collect()
}

fn decider_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let Some(shape) = asked(state, session) else {
        return readout_ui(ui, "Who Decides?", "This model has no shapes", theme::FAINT);
    };
    let shapes = &session.player.preview.bound().shapes;
    let mut picked = None;
    ui.horizontal(|ui| {
        label_ui(ui, "Who Decides?").on_hover_text("Everything that sets this shape now, in order. The last decides.");
        named(shape_list_ui(ui, shapes, &shape_key(shapes, shape), &mut picked), "Asked Shape");
    });
    let voices = voices(session, shape);
    card_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, (name, weight)) in voices.iter().enumerate() {
            let color = if index + 1 == voices.len() { theme::GOOD } else { theme::FAINT };
            ui.horizontal(|ui| {
                let label = egui::Label::new(RichText::new(name).color(color)).truncate();
                cell_ui(ui, ui.available_width() - 52.0, |ui| ui.add(label));
                cell_ui(ui, ui.available_width(), |ui| ui.colored_label(color, format!("{weight:.2}")));
            });
        }
    });
    state.asked = picked.or(state.asked);
}
