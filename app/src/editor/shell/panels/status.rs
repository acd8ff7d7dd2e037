//! The bottom line: what is going on, and the rig's problems.

use eframe::egui::{self, RichText, Ui};

use crate::editor::shell::Editor;

/// A job that ends sooner than this shows no progress, which would only flicker.
const QUIET_SECONDS: f32 = 0.15;

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            editor.session.iter_mut().for_each(|session| super::problems::button_ui(session, ui));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let Some(job) = editor.job.as_ref().filter(|job| job.started.elapsed().as_secs_f32() > QUIET_SECONDS)
                else {
                    ui.add(egui::Label::new(RichText::new(&editor.notice).weak()).truncate());
                    return;
                };
                ui.label(&job.label);
                ui.add(egui::ProgressBar::new(job.progress()).desired_width(160.0).desired_height(8.0).animate(true));
                if editor.session.is_some() && ui.button("Cancel").clicked() {
                    editor.job = None;
                    editor.notice = "Cancelled. The rig is unchanged.".to_owned();
                }
            });
        });
    });
}
