//! Fields that hold a bone, which can be picked in the viewport, in the tree or from a list.

use std::any::Any;

use rigsmith_core::internal::model::JointId;

use super::Session;

/// A field that a bone can be put in.
pub trait BoneTarget: Any {
    /// What ends the sentence "Click the bone for".
    fn label(&self) -> String;

    /// What the field shows while it has no bone.
    fn placeholder(&self) -> &'static str {
        "None"
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>);
}

impl Session {
    /// A click on a bone: it fills the field that is waiting for one, or else is selected.
    pub(crate) fn click_bone(&mut self, joint: JointId) {
        self.selected_bone = Some(joint);
        if let Some(target) = self.picking.take() {
            target.assign(self, Some(joint));
        }
    }

    /// What the rig calls a joint.
    pub(crate) fn key_for(&mut self, joint: Option<JointId>) -> Option<String> {
        joint.map(|joint| self.document.project.key_for(joint))
    }
}
