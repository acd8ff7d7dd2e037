//! The result of a batch: a thumbnail of each grip, worst first.

use eframe::egui::{self, TextureHandle};

use crate::editor::{Session, Workspace, form, theme};
use crate::grip_batch::Outcome;

const CARD: f32 = 150.0;

pub struct Entry {
    pub outcome: Outcome,
    pub picture: Option<TextureHandle>,
}

pub fn window_ui(session: &mut Session, context: &egui::Context) {
    let (mut is_open, mut chosen) = (!session.poser.sheet.is_empty(), None);
    let window =
        egui::Window::new("Grips, worst first").open(&mut is_open).collapsible(false).default_pos([220.0, 90.0]);
    window.default_size([4.0 * (CARD + 10.0), 440.0]).vscroll(true).show(context, |ui| {
        let columns = ((ui.available_width() / (CARD + 8.0)) as usize).max(1);
        for row in session.poser.sheet.chunks(columns) {
            ui.horizontal_top(|ui| {
                for Entry { outcome, picture } in row {
                    ui.allocate_ui_with_layout(
                        egui::vec2(CARD, 0.0),
                        egui::Layout::top_down(egui::Align::LEFT),
                        |ui| {
                            ui.set_width(CARD);
                            let button = match picture {
                                Some(picture) => {
                                    egui::Button::image((picture.id(), egui::Vec2::splat(CARD))).frame(false)
                                }
                                None => egui::Button::new("No picture").min_size(egui::Vec2::splat(CARD)),
                            };
                            chosen = chosen.take().or(form::named(ui.add(button), &format!("Show {}", outcome.name))
                                .clicked()
                                .then(|| outcome.clone()));
                            match session
                                .document
                                .project
                                .rig
                                .grips
                                .get_mut(&outcome.name)
                                .filter(|_| outcome.result.is_ok())
                            {
                                Some(grip) => {
                                    ui.checkbox(&mut grip.approved, &outcome.name).on_hover_text("Approve it")
                                }
                                None => ui.label(&outcome.name),
                            };
                            let (text, color) = match &outcome.result {
                                Ok(summary) => {
                                    (&summary.text, if summary.is_sound { theme::FAINT } else { theme::WARNING })
                                }
                                Err(error) => (error, theme::ERROR),
                            };
                            ui.label(egui::RichText::new(text).small().color(color));
                        },
                    );
                }
            });
        }
    });
    if let Some(outcome) = chosen {
        if outcome.result.is_ok() {
            super::select_grip(session, &outcome.name)
        } else {
            super::select_posable(session, &outcome.name)
        }
        session.later(|editor| editor.enter(Workspace::Poser));
    }
    if !is_open {
        session.poser.sheet.clear();
    }
}
