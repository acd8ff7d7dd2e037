//! The bottom line: what is going on, and the rig's problems.

use eframe::egui::{self, RichText, Ui};

use crate::editor::{Editor, form, theme};

/// A job that ends sooner than this shows no progress, which would only flicker.
const QUIET_SECONDS: f32 = 0.15;

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            problems_ui(editor, ui);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let Some(job) = editor.job.as_ref().filter(|job| job.started.elapsed().as_secs_f32() > QUIET_SECONDS)
                else {
                    ui.add(egui::Label::new(RichText::new(&editor.notice).weak()).truncate());
                    return;
                };
                ui.label(&job.label);
                ui.add(egui::ProgressBar::new(job.progress()).desired_width(160.0).desired_height(8.0).animate(true));
                if editor.session.is_some() && ui.button("Cancel").clicked() {
                    (editor.job, editor.notice) = (None, "Cancelled. The rig is unchanged.".to_owned());
                }
            });
        });
    });
}

fn problems_ui(editor: &mut Editor, ui: &mut Ui) {
    let Some(session) = &mut editor.session else { return };
    let problems = session.document.problems.clone();
    let (text, color) = match problems.len() {
        0 => return drop(ui.weak("No problems")),
        1 => ("1 problem".to_owned(), theme::WARNING),
        count => (format!("{count} problems"), theme::WARNING),
    };
    let color = if problems.iter().any(rigsmith_core::Problem::is_error) { theme::ERROR } else { color };
    ui.menu_button(RichText::new(text).color(color), |ui| {
        ui.set_width(420.0);
        egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for problem in problems.iter().filter(|problem| form::problem_ui(ui, problem, true)) {
                form::mend(session, problem.clone());
            }
        });
    });
}
