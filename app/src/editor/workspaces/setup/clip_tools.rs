//! The tools for the clip that is playing, whether it is borrowed or the model's.
//!
//! A change makes the clip again, which can take seconds. So the fields edit a draft, and that is applied in the
//! background when the gesture ends.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::document::{ClipEdit, ClipSource};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::clip_tools::{SHORTEST_SECONDS, SPEEDS, Span, speed_of};
use rigsmith_studio::project::{KeepGoing, Project, stem_of};

use super::fitting;
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::{drag, name_ui, readout_ui};
use crate::editor::widgets::theme;

/// The longest time over which the field offers to close a loop.
const MAX_CLOSING_SECONDS: f32 = 5.0;
/// The seconds that a point of dragging moves a trim by.
const TRIM_STEP: f32 = 0.01;
/// The width that is kept for the button beside a trim.
const HERE_WIDTH: f32 = 50.0;

/// A clip's settings as the fields show them, until the rig has them too.
#[derive(Clone)]
pub struct Draft {
    name: String,
    source: ClipSource,
    is_submitted: bool,
}

enum Action {
    Rename(String),
    /// At these seconds of its playing time.
    Split(f32),
    Duplicate,
}

/// `role` is the one that is chosen in the diagram.
pub fn tools_ui(kept: &mut Option<Draft>, role: Option<Role>, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    // The panel is disabled for as long as the work runs.
    kept.take_if(|draft| draft.is_submitted && ui.is_enabled());
    let playing = session.document.project.rig.scene.clip.clone();
    if let Some(left) = kept.take_if(|draft| ui.is_enabled() && Some(&draft.name) != playing.as_ref()) {
        submit(session, left, None);
    }
    let project = &session.document.project;
    let Some((name, stored)) = playing.and_then(|name| Some((name.clone(), project.clip_source(&name)?))) else {
        ui.weak("Play a clip to trim, split, mirror or loop it.");
        return;
    };
    let mut draft = kept.take().unwrap_or_else(|| Draft { name, source: stored.clone(), is_submitted: false });
    let action = fields_ui(&mut draft, &stored, session, form, ui);
    if !draft.source.in_model {
        fitting::fields_ui(&mut draft.source, role, form, ui);
    }
    if draft.source == stored && action.is_none() {
        return;
    }
    let is_mid_gesture = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
    if ui.is_enabled() && (action.is_some() || !is_mid_gesture) {
        draft.is_submitted = true;
        submit(session, draft.clone(), action);
    }
    *kept = Some(draft);
}

fn submit(session: &mut Session, Draft { name, source, .. }: Draft, action: Option<Action>) {
    let playhead = playhead_after(session, &name, &source.edit);
    let work = move |project: &mut Project, _: KeepGoing| {
        project.set_clip_source(&name, source);
        let made = match action {
            None => return Ok(None),
            Some(Action::Rename(new)) => return Ok(project.rename_clip(&name, &new).map(|()| None)?),
            Some(Action::Split(seconds)) => project.split_clip(&name, seconds)?,
            Some(Action::Duplicate) => project.duplicate_clip(&name)?,
        };
        project.rig.scene.clip = Some(made.clone());
        Ok(Some(made))
    };
    session.work_then("Editing the clip", work, move |session, made| match (made, playhead) {
        (Some(made), _) => session.notify(format!("Made the clip \"{made}\".")),
        (None, Some(seconds)) => session.player.seek(f64::from(seconds)),
        (None, None) => {}
    });
}

/// Where the playhead must go to stay on its pose, if an edit of the playing clip moves that.
fn playhead_after(session: &Session, name: &str, edit: &ClipEdit) -> Option<f32> {
    let old = session.document.project.clip_source(name)?.edit;
    if session.player.scene.clip.as_deref() != Some(name) || (old.start, old.speed) == (edit.start, edit.speed) {
        return None;
    }
    let in_take = old.start + session.player.preview.time as f32 * speed_of(&old);
    Some((in_take - edit.start) / speed_of(edit))
}

fn fields_ui(
    draft: &mut Draft,
    stored: &ClipSource,
    session: &Session,
    form: &mut Form,
    ui: &mut Ui,
) -> Option<Action> {
    let Draft { name, source, .. } = draft;
    let path = format!("clips.{name}");
    let playhead = session.player.preview.time as f32;
    let mut action = None;
    form.within(&path, source);
    form.field(ui, Field::new("Clip Name", "What a game plays it by."), name, |ui, name| {
        let (response, typed) = name_ui(ui, name);
        action = typed.map(Action::Rename);
        response
    });
    form.problems_ui(ui, &path);
    let (from, take) = session.document.project.take_of(source).ok()?;
    let origin = format!("{} in {}, {:.2} s", take.name, stem_of(&from.source), take.duration);
    readout_ui(ui, "Take", &origin, theme::FAINT);

    form.within(&format!("{path}.edit"), &source.edit);
    let in_take = Span::of(&take, &stored.edit).start + playhead * speed_of(&stored.edit);
    let span = Span::of(&take, &source.edit);
    trim_ui(&mut source.edit, span, take.duration, in_take, form, ui);
    edit_ui(&mut source.edit, form, ui);

    form.within(&path, source);
    form.toggle(ui, Field::new("Loop", "Whether a game starts it again at its end.").key("loop"), &mut source.looping);
    if !source.in_model {
        let tip = "Puts the travel of the source's root on this character's root, and not on its hips.";
        form.toggle(ui, Field::new("Source's Root Motion", tip), &mut source.root_motion);
    }
    ui.horizontal_wrapped(|ui| {
        let can_split = (span.start + SHORTEST_SECONDS..=span.end - SHORTEST_SECONDS).contains(&in_take);
        let split = ui.add_enabled(can_split, egui::Button::new("Split at Playhead"));
        let split = split.on_disabled_hover_text("Move the playhead into the clip first");
        if split.on_hover_text("Ends this clip here, and makes a new one of the rest").clicked() {
            action = Some(Action::Split(playhead));
        }
        if ui.button("Duplicate Clip").on_hover_text("Makes another clip of this take, to mirror or trim").clicked() {
            action = Some(Action::Duplicate);
        }
    });
    action
}

/// `playhead` is in seconds of the take.
fn trim_ui(edit: &mut ClipEdit, span: Span, take_seconds: f32, playhead: f32, form: &mut Form, ui: &mut Ui) {
    let time_ui = |ui: &mut Ui, seconds: &mut f32, Span { start, end }: Span, button: &str| {
        let end = end.max(start);
        let number = drag(seconds, 1.0, " s").range(start..=end).speed(TRIM_STEP);
        let response = ui.add_sized([ui.available_width() - HERE_WIDTH, theme::ROW_HEIGHT], number);
        if named(ui.button("Here"), button).on_hover_text("At the playhead").clicked() {
            *seconds = playhead.clamp(start, end);
        }
        response
    };
    let field = Field::new("Start", "Where the clip starts in its take.").key("start");
    form.field(ui, field, &mut edit.start, |ui, start| {
        time_ui(ui, start, Span { start: 0.0, end: span.end - SHORTEST_SECONDS }, "Start at Playhead")
    });
    let field = Field::new("End", "Where the clip ends in its take.").key("end");
    form.field(ui, field, &mut edit.end, |ui, end| {
        let shown = end.unwrap_or(take_seconds);
        let mut seconds = shown;
        let within = Span { start: span.start + SHORTEST_SECONDS, end: take_seconds };
        let response = time_ui(ui, &mut seconds, within, "End at Playhead");
        if seconds != shown {
            *end = (seconds < take_seconds).then_some(seconds);
        }
        response
    });
}

fn edit_ui(edit: &mut ClipEdit, form: &mut Form, ui: &mut Ui) {
    form.toggle(ui, Field::new("Mirror", "Swaps left and right.").key("mirror"), &mut edit.mirror);
    let tip = "Takes the way over the floor out of the clip, or has the root bone make it.";
    form.choice(ui, Field::new("Travel", tip).key("travel"), &mut edit.travel);
    let tip = "Eases the pose into the first one over this much of the end. 0 leaves the end as it is.";
    form.number(
        ui,
        Field::new("Close Loop", tip).key("closeLoop"),
        &mut edit.close_loop,
        " s",
        0.0..=MAX_CLOSING_SECONDS,
    );
    let tip = "2 plays it twice as fast, in a bake and in a game too.";
    form.number(ui, Field::new("Clip Speed", tip).key("speed"), &mut edit.speed, "×", SPEEDS);
}
