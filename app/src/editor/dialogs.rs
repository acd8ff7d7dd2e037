//! Questions and messages. They are drawn in the window, because a system's own dialogs may be missing.

use std::path::PathBuf;
use std::sync::mpsc;

use eframe::egui::{self, Key, Ui};

use super::commands::Command;
use super::{Editor, Request, theme};

const MODELS: [&str; 3] = ["glb", "gltf", "vrm"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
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
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => ["Open a character or a rig", "A .glb, .gltf, .vrm or .rig.json file.", "Open"],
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

    /// Shows the system's dialog. Empty when it is cancelled, and also when the system has none.
    fn browse(self, start: &std::path::Path) -> Vec<PathBuf> {
        let folder = if start.is_dir() { start } else { crate::core::files::folder_of(start) };
        let dialog = rfd::FileDialog::new().set_title(self.words()[0]).set_directory(folder);
        let one = match self {
            Self::Open => dialog.add_filter("Characters and rigs", &[&MODELS[..], &["json"]].concat()).pick_file(),
            Self::SaveAs | Self::Bake => {
                dialog.set_file_name(start.file_name().unwrap_or_default().to_string_lossy()).save_file()
            }
            Self::Export => dialog.pick_folder(),
            Self::AddFurniture => dialog.add_filter("glTF", &MODELS).pick_file(),
            Self::OpenVisemes => dialog.add_filter("Viseme tracks", &["json"]).pick_file(),
            Self::BringGrips | Self::MergeLayers => dialog.add_filter("Rigs", &["json"]).pick_file(),
            Self::AddClips | Self::AddProps => {
                return dialog.add_filter("glTF", &MODELS).pick_files().unwrap_or_default();
            }
        };
        one.into_iter().collect()
    }
}

pub enum Dialog {
    Path(PathDialog),
    Error(String),
    /// What to do once the unsaved work has been dealt with.
    Unsaved(Request),
    CharacterOrClips(Vec<PathBuf>),
    Shortcuts,
}

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    is_new: bool,
    browsing: Option<mpsc::Receiver<Vec<PathBuf>>>,
    has_browsed: bool,
}

impl Editor {
    pub(super) fn show_error(&mut self, message: String) {
        self.dialog = Some(Dialog::Error(message));
    }

    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        let text = self.suggest_path(purpose);
        self.dialog =
            Some(Dialog::Path(PathDialog { purpose, text, is_new: true, browsing: None, has_browsed: false }));
    }

    pub(super) fn dialog_ui(&mut self) {
        let Some(dialog) = self.dialog.take() else { return };
        let modal = egui::Modal::new(egui::Id::unique("dialog")).frame(theme::dialog());
        let shown = modal.show(&self.context.clone(), |ui| {
            ui.set_width(520.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            self.contents_ui(dialog, ui)
        });
        let closes = shown.should_close();
        // The answer to one dialog may have opened another.
        self.dialog = self.dialog.take().or(shown.inner.filter(|_| !closes));
    }

    /// Returns the dialog while it is to stay open.
    fn contents_ui(&mut self, dialog: Dialog, ui: &mut Ui) -> Option<Dialog> {
        match dialog {
            Dialog::Path(mut own) => {
                match own.ui(ui) {
                    None => return Some(Dialog::Path(own)),
                    Some(paths) => self.use_paths(own.purpose, paths),
                }
                None
            }
            Dialog::Error(ref message) => {
                ui.heading("That did not work");
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.label(message));
                buttons(ui, &["OK"]).is_none().then_some(dialog)
            }
            Dialog::Unsaved(then) => {
                ui.heading("The rig has unsaved changes");
                match buttons(ui, &["Save", "Discard", "Cancel"]) {
                    None => return Some(Dialog::Unsaved(then)),
                    Some(0) if self.save() => then(self),
                    Some(1) => then(self),
                    Some(_) => {}
                }
                None
            }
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
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        let button =
            |(index, label): (usize, &&str)| if index == 0 { ui.add(theme::primary(label)) } else { ui.button(*label) };
        labels.iter().enumerate().map(button).collect::<Vec<_>>().iter().position(egui::Response::clicked)
    });
    row.inner
}

impl PathDialog {
    /// The paths once it is over: none when it was cancelled.
    fn ui(&mut self, ui: &mut Ui) -> Option<Vec<PathBuf>> {
        let [title, explanation, verb] = self.purpose.words();
        ui.heading(title);
        ui.weak(explanation);
        if let Some(paths) = self.browsing.as_ref().and_then(|browsing| browsing.try_recv().ok()) {
            (self.browsing, self.has_browsed) = (None, true);
            if !paths.is_empty() {
                return Some(paths);
            }
        }
        let entered = ui.horizontal(|ui| {
            let label = ui.label("Path");
            let mut field =
                egui::TextEdit::singleline(&mut self.text).desired_width(ui.available_width() - 84.0).show(ui);
            let response = field.response.response.clone().labelled_by(label.id);
            if std::mem::take(&mut self.is_new) {
                // All of it is selected, so that a pasted path replaces it.
                let all = egui::text::CCursorRange::two(
                    egui::text::CCursor::new(0),
                    egui::text::CCursor::new(self.text.chars().count()),
                );
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui.ctx(), response.id);
                response.request_focus();
            }
            if ui.add_enabled(self.browsing.is_none(), egui::Button::new("Browse…")).clicked() {
                let (sender, receiver) = mpsc::channel();
                let (purpose, start, context) = (self.purpose, self.path(), ui.ctx().clone());
                std::thread::spawn(move || {
                    let _ = sender.send(purpose.browse(&start));
                    context.request_repaint();
                });
                self.browsing = Some(receiver);
            }
            response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        if self.has_browsed {
            ui.weak("If no file browser appeared, this system has none. Type or paste the path instead.");
        }
        let replaces = matches!(self.purpose, Purpose::SaveAs | Purpose::Bake) && self.path().is_file();
        if replaces {
            ui.colored_label(theme::WARNING, "A file of this name exists.");
        }
        match buttons(ui, &[if replaces { "Replace" } else { verb }, "Cancel"])
            .or((entered.inner && !replaces).then_some(0))?
        {
            0 if self.text.trim().is_empty() => None,
            0 => Some(vec![self.path()]),
            _ => Some(Vec::new()),
        }
    }

    /// The text as a path, without the quotes that a file manager copies it with.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let text = text.strip_prefix("file://").unwrap_or(text);
        let path = text
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or_else(|| PathBuf::from(text), |(rest, home)| home.join(rest));
        let lacks_suffix = self.purpose == Purpose::SaveAs && !crate::core::project::is_rig_path(&path);
        if lacks_suffix { format!("{}{}", path.display(), crate::core::project::RIG_SUFFIX).into() } else { path }
    }
}

fn shortcuts_ui(ui: &mut Ui) {
    const POINTER: [(&str, &str); 4] = [
        ("Orbit", "Drag, or scroll with two fingers"),
        ("Pan", "Shift and the same, or right drag"),
        ("Zoom", "Wheel, pinch, or Ctrl and scroll"),
        ("Pick a bone", "Click it"),
    ];
    ui.heading("Shortcuts");
    let keys =
        Command::all().filter_map(|command| Some((command.label(), ui.ctx().format_shortcut(&command.shortcut()?))));
    let rows: Vec<(&str, String)> = POINTER.iter().map(|&(what, how)| (what, how.to_owned())).chain(keys).collect();
    egui::ScrollArea::vertical().max_height(420.0).auto_shrink([false, true]).show(ui, |ui| {
        egui::Grid::new("shortcuts").spacing([40.0, 3.0]).show(ui, |ui| {
            for (what, how) in rows {
                ui.label(what);
                ui.weak(how);
                ui.end_row();
            }
        });
    });
}
