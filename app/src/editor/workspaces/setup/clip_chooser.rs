//! Choosing which clips of a file to borrow.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui};
use rigsmith_studio::project::{KeepGoing, Project, resolve, stem_of};

use super::State;
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Session};
use crate::editor::widgets::search::Search;
use crate::editor::widgets::theme;

const CHOOSE_CLIPS: FileQuestion = FileQuestion {
    title: "Choose clips from a file",
    explanation: "A glTF, FBX, BVH or VRMA file of any humanoid. Its clips are listed next.",
    verb: "List Its Clips",
    kind: FileKind::OneFile(FileFilter::MODELS_AND_CLIPS),
};
/// A longer list scrolls.
const LIST_HEIGHT: f32 = 180.0;

pub struct Chooser {
    file: String,
    rows: Vec<Row>,
    search: String,
    /// Whether it has been scrolled into view.
    has_been_shown: bool,
}

struct Row {
    clip: String,
    seconds: f32,
    is_chosen: bool,
}

pub fn button_ui(session: &mut Session, ui: &mut Ui) {
    if ui.button("Choose from a File…").on_hover_text("Lists a file's clips, to borrow only some").clicked() {
        session.ask_for_file(&CHOOSE_CLIPS, read);
    }
}

fn read(session: &mut Session, path: PathBuf) {
    let list = move |project: &mut Project, _: KeepGoing| {
        let model = project.library.reload(&resolve(Path::new("."), &path.to_string_lossy()))?;
        let clips = &model.character.clips;
        anyhow::ensure!(!clips.is_empty(), "{}: it has no clips. Export it with its animation.", model.source);
        let rows = clips.iter().map(|clip| Row { clip: clip.name.clone(), seconds: clip.duration, is_chosen: false });
        Ok(Chooser { file: model.source.clone(), rows: rows.collect(), search: String::new(), has_been_shown: false })
    };
    session.work_then_with_state("Reading the clips", list, |state: &mut State, _, chooser| {
        state.chooser = Some(chooser);
    });
}

pub fn list_ui(open: &mut Option<Chooser>, session: &mut Session, ui: &mut Ui) {
    let Some(chooser) = open else { return };
    let shown = theme::callout(theme::ACCENT).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(format!("Clips in {}", stem_of(&chooser.file))).truncate());
        rows_ui(chooser, ui);
        let chosen: Vec<String> = chooser.rows.iter().filter(|row| row.is_chosen).map(|row| row.clip.clone()).collect();
        let buttons = ui.horizontal(|ui| {
            let label = format!("Borrow {} of {}", chosen.len(), chooser.rows.len());
            let borrows = ui.add_enabled(!chosen.is_empty(), theme::primary(&label)).clicked();
            if borrows {
                session.add_chosen_clips(chooser.file.clone(), chosen);
            }
            borrows | ui.button("Cancel").clicked()
        });
        buttons.inner
    });
    if !std::mem::replace(&mut chooser.has_been_shown, true) {
        shown.response.scroll_to_me(None);
    }
    if shown.inner {
        *open = None;
    }
}

fn rows_ui(chooser: &mut Chooser, ui: &mut Ui) {
    let mut set_all = None;
    let header = ui.horizontal(|ui| {
        for (label, is_chosen) in [("All", true), ("None", false)] {
            if ui.button(label).on_hover_text("Of the clips that are listed").clicked() {
                set_all = Some(is_chosen);
            }
        }
        let search =
            ui.add(egui::TextEdit::singleline(&mut chooser.search).hint_text("Search").desired_width(f32::INFINITY));
        search.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search the file's clips"));
        Search::new(&chooser.search, &search)
    });
    let search = header.inner;
    if let Some(index) = search.taken(chooser.rows.iter().map(|row| &row.clip).enumerate()) {
        chooser.rows[index].is_chosen = true;
    }
    egui::ScrollArea::vertical()
        .min_scrolled_height(LIST_HEIGHT)
        .max_height(LIST_HEIGHT)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            // An empty box is otherwise hard to tell from the panel.
            ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::new(1.0, theme::FAINT);
            for row in chooser.rows.iter_mut().filter(|row| search.matches(&row.clip)) {
                row.is_chosen = set_all.unwrap_or(row.is_chosen);
                ui.checkbox(&mut row.is_chosen, format!("{} ({:.2} s)", row.clip, row.seconds));
            }
        });
}
