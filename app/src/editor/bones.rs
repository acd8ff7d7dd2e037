//! Fields that hold a bone, which can be picked in the viewport, in the tree or from a list.

use super::Session;
use super::workspaces::{face, layers, motion};
use crate::core::model::Role;
use crate::core::rig::{ContactSlot, HoldSlot, slot_label};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoneTarget {
    Role(Role),
    Torso,
    Effector(HoldSlot),
    /// Adds the bone to a hold's chain.
    ChainJoint(HoldSlot),
    ContactEnd(ContactSlot),
    Motion(motion::BoneField),
    Face(face::BoneField),
    Layers(layers::BoneField),
}

impl BoneTarget {
    pub fn label(self) -> String {
        match self {
            Self::Role(role) => format!("the {}", role.label()),
            Self::Torso => "the torso reference".to_owned(),
            Self::Effector(slot) => slot.label(),
            Self::ChainJoint(slot) => format!("the chain of {}", slot.label()),
            Self::ContactEnd(slot) => slot_label(slot),
            Self::Motion(field) => field.label(),
            Self::Face(field) => field.label(),
            Self::Layers(field) => field.label(),
        }
    }
}

impl Session {
    /// A click on a bone: it fills the field that is waiting for one, or else is selected.
    pub(super) fn click_bone(&mut self, joint: usize) {
        self.selected_bone = Some(joint);
        if let Some(target) = self.picking.take() {
            self.assign(target, Some(joint));
        }
    }

    pub(super) fn assign(&mut self, target: BoneTarget, joint: Option<usize>) {
        self.picking = None;
        if let BoneTarget::Role(role) = target {
            return self.work("Updating the setup", move |project, _| {
                Ok(project.set_role(role, joint).map(|()| String::new())?)
            });
        }
        let project = &mut self.document.project;
        let key = joint.map(|joint| project.key_for(joint));
        match target {
            BoneTarget::Torso => project.rig.hold.torso_reference = key,
            // The effector may have been removed while the pick was waiting.
            BoneTarget::Effector(slot) | BoneTarget::ChainJoint(slot)
                if project.rig.hold.slots().all(|known| known != slot) => {}
            BoneTarget::Effector(slot) => project.rig.hold.effector_mut(slot).effector = key,
            BoneTarget::ChainJoint(slot) => {
                let mut chain = project.rig.hold.effector(slot).chain.clone();
                chain.extend(key);
                chain.sort_by_key(|key| project.joint(key));
                chain.dedup();
                project.rig.hold.effector_mut(slot).chain = chain;
            }
            BoneTarget::ContactEnd(slot) if project.rig.contact.slots().any(|known| known == slot) => {
                project.rig.contact.limb_mut(slot).end = key;
                project.fill_contact_chain(slot);
            }
            BoneTarget::Motion(field) => field.assign(self, key),
            BoneTarget::Face(field) => field.assign(self, key),
            BoneTarget::Layers(field) => field.assign(self, key),
            BoneTarget::ContactEnd(_) | BoneTarget::Role(_) => {}
        }
    }
}
