//! The editor's few icons. They are painted, so that they need no font.

use eframe::egui::{self, Response, Shape, Stroke, Ui, Vec2, vec2};

use super::buttons::named;
use super::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    StepBack,
    StepForward,
    Previous,
    Next,
    Reset,
    Remove,
}

impl Icon {
    /// A button with this icon. Its name is for screen readers and tests.
    pub fn button(self, ui: &mut Ui, name: &str) -> Response {
        let (is_framed, size) = match self {
            Self::Reset | Self::Remove => (false, vec2(16.0, theme::ROW_HEIGHT)),
            Self::Previous | Self::Next => (true, Vec2::splat(theme::ROW_HEIGHT)),
            _ => (true, vec2(30.0, 24.0)),
        };
        let response = ui.add(egui::Button::new("").frame(is_framed).min_size(size));
        let color = if response.hovered() || is_framed { theme::TEXT } else { theme::FAINT };
        let centre = response.rect.center();
        let stroke = Stroke::new(1.4, color);
        let points = |points: &[[f32; 2]]| points.iter().map(|&point| centre + Vec2::from(point)).collect::<Vec<_>>();
        let triangle = |way: f32| {
            Shape::convex_polygon(
                points(&[[-4.0 * way, -5.0 * way], [4.5 * way, 0.0], [-4.0 * way, 5.0 * way]]),
                color,
                Stroke::NONE,
            )
        };
        let bar = |x: f32, width: f32| Shape::line(points(&[[x, -5.0], [x, 5.0]]), Stroke::new(width, color));
        ui.painter().extend(match self {
            Self::Play | Self::Next => vec![triangle(1.0)],
            Self::Previous => vec![triangle(-1.0)],
            Self::Pause => vec![bar(-2.8, 3.0), bar(2.8, 3.0)],
            Self::StepBack => vec![triangle(-1.0), bar(-5.0, 2.0)],
            Self::StepForward => vec![triangle(1.0), bar(5.0, 2.0)],
            Self::Remove => {
                [1.0, -1.0].map(|way| Shape::line(points(&[[-3.5, -3.5 * way], [3.5, 3.5 * way]]), stroke)).into()
            }
            Self::Reset => {
                let ring = (0..=16).map(|step| centre + Vec2::angled(-2.6 + 0.32 * step as f32) * 4.8).collect();
                vec![
                    Shape::line(ring, stroke),
                    Shape::line(points(&[[-4.8, -6.0], [-4.8, -1.8], [-0.8, -1.8]]), stroke),
                ]
            }
        });
        named(response, name)
    }
}
