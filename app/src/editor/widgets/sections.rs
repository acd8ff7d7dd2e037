//! Titled groups that fold, and remember whether they are open.

use std::collections::BTreeMap;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{self, Ui};

use super::spotlight;

/// Whether each section that has been clicked is open, by its id.
pub type Folds = BTreeMap<String, bool>;

/// Sections are drawn where there is no editor to hand, so their folds are kept in the context.
pub fn with_folds<T>(context: &egui::Context, act: impl FnOnce(&mut Folds) -> T) -> T {
    context.data_mut(|data| act(data.get_temp_mut_or_default(egui::Id::unique("folds"))))
}

/// A titled group that folds.
pub fn section_ui(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    let key = format!("{title} {:x}", ui.scope_id().value());
    let is_open = with_folds(ui.ctx(), |folds| folds.get(&key).copied()).unwrap_or(is_open);
    let header =
        egui::CollapsingHeader::new(egui::RichText::new(title).color(egui::Color32::WHITE)).default_open(is_open);
    let mut contents = Some(contents);
    let header = header.show_unindented(ui, |ui| contents.take().map(|contents| contents(ui))).header_response;
    let unfolds = contents.is_some_and(|contents| spotlight::is_within(ui, contents));
    if (header.clicked() || unfolds)
        && let Some(mut state) = CollapsingState::load(ui.ctx(), header.id)
    {
        state.set_open(state.is_open() || unfolds);
        state.store(ui.ctx());
        with_folds(ui.ctx(), |folds| folds.insert(key, state.is_open()));
    }
}
