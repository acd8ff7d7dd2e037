//! Asks for a path: typed, pasted, or picked in the system's file browser.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use eframe::egui::{self, Key, Ui};

use super::dialogs::{Dialog, Purpose, buttons};
use super::{Editor, theme};
use crate::core::project::{Extras, RIG_SUFFIX, is_rig_path};

const MODELS: [&str; 3] = ["glb", "gltf", "vrm"];

type Answer = Box<dyn FnOnce(&mut Editor, Vec<PathBuf>)>;

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    /// Why the path is asked for, where the user did not ask for the dialog.
    reason: String,
    answer: Answer,
    is_new: bool,
    browsing: Option<mpsc::Receiver<Vec<PathBuf>>>,
    has_browsed: bool,
}

impl Editor {
    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        let answer = Box::new(move |editor: &mut Self, paths| editor.use_paths(purpose, paths));
        self.dialog = Some(PathDialog::open(purpose, &self.suggest_path(purpose), String::new(), answer));
    }

    /// Asks for one path as a step of something else, which `answer` carries on with.
    pub(super) fn ask_path_for(
        &mut self,
        purpose: Purpose,
        start: &Path,
        reason: String,
        answer: impl FnOnce(&mut Self, PathBuf) + 'static,
    ) {
        let answer = Box::new(|editor: &mut Self, mut paths: Vec<PathBuf>| answer(editor, paths.swap_remove(0)));
        self.dialog = Some(PathDialog::open(purpose, start, reason, answer));
    }

    /// Returns the dialog while it is to stay open.
    pub(super) fn path_ui(&mut self, mut dialog: PathDialog, ui: &mut Ui) -> Option<PathDialog> {
        match dialog.ui(&mut self.extras, ui) {
            None => return Some(dialog),
            Some(paths) if paths.is_empty() => {}
            Some(paths) => (dialog.answer)(self, paths),
        }
        None
    }
}

impl Purpose {
    /// Shows the system's dialog. Empty when it is cancelled, and also when the system has none.
    fn browse(self, start: &Path) -> Vec<PathBuf> {
        let folder = if start.is_dir() { start } else { crate::core::files::folder_of(start) };
        let dialog = rfd::FileDialog::new().set_title(self.words()[0]).set_directory(folder);
        let one = match self {
            Self::Open => dialog.add_filter("Characters and rigs", &[&MODELS[..], &["json"]].concat()).pick_file(),
            Self::SaveAs | Self::Bake => {
                dialog.set_file_name(start.file_name().unwrap_or_default().to_string_lossy()).save_file()
            }
            Self::Export => dialog.pick_folder(),
            Self::AddFurniture | Self::FindModel => dialog.add_filter("glTF", &MODELS).pick_file(),
            Self::OpenVisemes => dialog.add_filter("Viseme tracks", &["json"]).pick_file(),
            Self::BringGrips | Self::MergeLayers => dialog.add_filter("Rigs", &["json"]).pick_file(),
            Self::AddClips | Self::AddProps => {
                return dialog.add_filter("glTF", &MODELS).pick_files().unwrap_or_default();
            }
        };
        one.into_iter().collect()
    }
}

impl PathDialog {
    fn open(purpose: Purpose, start: &Path, reason: String, answer: Answer) -> Dialog {
        let text = start.to_string_lossy().into_owned();
        Dialog::Path(Self { purpose, text, reason, answer, is_new: true, browsing: None, has_browsed: false })
    }

    /// The paths once it is over: none when it was cancelled.
    fn ui(&mut self, extras: &mut Extras, ui: &mut Ui) -> Option<Vec<PathBuf>> {
        let [title, explanation, verb] = self.purpose.words();
        ui.heading(title);
        if !self.reason.is_empty() {
            ui.label(&self.reason);
        }
        ui.weak(explanation);
        if let Some(paths) = self.browsing.as_ref().and_then(|browsing| browsing.try_recv().ok()) {
            (self.browsing, self.has_browsed) = (None, true);
            match &paths[..] {
                [] => {}
                // The browser has not asked about replacing the name with its suffix, so that is confirmed here.
                [path] if self.purpose == Purpose::SaveAs && !is_rig_path(path) => {
                    self.text = path.display().to_string()
                }
                _ => return Some(paths),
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
        if self.purpose == Purpose::Export {
            ui.checkbox(&mut extras.baked_glb, "Also a GLB that needs no runtime")
                .on_hover_text("Every clip and action solved, and each grip as a finger clip with sockets");
            ui.checkbox(&mut extras.godot_bone_map, "Also a Godot BoneMap")
                .on_hover_text("For retargeting onto Godot's humanoid profile");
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
        let lacks_suffix = self.purpose == Purpose::SaveAs && !is_rig_path(&path);
        if lacks_suffix { format!("{}{}", path.display(), RIG_SUFFIX).into() } else { path }
    }
}
