//! Buttons.

use eframe::egui::{self, Response, Ui};

use super::theme;

/// Gives a button with no text of its own a name for screen readers and tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, response.enabled(), name));
    response
}

/// A row of buttons with the first as the default. Returns the answer of the one that was pressed.
pub fn answers_ui<T: Copy>(ui: &mut Ui, answers: &[(&str, T)]) -> Option<T> {
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (index, &(label, answer)) in answers.iter().enumerate() {
            let button = if index == 0 { ui.add(theme::primary(label)) } else { ui.button(label) };
            if button.clicked() {
                chosen = Some(answer);
            }
        }
    });
    chosen
}
