//! A searchable list of the model's shapes.

use eframe::egui::{self, Response, Ui};
use rigsmith_core::internal::model::{Shape, shape_keys};

use super::search::options_ui;

/// Shows `selected`, and sets `picked` to the index of the shape that is clicked.
pub fn shape_list_ui(ui: &mut Ui, shapes: &[Shape], selected: &str, picked: &mut Option<usize>) -> Response {
    let list = egui::ComboBox::from_id_salt("shape").width(ui.available_width()).height(320.0).truncate();
    let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).selected_text(selected);
    list.show_ui(ui, |ui| *picked = options_ui(ui, &shape_labels(shapes), selected).or(*picked)).response
}

/// Each shape with its mesh.
pub fn shape_labels(shapes: &[Shape]) -> Vec<String> {
    shapes.iter().zip(shape_keys(shapes)).map(|(shape, key)| format!("{}: {key}", shape.mesh)).collect()
}
