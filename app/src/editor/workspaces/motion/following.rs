//! Pointing and aim, with their targets.

use eframe::egui::Ui;
use rigsmith_core::Target;

use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::gaze_fields::{Mark, pace_ui, target_ui};

pub fn pointing_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    if session.player.preview.bound().pointing.arms.iter().all(Option::is_none) {
        return hint_ui(ui, theme::ACCENT, "Pointing needs an upper arm and a lower arm. Give them bones in Setup.");
    }
    target_ui(session, form, Mark::Point, ui);
    let pointing = &mut session.document.rig().motion.pointing;
    form.within("motion.pointing", pointing);
    form.choice(ui, Field::new("Arm", "The arm that points.").key("arm"), &mut pointing.arm);
    pace_ui(form, &mut pointing.ease_seconds, &mut pointing.easing, ui);
}

pub fn aim_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    target_ui(session, form, Mark::Aim, ui);
    let target = session.player.scene.aim_at.map(Target::World);
    if let Some(Err(refusal)) = target.map(|target| session.player.preview.instance.clone().aim(Some(target))) {
        hint_ui(ui, theme::WARNING, &format!("Nothing aims: {refusal}"));
    }
    let aim = &mut session.document.rig().motion.aim;
    form.within("motion.aim", aim);
    pace_ui(form, &mut aim.ease_seconds, &mut aim.easing, ui);
}
