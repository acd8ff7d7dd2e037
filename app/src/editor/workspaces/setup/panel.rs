//! The roles with their reasons, the borrowed clips and the model.

use std::rc::Rc;
use std::sync::PoisonError;

use eframe::egui::{self, Color32, Ui};
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::{Model, Project};

use super::{RoleField, State, clip_chooser, clip_tools, constraints, declared, diagram, twist};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{APPLY_ROLE_MAP, SAVE_ROLE_MAP, Session};
use crate::editor::widgets::fields::{drag, filled, hint_ui, more_ui, readout_ui};
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

/// The most lines of each list that are shown.
const MAX_CHANGES: usize = 200;
const MAX_REPAIRS: usize = 40;

/// A role's colour and the reason for its bone. `None` when it has no bone.
fn verdict(project: &Project, role: Role) -> Option<(Color32, &str)> {
    let Some(joint) = project.joint(project.rig.humanoid.get(&role.name())?) else {
        return Some((theme::ERROR, "Its bone is gone from the model."));
    };
    Some(match project.model.mapping().roles.get(&role).filter(|finding| finding.joint == joint) {
        None => (theme::ACCENT, "You chose this bone. Auto Setup keeps it."),
        Some(_) if project.is_confirmed(role) => (theme::ACCENT, "You have confirmed this bone."),
        Some(finding) if finding.confidence >= 0.85 => (theme::GOOD, &finding.reason),
        Some(finding) if finding.confidence >= 0.6 => (theme::WARNING, &finding.reason),
        Some(finding) => (theme::ERROR, &finding.reason),
    })
}

pub fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    let model = session.document.project.model.clone();
    ui.horizontal(|ui| {
        if ui
            .add(theme::primary("Auto Setup"))
            .on_hover_text("Finds the roles and measures the skin again. Your changes are kept.")
            .clicked()
        {
            session.auto_setup();
        }
        ui.weak(format!("{} of {} roles", session.document.project.rig.humanoid.len(), Role::all().count()));
    });
    let limbs = model.mapping().creature_limbs.len();
    if limbs > 0 {
        hint_ui(
            ui,
            theme::ACCENT,
            &format!(
                "This is not a humanoid. Its {limbs} limbs are additional effectors in IK Compensation, and its legs are in Contact."
            ),
        );
    }
    let project = &session.document.project;
    if let Some(role) = diagram::diagram_ui(ui, state.role, |role| verdict(project, role).map(|verdict| verdict.0)) {
        session.selected_bone = project.roles().get(role);
        state.role = Some(role);
        session.picking = Some(Rc::new(RoleField(role)));
    }
    let mut form = Form::new(session);
    match state.role {
        Some(role) => role_ui(session, &mut form, role, ui),
        None => drop(ui.weak("Click a role to see why it has its bone. Then click another bone to correct it.")),
    }
    role_map_ui(session, ui);
    changes_ui(session, ui);
    section_ui(ui, "Clips", true, |ui| {
        ui.horizontal_wrapped(|ui| {
            let is_other = session.document.project.rig.model != MANNEQUIN;
            if is_other
                && ui
                    .button("Borrow the Mannequin's")
                    .on_hover_text("Idle, walk, run and more, retargeted to this character")
                    .clicked()
            {
                session.add_clips(vec![MANNEQUIN.into()]);
            }
            if ui.button("Add from Files…").on_hover_text("Or drop animation files and folders on the window").clicked()
            {
                session.ask_for_clips();
            }
            clip_chooser::button_ui(session, ui);
        });
        clip_chooser::list_ui(&mut state.chooser, session, ui);
        clip_tools::tools_ui(&mut state.draft, state.role, session, &mut form, ui);
        borrowed_ui(state, session, &mut form, ui);
    });
    state.body.sections_ui(session, &mut form, ui);
    let has_twist_bones = !session.document.project.rig.twist.bones.is_empty();
    section_ui(ui, "Twist Bones", has_twist_bones, |ui| twist::twist_ui(session, &mut form, ui));
    let has_constraints = !session.document.project.rig.constraints.bones.is_empty();
    section_ui(ui, "Constraints", has_constraints, |ui| constraints::constraints_ui(session, &mut form, ui));
    section_ui(ui, "Model", true, |ui| model_ui(session, &mut form, &model, ui));
    if let Some(licence) = &model.character.declared.licence {
        section_ui(ui, "Licence", true, |ui| declared::licence_ui(licence, ui));
    }
    form.finish(session);
}

fn role_map_ui(session: &mut Session, ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        if ui.button("Save Role Map…").on_hover_text(SAVE_ROLE_MAP.explanation).clicked() {
            session.ask_for_file(&SAVE_ROLE_MAP, Session::save_role_map);
        }
        if ui.button("Apply Role Map…").on_hover_text(APPLY_ROLE_MAP.explanation).clicked() {
            session.ask_for_file(&APPLY_ROLE_MAP, Session::apply_role_map);
        }
    });
}

/// What is shown of the clip that is playing, if it is borrowed.
fn borrowed_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let rig = &session.document.project.rig;
    let Some(name) = rig.scene.clip.clone() else { return };
    let Some(keeps_contacts) =
        rig.clips.get(&name).filter(|source| !source.in_model).map(|source| source.keep_contacts)
    else {
        return;
    };
    form.problems_ui(ui, &format!("clips.{name}.contacts"));
    ui.horizontal_wrapped(|ui| {
        let tip = "Plays the clip on the character that it was made for, beside this one";
        if ui.toggle_value(&mut state.source.is_shown, "Show Source").on_hover_text(tip).changed() {
            session.frame_subject();
        }
        if keeps_contacts {
            let tip = "Gives knees, elbows, the seat, the back and the head a lane, to draw a contact in";
            ui.toggle_value(&mut state.lanes.shows_all, "All Lanes").on_hover_text(tip);
        } else if ui
            .button("Fit to Body")
            .on_hover_text("Measures the arm space that keeps the hands out of the hips")
            .clicked()
        {
            session.work("Measuring", move |project, _| Ok(project.fit_arm_space(&name).map(|()| String::new())?));
        }
    });
}

fn role_ui(session: &mut Session, form: &mut Form, role: Role, ui: &mut Ui) {
    let project = &session.document.project;
    let name = role.name();
    let key = project.rig.humanoid.get(&name).cloned();
    form.within("humanoid", &());
    let label = role.label();
    let label = label[..1].to_uppercase() + &label[1..];
    form.bone(ui, Field::new(&label, "The bone that has this role.").key(&name), key.as_deref(), RoleField(role));
    let (color, reason) = verdict(project, role).unwrap_or((theme::FAINT, "No bone has this role."));
    hint_ui(ui, color, reason);
    if project.doubts().iter().any(|doubt| doubt.role == role)
        && ui.button("Confirm This Bone").on_hover_text("The role is no longer listed as doubtful").clicked()
    {
        session.document.project.confirm_roles(&[role]);
        session.picking = None;
    }
    if role.side().is_some() && ui.button("Mirror to the Other Side").clicked() {
        session.picking = None;
        session.work("Mirroring", move |project, _| {
            anyhow::ensure!(
                project.mirror_role(role)?,
                "No bone lies at the mirrored place. Pick the {} yourself.",
                role.mirrored().label()
            );
            Ok(format!("Mirrored to the {}.", role.mirrored().label()))
        });
    }
}

fn changes_ui(session: &Session, ui: &mut Ui) {
    let changes = &session.document.project.changes;
    if !changes.is_empty() {
        section_ui(ui, "Changed in the Model", true, |ui| {
            changes.iter().take(MAX_CHANGES).for_each(|change| _ = ui.label(change));
            more_ui(ui, changes.len().saturating_sub(MAX_CHANGES), "`rigsmith setup` lists them all.");
        });
    }
}

fn model_ui(session: &mut Session, form: &mut Form, model: &Model, ui: &mut Ui) {
    let character = &model.character;
    let triangles: usize = character.parts().map(|(_, part)| part.triangles.len()).sum();
    let file = std::path::Path::new(&model.source).file_name().unwrap_or_default().to_string_lossy();
    readout_ui(ui, "File", &file, theme::TEXT);
    readout_ui(ui, "Contents", &format!("{} nodes, {triangles} triangles", character.skeleton.len()), theme::TEXT);
    form.within("", &());
    let tip = "The length of one unit of the model. It changes only how lengths are shown and how large props are.";
    form.field(
        ui,
        Field::new("One Unit Is", tip).key("metresPerUnit"),
        &mut session.document.rig().metres_per_unit,
        |ui, unit| filled(ui, 1, drag(unit, 100.0, " cm").range(0.001..=1e5).speed(0.1)),
    );
    declared::hidden_ui(session, form, ui);
    let warnings = session.texture_warnings.lock().unwrap_or_else(PoisonError::into_inner);
    let mut repairs = character.repairs.iter().chain(warnings.iter());
    for repair in repairs.by_ref().take(MAX_REPAIRS) {
        ui.add(egui::Label::new(egui::RichText::new(repair).color(theme::WARNING).small()).wrap());
    }
    more_ui(ui, repairs.count(), "`rigsmith inspect` lists every repair.");
}
