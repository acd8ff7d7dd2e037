//! The buttons that add to the list.

use std::path::PathBuf;

use eframe::egui::Ui;
use rigsmith_core::internal::document::{Choice, Rig, unique_name};
use rigsmith_core::internal::error::InFile;
use rigsmith_core::internal::layers::{EntryKind, LayerEntry, LayersScene, OwnLayer, OwnState, ParameterKind};
use rigsmith_studio::project::{Project, stem_of};

use super::{Item, State, examples, live};
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Session};
use crate::editor::widgets::theme;

const MERGE_LAYERS: FileQuestion = FileQuestion {
    title: "Merge another rig's layers",
    explanation: "They are copied into this rig.",
    verb: "Merge",
    kind: FileKind::OneFile(FileFilter::RIGS),
};

pub fn buttons_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    ui.horizontal(|ui| {
        if ui.add(theme::primary("Stage Examples")).on_hover_text("Adds entries that suit this model").clicked() {
            let notice = examples::stage(session);
            state.shows_order = true;
            session.notify(notice);
            session.frame_subject();
        }
        ui.menu_button("Add…", |ui| menu_ui(state, session, ui));
        let scene = &mut session.document.rig().scene.layers;
        if *scene != LayersScene::default()
            && ui.button("Back to Start").on_hover_text("Undoes every flip and touch").clicked()
        {
            *scene = LayersScene::default();
        }
    });
}

fn about(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Toggle => "On or off.",
        EntryKind::Group => "Toggles of which one at most is on.",
        EntryKind::Radial => "A value from 0 to 1 that blends its targets between two ends.",
        EntryKind::Preset => "Sets several entries at once.",
        EntryKind::Condition => "On while a test of parameters holds.",
        EntryKind::Shape => "Ramps or switches with the weight of a shape.",
        EntryKind::Follow => "Copies the weight of a shape, times a factor.",
        EntryKind::Touch => "Fires when a point that the game gives is near a bone.",
    }
}

fn menu_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let mut added = None;
    for &kind in EntryKind::ALL {
        if ui.button(kind.label()).on_hover_text(about(kind)).clicked() {
            added = Some(add_entry(session, kind, None));
        }
    }
    ui.separator();
    let layers = &mut session.document.rig().layers;
    if ui.button("Parameter").on_hover_text("A number that the game sets, for conditions to test.").clicked() {
        let name = unique_name("parameter", |name| layers.has_name(name));
        layers.parameters.insert(name.clone(), 0.0);
        added = Some(Item::Parameter(None, name));
    }
    if ui.button("Own Layer").on_hover_text("A layer that you write as states. It comes before the entries.").clicked()
    {
        let name = unique_name("Layer", |name| layers.own.iter().any(|layer| layer.name == name));
        let write_defaults = live(session).0.write_defaults.is_on();
        let states = vec![OwnState { name: "Idle".to_owned(), write_defaults, ..OwnState::default() }];
        let own_layers = &mut session.document.rig().layers.own;
        own_layers.push(OwnLayer { name, states, ..OwnLayer::default() });
        added = Some(Item::Layer(None, own_layers.len() - 1));
    }
    if ui.button("Merge from Another Rig…").clicked() {
        session.ask_for_file(&MERGE_LAYERS, merge_rig);
    }
    if added.is_some() {
        state.selected = added;
        state.shows_order = false;
    }
}

/// A new preset takes the controls as they stand, and a new touch trigger is on the selected bone or the head.
pub(super) fn add_entry(session: &mut Session, kind: EntryKind, group: Option<String>) -> Item {
    let mut entry = LayerEntry { kind, group, ..LayerEntry::default() };
    match kind {
        EntryKind::Preset => entry.sets = controls(session).collect(),
        EntryKind::Touch => entry.touch = examples::touch_on(session, session.selected_bone),
        _ => {}
    }
    let layers = &mut session.document.rig().layers;
    entry.name = unique_name(kind.label(), |name| layers.has_name(name));
    layers.entries.push(entry);
    Item::Entry(None, layers.entries.len() - 1)
}

/// Each toggle and radial with its value in the preview.
pub(super) fn controls(session: &Session) -> impl Iterator<Item = (String, f32)> {
    let (bound, playing) = live(session);
    let all = bound.parameters.iter().zip(&playing.parameters);
    let controls =
        all.filter(|(parameter, _)| matches!(parameter.kind, ParameterKind::Toggle { .. } | ParameterKind::Radial));
    controls.map(|(parameter, &value)| (parameter.name.clone(), value))
}

/// Copies the layers of another rig file into this one.
fn merge_rig(session: &mut Session, path: PathBuf) {
    let merge = move |project: &mut Project, _: &(dyn Fn(f32) -> bool + Sync)| {
        // Only the file: its model may be gone, and is not needed.
        let other = Rig::from_json(&rigsmith_core::internal::files::read(&path)?).in_file(&path)?;
        let first = project.rig.layers.merged.len();
        let count = project.rig.layers.merge(&stem_of(&path.to_string_lossy()), other.layers);
        anyhow::ensure!(count > 0, "{}: it has no layers. Choose another rig.", path.display());
        Ok((first, count))
    };
    session.work_then_with_state("Merging layers", merge, |state: &mut State, session, (first, count)| {
        session.notify(format!("Entries and layers merged: {count}."));
        state.selected = Some(Item::Merged(first));
        state.shows_order = false;
    });
}
