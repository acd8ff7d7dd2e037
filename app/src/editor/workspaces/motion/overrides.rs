//! Posing bones with the gizmo, into a named override.

use std::ops::RangeInclusive;

use eframe::egui::{self, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::document::{CueKind, unique_name};
use rigsmith_core::internal::model::{JointId, Trs};
use rigsmith_core::internal::overrides::{JointOverride, Override, freedoms_of};

use super::State;
use super::fields::{pick_ui, title_ui};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Request, Session};
use crate::editor::widgets::fields::{drag, filled, hint_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;

/// Readies the viewport for posing.
pub fn begin(session: &mut Session) {
    session.player.is_playing = false;
    session.request(Request::ShowPosingTools);
}

fn add(state: &mut State, session: &mut Session) {
    let overrides = &mut session.document.project.rig.motion.overrides;
    state.pose = unique_name("pose", |name| overrides.contains_key(name));
    overrides.insert(state.pose.clone(), Override { weight: 1.0, ..Override::default() });
}

/// Changes the chosen override, or a new one, so that a joint goes to a place in model space. The place's rotation is
/// the joint's turn from rest.
pub fn pose(state: &mut State, session: &mut Session, joint: JointId, place: &Affine3A) {
    if !session.document.project.rig.motion.overrides.contains_key(&state.pose) {
        add(state, session);
    }
    let key = session.document.project.key_for(joint);
    let skeleton = &*session.player.preview.bound().skeleton;
    let shown = session.player.preview.pose();
    let Some(pose_override) = session.document.project.rig.motion.overrides.get_mut(&state.pose) else {
        return;
    };
    // Later stages may move the bone too, so it is the change that is taken over, and not the place.
    let turn = Trs::from_matrix(place).rotation * shown.turn_from_rest(skeleton, joint).inverse();
    let shift: Vec3A = place.translation - shown.position(joint);
    let mut pose = shown.clone();
    if let Some(bone) = pose_override.bones.get(&key) {
        JointOverride::of(joint, bone).apply(skeleton, &mut pose.local, 1.0);
    }
    pose.turn(skeleton, joint, turn);
    pose.move_to(skeleton, joint, pose.position(joint) + shift);
    let [x, y, z, rotation @ ..] = freedoms_of(skeleton, &pose.local, joint);
    let bone = pose_override.bones.entry(key).or_default();
    if shift.length() > 1e-5 * skeleton.size() {
        bone.translation = [x, y, z];
        bone.translation_weights = [1.0; 3];
    }
    bone.turn = rotation;
    pose_override.weight = 1.0;
}

pub fn panel_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    hint_ui(ui, theme::ACCENT, "Click a bone and turn it with the gizmo. The pose is kept under the name below.");
    let names: Vec<String> = session.document.rig().motion.overrides.keys().cloned().collect();
    if !names.contains(&state.pose) {
        state.pose = names.first().cloned().unwrap_or_default();
    }
    if names.len() > 1 {
        pick_ui(form, Field::new("Override", "The one that the gizmo changes."), &mut state.pose, &names, ui);
    }
    override_ui(state, session, form, ui);
    if ui.button("New Override").clicked() {
        add(state, session);
    }
}

fn override_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let name = state.pose.clone();
    let project = &mut session.document.project;
    let rig = &mut project.rig;
    if !rig.motion.overrides.contains_key(&name) {
        return;
    }
    if let Some(change) = title_ui("Override", &name, &rig.motion.overrides, ui) {
        let new = change.apply(&name, &mut rig.motion.overrides);
        state.pose = super::cues::rename(&mut rig.scene, CueKind::Override, &name, new).unwrap_or_default();
        return;
    }
    let (Some(pose_override), path) = (rig.motion.overrides.get_mut(&name), format!("motion.overrides.{name}")) else {
        return;
    };
    form.within(&path, pose_override);
    form.weight(
        ui,
        Field::new("Weight", "Here, and in a game until it sets another.").key("weight"),
        &mut pose_override.weight,
    );
    pose_override.bones.retain(|key, bone| {
        let joint = project.keys.joint(key);
        let is_chosen = joint.is_some() && joint == session.selected_bone;
        let row = ui.horizontal(|ui| {
            let button = egui::Button::selectable(is_chosen, key).truncate().right_text("");
            if ui.add_sized([ui.available_width() - 24.0, theme::ROW_HEIGHT], button).clicked() {
                session.selected_bone = joint;
            }
            !Icon::Remove.button(ui, &format!("Release {key}")).on_hover_text("Leave this bone to the motion").clicked()
        });
        if is_chosen {
            form.within(&format!("{path}.bones.{key}"), bone);
            let tip = "The axis of the turn from rest along the model's X, Y and Z, as long as the angle.";
            triple_ui(form, Field::new("Turn", tip).key("turn"), &mut bone.turn, DEGREES, ui);
            let tip = "How much of each of the three is taken.";
            triple_ui(form, Field::new("Turn Weights", tip).key("turnWeights"), &mut bone.turn_weights, PERCENT, ui);
            form.lengths(
                ui,
                Field::new("Offset (cm)", "From rest, along X, Y and Z.").key("translation"),
                &mut bone.translation,
                1.0,
            );
            triple_ui(
                form,
                Field::new("Offset Weights", tip).key("translationWeights"),
                &mut bone.translation_weights,
                PERCENT,
                ui,
            );
        }
        row.inner
    });
    form.problems_ui(ui, &format!("{path}.bones"));
}

/// How three numbers are shown.
struct Shown {
    factor: f32,
    unit: &'static str,
    range: RangeInclusive<f32>,
}

const DEGREES: Shown = Shown { factor: 1.0, unit: "°", range: -360.0..=360.0 };
const PERCENT: Shown = Shown { factor: 100.0, unit: "%", range: 0.0..=100.0 };

fn triple_ui(form: &mut Form, field: Field, values: &mut [f32; 3], shown: Shown, ui: &mut Ui) {
    let Shown { factor, unit, range } = shown;
    form.field(ui, field, values, |ui, [x, y, z]| {
        let mut add = |value, shares| {
            filled(ui, shares, drag(value, factor, unit).range(range.clone()).speed(0.5).max_decimals(0))
        };
        add(x, 3) | add(y, 2) | add(z, 1)
    });
}
