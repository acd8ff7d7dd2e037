//! The IK Compensation workspace.

mod panel;
mod staging;
mod viewport;

use eframe::egui::Ui;
use rigsmith_core::internal::hold::HoldSlot;
use rigsmith_core::internal::model::JointId;

use crate::editor::session::{BoneTarget, Session};
use crate::editor::view::{Overlay, Subject};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

pub const TAB: Tab = Tab::new::<State>("IK Compensation", "Keep hands in place while the body moves");

#[derive(Default)]
pub struct State;

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(session, ui);
    }

    fn reveal(&mut self, _: &mut Session, path: &str) -> bool {
        is_under(path, "hold")
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        whole_character(session, session.player.look_target())
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, _: bool) {
        viewport::overlay(session, overlay);
    }

    fn status(&self, session: &Session) -> String {
        viewport::status(session)
    }
}

/// A field of this workspace that holds a bone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoneField {
    Torso,
    Effector(HoldSlot),
    /// Adds the bone to a hold's chain.
    ChainJoint(HoldSlot),
}

impl BoneTarget for BoneField {
    fn label(&self) -> String {
        match self {
            Self::Torso => "the torso reference".to_owned(),
            Self::Effector(slot) => slot.label(),
            Self::ChainJoint(slot) => format!("the chain of {}", slot.label()),
        }
    }

    fn placeholder(&self) -> &'static str {
        if matches!(self, Self::ChainJoint(_)) { "Add a joint" } else { "None" }
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let key = session.key_for(joint);
        let project = &mut session.document.project;
        match *self {
            Self::Torso => project.rig.hold.torso_reference = key,
            // The effector may have been removed while the pick was waiting.
            Self::Effector(slot) | Self::ChainJoint(slot) if project.rig.hold.slots().all(|known| known != slot) => {}
            Self::Effector(slot) => project.rig.hold.effector_mut(slot).effector = key,
            Self::ChainJoint(slot) => {
                let mut chain = project.rig.hold.effector(slot).chain.clone();
                chain.extend(key);
                chain.sort_by_key(|key| project.joint(key));
                chain.dedup();
                project.rig.hold.effector_mut(slot).chain = chain;
            }
        }
    }
}
