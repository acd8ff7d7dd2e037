//! Fields that several of the workspace's sections use.

use std::collections::BTreeMap;

use eframe::egui::{self, Response, Ui};
use rigsmith_core::internal::actions::Mask;

use super::BoneField;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::{label_ui, name_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::search::options_ui;

/// A list to pick a name from. `none` is what the empty name shows as, where it may be chosen.
pub fn names_ui(ui: &mut Ui, value: &mut String, names: &[String], none: Option<&str>, width: f32) -> Response {
    let shown = if value.is_empty() { none.unwrap_or("Pick one") } else { value.as_str() }.to_owned();
    let list = egui::ComboBox::from_id_salt("names").width(width).height(320.0).truncate().selected_text(&shown);
    let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let list = ui.allocate_ui(egui::vec2(width, ui.available_height()), |ui| {
        list.show_ui(ui, |ui| {
            let labels: Vec<String> = none.map(str::to_owned).into_iter().chain(names.iter().cloned()).collect();
            if let Some(index) = options_ui(ui, &labels, &shown) {
                let name = index.checked_sub(usize::from(none.is_some())).map(|index| names[index].clone());
                *value = name.unwrap_or_default();
            }
        })
    });
    list.inner.response
}

/// It has no default to go back to, so `field` has the whole path.
pub fn pick_ui(form: &mut Form, field: Field, value: &mut String, names: &[String], ui: &mut Ui) {
    let Field { label, tip, key: path } = field;
    form.field(ui, Field::new(label, tip), value, |ui, value| names_ui(ui, value, names, None, ui.available_width()));
    form.problems_ui(ui, path);
}

pub fn optional_ui(form: &mut Form, field: Field, value: &mut Option<String>, names: &[String], ui: &mut Ui) {
    form.field(ui, field, value, |ui, value| {
        let mut name = value.clone().unwrap_or_default();
        let response = names_ui(ui, &mut name, names, Some("None"), ui.available_width());
        *value = Some(name).filter(|name| !name.is_empty());
        response
    });
}

/// What is done to the named item at hand.
pub enum Change {
    Rename(String),
    Remove,
}

/// A name that can be typed over, and a button that removes its item.
pub fn title_ui<T>(kind: &str, name: &str, items: &BTreeMap<String, T>, ui: &mut Ui) -> Option<Change> {
    let row = ui.horizontal(|ui| {
        let label = label_ui(ui, &format!("{kind} Name"));
        let size = egui::vec2(ui.available_width() - 24.0, ui.available_height());
        let (response, renamed) = ui.allocate_ui(size, |ui| name_ui(ui, name)).inner;
        response.labelled_by(label.id);
        let removes = Icon::Remove.button(ui, &format!("Remove {name}")).on_hover_text("Remove it").clicked();
        renamed.filter(|new| !items.contains_key(new)).map(Change::Rename).or(removes.then_some(Change::Remove))
    });
    row.inner
}

impl Change {
    /// Returns the item's name now.
    pub fn apply<T>(self, name: &str, items: &mut BTreeMap<String, T>) -> Option<String> {
        let item = items.remove(name)?;
        let Self::Rename(new) = self else { return None };
        items.insert(new.clone(), item);
        Some(new)
    }
}

/// `field` says where a picked bone goes, given whether it is an exception.
pub fn mask_ui(form: &mut Form, path: &str, mask: &mut Mask, field: fn(bool) -> BoneField, ui: &mut Ui) {
    let rows = [
        (
            &mut mask.bones,
            "Add to Mask",
            "A bone, with all that it carries. With none, the mask is the whole body.",
            false,
        ),
        (&mut mask.except, "Leave Out", "A bone that the mask skips, with all that it carries.", true),
    ];
    for (keys, label, tip, is_exception) in rows {
        form.bone(ui, Field::new(label, tip), None, field(is_exception));
        if !keys.is_empty() {
            ui.horizontal(|ui| {
                label_ui(ui, "");
                ui.horizontal_wrapped(|ui| {
                    let button = |key: &str| egui::Button::new(format!("×  {key}")).truncate();
                    keys.retain(|key| !named(ui.add(button(key)), &format!("Remove {key}")).clicked());
                });
            });
        }
    }
    form.problems_ui(ui, &format!("{path}.mask"));
}
