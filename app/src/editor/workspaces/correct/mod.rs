//! The Correct workspace: keys that mend the frames of one clip.

mod dragging;
mod editing;
mod lanes;
mod panel;
mod poses;
mod trails;

use eframe::egui::{self, Rect, Ui};
use glam::Affine3A;
use rigsmith_core::internal::document::{CorrectionKey, SavedPose};
use rigsmith_core::internal::model::JointId;
use rigsmith_studio::corrections::Target;

use self::editing::Editing;
use crate::editor::session::{Handle, Request, Session};
use crate::editor::view::{Overlay, Picture, Spot};
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under};

pub const TAB: Tab = Tab::new::<State>("Correct", "Mend a clip's frames with keys");

#[derive(Default)]
pub struct State {
    editing: Editing,
    drag: Option<dragging::Drag>,
    lanes: lanes::Lanes,
    hides_trails: bool,
    shows_onion_skins: bool,
    copied_key: Option<CorrectionKey>,
    copied_pose: Option<SavedPose>,
    /// The bone that was selected in the last frame.
    last_bone: Option<JointId>,
}

/// The part that the gizmo is on.
fn selected_target(session: &Session) -> Option<Target> {
    session.handle.as_ref()?.part()
}

impl State {
    /// A bone that has just been selected gets the rotate tool, and a handle that has takes over from it.
    fn follow_selection(&mut self, session: &mut Session) {
        let Some(clip) = self.editing.clip() else { return };
        let of_bone = session.selected_bone.map(|joint| clip.corrector.target_turning(joint));
        if session.selected_bone != self.last_bone && of_bone.is_some() {
            session.handle = of_bone.map(Handle::new);
            session.request(Request::ShowPosingTools);
        } else if of_bone != selected_target(session) {
            session.selected_bone = None;
        }
        self.last_bone = session.selected_bone;
    }
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        self.editing.refresh(session, ui.is_enabled());
        panel::panel_ui(self, session, ui);
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
            if ui.is_enabled() && !ui.ctx().text_edit_focused() {
                self.editing.submit(session);
            }
        }
        self.editing.show_draft(session);
    }

    fn leave(&mut self, session: &mut Session) {
        self.editing.submit(session);
        session.player.set_patch(None);
    }

    fn forget(&mut self) {
        self.editing = Editing::default();
    }

    fn reveal(&mut self, session: &mut Session, path: &str) -> bool {
        let project = &mut session.document.project;
        let names = project.rig.corrections.keys().filter(|name| is_under(path, &format!("corrections.{name}")));
        if let Some(name) = names.max_by_key(|name| name.len()).filter(|name| project.has_clip(name)).cloned() {
            let index = path.strip_prefix(&format!("corrections.{name}.keys.")).and_then(|index| index.parse().ok());
            project.rig.scene.clip = Some(name);
            session.sync();
            self.editing.refresh(session, true);
            self.editing.selected = index;
        }
        is_under(path, "corrections") || is_under(path, "poses")
    }

    fn draw_thumbnails(&mut self, session: &Session, picture: &mut Picture, _: &egui::Context) {
        if self.shows_onion_skins {
            picture.companions = trails::onion_skins(&self.editing, session);
        }
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, _: bool) {
        self.editing.refresh(session, false);
        self.follow_selection(session);
        let Some(clip) = self.editing.clip() else { return };
        dragging::paint_poles(clip, session, overlay);
        if !self.hides_trails {
            trails::paint(&self.editing, session, overlay);
        }
    }

    fn status(&self, session: &Session) -> String {
        let Some(clip) = self.editing.clip() else { return String::new() };
        match selected_target(session) {
            _ if self.editing.is_muted(session) => "This clip's corrections are muted".to_owned(),
            Some(target) => format!("{}: a drag sets a key at this frame", dragging::label(clip, target)),
            None => "Drag a dot, or select a bone to turn it".to_owned(),
        }
    }

    fn handles(&self, session: &Session) -> Vec<Spot> {
        self.editing
            .clip()
            .filter(|_| self.editing.bound_pose(session).is_some())
            .map(|clip| dragging::spots(clip, session))
            .unwrap_or_default()
    }

    fn move_handle(&mut self, session: &mut Session, handle: &Handle, world: &Affine3A) {
        let Some(target) = handle.part::<Target>() else { return };
        if self.drag.is_none() {
            self.drag = dragging::Drag::start(&self.editing, session, target);
        }
        if let Some(drag) = &self.drag {
            drag.move_to(&mut self.editing, session, world);
        }
    }

    fn lanes_height(&self) -> f32 {
        self.lanes.height()
    }

    fn marks_ui(&mut self, session: &mut Session, track: Rect, ui: &mut Ui) {
        self.lanes.ui(&mut self.editing, session, track, ui);
    }
}
