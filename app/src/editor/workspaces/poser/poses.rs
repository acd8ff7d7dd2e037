//! Editing a hand's six poses.

use eframe::egui::{self, Ui};
use rigsmith_core::Side;
use rigsmith_core::internal::document::{Choice, to_value};
use rigsmith_core::internal::ghost::idle_pose;
use rigsmith_core::internal::grip::{HandPose, IdlePose, limits_of};
use rigsmith_core::internal::model::Sided;

use super::State;
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::fields::drag;
use crate::editor::widgets::theme;

/// `shown` is the pose that was being edited in the last frame.
pub fn poses_ui(
    state: &mut State,
    session: &mut Session,
    form: &mut Form,
    side: Side,
    mut shown: Option<HandPose>,
    ui: &mut Ui,
) {
    ui.horizontal_wrapped(|ui| {
        for &pose in HandPose::ALL {
            if ui.selectable_label(shown == Some(pose), pose.label()).clicked() {
                shown = (shown != Some(pose)).then_some(pose);
            }
        }
    });
    state.pose = shown;
    let Some(pose) = shown else { return drop(ui.weak("Choose a pose to see it on the hand and edit it.")) };
    let from_grip = state
        .live
        .report()
        .filter(|(fitter, _)| fitter.hand.side == side)
        .map(|(fitter, fit)| fitter.hand.angles_of(&fit.shape));
    let angles = session.document.rig().poser.hand_mut(side).poses.entry(pose).or_default();
    form.within(&format!("poser.{}.poses", side.name()), &());
    let key = to_value(&pose);
    form.field(
        ui,
        Field::new(pose.label(), "Saved with the rig, for this hand.").key(key.as_str().unwrap_or_default()),
        angles,
        |ui, angles| {
            let response = ui.add_enabled(from_grip.is_some(), egui::Button::new("Take from the Grip"));
            if response.clicked()
                && let Some(shape) = from_grip
            {
                *angles = shape;
            }
            response
        },
    );
    egui::Grid::new("angles").spacing([6.0, 3.0]).show(ui, |ui| {
        ["", "Spread", "Root", "Middle", "Tip"].into_iter().for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for (&finger, angles) in angles {
            ui.label(finger.name());
            for (index, (angle, [low, high])) in angles.iter_mut().zip(limits_of(finger)).enumerate() {
                let number = ui.add_sized(
                    [54.0, theme::ROW_HEIGHT],
                    drag(angle, 1.0, "°").range(low..=high).speed(0.4).max_decimals(0),
                );
                number.ctx.accesskit_node_builder(number.id, |node| {
                    node.set_label(format!("{} angle {}", finger.name(), index + 1))
                });
            }
            ui.end_row();
        }
    });
}

/// Shows the pose that is being edited or, with no grip, the pose for no posable.
pub fn show_ghost(state: &mut State, session: &mut Session, side: Side, has_grip: bool) {
    let idle = if has_grip { None } else { idle_pose(session.document.project.rig.poser.when_pose_point_is_null) };
    let hand = session.player.preview.bound().grips.hands[side].as_ref();
    let turns = hand.zip(state.pose.or(idle)).map(|(bound, pose)| (side, bound.hand.turns_of(bound.poses.get(pose))));
    let closed = state.live.report().map(|(fitter, fit)| (fitter.hand.side, fitter.hand.turns_of(&fit.shape)));
    state.last = closed.or(state.last);
    let keeps = !has_grip && session.document.project.rig.poser.when_pose_point_is_null == IdlePose::Last;
    let kept = if keeps { state.last } else { None };
    session.player.set_hands(turns.or(kept), session.player.blend());
}
