//! The body's capsules and its joints' ranges: two sections, each drawn in the viewport while it is open.

mod capsules;
mod draft;
mod ranges;

use eframe::egui::{self, Ui};
use glam::Affine3A;

use self::capsules::{CapsuleEnd, Capsules};
use self::draft::Draft;
use self::ranges::Ranges;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Handle, Session};
use crate::editor::view::{Overlay, Spot};
use crate::editor::widgets::sections::section_ui;

#[derive(Default)]
pub struct BodyEditor {
    draft: Draft,
    capsules: Capsules,
    ranges: Ranges,
    shows_capsules: bool,
    shows_ranges: bool,
}

impl BodyEditor {
    pub fn sections_ui(&mut self, session: &mut Session, form: &mut Form, ui: &mut Ui) {
        self.draft.settle(session, ui);
        self.shows_capsules = false;
        self.shows_ranges = false;
        section_ui(ui, "Body Shape", false, |ui| {
            self.shows_capsules = true;
            self.draft.edit(session, |session, shape| self.capsules.panel_ui(session, shape, form, ui));
        });
        section_ui(ui, "Joint Ranges", false, |ui| {
            self.shows_ranges = true;
            self.draft.edit(session, |session, shape| self.ranges.panel_ui(session, shape, form, ui));
        });
    }

    pub fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
        // The dots would take the click that is meant for a bone.
        let can_edit = can_edit && session.picking.is_none();
        if self.shows_capsules {
            self.draft.edit(session, |session, shape| self.capsules.overlay(session, shape, overlay, can_edit));
        }
        if self.shows_ranges {
            self.draft.edit(session, |session, shape| self.ranges.overlay(session, shape, overlay, can_edit));
        }
    }

    pub fn handles(&self, session: &Session) -> Vec<Spot> {
        if self.shows_capsules { self.capsules.handles(session, self.draft.shape(session)) } else { Vec::new() }
    }

    pub fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        if let Some(end) = handle.part::<CapsuleEnd>() {
            self.draft.edit(session, |session, shape| self.capsules.move_end(session, shape, end, world.translation));
        }
    }

    /// Selects the capsule or the joint at a path in the rig. False when it is neither.
    pub fn reveal(&mut self, path: &str) -> bool {
        if let Some(name) = path.strip_prefix("body.capsules.") {
            self.capsules.selected = name.to_owned();
        } else if let Some(name) = path.strip_prefix("body.ranges.") {
            self.ranges.selected = name.to_owned();
        } else {
            return false;
        }
        true
    }

    pub fn leave(&mut self, session: &mut Session) {
        self.draft.send(session);
    }
}

/// `Left upper arm` for `leftUpperArm`.
fn title_of(name: &str) -> String {
    let mut title = String::new();
    for letter in name.chars() {
        if title.is_empty() {
            title.extend(letter.to_uppercase());
        } else {
            title.extend(letter.is_uppercase().then_some(' '));
            title.extend(letter.to_lowercase());
        }
    }
    title
}

/// A list that selects one of these names. The first is selected while none of them is.
fn selection_ui(form: &mut Form, ui: &mut Ui, field: Field, names: &[&String], selected: &mut String) {
    if let Some(&first) = names.first()
        && !names.contains(&&*selected)
    {
        selected.clone_from(first);
    }
    form.field(ui, field, selected, |ui, selected| {
        let list = egui::ComboBox::from_id_salt("selection").width(ui.available_width()).height(420.0).truncate();
        let list = list.selected_text(title_of(selected)).show_ui(ui, |ui| {
            names.iter().for_each(|&name| _ = ui.selectable_value(selected, name.clone(), title_of(name)));
        });
        list.response
    });
}
