//! Cues: in the panel, and as marks on the timeline.

use eframe::egui::{self, Color32, Rect, Sense, Ui, pos2, vec2};
use rigsmith_core::internal::document::{Choice, Cue, CueKind, Rig, Scene};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::handling::HandlingAction;

use super::fields::pick_ui;
use super::{State, face_cues, gestures, handling, stages};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;
use crate::editor::workspaces::gaze_fields::Mark;

/// Gives the cues that name something its new name, if it has one. Returns that.
pub fn rename(scene: &mut Scene, kind: CueKind, old: &str, new: Option<String>) -> Option<String> {
    let new = new?;
    scene.cues.iter_mut().filter(|cue| cue.kind == kind && cue.name == old).for_each(|cue| cue.name.clone_from(&new));
    Some(new)
}

fn mark_of(kind: CueKind) -> Option<Mark> {
    [(CueKind::Look, Mark::Look), (CueKind::Point, Mark::Point), (CueKind::Aim, Mark::Aim)]
        .into_iter()
        .find_map(|(marked, mark)| (marked == kind).then_some(mark))
}

fn title(cue: &Cue) -> String {
    if cue.is_for_face() {
        return face_cues::title(cue);
    }
    if let Some(action) = cue.handling() {
        return handling::title(cue, action);
    }
    let ends = mark_of(cue.kind).is_some() && cue.target.is_none();
    format!("{} {}", cue.kind.label(), if ends { "ends" } else { &cue.name }).trim_end().to_owned()
}

fn playhead(session: &Session) -> f32 {
    (session.player.preview.time as f32 * 100.0).round() / 100.0
}

fn add(state: &mut State, session: &mut Session, kind: CueKind) {
    let names = session.player.preview.bound().cue_names(kind).unwrap_or_default();
    let cue = Cue {
        time: playhead(session),
        name: names.into_iter().next().unwrap_or_default(),
        target: mark_of(kind).map(|mark| mark.first_place(session)),
        kind,
        ..Cue::default()
    };
    push(state, session, cue);
}

fn push(state: &mut State, session: &mut Session, cue: Cue) {
    let cues = &mut session.document.project.rig.scene.cues;
    state.cue = Some(cues.len());
    cues.push(cue);
}

pub fn list_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let mut added = None;
    ui.menu_button("Add a Cue at the Playhead", |ui| {
        added = CueKind::ALL.iter().copied().filter(|kind| ui.button(kind.label()).clicked()).last();
        ui.separator();
        let time = playhead(session);
        if let Some(cue) = face_cues::menu_ui(session.document.rig(), time, ui) {
            push(state, session, cue);
        }
        ui.separator();
        for &action in HandlingAction::ALL {
            let button = ui.add_enabled(!session.document.bound.grips.is_empty(), egui::Button::new(action.label()));
            if button.on_disabled_hover_text("Make a grip in the Poser first").clicked() {
                let cue = handling::new_cue(&mut session.document.project, time, action);
                push(state, session, cue);
            }
        }
    });
    added.inspect(|&kind| add(state, session, kind));
    let scene = &mut session.document.project.rig.scene;
    form.within("scene", scene);
    form.number(
        ui,
        Field::new("Length", "Of the timeline. 0 fits it to what plays.").key("seconds"),
        &mut scene.seconds,
        " s",
        0.0..=120.0,
    );
    if scene.cues.is_empty() {
        hint_ui(
            ui,
            theme::ACCENT,
            "A cue is a call that a game would make. Cues replay when you scrub, and go into a bake.",
        );
    }
    let mut order: Vec<usize> = (0..scene.cues.len()).collect();
    order.sort_by(|&a, &b| scene.cues[a].time.total_cmp(&scene.cues[b].time));
    let mut removed = None;
    for index in order {
        let cue = &mut scene.cues[index];
        let is_chosen = state.cue == Some(index);
        ui.horizontal(|ui| {
            let button =
                egui::Button::selectable(is_chosen, title(cue)).truncate().right_text(format!("{:.2} s", cue.time));
            if ui.add_sized([ui.available_width() - 24.0, theme::ROW_HEIGHT], button).clicked() {
                state.cue = (!is_chosen).then_some(index);
            }
            removed =
                removed.or(Icon::Remove.button(ui, &format!("Remove Cue {}", index + 1)).clicked().then_some(index));
        });
        let path = format!("scene.cues.{index}");
        if is_chosen {
            cue_ui(form, &path, cue, &session.document.bound, session.player.preview.bound(), ui);
        } else {
            form.problems_ui(ui, &format!("{path}.name"));
            form.problems_ui(ui, &format!("{path}.emotion"));
            form.problems_ui(ui, &path);
        }
    }
    if let Some(index) = removed {
        scene.cues.remove(index);
        state.cue = None;
    }
}

fn cue_ui(form: &mut Form, path: &str, cue: &mut Cue, rig: &Rig, bound: &Bound, ui: &mut Ui) {
    form.within(path, cue);
    form.number(ui, Field::new("Time", "When it happens."), &mut cue.time, " s", 0.0..=120.0);
    if cue.is_for_face() {
        return face_cues::cue_ui(form, path, cue, rig, ui);
    }
    if let Some(names) = bound.cue_names(cue.kind) {
        pick_ui(
            form,
            Field::new("Which", "What the cue acts on.").key(&format!("{path}.name")),
            &mut cue.name,
            &names,
            ui,
        );
    }
    match cue.kind {
        CueKind::Look | CueKind::Point | CueKind::Aim => {
            let mut has_target = cue.target.is_some();
            form.toggle(
                ui,
                Field::new("Has a Target", "Without one, the cue ends the look, the pointing or the aim."),
                &mut has_target,
            );
            let ahead = bound.torso.frame * glam::vec3(0.0, 0.9, 1.0) * bound.torso.height;
            cue.target = has_target.then(|| cue.target.unwrap_or(ahead.to_array()));
            if let Some(target) = &mut cue.target {
                form.lengths(
                    ui,
                    Field::new("Position (cm)", "Along X, Y and Z. It can be dragged in the viewport."),
                    target,
                    1.0,
                );
            }
        }
        CueKind::Gesture => {
            form.count(ui, Field::new("Repeats", "How many times stage 2 plays.").key("count"), &mut cue.count, 20);
            let gesture =
                bound.gestures.all.iter().find(|gesture| gesture.name == cue.name && gesture.channels.len() > 1);
            let first: Vec<f32> =
                gesture.iter().flat_map(|gesture| &gesture.channels).map(|channel| channel.weight).collect();
            let shown = if cue.channels.len() == first.len() { cue.channels.clone() } else { first };
            let mut weights = shown.clone();
            for (index, weight) in weights.iter_mut().enumerate() {
                form.weight(
                    ui,
                    Field::new(&format!("Channel {}", index + 1), "The weight that the cue gives it."),
                    weight,
                );
            }
            if weights != shown {
                cue.channels = weights;
            }
        }
        CueKind::Nod | CueKind::Shake => gestures::swing_ui(form, cue, ui),
        CueKind::Parameter => {
            form.number(ui, Field::new("Value", "What it eases to.").key("value"), &mut cue.value, "", -100.0..=100.0)
        }
        CueKind::Action => {}
        CueKind::Grip if cue.handling.is_some() => handling::cue_ui(form, path, cue, rig, bound, ui),
        CueKind::HoldWeight | CueKind::Grip | CueKind::Override => {
            form.weight(ui, Field::new("Weight", "What it ramps to.").key("value"), &mut cue.value);
            form.number(
                ui,
                Field::new("Over", "How long that takes.").key("seconds"),
                &mut cue.seconds,
                " s",
                0.0..=5.0,
            );
        }
    }
}

/// A mark for each cue, which can be clicked and dragged. `track` spans the preview's time.
pub fn timeline_ui(state: &mut State, session: &mut Session, track: Rect, ui: &mut Ui) {
    let duration = session.player.preview.duration();
    let scene = &mut session.document.project.rig.scene;
    for (index, cue) in scene.cues.iter_mut().enumerate().filter(|(_, cue)| (0.0..=duration).contains(&cue.time)) {
        let at = pos2(track.left() + track.width() * cue.time / duration, track.bottom() - 8.0);
        let response = ui.interact(
            Rect::from_center_size(at, vec2(12.0, 14.0)),
            ui.scope_id().with(("cue", index)),
            Sense::click_and_drag(),
        );
        let response = named(response, &format!("Cue {}", index + 1)).on_hover_text(title(cue));
        if response.clicked() || response.drag_started() {
            state.cue = Some(index);
            state.open = Some(stages::CUES);
        }
        if response.dragged()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            // A length that follows the last cue would stretch the timeline under the pointer.
            scene.seconds = duration;
            cue.time =
                (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * duration * 100.0).floor() / 100.0;
        }
        let color = if state.cue == Some(index) || response.hovered() { Color32::WHITE } else { theme::WARNING };
        let corners = [vec2(0.0, -5.5), vec2(5.0, 0.0), vec2(0.0, 5.5), vec2(-5.0, 0.0)].map(|corner| at + corner);
        ui.painter().add(egui::Shape::convex_polygon(corners.to_vec(), color, egui::Stroke::NONE));
    }
}
