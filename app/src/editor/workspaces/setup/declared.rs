//! What a model's file says of itself: its licence, and the nodes that it hides.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::model::Licence;

use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{hint_ui, label_ui};
use crate::editor::widgets::theme;

pub fn licence_ui(licence: &Licence, ui: &mut Ui) {
    if let Some(forbidden) = licence.forbidden() {
        hint_ui(ui, theme::WARNING, &format!("The model's licence forbids {forbidden}."));
    }
    for term in &licence.terms {
        ui.horizontal(|ui| {
            label_ui(ui, term.label);
            ui.add(egui::Label::new(&term.text).wrap().selectable(true));
        });
    }
}

/// A switch for each node that the file or the rig hides.
pub fn hidden_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let project = &session.document.project;
    let of_file = project.character().declared.hidden.iter().filter_map(|&joint| project.keys.key(joint));
    let mut keys: Vec<String> = of_file.map(str::to_owned).chain(project.rig.layers.hidden.clone()).collect();
    keys.sort();
    keys.dedup();
    form.within("layers", &());
    let hidden = &mut session.document.rig().layers.hidden;
    for key in keys {
        let was_hidden = hidden.contains(&key);
        let mut is_hidden = was_hidden;
        let tip = "It starts hidden, with all that it carries, until a layer shows it.";
        form.toggle(ui, Field::new(&format!("Hide {key}"), tip), &mut is_hidden);
        if is_hidden && !was_hidden {
            hidden.push(key);
        } else if was_hidden && !is_hidden {
            hidden.retain(|other| *other != key);
        }
    }
    form.problems_ui(ui, "layers.hidden");
}
