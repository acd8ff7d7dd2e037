//! Editing a hand's six poses.

use eframe::egui::{self, Ui};
use rigsmith_core::Side;

use crate::core::model::Sided;
use crate::core::poser::limits_of;
use crate::core::rig::{Choice, HandPose, IdlePose, to_value};
use crate::core::runtime::idle_pose;
use crate::editor::form::{Form, drag};
use crate::editor::{Session, theme};

/// `shown` is the pose that was being edited in the last frame.
pub fn poses_ui(session: &mut Session, form: &mut Form, side: Side, mut shown: Option<HandPose>, ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        for &pose in HandPose::ALL {
            if ui.selectable_label(shown == Some(pose), pose.label()).clicked() {
                shown = (shown != Some(pose)).then_some(pose);
            }
        }
    });
    session.poser.pose = shown;
    let Some(pose) = shown else { return drop(ui.weak("Choose a pose to see it on the hand and edit it.")) };
    let from_grip = session
        .poser
        .live
        .report()
        .filter(|(fitter, _)| fitter.hand.side == side)
        .map(|(fitter, fit)| fitter.hand.angles_of(&fit.shape));
    let angles = session.document.rig().poser.hand_mut(side).poses.entry(pose).or_default();
    form.within(&format!("poser.{}.poses", side.name()), &());
    let key = to_value(&pose);
    form.field(
        ui,
        (pose.label(), key.as_str().unwrap_or_default(), "Saved with the rig, for this hand."),
        angles,
        |ui, angles| {
            let response = ui.add_enabled(from_grip.is_some(), egui::Button::new("Take from the Grip"));
            if let Some(shape) = from_grip.filter(|_| response.clicked()) {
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
pub fn show_ghost(session: &mut Session, side: Side, has_grip: bool) {
    let idle = idle_pose(session.document.project.rig.poser.when_pose_point_is_null).filter(|_| !has_grip);
    let hand = session.player.preview.bound().grips.hands[side.index()].as_ref();
    let turns =
        hand.zip(session.poser.pose.or(idle)).map(|(bound, pose)| (side, bound.hand.turns_of(bound.poses.get(pose))));
    let closed = session.poser.live.report().map(|(fitter, fit)| (fitter.hand.side, fitter.hand.turns_of(&fit.shape)));
    session.poser.last = closed.or(session.poser.last);
    let keeps = !has_grip && session.document.project.rig.poser.when_pose_point_is_null == IdlePose::Last;
    session.player.set_hands(turns.or(session.poser.last.filter(|_| keeps)), session.player.blend());
}
