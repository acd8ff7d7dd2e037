//! The 3D viewport.

mod gizmo;
mod handles;
mod navigate;
mod overlay;
mod picture;
mod skeleton;

use eframe::egui::{self, Rect, Sense, Ui};
use glam::{Vec2, Vec3A};
use rigsmith_viewport::{Camera, Screen};

pub use gizmo::Tool;
pub use handles::Handle;
pub use overlay::Overlay;

use super::commands::Command;
use super::{Session, Workspace, theme};
use crate::core::model::math::Bounds;
use crate::core::rig::SavedCamera;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side3 {
    Front,
    Side,
    Top,
}

pub struct View {
    pub camera: Camera,
    pub tool: Tool,
    /// For each workspace.
    pub shows_skeleton: [bool; Workspace::ALL.len()],
    pub wants_framing: bool,
    /// Whether the user has moved the camera since the rig was opened or saved.
    pub is_moved: bool,
    shows_overlays: bool,
    picture: picture::Picture,
    gizmo: gizmo::Gizmo,
    rect: Rect,
    /// Where a walking character was in the last frame. The camera goes with it.
    last_root: Vec3A,
}

impl View {
    pub fn new(gl: Option<std::sync::Arc<eframe::glow::Context>>) -> Self {
        Self {
            camera: Camera::default(),
            tool: Tool::Move,
            shows_skeleton: Workspace::ALL.map(|workspace| workspace == Workspace::Setup),
            wants_framing: true,
            is_moved: false,
            shows_overlays: true,
            picture: picture::Picture::new(gl),
            gizmo: gizmo::Gizmo::default(),
            rect: Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(800.0, 600.0)),
            last_root: Vec3A::ZERO,
        }
    }

    /// Frees what is on the graphics card, while its context still lives.
    pub fn release(&mut self) {
        self.picture = picture::Picture::new(None);
    }

    pub fn screen(&self) -> Screen {
        Screen::new(
            self.camera,
            Vec2::new(self.rect.left(), self.rect.top()),
            Vec2::new(self.rect.width(), self.rect.height()),
        )
    }

    /// As it is for a walking character that is back at its start.
    pub fn saved_camera(&self) -> SavedCamera {
        let Camera { target, yaw, pitch, distance } = self.camera;
        let target = (target - self.last_root).to_array();
        SavedCamera { target, yaw: yaw.to_degrees(), pitch: pitch.to_degrees(), distance, ..Default::default() }
    }

    pub fn restore(&mut self, saved: Option<SavedCamera>) {
        (self.last_root, self.is_moved) = (Vec3A::ZERO, false);
        if let Some(saved) = saved.filter(|saved| {
            saved.distance > 0.0 && (Vec3A::from(saved.target) + saved.yaw + saved.pitch + saved.distance).is_finite()
        }) {
            self.camera = Camera {
                target: saved.target.into(),
                yaw: saved.yaw.to_radians(),
                pitch: saved.pitch.to_radians(),
                distance: saved.distance,
            };
            self.wants_framing = false;
        }
    }

    /// Frames the selected bone, or else the workspace's subject, without turning.
    pub fn frame_selection(&mut self, session: &Session, workspace: Workspace) {
        let bounds = session.selected_bone.and_then(|joint| session.shot().bounds(Some(joint)));
        self.frame(bounds.or_else(|| workspace.subject(session).map(|subject| subject.0)));
    }

    pub fn frame_all(&mut self, session: &Session) {
        self.frame(session.shot().bounds(None));
    }

    fn frame(&mut self, bounds: Option<Bounds>) {
        if let Some(bounds) = bounds {
            self.camera.frame(&bounds, self.rect.aspect_ratio());
            self.is_moved = true;
        }
    }

    pub fn look_from(&mut self, session: &Session, workspace: Workspace, side: Side3) {
        let frame = session.player.preview.bound().torso.frame;
        self.camera.look_from(frame * [Vec3A::Z, Vec3A::X, Vec3A::new(0.0, 1.0, 1e-3)][side as usize]);
        self.frame_selection(session, workspace);
    }

    pub fn ui(&mut self, session: &mut Session, workspace: Workspace, can_edit: bool, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        self.rect = rect;
        let root = session.player.preview.world_from_model().translation;
        self.camera.target += root - std::mem::replace(&mut self.last_root, root);
        if let Some((bounds, side)) =
            std::mem::take(&mut self.wants_framing).then(|| workspace.subject(session)).flatten()
        {
            self.camera.look_from(side);
            self.camera.frame(&bounds, rect.aspect_ratio());
        }
        let handles = if self.shows_overlays && can_edit { handles::of(session, workspace) } else { Vec::new() };
        let is_navigating = navigate::claim_drag(&response, ui);
        let selected = handles.iter().find(|spot| Some(&spot.handle) == session.handle.as_ref() && !is_navigating);
        if let Some((spot, moved)) = selected.zip(self.gizmo.update(&self.screen(), &response, self.tool, selected)) {
            spot.handle.move_to(session, &moved);
            session.sync();
        }
        if !self.gizmo.has_pointer() {
            self.navigate(&response, ui);
        }

        // A table would only hide the hand, unless a prop stands on it.
        let has_standing_prop = session.document.bound.posables.values().any(|posable| posable.place.is_some());
        self.picture.ui(session, self.camera, workspace != Workspace::Poser || has_standing_prop, rect, ui);
        let mut overlay = Overlay::new(ui, self.screen(), rect);
        let shows_skeleton = self.shows_skeleton[workspace as usize] || session.picking.is_some();
        let hovered = skeleton::overlay(
            session,
            &overlay,
            shows_skeleton,
            response.hover_pos().filter(|_| !self.gizmo.has_pointer()),
        );
        if self.shows_overlays {
            workspace.overlay(session, &mut overlay, can_edit);
            handles::overlay(session, &mut overlay, &handles);
            self.gizmo.paint(&overlay.painter);
        }
        if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.clicked() && can_edit && !self.gizmo.has_pointer())
        {
            let ray = self.screen().ray(Vec2::new(pointer.x, pointer.y));
            match hovered {
                _ if super::workspaces::contact::click(session, self.camera.eye(), ray) => {}
                Some(joint) => session.click_bone(joint),
                None => (session.selected_bone, session.handle) = (None, None),
            }
        }
        self.toolbar_ui(session, workspace, ui);
        status_ui(session, workspace, rect, ui);
    }

    fn toolbar_ui(&mut self, session: &mut Session, workspace: Workspace, ui: &mut Ui) {
        let mut bar = ui.new_child(egui::UiBuilder::new().max_rect(self.rect.shrink(8.0)));
        theme::floating().show(&mut bar, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let before = session.player.shows_before;
                let mut button = |ui: &mut Ui, label: &str, is_on: bool, command: Command| {
                    let tip = |ui: &mut Ui| _ = ui.label(format!("{} ({})", command.tip(), command.keys(ui.ctx())));
                    if ui.selectable_label(is_on, label).on_hover_ui(tip).clicked() {
                        session.later(move |editor| editor.run(command));
                    }
                };
                button(ui, "Move", self.tool == Tool::Move, Command::Use(Tool::Move));
                button(ui, "Rotate", self.tool == Tool::Rotate, Command::Use(Tool::Rotate));
                ui.separator();
                button(ui, "X-Ray", self.shows_skeleton[workspace as usize], Command::ToggleSkeleton);
                ui.toggle_value(&mut self.shows_overlays, "Overlays").on_hover_text("Handles, markers and readings");
                ui.toggle_value(&mut self.picture.is_clay, "Clay")
                    .on_hover_text("Draw the character without its materials");
                button(ui, "Before", before, Command::ToggleBefore);
                ui.separator();
                for (label, side) in [("Front", Side3::Front), ("Side", Side3::Side), ("Top", Side3::Top)] {
                    button(ui, label, false, Command::Look(side));
                }
                button(ui, "Frame", false, Command::Frame);
            });
        });
    }
}

/// The workspace's readings, or what the next click will do.
fn status_ui(session: &Session, workspace: Workspace, rect: Rect, ui: &mut Ui) {
    let (text, color) = match (session.picking, session.contact.resting) {
        (Some(target), _) => (format!("Click the bone for {}. Esc cancels.", target.label()), theme::ACCENT),
        (_, Some(_)) => ("Click the surface where the hand should rest. Esc cancels.".to_owned(), theme::ACCENT),
        _ if session.player.shows_before => ("Before: the hold, contact and reach are off".to_owned(), theme::WARNING),
        _ => (workspace.status(session), theme::TEXT),
    };
    if !text.is_empty() {
        let corner =
            egui::UiBuilder::new().max_rect(rect.shrink(8.0)).layout(egui::Layout::bottom_up(egui::Align::LEFT));
        theme::floating().show(&mut ui.new_child(corner), |ui| ui.colored_label(color, text));
    }
}
