//! Reloads the rig, the model, props and clip files when they change on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use eframe::egui;

use super::Editor;
use super::dialogs::Dialog;
use crate::core::project::{Project, Stamp, stamp_of, stem_of};

const INTERVAL: Duration = Duration::from_millis(300);

enum Change {
    /// The rig's file has been touched, perhaps only by this editor.
    Rig,
    /// A file that was read again, or why it could not be.
    Source(Result<String, rigsmith_core::Error>),
}

/// Looks at the files from a thread of its own, so that an idle window need not wake. Dropping it ends the thread.
pub struct Watcher {
    changes: mpsc::Receiver<Change>,
    rig_paths: mpsc::Sender<Option<PathBuf>>,
}

/// For each file: how it looked last time, and whether it has been reported in that state.
#[derive(Default)]
struct Seen(HashMap<PathBuf, (Vec<Stamp>, bool)>);

impl Seen {
    /// True once for each state that lasts from one look to the next. Until then it may still be being written.
    fn has_settled(&mut self, path: PathBuf, now: Vec<Stamp>) -> bool {
        match self.0.get_mut(&path) {
            Some((last, is_reported)) if *last == now => !std::mem::replace(is_reported, true),
            _ => {
                self.0.insert(path, (now, false));
                false
            }
        }
    }
}

impl Watcher {
    pub fn new(project: &Project, context: egui::Context) -> Self {
        let ((sender, changes), (rig_paths, moves)) = (mpsc::channel(), mpsc::channel());
        let (library, mut rig, mut seen) = (project.library.clone(), project.path.clone(), Seen::default());
        let report = move |change| drop((sender.send(change), context.request_repaint()));
        std::thread::spawn(move || {
            loop {
                match moves.recv_timeout(INTERVAL) {
                    Ok(path) => rig = path,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                for model in library.loaded() {
                    if model.changed_on_disk().is_some_and(|now| seen.has_settled((&model.source).into(), now)) {
                        report(Change::Source(library.reload(&model.source).map(|model| model.source.clone())));
                    }
                }
                if rig.as_ref().is_some_and(|path| seen.has_settled(path.clone(), vec![stamp_of(path)])) {
                    report(Change::Rig);
                }
            }
        });
        Self { changes, rig_paths }
    }

    /// Watches the file that the rig has been saved to.
    pub fn follow(&self, project: &Project) {
        _ = self.rig_paths.send(project.path.clone());
    }
}

impl Editor {
    pub(super) fn poll_watcher(&mut self) {
        // A change waits for the end of a job, a question or a drag.
        let is_free =
            self.job.is_none() && self.dialog.is_none() && !self.context.input(|input| input.pointer.any_down());
        let Some(session) = self.session.as_mut().filter(|_| is_free) else { return };
        let Ok(change) = session.watcher.changes.try_recv() else { return };
        self.context.request_repaint();
        let document = &mut session.document;
        match change {
            Change::Source(Ok(source)) => self.use_reloaded(source),
            Change::Source(Err(error)) => self.notice = format!("Showing the last good version. {error}"),
            Change::Rig => {
                document.is_file_gone = document.project.path.as_ref().is_some_and(|path| !path.exists());
                if document.is_file_gone {
                    self.notice = "The rig's file is gone from the disk. Save writes it again.".to_owned();
                } else if document.project.is_changed_on_disk() && document.is_changed() {
                    self.dialog = Some(Dialog::ChangedOnDisk(None));
                } else if document.project.is_changed_on_disk() {
                    self.reload_rig();
                }
            }
        }
    }

    fn use_reloaded(&mut self, source: String) {
        let Some(document) = self.session.as_mut().map(|session| &mut session.document) else { return };
        document.end_step();
        let is_model = source == document.project.rig.model;
        let take_up = move |project: &mut Project, _: &dyn Fn(f32) -> bool| {
            if is_model {
                project.use_reloaded_model()?;
            }
            Ok(is_model && !project.changes.is_empty())
        };
        self.work("Reloading", take_up, move |editor, has_moved| {
            let changes = if has_moved { " Setup lists what moved." } else { "" };
            editor.notice = format!("Reloaded {}.{changes}", stem_of(&source));
            let Some(session) = &mut editor.session else { return };
            session.document.absorb();
            session.document.invalidate();
            session.poser.forget();
        });
    }

    /// Takes the rig as its file has it now, as a step that can be undone.
    pub(super) fn reload_rig(&mut self) {
        self.session.iter_mut().for_each(|session| session.document.end_step());
        let read = |project: &mut Project, _: &dyn Fn(f32) -> bool| {
            project.library.forget_failures();
            let path = project.path.clone().unwrap_or_default();
            Ok(Project::open(&path, project.library.clone()).map(|new| *project = new))
        };
        self.work("Reloading the rig", read, |editor, outcome| {
            let Some(session) = &mut editor.session else { return };
            editor.notice = match outcome {
                Ok(()) => {
                    session.document.end_step();
                    session.document.mark_saved();
                    session.poser.forget();
                    "Reloaded the rig, which changed on disk.".to_owned()
                }
                Err(error) => format!("Showing the last good version. {error}"),
            };
        });
    }
}
