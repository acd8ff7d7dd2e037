//! The Setup workspace: which bone has which role, and why.

mod clip_chooser;
mod clip_tools;
mod diagram;
mod panel;
mod twist;

use eframe::egui::Ui;
use rigsmith_core::internal::model::{JointId, Role};

use crate::editor::session::{BoneTarget, Session};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under};

pub const TAB: Tab = Tab { starts_with_skeleton: true, ..Tab::new::<State>("Setup", "Which bone has which role") };

#[derive(Default)]
pub struct State {
    role: Option<Role>,
    chooser: Option<clip_chooser::Chooser>,
    draft: Option<clip_tools::Draft>,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(self, session, ui);
    }

    /// A clip's settings are shown while it plays.
    fn reveal(&mut self, session: &mut Session, path: &str) -> bool {
        let rig = session.document.rig();
        let names = rig.clips.keys().filter(|name| is_under(path, &format!("clips.{name}")));
        let Some(name) = names.max_by_key(|name| name.len()) else { return false };
        rig.scene.clip = Some(name.clone());
        true
    }

    fn status(&self, session: &Session) -> String {
        session.selected_bone.map(|joint| session.document.project.skeleton().label(joint)).unwrap_or_default()
    }
}

/// The bone that has a role.
#[derive(Clone, Copy, PartialEq, Eq)]
struct RoleField(Role);

impl BoneTarget for RoleField {
    fn label(&self) -> String {
        format!("the {}", self.0.label())
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let role = self.0;
        session.work("Updating the setup", move |project, _| {
            let robbed = joint.and_then(|joint| project.roles().role_of(joint)).filter(|&other| other != role);
            project.set_role(role, joint)?;
            Ok(robbed
                .map(|other| format!("That bone was the {}, which now has none.", other.label()))
                .unwrap_or_default())
        });
    }
}
