//! The top bar: the menus, the workspaces' tabs and Export.

use std::path::PathBuf;

use eframe::egui::{self, Ui};

use crate::editor::shell::Editor;
use crate::editor::shell::commands::{Command, Menu};
use crate::editor::shell::files::Purpose;
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::folder_note;
use crate::editor::widgets::theme;
use crate::editor::workspaces::WorkspaceId;

/// The room on each side of a tab's title. With less than the least, the tabs become a list.
const TAB_PADDING: std::ops::RangeInclusive<f32> = 4.0..=14.0;

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    let mut chosen = None;
    let mut recent = None;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for Menu { title, items } in Command::MENUS {
            ui.menu_button(title, |ui| {
                ui.set_min_width(250.0);
                for &command in items {
                    let Some(command) = command else {
                        ui.separator();
                        continue;
                    };
                    chosen = chosen.or(item_ui(editor, command, ui));
                    if command == Command::Ask(Purpose::Open) {
                        recent = recent_ui(editor, ui);
                    }
                }
            });
        }
        ui.separator();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 14.0;
            let export = Command::Ask(Purpose::Export);
            if ui.add_enabled(editor.can(export), theme::primary("Export")).on_hover_text(export.tip()).clicked() {
                chosen = Some(export);
            }
            let tabs = ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| tabs_ui(editor, ui));
            chosen = chosen.or(tabs.inner);
        });
    });
    if let Some(command) = chosen {
        editor.run(command);
    }
    if let Some(path) = recent {
        editor.unless_unsaved(|editor| editor.open(path));
    }
}

fn item_ui(editor: &Editor, command: Command, ui: &mut Ui) -> Option<Command> {
    let item = egui::Button::new(command.label()).shortcut_text(command.keys(ui.ctx()));
    let item = named(ui.add_enabled(editor.can(command), item), command.label());
    item.on_hover_text(command.tip()).clicked().then_some(command)
}

fn recent_ui(editor: &mut Editor, ui: &mut Ui) -> Option<PathBuf> {
    let mut chosen = None;
    ui.add_enabled_ui(!editor.settings.recent.is_empty(), |ui| {
        let menu = ui.menu_button("Open Recent", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for path in editor.recent_files() {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let item = named(ui.add(egui::Button::new(&*name).shortcut_text(folder_note(&path))), &name);
                if item.on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(path.clone());
                }
            }
            ui.separator();
            if ui.button("Clear the List").clicked() {
                editor.settings.recent.clear();
            }
        });
        named(menu.response, "Open Recent");
    });
    chosen
}

fn tabs_ui(editor: &Editor, ui: &mut Ui) -> Option<Command> {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let width_of = |workspace: WorkspaceId| {
        ui.painter().layout_no_wrap(workspace.title().into(), font.clone(), theme::TEXT).size().x
    };
    let spare = ui.available_width() - WorkspaceId::all().map(width_of).sum::<f32>();
    let padding = (0.5 * (spare / WorkspaceId::all().len() as f32 - ui.spacing().item_spacing.x) - 1.0).floor();
    let tabs = |ui: &mut Ui| {
        let mut chosen = None;
        for workspace in WorkspaceId::all() {
            let command = Command::Enter(workspace);
            let tab = ui.selectable_label(editor.workspaces.current_id == workspace, workspace.title());
            if tab.on_hover_ui(|ui| _ = ui.label(format!("{} ({})", command.tip(), command.keys(ui.ctx())))).clicked() {
                chosen = Some(command);
            }
        }
        chosen
    };
    if padding >= *TAB_PADDING.start() {
        ui.spacing_mut().button_padding.x = padding.min(*TAB_PADDING.end());
        return tabs(ui);
    }
    ui.spacing_mut().button_padding.x = *TAB_PADDING.start();
    let list =
        egui::ComboBox::from_id_salt("workspace").selected_text(editor.workspaces.current_id.title()).show_ui(ui, tabs);
    list.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Workspace"));
    list.inner.flatten()
}
