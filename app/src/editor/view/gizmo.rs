//! The move and rotate gizmo.

use eframe::egui::{self, PointerButton, Response};
use glam::{Affine3A, DQuat, DVec3};
use rigsmith_core::internal::model::Trs;
use rigsmith_viewport::Screen;
use transform_gizmo::math::{Pos2, Transform};
use transform_gizmo::{GizmoConfig, GizmoInteraction, GizmoMode, GizmoVisuals, Rect};

use super::Spot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Move,
    Rotate,
}

#[derive(Default)]
pub struct Gizmo {
    inner: transform_gizmo::Gizmo,
    is_shown: bool,
    /// Where the drag has the target. The target itself may be held back by what it touches.
    dragged: Option<Transform>,
}

impl Gizmo {
    /// Returns where the selected spot has been dragged to.
    pub fn update(
        &mut self,
        screen: &Screen,
        response: &Response,
        tool: Tool,
        selected: Option<&Spot>,
    ) -> Option<Affine3A> {
        self.is_shown = selected.is_some();
        let Some(spot) = selected else {
            self.dragged = None;
            return None;
        };
        let rows = |matrix: glam::Mat4| matrix.as_dmat4().transpose().to_cols_array_2d().into();
        let corner = |place: glam::Vec2| Pos2::new(place.x, place.y);
        self.inner.update_config(GizmoConfig {
            view_matrix: rows(screen.camera.view()),
            projection_matrix: rows(screen.camera.projection(screen.size.x / screen.size.y)),
            viewport: Rect::from_min_max(corner(screen.corner), corner(screen.corner + screen.size)),
            modes: if tool == Tool::Rotate && spot.turns {
                GizmoMode::RotateX | GizmoMode::RotateY | GizmoMode::RotateZ | GizmoMode::RotateView
            } else {
                GizmoMode::TranslateX | GizmoMode::TranslateY | GizmoMode::TranslateZ
            },
            visuals: GizmoVisuals {
                gizmo_size: 62.0,
                stroke_width: 3.0,
                inactive_alpha: 0.85,
                ..GizmoVisuals::default()
            },
            pixels_per_point: response.ctx.pixels_per_point(),
            ..GizmoConfig::default()
        });
        let now = Trs::from_matrix(&spot.place);
        let now = Transform::from_scale_rotation_translation(
            [1.0; 3],
            now.rotation.as_dquat().to_array(),
            now.translation.as_dvec3().to_array(),
        );
        let interaction = response.ctx.input(|input| GizmoInteraction {
            cursor_pos: input.pointer.latest_pos().map_or((-1.0, -1.0), |place| (place.x, place.y)),
            hovered: false,
            drag_started: input.pointer.button_pressed(PointerButton::Primary),
            dragging: input.pointer.button_down(PointerButton::Primary),
        });
        let interaction = GizmoInteraction {
            hovered: response.hovered() && (interaction.drag_started || !interaction.dragging),
            ..interaction
        };
        let before = self.dragged.unwrap_or(now);
        self.dragged = self.inner.update(interaction, &[before]).and_then(|(_, moved)| moved.first().copied());
        let moved = self.dragged.filter(|&moved| moved != before)?;
        let turn = DQuat::from_array(moved.rotation.into());
        let position = DVec3::from_array(moved.translation.into());
        Some(Affine3A::from_rotation_translation(turn.as_quat().normalize(), position.as_vec3()))
            .filter(Affine3A::is_finite)
    }

    /// Whether the pointer is on the gizmo or dragging it, so that the camera must leave it alone.
    pub fn has_pointer(&self) -> bool {
        self.is_shown && (self.dragged.is_some() || self.inner.is_focused())
    }

    pub fn paint(&self, painter: &egui::Painter) {
        if !self.is_shown {
            return;
        }
        let data = self.inner.draw();
        let mut mesh = egui::Mesh { indices: data.indices, ..Default::default() };
        for ([x, y], [r, g, b, a]) in data.vertices.into_iter().zip(data.colors) {
            mesh.colored_vertex(egui::pos2(x, y), egui::Rgba::from_rgba_premultiplied(r, g, b, a).into());
        }
        painter.add(mesh);
    }
}
