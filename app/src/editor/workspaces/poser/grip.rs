//! The selected grip: how each finger meets the prop, and the artist's tweaks.

use eframe::egui::{self, RichText, Ui};
use rigsmith_core::internal::grip::{GripMode, Place, Tweak};
use rigsmith_core::internal::model::{Finger, Sided};
use rigsmith_studio::grip_search::TOUCH;

use super::{Found, State, actions, current_grip, live};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::drag;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;

/// Flips through what the last search found.
pub fn alternatives_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let current = current_grip(state, session);
    let Some(Found { grip: name, fits, chosen: index }) = &mut state.found else { return };
    if current.as_ref() != Some(name) || fits.len() < 2 {
        return;
    }
    let back = Icon::Previous.button(ui, "Previous grip").clicked();
    ui.label(format!("{}/{}", *index + 1, fits.len()));
    if Icon::Next.button(ui, "Next grip").clicked() || back {
        *index = (*index + if back { fits.len() - 1 } else { 1 }) % fits.len();
        let project = &mut session.document.project;
        let grip = project.rig.grips[name].clone();
        if let Ok(fitter) = state.live.fitter(project, &grip, false) {
            project.store_grip(name, &grip.posable, fitter, &fits[*index]);
        }
    }
}

pub fn grip_ui(state: &mut State, session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    if session.document.rig().grips[name].second_hand.is_some() {
        ui.horizontal(|ui| {
            for (is_second, label) in [(false, "Leading hand"), (true, "Second hand")] {
                if ui.selectable_value(&mut state.on_second_hand, is_second, label).changed() {
                    session.frame_subject();
                }
            }
        });
    }
    fingers_ui(state, session, name, ui);
    super::joints::fields_ui(state, session, form, ui);
    socket_ui(state, session, form, ui);

    let standing = session
        .player
        .preview
        .bound()
        .grips
        .grips
        .iter()
        .position(|grip| grip.name == name)
        .map(|index| session.player.preview.state().grips.stored[index].prop);
    let rig = session.document.rig();
    let Some(grip) = rig.grips.get_mut(name) else { return };
    form.within(&format!("grips.{name}"), grip);
    let mode = grip.mode;
    form.choice(
        ui,
        Field::new("In Playback", "Whether the prop goes with the hand, or the arm goes to the prop.").key("mode"),
        &mut grip.mode,
    );
    if grip.mode != mode
        && let Some(posable) = rig.posables.get_mut(&grip.posable)
    {
        posable.place = if grip.mode == GripMode::Reach { standing.map(|matrix| Place::of(&matrix)) } else { None };
    }
    form.toggle(
        ui,
        Field::new("Approved", "Grip Every Prop and Find Grip leave an approved grip alone.").key("approved"),
        &mut grip.approved,
    );
    let has_second = grip.second_hand.is_some();
    let other = grip.hand.other();
    let mut new_name: String =
        ui.data(|data| data.get_temp(ui.scope_id().with(name))).unwrap_or_else(|| name.to_owned());
    let mut is_renamed = false;
    form.field(ui, Field::new("Name", "What a game calls this grip."), &mut new_name, |ui, text| {
        let response = ui.add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY));
        is_renamed = response.lost_focus();
        response
    });
    ui.data_mut(|data| {
        data.insert_temp(ui.scope_id().with(name), if is_renamed { name.to_owned() } else { new_name.clone() })
    });
    form.problems_ui(ui, &format!("grips.{name}"));
    ui.horizontal_wrapped(|ui| {
        if ui.button(format!("Mirror to {}", other.title())).on_hover_text("Solves a copy for the other hand").clicked()
        {
            actions::mirror(session, name.to_owned());
        }
        if !has_second && ui.button("Add Second Hand").clicked() {
            actions::add_second_hand(session, name.to_owned());
        }
        if has_second && ui.button("Remove Second Hand").clicked() {
            session.document.rig().grips.entry(name.to_owned()).and_modify(|grip| grip.second_hand = None);
            session.document.project.refresh_carry(name);
        }
        if ui.button("Let Go").on_hover_text("Opens the hand in the preview. The grip stays in the rig.").clicked() {
            session.document.rig().scene.grips.retain(|shown| shown != name);
        }
    });
    let rig = session.document.rig();
    let new_name = new_name.trim();
    if is_renamed
        && !new_name.is_empty()
        && !rig.grips.contains_key(new_name)
        && let Some(grip) = rig.grips.remove(name)
    {
        rig.grips.insert(new_name.to_owned(), grip);
        rig.scene.grips.iter_mut().filter(|shown| *shown == name).for_each(|shown| new_name.clone_into(shown));
        rig.scene.rename_grip_in_cues(name, new_name);
        rig.rename_grip_in_corrections(name, new_name);
        state.grip = Some(new_name.to_owned());
    }
}

fn fingers_ui(state: &mut State, session: &mut Session, name: &str, ui: &mut Ui) {
    let Some((fitter, fit)) = state.live.report() else { return };
    let reading = |finger: Finger| {
        let gap = fit.touches[finger as usize].map_or(0.0, |touch| touch.gap);
        let of_hand = gap / fitter.hand.millimetre();
        let shown = session.millimetres(gap);
        match (fit.missed.contains(&finger), of_hand) {
            (true, _) => (format!("missed by {shown:.0} mm"), theme::ERROR),
            (_, ..-0.05) => {
                (format!("overlap {:.1} mm", -shown), if of_hand < -1.5 { theme::ERROR } else { theme::GOOD })
            }
            _ if of_hand > TOUCH && fit.lifted.contains(&finger) => (format!("lifted {shown:.0} mm"), theme::ACCENT),
            _ => (format!("gap {:.1} mm", shown.max(0.0)), if of_hand <= TOUCH { theme::GOOD } else { theme::FAINT }),
        }
    };
    let rows: Vec<_> = fitter.hand.fingers.iter().map(|finger| (finger.finger, reading(finger.finger))).collect();
    let Some(grip) = session.document.project.rig.grips.get_mut(name) else { return };
    let tweaks = &mut live::stored_mut(grip, state.on_second_hand).tweaks;
    let before = tweaks.clone();
    egui::Grid::new("fingers").spacing([6.0, 3.0]).min_col_width(30.0).show(ui, |ui| {
        ["", "", "Curl", "Spread", "Lock"].into_iter().for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for (finger, (text, color)) in rows {
            let mut tweak = tweaks.remove(&finger).unwrap_or_default();
            let is_chosen = state.finger == Some(finger);
            let title = ui.selectable_label(is_chosen, finger.name()[..1].to_uppercase() + &finger.name()[1..]);
            if named(title, &format!("Pose {} joints", finger.name())).on_hover_text("Pose its joints").clicked() {
                state.finger = (!is_chosen).then_some(finger);
                // The prop's gizmo would lie over the joints' dots.
                session.handle = None;
            }
            ui.add_sized([104.0, theme::ROW_HEIGHT], egui::Label::new(RichText::new(text).color(color)));
            for (what, value) in [("curl", &mut tweak.curl), ("spread", &mut tweak.spread)] {
                let number = ui.add_sized(
                    [48.0, theme::ROW_HEIGHT],
                    drag(value, 1.0, "°").range(-60.0..=60.0).speed(0.3).max_decimals(0),
                );
                number
                    .ctx
                    .accesskit_node_builder(number.id, |node| node.set_label(format!("{} {what}", finger.name())));
            }
            let lock =
                ui.add(egui::Checkbox::without_text(&mut tweak.locked)).on_hover_text("Keeps this finger as it is");
            lock.widget_info(|| {
                egui::WidgetInfo::selected(egui::Role::CheckBox, true, tweak.locked, format!("Lock {}", finger.name()))
            });
            ui.end_row();
            tweaks.extend((tweak != Tweak::default()).then_some((finger, tweak)));
        }
    });
    if *tweaks != before {
        live::solve(state, session, None);
    }
}

/// The prop's place in the hand, as numbers.
fn socket_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let Some((fitter, fit)) = state.live.report() else { return };
    let from_wrist = glam::Affine3A::from_translation(fitter.hand.joint.into());
    let before = Place::of(&(from_wrist.inverse() * fit.socket));
    let mut place = before.clone();
    form.place(ui, &mut place, 1.0);
    if place != before {
        live::solve(state, session, Some(from_wrist * place.matrix()));
    }
}
