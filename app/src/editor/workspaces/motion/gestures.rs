//! Firing gestures, nods and shakes, and making gestures from clips.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::actions::Mask;
use rigsmith_core::internal::document::{Cue, CueKind, unique_name};
use rigsmith_core::internal::gestures::{Gesture, GestureChannel, MAX_CHANNELS};

use super::fields::{mask_ui, pick_ui, title_ui};
use super::{BoneField, State};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;

const STAGE_TIMES: [(&str, &str); 4] = [
    ("Stage 1 Starts", "The time in the clip at which it begins."),
    ("Stage 2 Starts", "Where the part that repeats begins."),
    ("Stage 3 Starts", "Where the part that repeats ends, in the pose that it began in."),
    ("Stage 3 Ends", "Where the gesture is over."),
];

pub fn panel_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let solver = session.document.solver.clone();
    // One that is at fault is not bound, and must still be there to mend.
    let mut names: Vec<String> = session.document.rig().motion.gestures.keys().cloned().collect();
    let stock: Vec<String> =
        solver.gesture_names().filter(|name| !names.iter().any(|known| known == name)).map(str::to_owned).collect();
    names.extend(stock);
    if names.is_empty() {
        hint_ui(
            ui,
            theme::ACCENT,
            "The wave and the chop need a humanoid's arms. A gesture of your own needs only a clip.",
        );
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            let button = egui::Button::new(&name).selected(state.gesture == name);
            if ui.add(button).on_hover_text("Play it").clicked() {
                session.player.fire(&Cue { kind: CueKind::Gesture, name: name.clone(), ..state.trial.clone() });
                state.gesture = name;
            }
        }
    });
    form.within("", &());
    form.count(ui, Field::new("Repeats", "How many times the buttons play stage 2."), &mut state.trial.count, 20);
    let name = state.gesture.clone();
    if session.document.rig().motion.gestures.contains_key(&name) {
        gesture_ui(state, session, form, &name, ui);
    } else if let Some(index) = solver.gesture_names().position(|known| known == name) {
        let count = session.player.preview.bound().gestures.all[index].channels.len();
        if count > 1 {
            let tip = "This channel's weight. It can change while the gesture plays.";
            for (channel, label) in ["Tentative", "Emphatic"].into_iter().enumerate() {
                session
                    .player
                    .edit_channel_weight(index, channel, |weight| form.weight(ui, Field::new(label, tip), weight));
            }
        }
    }
    if ui.button("New Gesture from a Clip").on_hover_text("Starts from the clip that is playing").clicked() {
        let channel = channel_of_playing_clip(session);
        let rig = &mut session.document.project.rig;
        let name = unique_name("gesture", |name| rig.motion.gestures.contains_key(name));
        let mask = rig.humanoid.get("spine").map(Mask::of).unwrap_or_default();
        rig.motion.gestures.insert(name.clone(), Gesture { mask, channels: vec![channel], ..Gesture::default() });
        state.gesture = name;
    }
}

fn thirds(seconds: f32) -> [f32; 4] {
    [0.0, 1.0, 2.0, 3.0].map(|third| (third * seconds / 3.0 * 100.0).floor() / 100.0)
}

fn channel_of_playing_clip(session: &Session) -> GestureChannel {
    let clips = || session.player.preview.bound().clips.iter().map(|playable| &playable.clip);
    let clip = clips().find(|clip| Some(&clip.name) == session.player.scene.clip.as_ref()).or(clips().next());
    clip.map(|clip| GestureChannel {
        clip: clip.name.clone(),
        times: thirds(clip.duration),
        ..GestureChannel::default()
    })
    .unwrap_or_default()
}

fn gesture_ui(state: &mut State, session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    let rig = &mut session.document.project.rig;
    let bound = session.player.preview.bound();
    if let Some(change) = title_ui("Gesture", name, &rig.motion.gestures, ui) {
        let new = change.apply(name, &mut rig.motion.gestures);
        state.gesture = super::cues::rename(&mut rig.scene, CueKind::Gesture, name, new).unwrap_or_default();
        return;
    }
    let (Some(gesture), path) = (rig.motion.gestures.get_mut(name), format!("motion.gestures.{name}")) else { return };
    let clips: Vec<String> = bound.clips.iter().map(|playable| playable.clip.name.clone()).collect();
    let seconds = |name: &str| {
        bound.clips.iter().find(|playable| playable.clip.name == name).map_or(0.0, |playable| playable.clip.duration)
    };
    form.within(&path, gesture);
    mask_ui(form, &path, &mut gesture.mask, BoneField::GestureMask, ui);
    let tip = "Adds the change since its first frame to the motion, and does not replace the motion.";
    form.toggle(ui, Field::new("Additive", tip).key("additive"), &mut gesture.additive);
    form.number(
        ui,
        Field::new("Fade", "How long it takes to come in and go out.").key("fadeSeconds"),
        &mut gesture.fade_seconds,
        " s",
        0.0..=2.0,
    );
    let count = gesture.channels.len();
    let mut removed = None;
    for (index, channel) in gesture.channels.iter_mut().enumerate() {
        let path = format!("{path}.channels.{index}");
        let before = channel.clip.clone();
        form.within(&path, channel);
        let label = format!("Channel {}", index + 1);
        let clip_path = format!("{path}.clip");
        let field = Field::new(&label, "The clip that it is a part of.").key(&clip_path);
        pick_ui(form, field, &mut channel.clip, &clips, ui);
        if channel.clip != before {
            channel.times = thirds(seconds(&channel.clip));
        }
        for (stage, (label, tip)) in STAGE_TIMES.into_iter().enumerate() {
            let from = stage.checked_sub(1).map_or(0.0, |before| channel.times[before]);
            let to = channel.times.get(stage + 1).copied().unwrap_or(seconds(&channel.clip));
            form.number(ui, Field::new(label, tip), &mut channel.times[stage], " s", from..=to.max(from));
        }
        form.problems_ui(ui, &format!("{path}.times"));
        form.weight(ui, Field::new("Weight", "Until a game sets another.").key("weight"), &mut channel.weight);
        removed =
            removed.or((count > 1 && ui.button(format!("Remove Channel {}", index + 1)).clicked()).then_some(index));
    }
    form.problems_ui(ui, &format!("{path}.channels"));
    removed.map(|index| gesture.channels.remove(index));
    if count < MAX_CHANNELS
        && ui.button("Add Channel").on_hover_text("Another way of doing it, mixed in by weight").clicked()
    {
        gesture.channels.push(GestureChannel { weight: 0.0, ..gesture.channels.last().cloned().unwrap_or_default() });
    }
}

pub fn nod_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    ui.horizontal(|ui| {
        for (label, kind) in [("Nod", CueKind::Nod), ("Shake", CueKind::Shake)] {
            if ui.button(label).clicked() {
                session.player.fire(&Cue { kind, ..state.trial.clone() });
            }
        }
    });
    form.within("", &state.trial);
    swing_ui(form, &mut state.trial, ui);
}

/// The count, size and speed of a nod or a shake.
pub fn swing_ui(form: &mut Form, cue: &mut Cue, ui: &mut Ui) {
    form.count(ui, Field::new("Count", "How many times.").key("count"), &mut cue.count, 20);
    form.number(ui, Field::new("Size", "How far the head goes.").key("degrees"), &mut cue.degrees, "°", 0.0..=60.0);
    form.number(
        ui,
        Field::new("Each Takes", "The time of one nod or shake.").key("seconds"),
        &mut cue.seconds,
        " s",
        0.1..=3.0,
    );
}
