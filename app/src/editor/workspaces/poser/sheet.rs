//! The result of a batch: a thumbnail of each grip, worst first.

use eframe::egui::{self, TextureHandle};

use super::State;
use crate::editor::session::Session;
use crate::editor::view::Picture;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::theme;
use crate::grip_batch::Outcome;

/// The side of each of a card's two views, and its width.
const VIEW: f32 = 130.0;
const CARD: f32 = 2.0 * VIEW;

pub struct Entry {
    pub outcome: Outcome,
    /// The whole prop, and then a close-up, as far as they are drawn.
    pub pictures: Vec<TextureHandle>,
}

pub fn window_ui(state: &mut State, session: &mut Session, context: &egui::Context) {
    let mut is_open = !state.sheet.is_empty();
    let mut chosen = None;
    let window =
        egui::Window::new("Grips, worst first").open(&mut is_open).collapsible(false).default_pos([220.0, 90.0]);
    window.default_size([2.0 * (CARD + 10.0), 440.0]).vscroll(true).show(context, |ui| {
        let columns = ((ui.available_width() / (CARD + 8.0)) as usize).max(1);
        for row in state.sheet.chunks(columns) {
            ui.horizontal_top(|ui| {
                for Entry { outcome, pictures } in row {
                    ui.allocate_ui_with_layout(
                        egui::vec2(CARD, 0.0),
                        egui::Layout::top_down(egui::Align::LEFT),
                        |ui| {
                            ui.set_width(CARD);
                            let image =
                                |picture: &TextureHandle| egui::Image::new((picture.id(), egui::Vec2::splat(VIEW)));
                            let button = match &pictures[..] {
                                [whole, near] => egui::Button::new((image(whole), image(near))).gap(0.0).frame(false),
                                _ => egui::Button::new("No picture").min_size(egui::vec2(CARD, VIEW)),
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
                                Ok(summary) => (
                                    &summary.text,
                                    if summary.is_sound && summary.doubts.is_empty() {
                                        theme::FAINT
                                    } else {
                                        theme::WARNING
                                    },
                                ),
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
    let Some(entry) = entries.iter_mut().find(|entry| entry.outcome.result.is_ok() && entry.pictures.len() < 2) else {
        return;
    };
    let (project, name) = (&session.document.project, &entry.outcome.name);
    let image = picture.thumbnail(|assets| match entry.pictures.len() {
        0 => crate::grip_sheet::whole_prop(project, assets, name),
        _ => crate::grip_batch::close_up(project, assets, name, false),
    });
    if let Some(image) = image {
        entry.pictures.push(context.load_texture(name, image, Default::default()));
        context.request_repaint();
    }
}
