//! Shows the character at each level of detail that a game can set.

use eframe::egui::Ui;
use rigsmith_core::Detail;

use crate::editor::session::Session;
use crate::editor::widgets::fields::label_ui;

struct Choice {
    detail: Detail,
    label: &'static str,
    tip: &'static str,
}

const CHOICES: [Choice; 3] = [
    Choice { detail: Detail::Full, label: "Full", tip: "Everything, as a game shows it close up." },
    Choice { detail: Detail::Medium, label: "Medium", tip: "No face, eyes, breath or springs." },
    Choice {
        detail: Detail::Distant,
        label: "Distant",
        tip: "No look, IK or closing of fingers either, and 15 poses a second.",
    },
];

pub fn choice_ui(session: &mut Session, ui: &mut Ui) {
    let mut shown = session.player.detail();
    ui.horizontal(|ui| {
        label_ui(ui, "Level of Detail").on_hover_text("Only for this view. A game sets it for each character.");
        for Choice { detail, label, tip } in CHOICES {
            ui.selectable_value(&mut shown, detail, label).on_hover_text(tip);
        }
    });
    session.player.set_detail(shown);
}
