//! The widgets that the workspace's settings share.

use eframe::egui::{self, Response, Ui};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::layers::{LayerCondition, LayerTest, Parameter};

use super::{Item, Panel, live};
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::{drag, filled, label_ui, name_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::search::options_ui;
use crate::editor::widgets::theme;

/// The width that is kept for a remove button.
const REMOVE_WIDTH: f32 = 24.0;
const LIST_HEIGHT: f32 = 320.0;

/// A list that fills its row, and sets `picked` to the place of the option that is clicked.
pub fn pick_ui(ui: &mut Ui, name: &str, selected: &str, options: &[String], picked: &mut Option<usize>) -> Response {
    let list = egui::ComboBox::from_id_salt(name).width(ui.available_width()).height(LIST_HEIGHT).truncate();
    let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).selected_text(selected);
    let shown = list.show_ui(ui, |ui| *picked = options_ui(ui, options, selected).or(*picked));
    named(shown.response, name)
}

/// A button that drops a list down, and returns the place of the option that is chosen.
pub fn add_from_ui(ui: &mut Ui, label: &str, is_enabled: bool, options: impl FnOnce() -> Vec<String>) -> Option<usize> {
    let button = ui.add_enabled(is_enabled, egui::Button::new(label));
    let list = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let shown = list.show(|ui| {
        egui::ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| options_ui(ui, &options(), "")).inner
    });
    shown?.inner
}

/// [`pick_ui`] for a name that must be one of the options.
pub fn text_ui(ui: &mut Ui, name: &str, value: &mut String, options: &[String]) -> Response {
    let mut picked = None;
    let response = pick_ui(ui, name, if value.is_empty() { "Choose" } else { value }, options, &mut picked);
    picked.inspect(|&index| value.clone_from(&options[index]));
    response
}

/// The same for one that may be absent.
pub fn optional_ui(ui: &mut Ui, name: &str, value: &mut Option<String>, options: &[String]) -> Response {
    let mut picked = None;
    let all = [&["None".to_owned()], options].concat();
    let response = pick_ui(ui, name, value.as_deref().unwrap_or("None"), &all, &mut picked);
    picked.inspect(|&index| *value = index.checked_sub(1).map(|index| options[index].clone()));
    response
}

pub fn choice_ui<T: Choice>(ui: &mut Ui, name: &str, value: &mut T) {
    let mut picked = None;
    let labels = T::ALL.iter().map(|choice| choice.label().to_owned()).collect::<Vec<_>>();
    pick_ui(ui, name, value.label(), &labels, &mut picked);
    picked.inspect(|&index| *value = T::ALL[index]);
}

/// Gives widgets a part of the row.
pub fn cell_ui<T>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let cell = ui.allocate_ui_with_layout(egui::vec2(width, theme::ROW_HEIGHT), layout, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    cell.inner
}

/// A row that ends in a remove button. False once that is pressed.
pub fn kept_ui(ui: &mut Ui, what: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let row = ui.horizontal(|ui| {
        cell_ui(ui, ui.available_width() - REMOVE_WIDTH, contents);
        let name = format!("Remove {what}");
        !Icon::Remove.button(ui, &name).on_hover_text(name).clicked()
    });
    row.inner
}

/// Draws each item of a list with its place, and removes those for which `item_ui` returns false.
pub fn each_ui<T>(
    ui: &mut Ui,
    list: &str,
    items: &mut Vec<T>,
    mut item_ui: impl FnMut(&mut Ui, usize, &mut T) -> bool,
) {
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        ui.push_id((list, index), |ui| item_ui(ui, index - 1, item)).inner
    });
}

/// A box round the rows of one thing.
pub fn card_ui<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    egui::Frame::new().stroke((1.0, theme::LINE)).corner_radius(4).inner_margin(4).show(ui, contents).inner
}

/// Returns a new name once it is typed.
pub fn name_row_ui(ui: &mut Ui, label: &str, name: &str) -> Option<String> {
    let row = ui.horizontal(|ui| {
        let label = label_ui(ui, label);
        let (response, new) = cell_ui(ui, ui.available_width() - REMOVE_WIDTH, |ui| name_ui(ui, name));
        response.labelled_by(label.id);
        new
    });
    row.inner
}

impl Panel<'_> {
    /// The names of the entries and parameters that `wanted` accepts.
    pub(super) fn names(&self, wanted: impl Fn(&Parameter) -> bool) -> Vec<String> {
        live(self.session)
            .0
            .parameters
            .iter()
            .filter(|parameter| wanted(parameter))
            .map(|parameter| parameter.name.clone())
            .collect()
    }

    /// The list `when` of the object at `path`.
    pub(super) fn conditions_ui(&mut self, ui: &mut Ui, path: &str, conditions: &mut Vec<LayerCondition>) {
        let names = self.names(|_| true);
        each_ui(ui, "when", conditions, |ui, index, condition| {
            let is_kept = kept_ui(ui, "Condition", |ui| {
                cell_ui(ui, ui.available_width() - 140.0, |ui| text_ui(ui, "Tested", &mut condition.parameter, &names));
                cell_ui(ui, 80.0, |ui| choice_ui::<LayerTest>(ui, "Test", &mut condition.is));
                filled(ui, 1, drag(&mut condition.value, 1.0, "").speed(0.01));
            });
            self.form.problems_ui(ui, &format!("{path}.when.{index}"));
            is_kept
        });
        self.form.problems_ui(ui, &format!("{path}.when"));
        let button = ui.add_enabled(!names.is_empty(), egui::Button::new("Add Condition"));
        if button.on_disabled_hover_text("Add a parameter or an entry to test first.").clicked() {
            conditions.push(LayerCondition { parameter: names[0].clone(), ..LayerCondition::default() });
        }
    }

    /// The buttons that move an item of a list and remove it. True when it is to be removed.
    pub(super) fn arrange_ui<T>(
        &mut self,
        ui: &mut Ui,
        (items, index): (&mut [T], usize),
        item_at: impl Fn(usize) -> Item,
    ) -> bool {
        let row = ui.horizontal(|ui| {
            for (label, to) in [("Move Up", index.wrapping_sub(1)), ("Move Down", index + 1)] {
                let button = ui.add_enabled(to < items.len(), egui::Button::new(label));
                if button.on_hover_text("Of two that set the same thing, the lower in the list decides.").clicked() {
                    items.swap(index, to);
                    self.state.selected = Some(item_at(to));
                }
            }
            ui.button("Remove").clicked()
        });
        self.state.selected.take_if(|_| row.inner);
        row.inner
    }
}
