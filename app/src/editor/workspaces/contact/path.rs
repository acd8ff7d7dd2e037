//! The scene's path, drawn and dragged on the ground.

use eframe::egui::{self, Ui};
use glam::{Vec2, Vec3A};
use rigsmith_studio::scene::Preview;

use super::State;
use super::staging::walking_clip;
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::staging::Body;
use crate::editor::view::Overlay;
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;

pub const PROMPT: &str = "Click the ground to add to the path. Esc ends it.";
/// The most straight pieces that the trail is drawn with.
const TRAIL_PIECES: usize = 400;

#[derive(Default)]
pub struct PathTool {
    /// Whether a click adds a point.
    pub is_drawing: bool,
    /// The point that is held, and where. The rig gets it when it is let go: the camera follows the character, so a
    /// path that changed under the pointer would run away from it.
    dragged: Option<(usize, Vec3A)>,
}

/// Where a ray meets the ground or, past its edge, the level of `near`.
fn on_ground(preview: &Preview, eye: Vec3A, direction: Vec3A, near: Vec3A) -> Option<Vec3A> {
    let up = preview.bound().contact.clip_floor.normal;
    let distance = (near - eye).dot(up) / direction.dot(up);
    let on_level = (distance > 0.0 && distance.is_finite()).then(|| eye + direction * distance);
    preview.terrain.pick(eye, direction).map(|hit| hit.point).or(on_level)
}

fn start_drawing(session: &mut Session) {
    session.work_then_with_state(
        "Getting ready to walk",
        |project, _| {
            project.rig.scene.clip = Some(walking_clip(project)?);
            project.switch_on_placement();
            if project.rig.scene.path.is_empty() {
                project.rig.scene.path = vec![Body::of(project).origin.to_array()];
            }
            Ok(())
        },
        |state: &mut State, session, ()| {
            state.path.is_drawing = true;
            // A click near a selected level's gizmo would move the level.
            session.handle = None;
            session.sync();
            session.player.is_playing = false;
            session.player.seek(0.0);
            session.frame_subject();
        },
    );
}

pub fn add_point(session: &mut Session, eye: Vec3A, direction: Vec3A) {
    let path = &mut session.document.project.rig.scene.path;
    let last = path.last().copied().map_or(Vec3A::ZERO, Vec3A::from);
    path.extend(on_ground(&session.player.preview, eye, direction, last).map(|point| point.to_array()));
}

impl PathTool {
    pub fn panel_ui(&mut self, session: &mut Session, form: &mut Form, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            let draw = ui.add(egui::Button::new("Draw Path").selected(self.is_drawing));
            if draw
                .on_hover_text("Then click the ground. Drag a point to move it, or right-click it to delete it.")
                .clicked()
            {
                if std::mem::take(&mut self.is_drawing) {
                    session.player.is_playing = true
                } else {
                    start_drawing(session)
                }
            }
            let path = &mut session.document.rig().scene.path;
            if ui.add_enabled(!path.is_empty(), egui::Button::new("Clear Path")).clicked() {
                // On a level, the start is where the character stands.
                path.truncate(usize::from(path.len() > 1));
            }
            super::driving::button_ui(session, ui);
        });
        let scene = &mut session.document.project.rig.scene;
        form.within("scene", scene);
        if scene.path.is_empty() {
            let tip = "How far the character walks straight ahead before it starts again. 0 keeps it on the spot.";
            form.length(ui, Field::new("Walk For", tip).key("travel"), &mut scene.travel);
            if scene.travel > 0.0 && !session.player.preview.is_walking() {
                hint_ui(ui, theme::ACCENT, "This does nothing unless the clip walks. Root motion needs placement on.");
            }
        } else {
            section_ui(ui, "Points of the Path", false, |ui| {
                for (index, point) in scene.path.iter_mut().enumerate() {
                    form.lengths(ui, Field::new(&format!("Point {} (cm)", index + 1), "Along X, Y and Z."), point, 1.0);
                }
            });
        }
        session.player.preview.path_warnings().iter().for_each(|warning| hint_ui(ui, theme::WARNING, warning));
    }

    pub fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
        let preview = &session.player.preview;
        let path = &mut session.document.project.rig.scene.path;
        if path.is_empty() || preview.is_driven() {
            return;
        }
        let trail = preview.trail();
        let stride = trail.len().div_ceil(TRAIL_PIECES).max(1);
        let trail: Vec<Vec3A> = trail.iter().step_by(stride).chain(trail.last()).copied().collect();
        trail.windows(2).for_each(|piece| overlay.line(piece, 2.0, theme::ACCENT.gamma_multiply(0.8)));

        let held = self.dragged.take();
        let mut deleted = None;
        for index in (0..path.len()).filter(|_| can_edit) {
            let mut point = held.filter(|held| held.0 == index).map_or(path[index].into(), |held| held.1);
            let name = if index == 0 { "Start of the path".to_owned() } else { format!("Path point {}", index + 1) };
            let response = overlay.grab(&name, point, theme::ACCENT).map(|(response, _)| response);
            let pointer =
                response.as_ref().filter(|response| response.dragged()).and_then(egui::Response::interact_pointer_pos);
            if let Some(pointer) = pointer {
                let direction = overlay.screen.ray(Vec2::new(pointer.x, pointer.y));
                point = on_ground(preview, overlay.screen.camera.eye(), direction, point).unwrap_or(point);
                self.dragged = Some((index, point));
                for neighbour in [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| path.get(other)) {
                    overlay.dashes(&[point, Vec3A::from(*neighbour)], 1.5, theme::ACCENT);
                }
            } else {
                path[index] = point.to_array();
            }
            if response.as_ref().is_some_and(egui::Response::hovered) {
                overlay.label(point, &name, theme::ACCENT);
            }
            if response.is_some_and(|response| response.secondary_clicked()) {
                deleted = Some(index);
            }
        }
        if let Some(index) = deleted {
            path.remove(index);
        }
    }
}
