//! Copying, pasting, mirroring and saving the pose of a frame.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::{CorrectedPart, CorrectionKey, SavedPose};
use rigsmith_studio::corrections::{mirrored_pose, saved_pose};

use super::State;
use super::editing::Editing;
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::name_ui;

pub fn section_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let has_clip = state.editing.clip().is_some();
    let can_paste = has_clip && state.copied_pose.is_some();
    ui.horizontal_wrapped(|ui| {
        let mut button = |label: &str, is_enabled: bool, tip: &str| {
            ui.add_enabled(is_enabled, egui::Button::new(label)).on_hover_text(tip).clicked()
        };
        if button("Copy Pose", has_clip, "Copies this frame of the clip, with its corrections") {
            state.copied_pose = current(&state.editing, session);
        }
        if button("Paste Pose", can_paste, "Sets a key that takes the whole body to the copied pose") {
            paste(&mut state.editing, state.copied_pose.clone(), session);
        }
        if button("Paste Pose Mirrored", can_paste, "The same, with left and right swapped") {
            let pose = state.copied_pose.as_ref().map(|pose| mirrored(pose, session));
            paste(&mut state.editing, pose, session);
        }
        if button("Save Pose as Clip", has_clip, "Makes a still clip of this frame, for an action or a game")
            && let Some(pose) = current(&state.editing, session)
        {
            let name = session.document.project.save_pose(pose);
            session.notify(format!("Made the clip \"{name}\"."));
        }
    });
    let names: Vec<String> = session.document.project.rig.poses.keys().cloned().collect();
    for name in names {
        ui.push_id(&name, |ui| saved_ui(&name, state, session, form, ui));
    }
}

fn saved_ui(name: &str, state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let pose = session.document.project.rig.poses[name].clone();
    let mut renamed = None;
    form.field(ui, Field::new("Pose Name", "What a game plays it by."), &mut name.to_owned(), |ui, name| {
        let (response, typed) = name_ui(ui, name);
        renamed = typed;
        response
    });
    form.problems_ui(ui, &format!("poses.{name}"));
    ui.horizontal_wrapped(|ui| {
        if ui.button("Copy").on_hover_text("Copies this pose, to be pasted into a clip").clicked() {
            state.copied_pose = Some(pose.clone());
        }
        if ui.button("Mirror").on_hover_text("Swaps its left and right").clicked() {
            let pose = mirrored(&pose, session);
            session.document.rig().poses.insert(name.to_owned(), pose);
        }
        if ui.button("Remove").on_hover_text("Deletes the pose and its clip").clicked() {
            let rig = session.document.rig();
            rig.poses.remove(name);
            rig.scene.clip.take_if(|clip| clip == name);
        }
    });
    if let Some(Err(error)) = renamed.map(|new| session.document.project.rename_clip(name, &new)) {
        session.show_error(error.to_string());
    }
}

fn current(editing: &Editing, session: &mut Session) -> Option<SavedPose> {
    let (clip, time) = (editing.clip()?, editing.time(session));
    let pose = if editing.is_muted(session) { clip.base_pose(time) } else { clip.pose(time) };
    Some(saved_pose(&clip.corrector, &pose, |joint| session.document.project.key_for(joint)))
}

fn mirrored(pose: &SavedPose, session: &mut Session) -> SavedPose {
    let project = &mut session.document.project;
    mirrored_pose(&project.corrector(), pose, |joint| project.key_for(joint))
}

fn paste(editing: &mut Editing, pose: Option<SavedPose>, session: &mut Session) {
    let Some(pose) = pose else { return };
    let time = editing.pause_on_frame(session);
    let wrap = editing.clip().is_some_and(|clip| clip.is_loop());
    editing.add(CorrectionKey { part: CorrectedPart::Pose, time, wrap, pose, ..CorrectionKey::default() });
}
