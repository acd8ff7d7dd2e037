//! Questions and messages. They are drawn in the window, because a system's own dialogs may be missing.

use std::path::PathBuf;

use eframe::egui::{self, Ui};
use rigsmith_studio::clip_compression::Report;

use super::clip_report::clip_report_ui;
use super::files::Purpose;
use super::palette::Palette;
use super::path_dialog::PathDialog;
use super::recovery::Orphan;
use super::shortcuts::shortcuts_ui;
use super::{Continuation, Editor, rendering};
use crate::editor::widgets::buttons::answers_ui;
use crate::editor::widgets::theme;

const WIDTH: f32 = 520.0;

pub enum Dialog {
    Path(PathDialog),
    Error(String),
    /// What to do once the unsaved work has been dealt with.
    Unsaved(Continuation),
    /// With what follows the save that found the change, if a save did.
    ChangedOnDisk(Option<Continuation>),
    Recover(Vec<Orphan>),
    Palette(Palette),
    CharacterOrClips(Vec<PathBuf>),
    Render(rendering::Options),
    ClipReport(Report),
    Shortcuts,
}

impl Editor {
    pub(super) fn show_error(&mut self, message: String) {
        self.dialog = Some(Dialog::Error(message));
    }

    pub(super) fn dialog_ui(&mut self) {
        let Some(dialog) = self.dialog.take() else { return };
        let modal = egui::Modal::new(egui::Id::unique("dialog")).frame(theme::dialog());
        let shown = modal.show(&self.context.clone(), |ui| {
            ui.set_width(WIDTH.min(0.85 * ui.ctx().content_rect().width()));
            ui.spacing_mut().item_spacing.y = 10.0;
            self.contents_ui(dialog, ui)
        });
        let closes = shown.should_close();
        // The answer to one dialog may have opened another.
        if self.dialog.is_none() && !closes {
            self.dialog = shown.inner;
        }
        if self.dialog.is_none() {
            // Whatever was waiting for the answer goes ahead in the next frame.
            self.context.request_repaint();
        }
    }

    /// Returns the dialog while it is to stay open.
    fn contents_ui(&mut self, dialog: Dialog, ui: &mut Ui) -> Option<Dialog> {
        match dialog {
            Dialog::Path(dialog) => self.path_ui(dialog, ui).map(Dialog::Path),
            Dialog::Error(ref message) => {
                ui.heading("That did not work");
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.label(message));
                answers_ui(ui, &[("OK", ())]).is_none().then_some(dialog)
            }
            Dialog::Unsaved(then) => self.unsaved_ui(then, ui),
            Dialog::ChangedOnDisk(saving) => self.changed_on_disk_ui(saving, ui),
            Dialog::Recover(orphans) => self.recovery_ui(orphans, ui).map(Dialog::Recover),
            Dialog::Palette(palette) => self.palette_ui(palette, ui).map(Dialog::Palette),
            Dialog::CharacterOrClips(paths) => {
                ui.heading("A character with clips");
                ui.label(paths[0].display().to_string());
                let answers = [
                    ("Open the Character", Some(Purpose::Open)),
                    ("Add Its Clips to This Rig", Some(Purpose::AddClips)),
                    ("Cancel", None),
                ];
                let Some(answer) = answers_ui(ui, &answers) else { return Some(Dialog::CharacterOrClips(paths)) };
                if let Some(purpose) = answer {
                    self.use_paths(purpose, paths);
                }
                None
            }
            Dialog::Render(options) => self.render_options_ui(options, ui).map(Dialog::Render),
            Dialog::ClipReport(ref report) => {
                clip_report_ui(report, ui);
                answers_ui(ui, &[("Close", ())]).is_none().then_some(dialog)
            }
            Dialog::Shortcuts => {
                shortcuts_ui(ui);
                answers_ui(ui, &[("Close", ())]).is_none().then_some(dialog)
            }
        }
    }
}
