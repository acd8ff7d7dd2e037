//! The Setup workspace: which bone has which role, and why.

mod body;
mod clip_chooser;
mod clip_tools;
mod constraints;
mod contact_lanes;
mod declared;
mod diagram;
mod fitting;
mod panel;
mod source_view;
mod twist;

use eframe::egui::{self, Rect, Ui};
use glam::Affine3A;
use rigsmith_core::internal::model::{JointId, Role};

use crate::editor::session::{BoneTarget, Handle, Session};
use crate::editor::view::handles::LookTarget;
use crate::editor::view::{Overlay, Picture, Spot, Subject};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

pub const TAB: Tab = Tab { starts_with_skeleton: true, ..Tab::new::<State>("Setup", "Which bone has which role") };

#[derive(Default)]
pub struct State {
    role: Option<Role>,
    lanes: contact_lanes::Lanes,
    source: source_view::SourceView,
    chooser: Option<clip_chooser::Chooser>,
    draft: Option<clip_tools::Draft>,
    body: body::BodyEditor,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel::panel_ui(self, session, ui);
    }

    /// A clip's settings are shown while it plays.
    fn reveal(&mut self, session: &mut Session, path: &str) -> bool {
        if self.body.reveal(path) || ["constraints", "layers.hidden"].iter().any(|section| is_under(path, section)) {
            return true;
        }
        let rig = session.document.rig();
        let names = rig.clips.keys().filter(|name| is_under(path, &format!("clips.{name}")));
        let Some(name) = names.max_by_key(|name| name.len()) else { return false };
        rig.scene.clip = Some(name.clone());
        true
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        let source = self.source.place(session);
        whole_character(session, source)
    }

    fn draw_thumbnails(&mut self, session: &Session, picture: &mut Picture, _: &egui::Context) {
        picture.companions.extend(self.source.companion(session));
    }

    fn lanes_height(&self) -> f32 {
        self.lanes.height()
    }

    fn marks_ui(&mut self, session: &mut Session, track: Rect, ui: &mut Ui) {
        self.lanes.ui(session, track, ui);
    }

    fn leave(&mut self, session: &mut Session) {
        self.body.leave(session);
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
        session.work("Updating the setup", move |project, _| {
            let robbed = joint.and_then(|joint| project.roles().role_of(joint)).filter(|&other| other != role);
            project.set_role(role, joint)?;
            Ok(robbed
                .map(|other| format!("That bone was the {}, which now has none.", other.label()))
                .unwrap_or_default())
        });
    }
}
