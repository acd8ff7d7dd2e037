//! The viewport: the view's tools, working on what the current workspace shows.

use eframe::egui::{self, Pos2, Rect, Sense, Ui};
use rigsmith_core::internal::model::JointId;

use super::Editor;
use super::commands::Command;
use crate::editor::session::Session;
use crate::editor::view::handles::{self, LookTarget};
use crate::editor::view::{Overlay, Side3, Tool, skeleton};
use crate::editor::widgets::theme;
use crate::editor::workspaces::Workspace;

impl Editor {
    pub(super) fn viewport_ui(&mut self, can_edit: bool, ui: &mut Ui) {
        let Some(session) = &mut self.session else { return };
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        let is_x_ray = self.shows_skeleton.contains(&self.workspaces.current_id);
        let view = &mut self.view;
        let workspace = self.workspaces.current();
        view.scroll.takes_all_for_wheel = self.settings.scroll_always_zooms;
        view.begin_frame(session, rect, || workspace.subject(session));
        let spots = if view.shows_overlays && can_edit { workspace.handles(session) } else { Vec::new() };
        if let Some(moved) = view.take_pointer(session, &spots, &response, ui) {
            move_handle(workspace, session, &moved);
            session.sync();
        }

        workspace.draw_thumbnails(session, &mut view.picture, ui.ctx());
        view.picture.ui(session, view.camera, workspace.shows_scenery(session), rect, ui);
        let mut overlay = Overlay::new(ui, view.screen(), rect);
        let pointer = if view.gizmo.has_pointer() { None } else { response.hover_pos() };
        let hovered_bone = skeleton::overlay(session, &overlay, is_x_ray || session.picking.is_some(), pointer);
        if view.shows_overlays {
            workspace.overlay(session, &mut overlay, can_edit);
            if let Some(moved) = handles::overlay(session, &mut overlay, &spots) {
                move_handle(workspace, session, &moved);
            }
            view.gizmo.paint(&overlay.painter);
        }
        if response.clicked()
            && can_edit
            && !view.gizmo.has_pointer()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            self.click(pointer, hovered_bone);
        }
        self.toolbar_ui(rect, ui);
        self.readings_ui(rect, ui);
    }

    fn click(&mut self, pointer: Pos2, hovered_bone: Option<JointId>) {
        let Some(session) = &mut self.session else { return };
        let direction = self.view.screen().ray(glam::Vec2::new(pointer.x, pointer.y));
        if let Some(waiting) = self.workspaces.iter_mut().find(|workspace| workspace.click_prompt().is_some()) {
            waiting.click(session, self.view.camera.eye(), direction);
        } else if let Some(joint) = hovered_bone {
            session.click_bone(joint);
        } else if !self.workspaces.current().takes_click(session, self.view.camera.eye(), direction) {
            session.selected_bone = None;
            session.handle = None;
        }
    }

    fn toolbar_ui(&mut self, rect: Rect, ui: &mut Ui) {
        let is_x_ray = self.shows_skeleton.contains(&self.workspaces.current_id);
        let shows_before = self.session.as_ref().is_some_and(|session| session.player.shows_before);
        let view = &mut self.view;
        let mut button = |ui: &mut Ui, label: &str, is_on: bool, command: Command| {
            let tip = |ui: &mut Ui| _ = ui.label(format!("{} ({})", command.tip(), command.keys(ui.ctx())));
            if ui.selectable_label(is_on, label).on_hover_ui(tip).clicked() {
                self.deferred.push(Box::new(move |editor| editor.run(command)));
            }
        };
        let mut bar = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(8.0)));
        theme::floating().show(&mut bar, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                button(ui, "Move", view.tool == Tool::Move, Command::Use(Tool::Move));
                button(ui, "Rotate", view.tool == Tool::Rotate, Command::Use(Tool::Rotate));
                ui.separator();
                button(ui, "X-Ray", is_x_ray, Command::ToggleSkeleton);
                ui.toggle_value(&mut view.shows_overlays, "Overlays").on_hover_text("Handles, markers and readings");
                ui.toggle_value(&mut view.picture.is_clay, "Clay")
                    .on_hover_text("Draw the character without its materials");
                button(ui, "Before", shows_before, Command::ToggleBefore);
                ui.separator();
                for (label, side) in [("Front", Side3::Front), ("Side", Side3::Side), ("Top", Side3::Top)] {
                    button(ui, label, false, Command::Look(side));
                }
                button(ui, "Frame", false, Command::Frame);
            });
        });
    }

    /// The workspace's readings, or what the next click will do.
    fn readings_ui(&mut self, rect: Rect, ui: &mut Ui) {
        let Some(session) = &self.session else { return };
        let prompt = self.workspaces.iter_mut().find_map(|workspace| workspace.click_prompt());
        let (text, color) = if let Some(target) = &session.picking {
            (format!("Click the bone for {}. Esc cancels.", target.label()), theme::ACCENT)
        } else if let Some(prompt) = prompt {
            (prompt.to_owned(), theme::ACCENT)
        } else if session.player.shows_before {
            ("Before: the hold, contact, reach, springs and corrections are off".to_owned(), theme::WARNING)
        } else {
            (self.workspaces.current().status(session), theme::TEXT)
        };
        if !text.is_empty() {
            let corner =
                egui::UiBuilder::new().max_rect(rect.shrink(8.0)).layout(egui::Layout::bottom_up(egui::Align::LEFT));
            theme::floating().show(&mut ui.new_child(corner), |ui| ui.colored_label(color, text));
        }
    }
}

fn move_handle(workspace: &mut dyn Workspace, session: &mut Session, moved: &handles::Moved) {
    match moved.handle.part::<LookTarget>() {
        Some(target) => target.move_to(session, &moved.place),
        None => workspace.move_handle(session, &moved.handle, &moved.place),
    }
}
