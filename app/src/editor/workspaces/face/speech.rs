//! The preview's line: typed, or a timed track.

use std::path::PathBuf;

use eframe::egui::{self, Rect, Ui, vec2};
use rigsmith_core::Speech;
use rigsmith_core::internal::error::InFile;
use rigsmith_core::internal::face::{Driver, SILENCE, VISEMES, cues_of};

use crate::editor::session::form::{Field, Form};
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Session};
use crate::editor::widgets::fields::{hint_ui, label_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;

const OPEN_VISEMES: FileQuestion = FileQuestion {
    title: "Open a viseme track",
    explanation: "The JSON that Rhubarb Lip Sync writes.",
    verb: "Open",
    kind: FileKind::OneFile(FileFilter { name: "Viseme tracks", extensions: &["json"] }),
};

/// How many seconds of the line the strip shows round the playhead.
const STRIP_SECONDS: f32 = 1.6;

pub fn section_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let bound = &session.player.preview.bound().face;
    if bound.is_on() && !bound.has(Driver::Speech) {
        hint_ui(ui, theme::ACCENT, "No viseme moves anything yet. Start with aa, in the Expression Editor.");
    }
    let scene = &mut session.document.rig().scene.face;
    form.within("scene.face", scene);
    let mut is_typed = false;
    if let Some(&(end, _)) = scene.track.last() {
        ui.horizontal(|ui| {
            label_ui(ui, "Track");
            ui.label(format!("{end:.1} s long"));
            if Icon::Remove.button(ui, "Remove the track").on_hover_text("Back to the typed line").clicked() {
                scene.track.clear();
            }
        });
        form.problems_ui(ui, "scene.face.track");
    } else {
        let text = egui::TextEdit::multiline(&mut scene.line).hint_text("Type a line to speak").desired_rows(2);
        let response = ui.add(text.desired_width(f32::INFINITY));
        is_typed = response.labelled_by(ui.weak("A typed line is approximate: it goes by spelling.").id).changed();
    }
    let tip = "The least length of the preview, and of a bake. A shorter clip loops.";
    form.number(ui, Field::new("Least Length", tip).key("seconds"), &mut scene.seconds, " s", 0.0..=60.0);
    if is_typed {
        super::restart(session);
    }
    strip_ui(session, ui);
    if ui.button("Open Viseme Track…").on_hover_text("The JSON that Rhubarb Lip Sync makes from a recording").clicked()
    {
        session.ask_for_file(&OPEN_VISEMES, open_visemes);
    }
}

/// The visemes round the playhead.
fn strip_ui(session: &Session, ui: &mut Ui) {
    let preview = &session.player.preview;
    let Some((speech, _)) = preview.state().face.talk.line.as_ref().filter(|line| line.0.seconds() > 0.0) else {
        return;
    };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), egui::Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3, theme::WELL);
    let place = |time: f32| rect.center().x + (time - preview.time as f32) / STRIP_SECONDS * rect.width();
    for ((start, name), (end, _)) in cues_of(speech).zip(cues_of(speech).skip(1)) {
        let cue = Rect::from_x_y_ranges(place(start)..=place(end) - 1.0, rect.y_range());
        if name != VISEMES[SILENCE] && cue.intersects(rect) {
            painter.rect_filled(cue, 2, theme::ACCENT.gamma_multiply(0.35));
            painter.text(
                cue.center(),
                egui::Align2::CENTER_CENTER,
                name,
                egui::FontId::proportional(10.5),
                theme::TEXT,
            );
        }
    }
    painter.vline(rect.center().x, rect.y_range(), egui::Stroke::new(1.5, theme::TEXT));
}

/// Reads a timed viseme track into the scene.
fn open_visemes(session: &mut Session, path: PathBuf) {
    session.work_then(
        "Reading the track",
        move |project, _| {
            let speech = Speech::from_rhubarb(&rigsmith_core::internal::files::read(&path)?).in_file(&path)?;
            project.rig.scene.face.track = cues_of(&speech).map(|(time, name)| (time, name.to_owned())).collect();
            project.rig.face.enabled = true;
            Ok(format!("The track is {:.1} seconds long.", speech.seconds()))
        },
        |session, notice| {
            session.notify(notice);
            super::restart(session);
        },
    );
}
