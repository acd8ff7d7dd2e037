//! A tapered capsule as the camera sees it: two circles and their outer tangents.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Shape, Stroke, Vec2};
use rigsmith_core::internal::body::TaperedCapsule;

use super::Overlay;

/// The corners of a whole circle.
const CORNERS: f32 = 40.0;
/// How much of the outline's colour fills it.
const FILL: f32 = 0.14;

/// `capsule` is in the world.
pub fn draw(overlay: &Overlay, capsule: &TaperedCapsule, color: Color32) {
    let Some((start, end)) = overlay.place(capsule.start).zip(overlay.place(capsule.end)) else { return };
    let start_radius = capsule.start_radius / overlay.screen.scale_at(capsule.start);
    let end_radius = capsule.end_radius / overlay.screen.scale_at(capsule.end);
    let heading = (end - start).angle();
    // From the heading to where the tangents touch. At 0 or half a turn, one circle holds the other.
    let touch = ((start_radius - end_radius) / start.distance(end).max(f32::EPSILON)).clamp(-1.0, 1.0).acos();
    let mut points = arc(end, end_radius, heading - touch, 2.0 * touch);
    points.extend(arc(start, start_radius, heading + touch, TAU - 2.0 * touch));
    if points.iter().all(|point| point.is_finite()) {
        overlay.painter.add(Shape::convex_polygon(points, color.gamma_multiply(FILL), Stroke::new(1.3, color)));
    }
}

/// The middles of equal steps, so that no corner lies on one of the next arc's.
fn arc(centre: Pos2, radius: f32, from: f32, sweep: f32) -> Vec<Pos2> {
    let steps = (CORNERS * sweep / TAU).round() as usize;
    (0..steps).map(|step| centre + radius * Vec2::angled(from + sweep * (step as f32 + 0.5) / steps as f32)).collect()
}
