//! Every shape of the model: its bar and, on a click, its settings.

use eframe::egui::{self, Ui, vec2};
use rigsmith_core::internal::face::{FaceShape, face_shape_keys};
use rigsmith_core::internal::model::shape_keys;

use super::bars::{Bar, namesakes};
use super::{State, automatic_ui};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, filled, more_ui, readout_ui};
use crate::editor::widgets::search::Search;
use crate::editor::widgets::theme;

/// More than this many are found with the search box.
const MAX_ROWS: usize = 300;

pub fn list_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let solver = session.player.preview.solver.clone();
    let shapes = &rigsmith_core::internal::api::bound(&solver).shapes;
    if shapes.is_empty() {
        ui.weak("The model has none.");
        return;
    }
    let field = egui::TextEdit::singleline(&mut state.search).hint_text("Search shapes").desired_width(f32::INFINITY);
    let field = ui.add(field);
    field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search shapes"));
    let search = Search::new(&state.search, &field);
    let keys: Vec<_> = shape_keys(shapes).collect();
    let mut found = namesakes(shapes);
    found.retain(|namesakes| search.matches(&keys[namesakes[0]]));
    state.shape = search.taken(found.iter().map(|namesakes| (namesakes[0], &keys[namesakes[0]]))).or(state.shape);
    for namesakes in found.iter().take(MAX_ROWS) {
        let shape = namesakes[0];
        let bar = Bar::of(&session.player.preview, namesakes);
        let is_open = state.shape == Some(shape);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), egui::Sense::click());
        if is_open || response.hovered() {
            ui.painter().rect_filled(rect.expand(1.0), 3, theme::LINE);
        }
        if ui.is_rect_visible(rect) {
            bar.paint(ui.painter(), rect);
        }
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ListItem, ui.is_enabled(), bar.words()));
        if response.on_hover_text(bar.words()).clicked() {
            state.shape = (!is_open).then_some(shape);
        }
        if is_open {
            let meshes: Vec<&str> = namesakes.iter().map(|&shape| shapes[shape].mesh.as_str()).collect();
            readout_ui(ui, if meshes.len() == 1 { "Mesh" } else { "Meshes" }, &meshes.join(", "), theme::FAINT);
            settings_ui(session, form, face_shape_keys(shapes).swap_remove(shape), ui);
        }
    }
    more_ui(ui, found.len().saturating_sub(MAX_ROWS), "Search to find them.");
}

fn settings_ui(session: &mut Session, form: &mut Form, key: String, ui: &mut Ui) {
    let rig = session.document.rig();
    let old = rig.face.shapes.get(&key).cloned().unwrap_or_default();
    let mut settings = old.clone();

    let tip = "On the lower face, speech comes first. Higher up, the drivers play together.";
    form.choice(ui, Field::new("Region", tip), &mut settings.region);
    let tip = "How far it shuts the left and the right eye. A blink adds only what is left. Below 0 it widens them, \
        and leaves during a blink.";
    form.field(ui, Field::new("Shuts the Eyes", tip), &mut settings.shuts, |ui, [left, right]| {
        filled(ui, 2, drag(left, 100.0, "%").range(-100.0..=100.0))
            | filled(ui, 1, drag(right, 100.0, "%").range(-100.0..=100.0))
    });
    automatic_ui(rig, &format!("face.shapes.{key}"), &mut settings, ui);
    if settings != old {
        rig.face.shapes.insert(key.clone(), settings);
        rig.face.shapes.retain(|_, shape| *shape != FaceShape::default());
    }
    let driven = &mut rig.scene.face.driven;
    let mut weight = driven.get(&key).copied().unwrap_or(0.0);
    form.weight(ui, Field::new("Game Asks", "In the preview, as a game's face tracking would."), &mut weight);
    driven.insert(key, weight);
    driven.retain(|_, weight| *weight != 0.0);
}
