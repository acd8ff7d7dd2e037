use std::rc::Rc;

use eframe::egui::{self, Ui};
use rigsmith_core::internal::contact::{
    ContactLimb, ContactSlot, Dimensions, Extremity, slot_index, slot_label, slot_path,
};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::model::{SIDES, Sided};
use rigsmith_core::internal::reach::{REACH_SLOTS, ReachEntry};

use super::markers::DIMENSION_LABELS;
use super::viewport::Part;
use super::{EndField, State, scenery, shown_limbs};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Handle, Session};
use crate::editor::widgets::fields::{hint_ui, label_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

const DIMENSION_TIPS: Dimensions<&str> = Dimensions {
    bottom: "From the joint down to the sole or the palm.",
    back: "From the joint back to the heel.",
    middle: "From the joint forward to the ball or the knuckles.",
    front: "From the ball forward to the tip.",
    in_side: "From the joint to the edge on the side of the big toe or the thumb.",
    out_side: "From the joint to the other edge.",
};

pub fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let mut form = Form::new(session);
    scenery::courses_ui(session, ui);
    ui.weak("Walk it");
    state.path.panel_ui(session, &mut form, ui);
    ui.separator();
    ui.horizontal(|ui| {
        for &extremity in Extremity::ALL {
            let tab = egui::Button::new(extremity.label())
                .selected(state.extremity == extremity)
                .min_size(egui::vec2(90.0, 22.0));
            if ui.add(tab).clicked() {
                state.extremity = extremity;
                session.frame_subject();
            }
        }
    });
    if shown_limbs(state, session).is_empty() {
        hint_ui(
            ui,
            theme::WARNING,
            "The rig has no such limbs. Give them their roles in Setup, or add one under Limbs.",
        );
    }
    for (slot, _) in shown_limbs(state, session) {
        if session.player.preview.instance.contact(slot).is_some_and(|report| report.joint_through())
            && !session.player.is_playing
        {
            hint_ui(
                ui,
                theme::WARNING,
                &format!(
                    "{}: the knee or elbow is through its surface. {} prevents that.",
                    slot_label(slot),
                    keep_out_label(state.extremity)
                ),
            );
        }
    }
    group_ui(state, session, &mut form, ui);
    section_ui(ui, "Placement", false, |ui| super::placement::panel_ui(&mut state.probes, session, &mut form, ui));
    section_ui(ui, "Surfaces", true, |ui| scenery::surfaces_ui(state, session, &mut form, ui));
    section_ui(ui, "Reach and Pull", false, |ui| reach_ui(session, &mut form, ui));
    section_ui(ui, "Limbs", false, |ui| limbs_ui(state, session, &mut form, ui));
    form.finish(session);
}

fn keep_out_label(extremity: Extremity) -> &'static str {
    if extremity == Extremity::Feet { "Keep Knees Out" } else { "Keep Elbows Out" }
}

fn group_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let extremity = state.extremity;
    let contact = &mut session.document.rig().contact;
    let has_shape =
        contact.slots().any(|slot| contact.extremity(slot) == extremity && !contact.limb(slot).shape.is_empty());
    let group = contact.group_mut(extremity);
    let kind = group.kind;
    let mut fits = false;
    let is_feet = extremity == Extremity::Feet;
    form.within(extremity.path(), group);
    form.toggle(
        ui,
        Field::new(if is_feet { "Foot Contact" } else { "Hand Contact" }, "Keeps the markers above the limb's plane.")
            .key("enabled"),
        &mut group.enabled,
    );
    form.choice(ui, Field::new("Type", "Normal is two plates hinged at the ball. The others are one plate: whole, under the front, or across the tip.").key("type"), &mut group.kind);
    for (((key, value), label), tip) in group.dimensions_mut().keyed().zip(DIMENSION_LABELS).zip(DIMENSION_TIPS) {
        form.length(ui, Field::new(label, tip).key(key), value);
    }
    if has_shape {
        let tip =
            "Rests each sole on its measured skin, which stretches with the outline, and not on the outline's corners.";
        form.toggle(ui, Field::new("Rest on the Skin", tip).key("useShape"), &mut group.use_shape);
    }
    ui.horizontal(|ui| {
        label_ui(ui, "");
        fits = ui
            .button("Fit to Mesh")
            .on_hover_text("Measures the dimensions and the digits from the skin again")
            .clicked();
    });
    form.choice(
        ui,
        Field::new("Pivot", "What keeps its path as the sole rolls onto the plane.").key("pivot"),
        &mut group.pivot,
    );
    form.weight(
        ui,
        Field::new("Stiffness", "0 rolls flat on first touch. 1 keeps the angle and lifts.").key("stiffness"),
        &mut group.stiffness,
    );
    form.toggle(
        ui,
        Field::new(
            "Follow the Ground",
            "Brings a limb that the clip has on its floor down to lower ground, and drops the pelvis.",
        )
        .key("followGround"),
        &mut group.follow_ground,
    );
    form.toggle(ui, Field::new("Plant", "Stops a limb sliding while it is down.").key("plant"), &mut group.plant);
    let tip = "A knee that goes into the floor raises the body. An elbow, or a knee at a wall, swings aside.";
    form.toggle(ui, Field::new(keep_out_label(extremity), tip).key("keepJointOut"), &mut group.keep_joint_out);
    section_ui(ui, if is_feet { "Toes" } else { "Fingers" }, false, |ui| {
        if group.left.digits.is_empty() && group.right.digits.is_empty() {
            ui.weak("The skeleton has no separate digits here.");
        }
        ui.add_enabled_ui(group.enabled, |ui| {
            form.toggle(
                ui,
                Field::new(
                    "Digit Contact",
                    "Keeps a sphere at the end of every digit above the plane. It needs the limb's contact on.",
                )
                .key("digitContact"),
                &mut group.digit_contact,
            );
            form.choice(
                ui,
                Field::new("On Touching", "Sticky tips stay where they land. Spread ones slide out and splay.")
                    .key("digitMode"),
                &mut group.digit_mode,
            );
            form.weight(
                ui,
                Field::new("Roll Stiffness", "0 straightens a digit as it is pressed. 1 keeps its curl.")
                    .key("rollStiffness"),
                &mut group.roll_stiffness,
            );
            let tip = "Lowers digits that hover just over the plane while the sole or the palm lies on it.";
            form.toggle(ui, Field::new("Lay Down", tip).key("layDigits"), &mut group.lay_digits);
            for (side, limb) in SIDES.into_iter().zip([&mut group.left, &mut group.right]) {
                for (index, digit) in limb.digits.iter_mut().enumerate() {
                    let label = format!("{} radius {}", side.title(), index + 1);
                    let tip = format!("Of the sphere at the end of {}.", digit.bones.last().map_or("", String::as_str));
                    form.length(
                        ui,
                        Field::new(&label, &tip).key(&format!("{}.digits.{index}.radius", side.name())),
                        &mut digit.radius,
                    );
                }
            }
        });
    });
    // The types measure from different joints.
    if fits || group.kind != kind {
        session.work("Measuring", move |project, _| {
            if fits {
                project.fit_to_mesh(extremity)?
            } else {
                drop(project.auto_setup()?)
            }
            Ok(String::new())
        });
    }
}

fn reach_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    for entry in REACH_SLOTS {
        let ReachEntry { slot, path, label } = entry;
        egui::CollapsingHeader::new(format!("{label} effector")).show_unindented(ui, |ui| {
            let preview = &session.player.preview;
            let bound = preview.bound();
            let joint = match entry.limb() {
                None => bound.reach.body.as_ref().map(|body| body.hips),
                Some(limb) => bound.contact.limbs[slot_index(limb)].as_ref().map(|limb| bound.limbs[limb.limb].end),
            };
            let effector = session.document.project.rig.reach.effector_mut(slot);
            if let Some(joint) = joint
                && ui
                    .button("Take Hold Here")
                    .on_hover_text("Puts the target where the bone is, to drag in the viewport")
                    .clicked()
            {
                effector.position = preview.pose().position(joint).to_array();
                effector.rotation = preview.pose().turn_from_rest(&bound.skeleton, joint).to_array();
                effector.reach_translation = 1.0;
                session.handle = Some(Handle::new(Part::Reach(slot)));
            }
            form.within(path, effector);
            form.weight(
                ui,
                Field::new("Reach Translation", "From the animation's place to the target's.").key("reachTranslation"),
                &mut effector.reach_translation,
            );
            form.weight(
                ui,
                Field::new("Reach Rotation", "From the animation's angle to the target's.").key("reachRotation"),
                &mut effector.reach_rotation,
            );
            form.weight(
                ui,
                Field::new("Pull", "How much a target out of reach drags the body along.").key("pull"),
                &mut effector.pull,
            );
            form.lengths(
                ui,
                Field::new("Position (cm)", "Along X, Y and Z.").key("position"),
                &mut effector.position,
                1.0,
            );
            form.rotation(ui, &mut effector.rotation);
            form.problems_ui(ui, path);
        });
    }
}

fn limbs_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let extremity = state.extremity;
    let contact = &mut session.document.project.rig.contact;
    let mut removed = None;
    for slot in contact.slots().filter(|&slot| contact.extremity(slot) == extremity).collect::<Vec<_>>() {
        let limb = contact.limb_mut(slot);
        form.within(&slot_path(slot), limb);
        let tip = format!("The ankle or wrist. It bends: {}.", limb.chain.join(", "));
        form.bone(ui, Field::new(&slot_label(slot), &tip).key("end"), limb.end.as_deref(), EndField(slot));
        let tip = "From the sole to the top of the toes or the back of the hand, for when it is turned over.";
        form.length(ui, Field::new("Thickness", tip).key("thickness"), &mut limb.thickness);
        if limb.base.is_some() && extremity == Extremity::Feet {
            form.length(
                ui,
                Field::new("Ball Bulge", "How far the skin at the ball sinks below the outline as the toes bend up.")
                    .key("bulge"),
                &mut limb.bulge,
            );
        }
        let tip = "From the knee or the elbow to its skin, for keeping it out of a surface.";
        form.length(ui, Field::new("Joint Radius", tip).key("jointRadius"), &mut limb.joint_radius);
        if !matches!(slot, ContactSlot::Hand(_)) {
            let tip = "How far a hem or a boot stands out behind the heel. Placement keeps that clear of a riser.";
            form.length(ui, Field::new("Heel Room", tip).key("heelRoom"), &mut limb.heel_room);
        }
        form.problems_ui(ui, &format!("{}.shape", slot_path(slot)));
        form.problems_ui(ui, &format!("{}.chain", slot_path(slot)));
        if let ContactSlot::Additional(index) = slot {
            let tip = "The way that the knee goes when the straight limb folds, along X, Y and Z. Zero guesses it.";
            form.lengths(ui, Field::new("Folds Towards", tip).key("fold"), &mut limb.fold, 1.0);
            removed = removed.or(ui.small_button(format!("Remove {}", slot_label(slot))).clicked().then_some(index));
        }
    }
    removed.map(|index| contact.additional.remove(index));
    if ui
        .button("Add Limb")
        .on_hover_text("Any chain can be a contact limb. It takes this group's dimensions.")
        .clicked()
    {
        session.picking = Some(Rc::new(EndField(ContactSlot::Additional(contact.additional.len()))));
        contact.additional.push(ContactLimb { group: Some(extremity), ..ContactLimb::default() });
    }
}
