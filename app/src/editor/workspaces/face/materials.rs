//! What the edited expression does to materials.

use eframe::egui::{self, Response, Ui};
use rigsmith_core::MaterialFactor;
use rigsmith_core::internal::face::MaterialChange;
use rigsmith_core::internal::model::{MaterialValues, factor_width, find_materials, unique_material_key};

use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::{drag, filled, label_ui};

pub fn changes_ui(
    form: &mut Form,
    path: &str,
    changes: &mut Vec<MaterialChange>,
    materials: &[MaterialValues],
    ui: &mut Ui,
) {
    let mut removed = None;
    for (index, change) in changes.iter_mut().enumerate() {
        let path = format!("{path}.materials.{index}");
        form.within(&path, change);
        form.field(ui, Field::new("Material", "The one that it changes."), &mut change.material, |ui, key| {
            list_ui(ui, materials, key)
        });
        let factor = change.factor;
        let tip = "Shade, matcap, rim and outline are MToon's colours.";
        form.choice(ui, Field::new("Changes", tip), &mut change.factor);
        if change.factor != factor {
            change.value.clear();
        }
        let shown = whole_value(change, materials);
        let mut value = shown.clone();
        form.field(ui, Field::new("To", "Its value at full weight."), &mut value, |ui, value| value_ui(ui, value));
        if value != shown {
            change.value = value;
        }
        form.problems_ui(ui, &path);
        form.problems_ui(ui, &format!("{path}.value"));
        ui.horizontal(|ui| {
            label_ui(ui, "");
            removed = removed.or(ui.button("Remove Material").clicked().then_some(index));
        });
    }
    removed.map(|index| changes.remove(index));
}

/// With the model's own numbers where the entry has none.
fn whole_value(change: &MaterialChange, materials: &[MaterialValues]) -> Vec<f32> {
    let found = find_materials(materials, &change.material);
    let start = found.first().map(|&index| materials[index].factor(change.factor)).unwrap_or_default();
    (0..factor_width(change.factor)).map(|place| change.value.get(place).copied().unwrap_or(start[place])).collect()
}

fn list_ui(ui: &mut Ui, materials: &[MaterialValues], key: &mut String) -> Response {
    let list = egui::ComboBox::from_id_salt("material").width(ui.available_width()).truncate();
    let list = list.selected_text(key.as_str()).show_ui(ui, |ui| {
        for option in (0..materials.len()).map(|index| unique_material_key(materials, index)) {
            ui.selectable_value(key, option.clone(), option);
        }
    });
    list.response
}

/// A colour, with its opacity if it has one, or else U and V.
fn value_ui(ui: &mut Ui, value: &mut [f32]) -> Response {
    if let Some((color, opacity)) = value.split_first_chunk_mut::<3>() {
        // The button rounds what it is given, so only an edit is taken from it.
        let mut edited = *color;
        let mut response = ui.color_edit_button_rgb(&mut edited);
        if response.changed() {
            *color = edited;
        }
        if let [opacity] = opacity {
            response |= filled(ui, 1, drag(opacity, 100.0, "% opaque").range(0.0..=100.0).speed(0.5));
        }
        return response;
    }
    let [u, v] = value else { return ui.response() };
    filled(ui, 2, drag(u, 1.0, " U").speed(0.005).max_decimals(4))
        | filled(ui, 1, drag(v, 1.0, " V").speed(0.005).max_decimals(4))
}

pub fn new_change(materials: &[MaterialValues]) -> MaterialChange {
    let material = unique_material_key(materials, 0);
    MaterialChange { material, factor: MaterialFactor::Color, ..MaterialChange::default() }
}
