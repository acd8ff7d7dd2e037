//! Posing the single joints of one finger, in the panel and in the viewport.

use eframe::egui::Ui;
use rigsmith_core::internal::grip::Tweak;
use rigsmith_core::internal::model::Finger;

use super::{State, current_grip, live};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::view::Overlay;
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;

const JOINT_NAMES: [&str; 3] = ["Base Joint", "Middle Joint", "Tip Joint"];
/// No finger joint has a wider range, in degrees.
const MAX_DEGREES: f32 = 110.0;

/// Lets `change` edit a finger's tweak, and closes the hand again if it did.
fn edit_tweak(state: &mut State, session: &mut Session, finger: Finger, change: impl FnOnce(&mut Tweak)) {
    let Some(name) = current_grip(state, session) else { return };
    let Some(grip) = session.document.project.rig.grips.get_mut(&name) else { return };
    let tweaks = &mut live::stored_mut(grip, state.on_second_hand).tweaks;
    let before = tweaks.get(&finger).cloned().unwrap_or_default();
    let mut tweak = before.clone();
    change(&mut tweak);
    if tweak != before {
        tweaks.remove(&finger);
        tweaks.extend((tweak != Tweak::default()).then_some((finger, tweak)));
        live::solve(state, session, None);
    }
}

pub fn fields_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let Some((fitter, _)) = state.live.report() else { return };
    let Some(model) = state.finger.and_then(|finger| fitter.hand.finger(finger)) else {
        ui.weak("Click a finger's name to pose its joints one by one.");
        return;
    };
    let (finger, bone_count) = (model.finger, model.bone_count());
    edit_tweak(state, session, finger, |tweak| {
        if tweak.locked {
            return hint_ui(ui, theme::ACCENT, "This finger is locked. Unlock it to pose its joints.");
        }
        // The list's own default gives each field its reset.
        form.within("joints", &tweak.joints);
        for (joint, (name, degrees)) in JOINT_NAMES.iter().zip(&mut tweak.joints).enumerate().take(bone_count) {
            let key = joint.to_string();
            let tip = "Flexion added to this joint alone. Its dot can be dragged in the viewport.";
            form.number(ui, Field::new(name, tip).key(&key), degrees, "°", -MAX_DEGREES..=MAX_DEGREES);
        }
    });
}

/// A dot at the far end of each bone of the chosen finger, which bends that bone's joint.
pub fn overlay(state: &mut State, session: &mut Session, overlay: &mut Overlay) {
    let Some((fitter, fit)) = state.live.report() else { return };
    let Some(model) = state.finger.and_then(|finger| fitter.hand.finger(finger)) else { return };
    let preview = &session.player.preview;
    let carried = preview.world_from_model() * fitter.hand.posed_from_rest(&preview.bound().skeleton, preview.pose());
    let finger = model.finger;
    let pose = model.pose(&fit.shape[finger]);
    let mut bends = [0.0; 3];
    for (joint, bend) in bends.iter_mut().enumerate().take(model.bone_count()) {
        let (start, end) = (pose.points[joint], pose.points[joint + 1]);
        let is_thumb_base = finger == Finger::Thumb && joint == 0;
        let inwards = if is_thumb_base {
            (end - start).cross(pose.turns[0] * model.axes.base).normalize_or_zero()
        } else {
            model.pad(&pose, joint)
        };
        overlay.line(&[start, end].map(|point| carried.transform_point3a(point)), 1.5, theme::GHOST);
        let name = format!("{} {}", finger.name(), JOINT_NAMES[joint].to_lowercase());
        let moved =
            overlay.slide(&name, carried.transform_point3a(end), carried.transform_vector3a(inwards), theme::GHOST);
        *bend = moved.unwrap_or(0.0).atan2(start.distance(end)).to_degrees();
    }
    if bends != [0.0; 3] {
        // The hand must keep still under the pointer.
        session.player.is_playing = false;
        edit_tweak(state, session, finger, |tweak| {
            if tweak.locked {
                return;
            }
            for (degrees, bend) in tweak.joints.iter_mut().zip(bends) {
                *degrees = (*degrees + bend).clamp(-MAX_DEGREES, MAX_DEGREES);
            }
        });
    }
}
