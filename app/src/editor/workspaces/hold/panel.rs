//! The IK Compensation workspace's panel.

use std::rc::Rc;

use eframe::egui::{self, Ui};
use rigsmith_core::internal::hold::{Effector, HoldSlot};
use rigsmith_core::internal::model::SIDES;

use super::{BoneField, staging};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::staging::look_target;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::{hint_ui, label_ui, readout_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::gaze_fields::{gaze_ui, texture_ui};

pub fn panel_ui(session: &mut Session, ui: &mut Ui) {
    buttons_ui(session, ui);
    let mut form = Form::new(session);
    let status = session.player.preview.instance.hold_status();
    let hold = &mut session.document.rig().hold;
    form.within("hold", hold);
    form.field(
        ui,
        Field::new("Mode", "While Disabled, nothing is held.").key("enabled"),
        &mut hold.enabled,
        |ui, enabled| {
            ui.selectable_value(enabled, false, "Disabled");
            ui.selectable_value(enabled, true, "Enabled");
            ui.response()
        },
    );
    readout_ui(
        ui,
        "Status",
        &status.to_string(),
        if status.pinned() < status.active() {
            theme::WARNING
        } else if status.active() > 0 {
            theme::GOOD
        } else {
            theme::FAINT
        },
    );
    if !hold.enabled && hold.slots().any(|slot| hold.effector(slot).weight > 0.0) {
        hint_ui(ui, theme::WARNING, "A weight is raised, but nothing is held until Mode is Enabled.");
    }
    section_ui(ui, "Solver Settings", true, |ui| {
        form.choice(ui, Field::new("Solver Mode", "Swivel bends only the elbow. FABRIK lets the shoulder help. Adaptive folds like the first and reaches like the second.").key("solverMode"), &mut hold.solver_mode);
        form.choice(
            ui,
            Field::new(
                "Swivel Reference",
                "Whether a folding elbow keeps its direction in the room or turns with the chest. FABRIK ignores it.",
            )
            .key("swivelReference"),
            &mut hold.swivel_reference,
        );
        form.bone(
            ui,
            Field::new("Torso Reference", "The bone that elbows turn with under Torso Relative.").key("torsoReference"),
            hold.torso_reference.as_deref(),
            BoneField::Torso,
        );
        form.choice(
            ui,
            Field::new(
                "Over-Reach",
                "Out of reach, the hold fades (Blend Out), stops at once (Release) or falls short (Clamp).",
            )
            .key("overReach"),
            &mut hold.over_reach,
        );
    });
    for side in SIDES {
        let slot = HoldSlot::Hand(side);
        section_ui(ui, &slot.label(), true, |ui| effector_ui(session, &mut form, slot, ui));
    }
    let count = session.document.rig().hold.additional.len();
    section_ui(ui, "Additional Effectors", count > 0, |ui| additional_ui(session, &mut form, ui));
    section_ui(ui, "Arm Setup", false, |ui| {
        let hold = &mut session.document.rig().hold;
        form.within("hold", hold);
        form.choice(
            ui,
            Field::new(
                "Source",
                "Humanoid takes the arms from the roles. Manual fills them in above the hands that you assign.",
            )
            .key("source"),
            &mut hold.source,
        );
        if ui.button("Auto Setup").clicked() {
            session.auto_setup();
        }
    });
    section_ui(ui, "Gaze", false, |ui| gaze_ui(session, &mut form, ui));
    section_ui(ui, "Breath and Sway", false, |ui| texture_ui(session, &mut form, ui));
    form.finish(session);
}

fn buttons_ui(session: &mut Session, ui: &mut Ui) {
    ui.horizontal(|ui| {
        if ui
            .add(theme::primary("Stage a Desk Scene"))
            .on_hover_text("Seats the character with both hands held, and sweeps its look")
            .clicked()
        {
            session.work_then(
                "Staging",
                |project, _| staging::desk(project),
                |session, notice| {
                    session.player.start_sweep();
                    session.notify(notice);
                    session.frame_subject();
                },
            );
        }
        let is_sweeping = session.player.sweep.is_some();
        if ui
            .add(egui::Button::new("Sweep the Look").selected(is_sweeping))
            .on_hover_text("Swings the look target from side to side")
            .clicked()
        {
            let target = session
                .player
                .look_target()
                .map_or_else(|| look_target(&session.document.project, Some(&session.player.preview)), Into::into);
            session.document.rig().scene.look_at = Some(target);
            if is_sweeping { session.player.sweep = None } else { session.player.start_sweep() }
        }
    });
}

fn effector_ui(session: &mut Session, form: &mut Form, slot: HoldSlot, ui: &mut Ui) {
    let effector = session.document.rig().hold.effector_mut(slot);
    form.within(&slot.path(), effector);
    form.toggle(
        ui,
        Field::new("Enabled", "Off leaves this bone to another system, and keeps its settings.").key("enabled"),
        &mut effector.enabled,
    );
    let name = if matches!(slot, HoldSlot::Hand(_)) { "Hand" } else { "Effector" };
    let target = BoneField::Effector(slot);
    form.bone(ui, Field::new(name, "The bone that is put back.").key("effector"), effector.effector.as_deref(), target);
    form.weight(
        ui,
        Field::new("Weight", "0 is not held. 1 is exactly where the animation has it.").key("weight"),
        &mut effector.weight,
    );
    if effector.enabled && effector.weight == 0.0 && effector.effector.is_some() {
        hint_ui(ui, theme::ACCENT, "Weight is 0, so this is not held yet. Raise it.");
    }
    form.toggle(
        ui,
        Field::new("Pin Rotation", "Restores the bone's angle as well as its place.").key("pinRotation"),
        &mut effector.pin_rotation,
    );
    let mut fills = false;
    form.field(
        ui,
        Field::new("Chain Joints", "The joints that bend, from the body outwards. Click one to remove it.")
            .key("chain"),
        &mut effector.chain,
        |ui, chain| {
            let summary = format!("{} joints", chain.len());
            let menu = egui::containers::menu::MenuButton::new(summary).config(
                egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside),
            );
            let (response, _) = menu.ui(ui, |ui| {
                chain.retain(|key| !named(ui.button(format!("×  {key}")), &format!("Remove {key}")).clicked())
            });
            response
        },
    );
    form.bone(ui, Field::new("Add to Chain", "Another joint that may bend."), None, BoneField::ChainJoint(slot));
    ui.horizontal(|ui| {
        label_ui(ui, "");
        fills = ui.add_enabled(effector.effector.is_some(), egui::Button::new("Fill Chain From Hand")).clicked();
    });
    if fills {
        session.document.project.fill_hold_chain(slot);
    }
}

fn additional_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let mut removed = None;
    for index in 0..session.document.rig().hold.additional.len() {
        let slot = HoldSlot::Additional(index);
        let title = format!(
            "{}: {}",
            slot.label(),
            session.document.rig().hold.effector(slot).effector.as_deref().unwrap_or("no bone")
        );
        let is_new = session.document.rig().hold.effector(slot).chain.is_empty();
        egui::CollapsingHeader::new(title).id_salt(index).default_open(is_new).show_unindented(ui, |ui| {
            effector_ui(session, form, slot, ui);
            removed = removed.or(ui.button("Remove Effector").clicked().then_some(index));
        });
    }
    let additional = &mut session.document.project.rig.hold.additional;
    removed.map(|index| additional.remove(index));
    if ui.button("Add Effector").on_hover_text("Holds something else: a forearm on a table, a foot on a rung").clicked()
    {
        session.picking = Some(Rc::new(BoneField::Effector(HoldSlot::Additional(additional.len()))));
        additional.push(Effector { pin_rotation: false, ..Effector::default() });
    }
}
