//! The open document, its playback and its selection: what every workspace works on. It names none of them.

mod bones;
mod curves;
mod document;
mod file_question;
pub mod form;
mod handle;
mod jobs;
mod player;
mod replay;
mod requests;
mod role_map;
mod shake;
pub mod staging;
pub mod watcher;

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

pub use bones::BoneTarget;
pub use document::Document;
use eframe::egui;
pub use file_question::{FileFilter, FileKind, FileQuestion};
pub use handle::Handle;
pub use jobs::ADD_CLIPS;
pub use player::Player;
pub use requests::Request;
use rigsmith_core::internal::model::JointId;
use rigsmith_studio::check::Finding;
pub use role_map::{APPLY_ROLE_MAP, SAVE_ROLE_MAP};

use crate::picture::Shot;

/// An open document, and what the editor knows about it.
pub struct Session {
    pub document: Document,
    pub player: Player,
    pub(super) watcher: watcher::Watcher,
    pub(super) selected_bone: Option<JointId>,
    /// The field that the next bone clicked goes into.
    pub(super) picking: Option<Rc<dyn BoneTarget>>,
    /// What the gizmo moves.
    pub(super) handle: Option<Handle>,
    /// The text that the outliner is filtered by.
    pub(super) search: String,
    pub(super) last_check: Option<Check>,
    pub(super) shows_problems: bool,
    /// What went wrong in decoding the model's textures, which is done in the background.
    pub(super) texture_warnings: Arc<Mutex<Vec<String>>>,
    curves: curves::Curves,
    requests: VecDeque<Request>,
}

/// The result of playing every clip through the solver.
pub struct Check {
    pub findings: Vec<Finding>,
    /// Of the document that was checked.
    pub revision: u64,
}

impl Session {
    pub(super) fn new(document: Document, context: egui::Context) -> Option<Self> {
        Some(Self {
            player: Player::new(&document)?,
            watcher: watcher::Watcher::new(&document.project, context),
            document,
            selected_bone: None,
            picking: None,
            handle: None,
            search: String::new(),
            last_check: None,
            shows_problems: false,
            texture_warnings: Arc::default(),
            curves: Default::default(),
            requests: VecDeque::new(),
        })
    }

    pub(super) fn shot(&self) -> Shot<'_> {
        Shot { project: &self.document.project, scene: &self.player.scene, preview: &self.player.preview }
    }

    /// A length in scene units, as millimetres.
    pub(super) fn millimetres(&self, length: f32) -> f32 {
        1000.0 * length * self.document.project.metres_per_unit()
    }

    /// Binds the rig again if it has changed, and carries the preview on with it. True if it had.
    pub(super) fn sync(&mut self) -> bool {
        if !self.document.rebind() {
            return false;
        }
        if !Arc::ptr_eq(&self.player.preview.bound().skeleton, &self.document.project.character().skeleton) {
            self.selected_bone = None;
            self.picking = None;
            self.handle = None;
        }
        self.player.rebind(&self.document);
        true
    }

    /// Those of the last check that have not been accepted. A doubtful role is listed among the rig's problems.
    pub(super) fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        let all = self.last_check.iter().flat_map(|check| &check.findings);
        all.filter(|finding| {
            !finding.is_accepted(&self.document.project.rig.accepted) && !finding.path.starts_with("humanoid.")
        })
    }

    /// Makes a change to the preview alone, which leaves the last check as good as it was.
    pub(super) fn keeping_check(&mut self, change: impl FnOnce(&mut Self)) {
        self.sync();
        let was_current = self.last_check.as_ref().is_some_and(|check| check.revision == self.document.revision);
        change(self);
        self.sync();
        if was_current && let Some(check) = &mut self.last_check {
            check.revision = self.document.revision;
        }
    }
}
