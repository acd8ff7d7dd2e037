//! The panel: the clip's layer, and the selected key's numbers.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::{CorrectedPart, CorrectionKey};
use rigsmith_studio::corrections::{FRAME_RATE, Target, mirrored_key};
use rigsmith_studio::project::key_label;

use super::editing::Editing;
use super::{State, dragging, poses, selected_target};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Request, Session};
use crate::editor::widgets::fields::{drag, filled, hint_ui, readout_ui, triple};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

/// How long a new pin holds and fades, in seconds.
const PIN_HOLD: f32 = 0.5;
const PIN_FADE: f32 = 0.2;
/// The frames that a point of dragging changes a number by.
const FRAME_STEP: f32 = 0.1;

pub fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let mut form = Form::new(session);
    match state.editing.name().map(str::to_owned) {
        Some(name) => {
            layer_ui(state, &name, session, &mut form, ui);
            section_ui(ui, "Key", true, |ui| key_ui(state, &name, session, &mut form, ui));
        }
        None if session.document.project.is_export() => {
            hint_ui(ui, theme::ACCENT, "An export's clips are finished. Correct the rig that it was made from.");
        }
        None => hint_ui(ui, theme::ACCENT, "Choose a clip under the viewport. An action is corrected in its clips."),
    }
    section_ui(ui, "Poses", true, |ui| poses::section_ui(state, session, &mut form, ui));
    strays_ui(&state.editing, session, &mut form, ui);
    form.finish(session);
}

fn layer_ui(state: &mut State, name: &str, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let count = state.editing.keys().len();
    if count == 0 {
        let text = "Pause on a bad frame and drag a dot. That sets a key, which fades in and out round the frame.";
        hint_ui(ui, theme::ACCENT, text);
    }
    readout_ui(ui, "Corrections", &format!("{count} on {name}"), theme::TEXT);
    let mut is_muted = state.editing.is_muted(session);
    ui.add_enabled_ui(count > 0, |ui| {
        form.toggle(ui, Field::new("Mute All", "Plays, bakes and exports this clip without its keys."), &mut is_muted);
    });
    if is_muted != state.editing.is_muted(session) {
        let name = name.to_owned();
        session.work("Baking the corrections", move |project, _| {
            project.rig.corrections.entry(name).and_modify(|corrections| corrections.muted = is_muted);
            Ok(String::new())
        });
    }
    let mut shows_trails = !state.hides_trails;
    let tip = "The selected part's path: dashed as the clip has it, and dotted as it is corrected.";
    form.toggle(ui, Field::new("Motion Trail", tip), &mut shows_trails);
    state.hides_trails = !shows_trails;
    let tip = "Four frames earlier in red, four later in green, and this one without its corrections in white.";
    form.toggle(ui, Field::new("Onion Skins", tip), &mut state.shows_onion_skins);
    ui.horizontal_wrapped(|ui| setting_ui(&mut state.editing, session, ui));
    let path = format!("corrections.{name}");
    form.problems_ui(ui, &path);
    (0..count).for_each(|index| form.problems_ui(ui, &format!("{path}.keys.{index}")));
}

/// The buttons that set a key on the selected part.
fn setting_ui(editing: &mut Editing, session: &mut Session, ui: &mut Ui) {
    let target = selected_target(session);
    let mut button = |label: &str, is_enabled: bool, tip: &str, needs: &str| {
        ui.add_enabled(is_enabled, egui::Button::new(label)).on_hover_text(tip).on_disabled_hover_text(needs).clicked()
    };
    let sets =
        button("Set Key", target.is_some(), "Keys the selected part as it is in this frame", "Select a part first");
    let is_end = matches!(target, Some(Target::End(_)));
    let pins = button("Pin", is_end, "Keeps it in this place from this frame on", "Select a hand or a foot first");
    if button("Turn a Bone", true, "Shows the skeleton. Click a bone, and turn its rings.", "") {
        session.request(Request::ShowPosingTools);
    }
    let Some((clip, target)) = editing.clip().cloned().zip(target).filter(|_| sets || pins) else { return };
    let time = editing.pause_on_frame(session);
    let key = clip.new_key(dragging::lane(session, target), time);
    if sets {
        return editing.add(key);
    }
    if let Some(grip) = key.grip {
        return session.notify(format!("The carry of \"{grip}\" places this hand, so it cannot be pinned."));
    }
    editing.add(CorrectionKey {
        part: key.part,
        time,
        pin: true,
        hold: PIN_HOLD.min(clip.base.duration - time),
        fade_in: PIN_FADE,
        fade_out: PIN_FADE,
        wrap: key.wrap,
        ..CorrectionKey::default()
    });
}

fn key_ui(state: &mut State, name: &str, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let editing = &mut state.editing;
    let mut keys = editing.keys();
    match editing.selected.and_then(|index| Some((index, keys.get_mut(index)?))) {
        Some((index, key)) => {
            form.within(&format!("corrections.{name}.keys.{index}"), key);
            fields_ui(key, form, ui);
        }
        None => _ = ui.weak("Click a key on the timeline to edit it."),
    }
    editing.set_keys(keys);
    ui.horizontal_wrapped(|ui| {
        let mut button = |label: &str, is_enabled: bool, tip: &str| {
            ui.add_enabled(is_enabled, egui::Button::new(label)).on_hover_text(tip).clicked()
        };
        let selected = editing.selected_key().cloned();
        let deletes = button("Delete Key", selected.is_some(), "Deletes the selected key (Delete)");
        if button("Copy Key", selected.is_some(), "Copies it, for this clip or another") {
            state.copied_key = selected;
        }
        let pastes = button("Paste Key", state.copied_key.is_some(), "Puts the copy on this frame");
        let mirrors = button("Paste Key Mirrored", state.copied_key.is_some(), "The same, for the other side");
        let is_free = ui.is_enabled() && !ui.ctx().text_edit_focused();
        if deletes || is_free && ui.input(|input| input.key_pressed(egui::Key::Delete)) {
            editing.delete_selected();
        }
        if let Some(mut key) = state.copied_key.clone().filter(|_| pastes || mirrors) {
            let project = &mut session.document.project;
            if mirrors {
                key = mirrored_key(&project.corrector(), &key, |joint| project.key_for(joint));
            }
            key.time = editing.pause_on_frame(session);
            key.wrap = editing.clip().is_some_and(|clip| clip.is_loop());
            editing.add(key);
        }
    });
}

fn fields_ui(key: &mut CorrectionKey, form: &mut Form, ui: &mut Ui) {
    readout_ui(ui, "Part", &key_label(key), theme::TEXT);
    for (field, seconds, unit) in [
        (Field::new("Frame", "Where it is first whole, at 30 frames a second."), &mut key.time, ""),
        (Field::new("Hold", "How long it stays whole.").key("hold"), &mut key.hold, " frames"),
        (Field::new("Fade In", "It stops at the key before.").key("fadeIn"), &mut key.fade_in, " frames"),
        (Field::new("Fade Out", "It stops at the key after.").key("fadeOut"), &mut key.fade_out, " frames"),
    ] {
        form.field(ui, field, seconds, |ui, seconds| {
            filled(ui, 1, drag(seconds, FRAME_RATE, unit).range(0.0..=f32::MAX).speed(FRAME_STEP).max_decimals(0))
        });
    }
    let target = Target::of_part(key.part);
    if matches!(target, Some(Target::Hips | Target::Head | Target::End(_))) {
        form.lengths(
            ui,
            Field::new("Move (cm)", "To the body's left, up and forward.").key("move"),
            &mut key.shift,
            1.0,
        );
    }
    if let Some(Target::Middle(_)) = target {
        let field = Field::new("Swivel", "Round the line of the limb.").key("swivel");
        form.number(ui, field, &mut key.swivel, "°", -180.0..=180.0);
    } else if key.part != CorrectedPart::Pose {
        let field = Field::new("Turn", "About the left, up and forward axes that the bone has at rest.").key("turn");
        form.field(ui, field, &mut key.turn, |ui, turn| triple(ui, turn, 1.0, "°"));
    }
    let tip = "Goes on over the clip's end into its start, so that a loop stays closed.";
    form.toggle(ui, Field::new("Wrap", tip).key("wrap"), &mut key.wrap);
    form.toggle(ui, Field::new("Mute Key", "Keeps the key, without its effect.").key("muted"), &mut key.muted);
}

/// The keys of clips that are gone.
fn strays_ui(editing: &Editing, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let document = &session.document;
    let is_gone = |name: &&String| !document.solver.clip_names().any(|clip| clip == *name);
    let strays: Vec<String> = document.project.rig.corrections.keys().filter(is_gone).cloned().collect();
    for stray in strays {
        ui.separator();
        form.problems_ui(ui, &format!("corrections.{stray}"));
        ui.horizontal_wrapped(|ui| {
            if let Some(heir) = editing.name().map(str::to_owned)
                && ui.button(format!("Give Them to {heir}")).clicked()
            {
                let (stray, mut keys) = (stray.clone(), editing.keys());
                session.work("Baking the corrections", move |project, _| {
                    keys.extend(project.rig.corrections.remove(&stray).unwrap_or_default().keys);
                    project.set_correction_keys(&heir, keys);
                    Ok(String::new())
                });
            }
            if ui.button("Delete Them").clicked() {
                session.document.rig().corrections.remove(&stray);
            }
        });
    }
}
