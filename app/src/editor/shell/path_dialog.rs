//! Asks for a path: in the system's file dialog or, where there is none, as typed text.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use eframe::egui::{self, Key, Ui};
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::{RIG_SUFFIX, is_rig_path};

use super::Editor;
use super::dialogs::Dialog;
use super::export_options::export_options_ui;
use super::file_browser::{Browsed, FileBrowser};
use crate::editor::session::{Document, FileKind, FileQuestion};
use crate::editor::widgets::buttons::answers_ui;
use crate::editor::widgets::theme;

/// The room that is kept for the Browse button.
const BROWSE_WIDTH: f32 = 84.0;

type Answer = Box<dyn FnOnce(&mut Editor, Vec<PathBuf>)>;

pub struct PathDialog {
    question: &'static FileQuestion,
    /// Why the path is asked for, where the user did not ask for the dialog.
    reason: Option<String>,
    /// `None` when the system is known to have no file dialog.
    browser: Option<FileBrowser>,
    step: Step,
    text: String,
    wants_focus: bool,
    answer: Answer,
}

enum Step {
    /// The system's dialog is open.
    Browsing(mpsc::Receiver<Browsed>),
    /// The system's dialog gave this path, but could not offer an export's options or ask about replacing a file.
    Confirming(PathBuf),
    Typing,
}

enum Outcome {
    Chosen(Vec<PathBuf>),
    Cancelled,
}

impl Editor {
    /// Opens the system's dialog at once. `answer` gets at least one path, and is not called after Cancel.
    pub(super) fn ask(
        &mut self,
        question: &'static FileQuestion,
        start: PathBuf,
        answer: impl FnOnce(&mut Self, Vec<PathBuf>) + 'static,
    ) {
        let mut dialog = PathDialog::new(question, &start, self.file_browser, Box::new(answer));
        dialog.browse(start, &self.context);
        self.dialog = Some(Dialog::Path(dialog));
    }

    /// For a question that the user did not expect: it shows the reason and a guess first, and browses on request.
    pub(super) fn ask_with_reason(
        &mut self,
        question: &'static FileQuestion,
        guess: &Path,
        reason: String,
        answer: impl FnOnce(&mut Self, Vec<PathBuf>) + 'static,
    ) {
        let dialog = PathDialog::new(question, guess, self.file_browser, Box::new(answer));
        self.dialog = Some(Dialog::Path(PathDialog { reason: Some(reason), ..dialog }));
    }

    /// Returns the dialog while it is to stay open.
    pub(super) fn path_ui(&mut self, mut dialog: PathDialog, ui: &mut Ui) -> Option<PathDialog> {
        let document = self.session.as_ref().map(|session| &session.document);
        match dialog.poll_browser().or_else(|| dialog.ui(&mut self.extras, document, ui)) {
            None => return Some(dialog),
            Some(Outcome::Chosen(paths)) => (dialog.answer)(self, paths),
            Some(Outcome::Cancelled) => {}
        }
        None
    }
}

impl PathDialog {
    fn new(question: &'static FileQuestion, start: &Path, browser: Option<FileBrowser>, answer: Answer) -> Self {
        let text = start.to_string_lossy().into_owned();
        Self { question, reason: None, browser, step: Step::Typing, text, wants_focus: true, answer }
    }

    fn browse(&mut self, start: PathBuf, context: &egui::Context) {
        let Some(browser) = self.browser else { return };
        let (sender, receiver) = mpsc::channel();
        let question = self.question;
        let context = context.clone();
        std::thread::spawn(move || {
            _ = sender.send(browser(question, &start));
            context.request_repaint();
        });
        self.step = Step::Browsing(receiver);
    }

    fn poll_browser(&mut self) -> Option<Outcome> {
        let Step::Browsing(receiver) = &self.step else { return None };
        match receiver.try_recv().ok()? {
            Browsed::Chosen(paths) => {
                let path = self.with_suffix(paths.first()?.clone());
                let is_renamed = path != paths[0];
                if self.question.kind == FileKind::ExportFolder || is_renamed && path.is_file() {
                    self.step = Step::Confirming(path);
                } else {
                    return Some(Outcome::Chosen(if is_renamed { vec![path] } else { paths }));
                }
            }
            // Back to the question that it was opened from.
            Browsed::Cancelled if self.reason.is_some() => self.step = Step::Typing,
            Browsed::Cancelled => return Some(Outcome::Cancelled),
            Browsed::Unavailable => {
                self.browser = None;
                self.step = Step::Typing;
            }
        }
        None
    }

    fn ui(&mut self, extras: &mut Extras, document: Option<&Document>, ui: &mut Ui) -> Option<Outcome> {
        ui.heading(self.question.title);
        if let Some(reason) = &self.reason {
            ui.label(reason);
        }
        ui.weak(self.question.explanation);
        let mut is_entered = false;
        let path = match &self.step {
            Step::Browsing(_) => return self.waiting_ui(ui),
            Step::Confirming(path) => {
                ui.label(path.display().to_string());
                path.clone()
            }
            Step::Typing => {
                is_entered = ui.horizontal(|ui| self.text_ui(ui)).inner;
                self.typed_path()
            }
        };
        if let Some(document) = document.filter(|_| self.question.kind == FileKind::ExportFolder) {
            export_options_ui(extras, document, ui);
        }
        let replaces = matches!(self.question.kind, FileKind::NewFile | FileKind::NewRig) && path.is_file();
        if replaces {
            ui.colored_label(theme::WARNING, "A file of this name exists.");
        }
        let verb = if replaces { "Replace" } else { self.question.verb };
        let is_accepted = match answers_ui(ui, &[(verb, true), ("Cancel", false)]) {
            Some(false) => return Some(Outcome::Cancelled),
            Some(true) => true,
            None => is_entered && !replaces,
        };
        let is_blank = matches!(self.step, Step::Typing) && self.text.trim().is_empty();
        (is_accepted && !is_blank).then(|| Outcome::Chosen(vec![path]))
    }

    /// Leaves a way on for a system whose dialog never answers.
    fn waiting_ui(&mut self, ui: &mut Ui) -> Option<Outcome> {
        ui.label("Choose in the system's file dialog.");
        let row = ui.horizontal(|ui| {
            if ui.button("Type a Path Instead").clicked() {
                self.step = Step::Typing;
            }
            ui.button("Cancel").clicked()
        });
        row.inner.then_some(Outcome::Cancelled)
    }

    /// True when Enter is pressed in it.
    fn text_ui(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("Path");
        let width = ui.available_width() - if self.browser.is_some() { BROWSE_WIDTH } else { 0.0 };
        let mut field = egui::TextEdit::singleline(&mut self.text).desired_width(width).show(ui);
        let response = field.response.response.clone().labelled_by(label.id);
        if std::mem::take(&mut self.wants_focus) {
            // All of it is selected, so that a pasted path replaces it.
            let end = egui::text::CCursor::new(self.text.chars().count());
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::two(egui::text::CCursor::new(0), end)));
            field.state.store(ui.ctx(), response.id);
            response.request_focus();
        }
        if self.browser.is_some() && ui.button("Browse…").clicked() {
            self.browse(self.typed_path(), ui.ctx());
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// The text as a path, without the quotes that a file manager copies it with.
    fn typed_path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let text = text.strip_prefix("file://").unwrap_or(text);
        let in_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
        self.with_suffix(in_home.unwrap_or_else(|| text.into()))
    }

    fn with_suffix(&self, mut path: PathBuf) -> PathBuf {
        if self.question.kind == FileKind::NewRig && !is_rig_path(&path) {
            path.as_mut_os_string().push(RIG_SUFFIX);
        }
        path
    }
}
