use eframe::egui::{self, Ui};

use crate::editor::commands::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::{Editor, Workspace, theme};

pub fn bar_ui(editor: &mut Editor, ui: &mut Ui) {
    let mut chosen = None;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, commands) in Command::MENUS {
            ui.menu_button(title, |ui| {
                ui.set_min_width(230.0);
                for &command in commands {
                    let Some(command) = command else {
                        ui.separator();
                        continue;
                    };
                    let keys =
                        command.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
                    let item =
                        ui.add_enabled(editor.can(command), egui::Button::new(command.label()).shortcut_text(keys));
                    chosen = chosen.or(crate::editor::form::named(item, command.label()).clicked().then_some(command));
                }
            });
        }
        ui.separator();
        ui.spacing_mut().button_padding.x = 14.0;
        for workspace in Workspace::ALL {
            if ui.selectable_label(editor.workspace == workspace, workspace.title()).clicked() {
                chosen = Some(Command::Enter(workspace));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let export = Command::Ask(Purpose::Export);
            if ui
                .add_enabled(editor.can(export), theme::primary("Export"))
                .on_hover_text("Write what a game loads")
                .clicked()
            {
                chosen = Some(export);
            }
        });
    });
    if let Some(command) = chosen {
        editor.run(command);
    }
}
