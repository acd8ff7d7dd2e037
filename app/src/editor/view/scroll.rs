//! Telling a trackpad's scrolling from a wheel's. macOS and Wayland say which it is. X11 and Windows give both as
//! lines, but a wheel moves up and down by notches, and fingers move any distance in any direction.

use eframe::egui::{MouseWheelSource, MouseWheelUnit, Vec2};

/// A high-resolution wheel reports halves, quarters or eighths of a notch.
const FINEST_NOTCH: f32 = 1.0 / 8.0;
/// In lines. Well under the 1/120 that Windows counts in.
const NOTCH_TOLERANCE: f32 = 1e-4;
/// Scrolling with no longer pause than this is one swipe, even where a step of it happens to equal a notch.
const SWIPE_PAUSE_SECONDS: f64 = 0.3;
/// How far fingers are taken to have moved for a line.
const POINTS_PER_LINE: f32 = 20.0;

pub enum Scroll {
    /// In notches, away from the user.
    Wheel(f32),
    /// In points.
    Swipe(Vec2),
}

#[derive(Default)]
pub struct ScrollReader {
    /// For a wheel that spins so smoothly that it passes for fingers.
    pub takes_all_for_wheel: bool,
    /// When fingers last scrolled by lines, in seconds.
    last_swipe: Option<f64>,
}

impl ScrollReader {
    pub fn read(&mut self, source: MouseWheelSource, unit: MouseWheelUnit, delta: Vec2, now: f64) -> Scroll {
        if unit == MouseWheelUnit::Point {
            return if self.takes_all_for_wheel {
                Scroll::Wheel(delta.y / POINTS_PER_LINE)
            } else {
                Scroll::Swipe(delta)
            };
        }
        let nearest_notch = (delta.y / FINEST_NOTCH).round() * FINEST_NOTCH;
        let is_notched = delta.x == 0.0 && (delta.y - nearest_notch).abs() < NOTCH_TOLERANCE;
        let is_swiping = self.last_swipe.is_some_and(|last| now - last < SWIPE_PAUSE_SECONDS);
        if self.takes_all_for_wheel || source == MouseWheelSource::Wheel || is_notched && !is_swiping {
            return Scroll::Wheel(delta.y);
        }
        self.last_swipe = Some(now);
        Scroll::Swipe(delta * POINTS_PER_LINE)
    }
}
