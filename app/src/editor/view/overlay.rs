//! Drawing and dragging in the world's coordinates, over the picture.

use eframe::egui::{self, Color32, Painter, Pos2, Rect, Response, Sense, Stroke, Ui};
use glam::Vec3A;
use rigsmith_viewport::Screen;

use crate::editor::widgets::buttons::named;
use crate::editor::widgets::theme;

const CIRCLE_SEGMENTS: usize = 48;

pub struct Overlay<'a> {
    pub painter: Painter,
    pub screen: Screen,
    ui: &'a Ui,
}

impl<'a> Overlay<'a> {
    pub fn new(ui: &'a Ui, screen: Screen, rect: Rect) -> Self {
        Self { painter: ui.painter_at(rect), screen, ui }
    }

    pub fn place(&self, point: Vec3A) -> Option<Pos2> {
        self.screen.project(point).map(|place| Pos2::new(place.x, place.y))
    }

    fn places(&self, points: &[Vec3A]) -> Vec<Pos2> {
        let limit = self.painter.clip_rect().expand(8000.0);
        points
            .iter()
            .map(|&point| self.place(point).filter(|&place| limit.contains(place)))
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    pub fn line(&self, points: &[Vec3A], width: f32, color: Color32) {
        for pair in self.places(points).windows(2) {
            self.painter.line_segment([pair[0], pair[1]], Stroke::new(width, color));
        }
    }

    pub fn dashes(&self, points: &[Vec3A], width: f32, color: Color32) {
        self.painter.extend(egui::Shape::dashed_line(&self.places(points), Stroke::new(width, color), 5.0, 4.0));
    }

    pub fn dot(&self, point: Vec3A, radius: f32, color: Color32) {
        if let Some(place) = self.place(point) {
            // A disc is one quad, where an outline is dozens, and a skeleton has hundreds of these.
            self.painter.circle_filled(place, radius + 1.0, theme::VEIL);
            self.painter.circle_filled(place, radius, color);
        }
    }

    /// The outline of a sphere.
    pub fn ball(&self, centre: Vec3A, radius: f32, color: Color32) {
        if let Some(place) = self.place(centre) {
            self.painter.circle_stroke(place, radius / self.screen.scale_at(centre), Stroke::new(1.3, color));
        }
    }

    /// Points along `start` turned about a unit axis through `centre`, from `-half_angle` to `half_angle`.
    pub fn arc(centre: Vec3A, axis: Vec3A, start: Vec3A, half_angle: f32) -> Vec<Vec3A> {
        let angle = |step: usize| half_angle * (2.0 * step as f32 / CIRCLE_SEGMENTS as f32 - 1.0);
        (0..=CIRCLE_SEGMENTS)
            .map(|step| centre + rigsmith_core::internal::math::axis_angle(axis, angle(step)) * start)
            .collect()
    }

    /// A tag beside a point.
    pub fn label(&self, point: Vec3A, text: &str, color: Color32) {
        let Some(place) = self.place(point) else { return };
        let galley = self.painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(11.5), color);
        let rect = Rect::from_min_size(place + egui::vec2(12.0, -20.0), galley.size());
        self.painter.rect_filled(rect.expand2(egui::vec2(4.0, 2.0)), 3.0, theme::VEIL);
        self.painter.galley(rect.min, galley, color);
    }

    /// A dot that can be clicked and dragged. Returns its response, and the drag as a move in the plane of the view.
    pub fn grab(&mut self, name: &str, point: Vec3A, color: Color32) -> Option<(Response, Vec3A)> {
        let place = self.place(point).filter(|&place| self.painter.clip_rect().contains(place))?;
        let response = self.ui.interact(
            Rect::from_center_size(place, egui::Vec2::splat(16.0)),
            self.ui.scope_id().with(name),
            Sense::click_and_drag(),
        );
        let response = named(response, name).on_hover_cursor(egui::CursorIcon::Grab);
        let is_hot = response.hovered() || response.dragged();
        self.painter.circle(
            place,
            if is_hot { 7.0 } else { 5.5 },
            color,
            Stroke::new(1.5, if is_hot { Color32::WHITE } else { theme::VEIL }),
        );
        let drag = response.drag_delta() * self.screen.scale_at(point);
        Some((response, self.screen.camera.rotation() * Vec3A::new(drag.x, -drag.y, 0.0)))
    }

    /// A dot that slides along a unit axis. Returns how far it was dragged, while it is hovered or dragged.
    pub fn slide(&mut self, name: &str, point: Vec3A, axis: Vec3A, color: Color32) -> Option<f32> {
        let seen = rigsmith_core::internal::math::reject(axis, self.screen.camera.rotation() * Vec3A::Z);
        let (response, moved) = self.grab(name, point, color)?;
        // Seen end on, a small drag would be a long way.
        (response.hovered() || response.dragged()).then(|| moved.dot(seen) / seen.length_squared().max(0.1))
    }
}
