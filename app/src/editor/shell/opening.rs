//! Opening a model, a rig or an autosave, and asking for a model that has moved.

use std::path::{Path, PathBuf};

use rigsmith_core::internal::json::{decode, has_comments};
use rigsmith_studio::project::{Project, RigFile, is_rig_path};
use rigsmith_studio::scene::Terrain;

use super::Editor;
use super::recovery::{self, Orphan};
use crate::builtin::library;
use crate::editor::session::staging::first_clip;
use crate::editor::session::{Document, FileFilter, FileKind, FileQuestion, Session};
use crate::editor::workspaces::{WorkspaceId, Workspaces, hold, setup};

const FIND_MODEL: FileQuestion = FileQuestion {
    title: "Where is the model?",
    explanation: "The rig opens on the file that you choose.",
    verb: "Use This Model",
    kind: FileKind::OneFile(FileFilter::MODELS_AND_CLIPS),
};

/// A rig on its way to being open.
pub struct Opening {
    file: RigFile,
    /// The autosave that it is from.
    orphan: Option<Orphan>,
}

enum Outcome {
    Open(Box<Document>, String),
    /// Why the model is asked for, and the best guess at where it is.
    Ask(String, PathBuf),
}

impl Opening {
    /// On the rig's own model, or on the one that was just chosen.
    fn load(&self, model: Option<&Path>) -> anyhow::Result<Outcome> {
        let mut file = self.file.clone();
        let library = library();
        if let Some(model) = model {
            file.move_model(&model.to_string_lossy());
            if let Err(error) = library.get(&file.rig.model) {
                return Ok(Outcome::Ask(error.to_string(), model.to_owned()));
            }
        } else if file.lacks_model() {
            let found = file.search_for_model();
            let hint = if found.is_some() { " A file of that name is at the path below." } else { "" };
            let why = format!("{} is missing.{hint}", file.rig.model);
            return Ok(Outcome::Ask(why, found.unwrap_or_else(|| file.rig.model.into())));
        }
        recovery::strip(&mut file.rig);
        let mut project = file.open(library.clone())?;
        let mut notice = "Opened.";
        if has_comments(&decode(project.stored_bytes())?) {
            notice = "Opened. Saving writes the file anew, without its comments.";
        }
        if project.is_export() {
            notice = "Opened an export. Use Save As to make a rig of your own from it.";
        }
        let mut saved = None;
        if let Some(orphan) = &self.orphan {
            project.take_over(orphan.origin.clone());
            saved = orphan.origin.as_deref().and_then(|origin| Project::open(origin, library).ok());
            notice = "Recovered. Save to keep it.";
        } else if model.is_some() {
            notice = "Found the model. Save to keep its new place.";
        }
        // A level's tree is built here, off the UI thread.
        Terrain::new(&project.rig.scene.surfaces, &project.library);
        let mut document = Document::new(project);
        if self.orphan.is_some() || model.is_some() {
            document.mark_unsaved(saved.map(|saved| saved.rig));
        }
        Ok(Outcome::Open(document.into(), notice.to_owned()))
    }
}

impl Editor {
    pub(super) fn open(&mut self, path: PathBuf) {
        let label = format!("Opening {}", path.file_name().unwrap_or_default().to_string_lossy());
        if is_rig_path(&path) {
            return self.open_rig(
                label,
                None,
                Box::new(move || Ok(Opening { file: RigFile::read(&path)?, orphan: None })),
            );
        }
        let load = move |_: &(dyn Fn(f32) -> bool + Sync)| {
            let (mut project, report) = Project::import(&path.to_string_lossy(), library())?;
            project.rig.scene.clip = first_clip(&project);
            let notice = format!("Auto Setup found {} roles. {}", project.rig.humanoid.len(), report.missing.join(" "));
            Ok((Document::new(project), notice, path))
        };
        self.start(label, load, |editor, (document, notice, path)| {
            editor.begin(document, WorkspaceId::of::<setup::State>());
            editor.settings.add_recent(&path);
            editor.notice = notice;
        });
    }

    pub(super) fn recover(&mut self, orphan: Orphan) {
        let read = move || Ok(Opening { file: RigFile::read(&orphan.slot.rig)?, orphan: Some(orphan) });
        self.open_rig("Recovering".to_owned(), None, Box::new(read));
    }

    fn open_rig(
        &mut self,
        label: String,
        model: Option<PathBuf>,
        read: Box<dyn FnOnce() -> anyhow::Result<Opening> + Send>,
    ) {
        let load = move |_: &(dyn Fn(f32) -> bool + Sync)| {
            let opening = read()?;
            Ok((opening.load(model.as_deref())?, opening))
        };
        self.start(label, load, |editor, (outcome, opening)| match outcome {
            Outcome::Ask(why, guess) => editor.ask_with_reason(&FIND_MODEL, &guess, why, |editor, paths| {
                editor.open_rig("Opening the model".to_owned(), paths.into_iter().next(), Box::new(|| Ok(opening)));
            }),
            Outcome::Open(document, notice) => {
                // A run that starts on a rig carries on where the last one stopped.
                let last = WorkspaceId::all().find(|workspace| workspace.title() == editor.settings.workspace);
                let workspace = if editor.session.is_none() || opening.orphan.is_some() { last } else { None };
                document.project.path.iter().for_each(|path| editor.settings.add_recent(path));
                editor.begin(*document, workspace.unwrap_or(WorkspaceId::of::<setup::State>()));
                opening.orphan.into_iter().for_each(|orphan| editor.adopt(orphan.slot));
                editor.notice = notice;
            }
        });
    }

    pub(super) fn open_demo(&mut self) {
        self.start(
            "Making the demo scene",
            |keep_going| Ok(Document::new(super::demo::demo_project(keep_going)?)),
            |editor, document| {
                editor.begin(document, WorkspaceId::of::<hold::State>());
                editor.session.iter_mut().for_each(|session| session.player.start_sweep());
                editor.notice =
                    "Drag the look target. Drop an FBX, glTF or VRM file here to set up your own character.".to_owned();
            },
        );
    }

    fn begin(&mut self, document: Document, workspace: WorkspaceId) {
        let camera = document.project.rig.scene.camera.clone();
        let Some(session) = Session::new(document, self.context.clone()) else { return };
        self.forget_autosave();
        self.session = Some(session);
        self.workspaces = Workspaces::default();
        self.show(workspace);
        self.view.restore(camera);
    }
}
