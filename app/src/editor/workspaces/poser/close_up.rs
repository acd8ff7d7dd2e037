//! Seeing the hand that is being posed: where the camera goes, and Isolate.

use eframe::egui::Ui;
use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{SIDES, Sided};

use super::{State, current_grip, current_side};
use crate::editor::session::Session;
use crate::editor::view::Subject;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::label_ui;
use crate::editor::workspaces::workspace::Workspace;
use crate::hand_view::{HandView, Isolate};
use crate::picture::Shot;

/// A view in which the body hides more of the hand than this is not clear.
const MOST_HIDDEN: f32 = 0.1;
/// An edit that moves the hand by more than this share of its length takes it out of a close-up.
const LEAP: f32 = 0.4;

/// Where the edited hand was in the last frame.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// Of the document.
    revision: u64,
    /// In model space.
    wrist: Vec3A,
}

/// The hand that the panel and the gizmo work on.
pub fn edited_side(state: &State, session: &Session) -> Side {
    let Some(name) = current_grip(state, session) else { return current_side(state, session) };
    let grip = &session.document.project.rig.grips[&name];
    if state.on_second_hand && grip.second_hand.is_some() { grip.hand.other() } else { grip.hand }
}

/// The hands that Isolate leaves.
pub fn isolated_sides(state: &State, session: &Session) -> Vec<Side> {
    let grips = &session.document.project.rig.grips;
    let has_both = current_grip(state, session).is_some_and(|name| grips[&name].second_hand.is_some());
    if has_both { SIDES.to_vec() } else { vec![edited_side(state, session)] }
}

/// The hand, from the side of its fingertips and thumb, or from the nearest side from which nothing hides it.
pub fn subject(state: &State, session: &Session) -> Option<Subject> {
    let preview = &session.player.preview;
    let side = edited_side(state, session);
    let hand = &preview.bound().grips.hands[side].as_ref()?.hand;
    let carried = preview.world_from_model() * hand.posed_from_rest(&preview.bound().skeleton, preview.pose());
    let centre = carried.transform_point3a(hand.knuckles + hand.palm * 0.12 * hand.length);
    let reach = 0.52 * hand.length;
    let from_hand = carried.transform_vector3a(hand.palm + hand.across * 0.4).normalize_or_zero();
    let forward = preview.bound().torso.frame * Vec3A::Z;
    let preferred = (from_hand + forward * 0.8).with_y(0.0).normalize_or(forward) + Vec3A::Y * 0.35;
    let bare = Scene::default();
    let shot = if state.shows_scenery(session) { session.shot() } else { Shot { scene: &bare, ..session.shot() } };
    let view = HandView::new(&shot, side)?;
    let view = if state.isolate == Isolate::Off { view } else { view.without_body() };
    Some(Subject {
        bounds: Bounds { min: centre - reach, max: centre + reach },
        side: view.clear_side(preferred, Vec3A::Y),
    })
}

/// Fades the body if it hides the hand from every side, as a skirt does, or a thigh that the fingers sink into.
pub fn fade_if_hidden(state: &mut State, session: &Session) {
    if state.isolate == Isolate::Off
        && let Some(subject) = subject(state, session)
        && let Some(view) =
            HandView::new(&Shot { scene: &Scene::default(), ..session.shot() }, edited_side(state, session))
        && view.hidden_share(subject.side) > MOST_HIDDEN
    {
        state.isolate = Isolate::Fade;
    }
}

/// Goes after a hand that an edit has put elsewhere, as a second hand, another clip or an undo does. The camera stays
/// during a drag, and while it shows more than the hand.
pub fn follow_edits(state: &mut State, session: &mut Session, ui: &Ui) {
    let preview = &session.player.preview;
    let Some(holder) = &preview.bound().grips.hands[edited_side(state, session)] else { return };
    let now = Sighting { revision: session.document.revision, wrist: preview.pose().position(holder.hand.wrist) };
    let Some(last) = state.sighting.replace(now) else { return };
    let has_leapt = last.revision != now.revision && last.wrist.distance(now.wrist) > LEAP * holder.hand.length;
    let is_close_up = !state.carry.is_open() && !state.awaits_click;
    if has_leapt && is_close_up && !ui.input(|input| input.pointer.any_down()) {
        fade_if_hidden(state, session);
        session.frame_subject();
    }
}

pub fn isolate_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    ui.horizontal(|ui| {
        label_ui(ui, "Isolate").on_hover_text("What becomes of the body, other than the hand and its forearm");
        for (mode, label) in [(Isolate::Off, "Off"), (Isolate::Fade, "Fade"), (Isolate::Hide, "Hide")] {
            if named(ui.selectable_label(state.isolate == mode, label), &format!("Isolate {label}")).clicked() {
                state.isolate = mode;
            }
        }
        if ui.button("Find View").on_hover_text("Turns the camera to a clear view of the hand as it is now").clicked() {
            fade_if_hidden(state, session);
            session.frame_subject();
        }
    });
}
