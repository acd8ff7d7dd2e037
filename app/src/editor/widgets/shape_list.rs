//! A searchable list of the model's shapes.

use eframe::egui::{self, Response, Ui};
use rigsmith_core::internal::model::{Shape, shape_keys};

use super::fields::search_ui;

/// Shows `selected`, and sets `picked` to the index of the shape that is clicked.
pub fn shape_list_ui(ui: &mut Ui, shapes: &[Shape], selected: &str, picked: &mut Option<usize>) -> Response {
    let list = egui::ComboBox::from_id_salt("shape").width(ui.available_width()).height(320.0).truncate();
    let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).selected_text(selected);
    let shown = list.show_ui(ui, |ui| {
        let wanted = search_ui(ui, "Search shapes");
        for (index, (shape, key)) in shapes.iter().zip(shape_keys(shapes)).enumerate() {
            let label = format!("{}: {key}", shape.mesh);
            if label.to_lowercase().contains(&wanted) && ui.selectable_label(false, label).clicked() {
                *picked = Some(index);
                ui.close();
            }
        }
    });
    shown.response
}
