//! The bones that follow other bones.

use eframe::egui::Ui;
use rigsmith_core::internal::constraints::{ConstraintKind, NodeConstraint};
use rigsmith_core::internal::model::JointId;

use crate::editor::session::form::{Field, Form};
use crate::editor::session::{BoneTarget, Session};
use crate::editor::widgets::fields::{label_ui, more_ui};

/// The most that are listed at once.
const MAX_LISTED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
struct NewConstraint;

impl BoneTarget for NewConstraint {
    fn label(&self) -> String {
        "a new constraint".to_owned()
    }

    fn placeholder(&self) -> &'static str {
        "Choose…"
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let Some(bone) = session.key_for(joint) else { return };
        let constraints = &mut session.document.rig().constraints;
        if constraints.bones.values().all(|entry| entry.bone != bone) {
            constraints.insert(NodeConstraint { bone, ..NodeConstraint::default() });
        }
        constraints.enabled = true;
    }
}

/// The source of the constraint with this name.
#[derive(Clone, PartialEq, Eq)]
struct Source(String);

impl BoneTarget for Source {
    fn label(&self) -> String {
        format!("the source of {}", self.0)
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let key = session.key_for(joint);
        if let Some(entry) = session.document.rig().constraints.bones.get_mut(&self.0) {
            entry.source = key;
        }
    }
}

pub fn constraints_ui(session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let constraints = &mut session.document.rig().constraints;
    form.within("constraints", constraints);
    let tip = "Each of these bones follows its source, whatever the clip or IK did to it.";
    form.toggle(ui, Field::new("Constrain", tip).key("enabled"), &mut constraints.enabled);
    let mut removed = None;
    for (name, entry) in constraints.bones.iter_mut().take(MAX_LISTED) {
        if ui.push_id(name, |ui| entry_ui(form, name, entry, ui)).inner {
            removed = Some(name.clone());
        }
    }
    more_ui(ui, constraints.bones.len().saturating_sub(MAX_LISTED), "The rig file has them all.");
    if let Some(name) = removed {
        constraints.bones.remove(&name);
    }
    form.within("constraints.bones", &());
    form.bone(ui, Field::new("Add Constraint", "The bone that is to follow another."), None, NewConstraint);
}

/// True when it is to be removed.
fn entry_ui(form: &mut Form, name: &str, entry: &mut NodeConstraint, ui: &mut Ui) -> bool {
    let path = format!("constraints.bones.{name}");
    ui.separator();
    ui.strong(&entry.bone);
    form.problems_ui(ui, &path);
    form.within(&path, entry);
    let source = Field::new("Source", "The bone that it follows.").key("source");
    form.bone(ui, source, entry.source.as_deref(), Source(name.to_owned()));
    let tip = "Roll takes the source's twist. Aim points an axis at it. Rotation copies its whole turn.";
    form.choice(ui, Field::new("Follows By", tip).key("kind"), &mut entry.kind);
    if entry.kind != ConstraintKind::Rotation {
        form.choice(ui, Field::new("Axis", "One of this bone's own axes.").key("axis"), &mut entry.axis);
    }
    form.weight(ui, Field::new("Weight", "At 0 the bone stays at rest.").key("weight"), &mut entry.weight);
    let row = ui.horizontal(|ui| {
        label_ui(ui, "");
        ui.button("Remove Constraint").clicked()
    });
    row.inner
}
