//! Cues that give the face an emotion or a line.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::{Cue, CueKind, Rig};

use super::fields::names_ui;
use crate::editor::session::form::{Field, Form};

const NO_EMOTION: &str = "None";
const FIRST_LINE: &str = "Hello there.";

/// The items of the menu that adds a cue. The face is switched on for the cue that is returned.
pub fn menu_ui(rig: &mut Rig, time: f32, ui: &mut Ui) -> Option<Cue> {
    // Not a look, which would take the place of the scene's own in the preview.
    let blank = Cue { time, kind: CueKind::Gesture, ..Cue::default() };
    let emotions = &rig.face.emotions;
    let emotion = emotions.get_key_value("happy").or(emotions.first_key_value()).map(|(name, _)| name.clone());
    let mut added = None;
    let button = ui.add_enabled(emotion.is_some(), egui::Button::new("Emotion"));
    if button.on_disabled_hover_text("Make an emotion in Face first").clicked() {
        added = Some(Cue { emotion, ..blank.clone() });
    }
    if ui.button("Spoken Line").clicked() {
        added = Some(Cue { line: Some(FIRST_LINE.to_owned()), ..blank });
    }
    rig.face.enabled |= added.is_some();
    added
}

pub fn title(cue: &Cue) -> String {
    let emotion = cue.emotion.iter().map(|name| format!("Emotion {}", if name.is_empty() { "ends" } else { name }));
    let line = cue.line.iter().map(|line| if line.is_empty() { "Line ends".to_owned() } else { format!("Say {line}") });
    emotion.chain(line).collect::<Vec<_>>().join(", ")
}

pub fn cue_ui(form: &mut Form, path: &str, cue: &mut Cue, rig: &Rig, ui: &mut Ui) {
    if let Some(emotion) = &mut cue.emotion {
        let names: Vec<String> = rig.face.emotions.keys().cloned().collect();
        let field = Field::new("Emotion", "The face goes to it, and leaves any other.");
        form.field(ui, field, emotion, |ui, name| names_ui(ui, name, &names, Some(NO_EMOTION), ui.available_width()));
        form.problems_ui(ui, &format!("{path}.emotion"));
        form.weight(ui, Field::new("Weight", "How strong it is.").key("value"), &mut cue.value);
        let over = Field::new("Over", "How long the change takes.").key("seconds");
        form.number(ui, over, &mut cue.seconds, " s", 0.0..=5.0);
    }
    if let Some(line) = &mut cue.line {
        let field = Field::new("Line", "The mouth follows its spelling. An empty line cuts the last one off.");
        form.field(ui, field, line, |ui, line| ui.add(egui::TextEdit::singleline(line).desired_width(f32::INFINITY)));
    }
    form.problems_ui(ui, path);
}
