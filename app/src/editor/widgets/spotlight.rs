//! Showing one field of a panel: its sections unfold, it scrolls into view, and it is lit for a moment.

use eframe::egui::{self, Context, Rect, Ui};

use super::theme;

/// How long the field is looked for and kept in view, and how long it is lit, in seconds.
const SEEKING: f64 = 0.5;
const LIT: f64 = 2.5;

#[derive(Clone, Default)]
struct Sought {
    path: String,
    since: f64,
    /// How many times it has been laid out.
    sightings: usize,
}

fn id() -> egui::Id {
    egui::Id::unique("spotlight")
}

/// With its age in seconds.
fn sought(context: &Context) -> Option<(Sought, f64)> {
    let sought: Sought = context.data(|data| data.get_temp(id()))?;
    let age = context.input(|input| input.time) - sought.since;
    (age < LIT).then_some((sought, age))
}

pub fn seek(context: &Context, path: &str) {
    let since = context.input(|input| input.time);
    context.data_mut(|data| data.insert_temp(id(), Sought { path: path.to_owned(), since, sightings: 0 }));
}

/// Says that the field or the problem with this path is at `rect`.
pub fn offer(ui: &Ui, path: &str, rect: Rect) {
    let Some((sought, age)) = sought(ui.ctx()).filter(|(sought, _)| sought.path == path) else { return };
    ui.data_mut(|data| data.insert_temp(id(), Sought { sightings: sought.sightings + 1, ..sought }));
    if age < SEEKING && ui.is_visible() {
        ui.scroll_to_rect(rect, Some(egui::Align::Center));
    }
    let stroke = egui::Stroke::new(2.0, theme::ACCENT.gamma_multiply((LIT - age).min(1.0) as f32));
    ui.painter().rect_stroke(rect.expand(1.0), 4.0, stroke, egui::StrokeKind::Middle);
    ui.ctx().request_repaint();
}

/// While a field is sought, lays a folded section's contents out unseen, and says whether the field is among them.
pub fn is_within(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> bool {
    let Some((before, _)) = sought(ui.ctx()).filter(|(_, age)| *age < SEEKING) else { return false };
    contents(&mut ui.new_child(egui::UiBuilder::new().invisible()));
    sought(ui.ctx()).is_some_and(|(after, _)| after.sightings > before.sightings)
}
