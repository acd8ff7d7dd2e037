//! The Setup workspace: which bone has which role, and why.

mod body;
mod diagram;
mod panel;
mod twist;

use eframe::egui::Ui;
use glam::Affine3A;
use rigsmith_core::internal::model::{JointId, Role};

use crate::editor::session::{BoneTarget, Handle, Session};
use crate::editor::view::handles::LookTarget;
use crate::editor::view::{Overlay, Spot};
use crate::editor::workspaces::workspace::{Tab, Workspace};

pub const TAB: Tab = Tab { starts_with_skeleton: true, ..Tab::new::<State>("Setup", "Which bone has which role") };

#[derive(Default)]
pub struct State {
    role: Option<Role>,
    body: body::BodyEditor,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(self, session, ui);
    }

    fn leave(&mut self, session: &mut Session) {
        self.body.leave(session);
    }

    fn reveal(&mut self, _: &mut Session, path: &str) -> bool {
        self.body.reveal(path)
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
        self.body.overlay(session, overlay, can_edit);
    }

    fn handles(&self, session: &Session) -> Vec<Spot> {
        LookTarget::spot(session).into_iter().chain(self.body.handles(session)).collect()
    }

    fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        self.body.move_handle(session, handle, world);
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
        session
            .work("Updating the setup", move |project, _| Ok(project.set_role(role, joint).map(|()| String::new())?));
    }
}
