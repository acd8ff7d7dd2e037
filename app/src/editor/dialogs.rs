//! Questions and messages. They are drawn in the window, because a system's own dialogs may be missing.

use std::path::PathBuf;

use eframe::egui::{self, Ui};

use super::palette::Palette;
use super::path_dialog::PathDialog;
use super::recovery::Orphan;
use super::shortcuts::shortcuts_ui;
use super::{Editor, Request, theme};

const WIDTH: f32 = 520.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    FindModel,
    SaveAs,
    Export,
    Bake,
    AddClips,
    AddProps,
    AddFurniture,
    BringGrips,
    OpenVisemes,
    MergeLayers,
}

impl Purpose {
    /// The dialog's title, what it explains, and its button.
    pub fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => ["Open a character or a rig", "A .glb, .gltf, .vrm or .rig.json file.", "Open"],
            Self::FindModel => ["Where is the model?", "The rig opens on the file that you choose.", "Use This Model"],
            Self::SaveAs => ["Save the rig", "The model stays where it is, and the rig points to it.", "Save"],
            Self::Export => {
                ["Export for games", "A folder for the rig, its clips, the model and the props.", "Export to Folder"]
            }
            Self::Bake => ["Bake the scene", "A GLB of the model with the solved motion added.", "Bake"],
            Self::AddClips => ["Add clips", "Animation files or a folder of them, from any humanoid.", "Add"],
            Self::AddProps => ["Add props", "glTF files or a folder of them.", "Add"],
            Self::AddFurniture => ["Add a surface", "A glTF mesh for feet and hands to meet.", "Add"],
            Self::OpenVisemes => ["Open a viseme track", "The JSON that Rhubarb Lip Sync writes.", "Open"],
            Self::MergeLayers => ["Merge another rig's layers", "They are copied into this rig.", "Merge"],
            Self::BringGrips => {
                ["Bring grips from another rig", "Each is solved again for this character's hands.", "Bring"]
            }
        }
    }
}

pub enum Dialog {
    Path(PathDialog),
    Error(String),
    /// What to do once the unsaved work has been dealt with.
    Unsaved(Request),
    /// With what follows the save that found the change, if a save did.
    ChangedOnDisk(Option<Request>),
    Recover(Vec<Orphan>),
    Palette(Palette),
    CharacterOrClips(Vec<PathBuf>),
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
        self.dialog = self.dialog.take().or(shown.inner.filter(|_| !closes));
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
                buttons(ui, &["OK"]).is_none().then_some(dialog)
            }
            Dialog::Unsaved(then) => self.unsaved_ui(then, ui),
            Dialog::ChangedOnDisk(saving) => self.changed_on_disk_ui(saving, ui),
            Dialog::Recover(orphans) => self.recovery_ui(orphans, ui).map(Dialog::Recover),
            Dialog::Palette(palette) => self.palette_ui(palette, ui).map(Dialog::Palette),
            Dialog::CharacterOrClips(paths) => {
                ui.heading("A character with clips");
                ui.label(paths[0].display().to_string());
                match buttons(ui, &["Open the Character", "Add Its Clips to This Rig", "Cancel"]) {
                    None => return Some(Dialog::CharacterOrClips(paths)),
                    Some(0) => self.use_paths(Purpose::Open, paths),
                    Some(1) => self.use_paths(Purpose::AddClips, paths),
                    Some(_) => {}
                }
                None
            }
            Dialog::Shortcuts => {
                shortcuts_ui(ui);
                buttons(ui, &["Close"]).is_none().then_some(dialog)
            }
        }
    }
}

/// A row of buttons with the first as the default. Returns the one that was pressed.
pub fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        let button =
            |(index, label): (usize, &&str)| if index == 0 { ui.add(theme::primary(label)) } else { ui.button(*label) };
        labels.iter().enumerate().map(button).collect::<Vec<_>>().iter().position(egui::Response::clicked)
    });
    row.inner
}
