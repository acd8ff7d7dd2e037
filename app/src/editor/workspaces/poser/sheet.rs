//! The result of a batch: a thumbnail of each grip, worst first.

use eframe::egui::{self, TextureHandle};

use super::State;
use crate::editor::session::Session;
use crate::editor::view::Picture;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::theme;
use crate::grip_batch::Outcome;

const CARD: f32 = 150.0;

pub struct Entry {
    pub outcome: Outcome,
    pub picture: Option<TextureHandle>,
}

pub fn window_ui(state: &mut State, session: &mut Session, context: &egui::Context) {
    let mut is_open = !state.sheet.is_empty();
    let mut chosen = None;
    let window =
        egui::Window::new("Grips, worst first").open(&mut is_open).collapsible(false).default_pos([220.0, 90.0]);
    window.default_size([4.0 * (CARD + 10.0), 440.0]).vscroll(true).show(context, |ui| {
        let columns = ((ui.available_width() / (CARD + 8.0)) as usize).max(1);
        for row in state.sheet.chunks(columns) {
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
                            chosen = chosen.take().or(named(ui.add(button), &format!("Show {}", outcome.name))
                                .clicked()
                                .then(|| outcome.clone()));
                            match session.document.rig().grips.get_mut(&outcome.name) {
                                Some(grip) if outcome.result.is_ok() => {
                                    ui.checkbox(&mut grip.approved, &outcome.name).on_hover_text("Approve it")
                                }
                                _ => ui.label(&outcome.name),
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
            super::select_grip(state, session, &outcome.name)
        } else {
            super::select_posable(state, session, &outcome.name)
        }
        session.enter::<State>();
    }
    if !is_open {
        state.sheet.clear();
    }
}

/// One a frame, so that the window stays live.
pub fn draw_next_thumbnail(entries: &mut [Entry], session: &Session, picture: &mut Picture, context: &egui::Context) {
    let Some(entry) = entries.iter_mut().find(|entry| entry.outcome.result.is_ok() && entry.picture.is_none()) else {
        return;
    };
    let name = &entry.outcome.name;
    if let Some(image) =
        picture.thumbnail(|assets| crate::grip_batch::close_up(&session.document.project, assets, name, false))
    {
        entry.picture = Some(context.load_texture(name, image, Default::default()));
        context.request_repaint();
    }
}
