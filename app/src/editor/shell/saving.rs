//! Saving, and the questions that keep work from being lost.

use std::path::Path;

use eframe::egui::{self, Ui};
use rigsmith_core::Error;
use rigsmith_studio::project::{Belongings, Project, Saved};

use super::dialogs::Dialog;
use super::files::Purpose;
use super::{Continuation, Editor};
use crate::editor::widgets::buttons::answers_ui;

/// A way to save. It gives `None` if it left the file alone because something else has changed it.
type Save = fn(&mut Project, &Path) -> Result<Option<Belongings>, Error>;

#[derive(Clone, Copy)]
enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

#[derive(Clone, Copy)]
enum ChangedAnswer {
    Reload,
    KeepMine,
    Cancel,
}

impl Editor {
    fn is_changed(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.document.is_changed())
    }

    /// Does something that would drop the document, after asking about any unsaved work.
    pub(super) fn unless_unsaved(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        if self.is_changed() {
            self.dialog = Some(Dialog::Unsaved(Box::new(then)));
        } else {
            then(self);
        }
    }

    pub(super) fn guard_closing(&mut self) {
        if !self.may_close && self.context.input(|input| input.viewport().close_requested()) && self.is_changed() {
            self.context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            // The question is no use in a window that cannot be seen.
            self.context.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
            self.unless_unsaved(Self::quit);
        }
    }

    pub(super) fn quit(&mut self) {
        self.may_close = true;
        self.context.send_viewport_cmd(egui::ViewportCommand::Close);
    }

    /// Saves where the rig came from, or asks where. `then` runs only once it is saved.
    pub(super) fn save(&mut self, then: Continuation) {
        let Some(project) = self.session.as_ref().map(|session| &session.document.project) else { return };
        match project.path.clone() {
            Some(path) => self.save_with(&path, then, |project, path| match project.save_unless_changed(path)? {
                Saved::Written => Ok(Some(Belongings::default())),
                Saved::ChangedOnDisk => Ok(None),
            }),
            None => {
                let start = self.suggest_path(Purpose::SaveAs);
                self.ask(Purpose::SaveAs.question(), start, |editor, paths| editor.save_as(&paths[0], then));
            }
        }
    }

    /// Saves to a file that the user has agreed to replace, if there is one.
    pub(super) fn save_as(&mut self, path: &Path, then: Continuation) {
        self.save_with(path, then, |project, path| project.save(path).map(Some));
    }

    fn save_with(&mut self, path: &Path, then: Continuation, save: Save) {
        let Some(session) = &mut self.session else { return };
        let document = &mut session.document;
        document.end_step();
        // A rig that is only opened and saved keeps every byte.
        let camera = (self.view.is_moved || document.project.path.is_none()).then(|| self.view.saved_camera());
        let mut project = document.project.clone();
        project.rig.scene.camera = camera.or(project.rig.scene.camera.take());
        match save(&mut project, path) {
            // What only an export had is in files of its own from here on, and no undo may lose it.
            Ok(Some(belongings)) => document.rewrite_history(|rig| belongings.give_to(rig)),
            Ok(None) => return self.dialog = Some(Dialog::ChangedOnDisk(Some(then))),
            Err(error) => return self.show_error(error.to_string()),
        }
        session.watcher.follow(&project);
        session.keeping_check(|session| session.document.project = project);
        session.document.mark_saved();
        self.settings.add_recent(path);
        self.view.is_moved = false;
        self.notice = format!("Saved {}", path.display());
        then(self);
    }

    /// Returns the dialog while it is to stay open, as the next function does.
    pub(super) fn unsaved_ui(&mut self, then: Continuation, ui: &mut Ui) -> Option<Dialog> {
        ui.heading("The rig has unsaved changes");
        let answers =
            [("Save", UnsavedAnswer::Save), ("Discard", UnsavedAnswer::Discard), ("Cancel", UnsavedAnswer::Cancel)];
        match answers_ui(ui, &answers) {
            None => return Some(Dialog::Unsaved(then)),
            Some(UnsavedAnswer::Save) => self.save(then),
            Some(UnsavedAnswer::Discard) => then(self),
            Some(UnsavedAnswer::Cancel) => {}
        }
        None
    }

    /// `saving` is what follows the save that found the change, if a save did.
    pub(super) fn changed_on_disk_ui(&mut self, saving: Option<Continuation>, ui: &mut Ui) -> Option<Dialog> {
        let document = &mut self.session.as_mut()?.document;
        let path = document.project.path.clone()?;
        ui.heading("The rig has changed on disk");
        ui.label(format!("Something else has written {}, and it differs from what is open here.", path.display()));
        ui.weak("After a reload, Undo brings your version back.");
        let reload = ("Reload", ChangedAnswer::Reload);
        let answers: &[_] = if saving.is_some() {
            &[reload, ("Overwrite", ChangedAnswer::KeepMine), ("Cancel", ChangedAnswer::Cancel)]
        } else {
            &[reload, ("Keep Mine", ChangedAnswer::KeepMine)]
        };
        match answers_ui(ui, answers) {
            None => return Some(Dialog::ChangedOnDisk(saving)),
            Some(ChangedAnswer::Reload) => self.reload_rig(),
            Some(ChangedAnswer::KeepMine) => match saving {
                Some(then) => self.save_as(&path, then),
                None => {
                    document.project.take_over(Some(path));
                    document.mark_unsaved(None);
                }
            },
            Some(ChangedAnswer::Cancel) => {}
        }
        None
    }
}
