//! Reloads the rig, the model, props and clip files when they change on disk.

use rigsmith_studio::project::{Project, stem_of};

use super::Editor;
use super::dialogs::Dialog;
use crate::editor::session::watcher::Change;

impl Editor {
    pub(super) fn poll_watcher(&mut self) {
        // A change waits for the end of a job, a question or a drag.
        if self.job.is_some() || self.dialog.is_some() || self.context.input(|input| input.pointer.any_down()) {
            return;
        }
        let Some(session) = &mut self.session else { return };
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
        let take_up = move |project: &mut Project, _: &(dyn Fn(f32) -> bool + Sync)| {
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
            editor.workspaces.iter_mut().for_each(|workspace| workspace.forget());
        });
    }

    /// Takes the rig as its file has it now, as a step that can be undone.
    pub(super) fn reload_rig(&mut self) {
        self.session.iter_mut().for_each(|session| session.document.end_step());
        let read = |project: &mut Project, _: &(dyn Fn(f32) -> bool + Sync)| {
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
                    editor.workspaces.iter_mut().for_each(|workspace| workspace.forget());
                    "Reloaded the rig, which changed on disk.".to_owned()
                }
                Err(error) => format!("Showing the last good version. {error}"),
            };
        });
    }
}
