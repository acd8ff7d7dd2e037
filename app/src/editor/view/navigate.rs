//! Moving the camera. Blender's buttons, Maya's and a trackpad's gestures do not clash, so all work at once.

use eframe::egui::{self, Modifiers, PointerButton, Response, Ui};
use glam::Vec2;

use super::View;
use super::scroll::Scroll;

/// Radians of orbit for a point of drag.
const ORBIT_SPEED: f32 = 0.008;
/// The logarithm of the zoom for a point of drag.
const ZOOM_SPEED: f32 = 0.006;
/// The zoom for one click of a wheel.
const WHEEL_ZOOM: f32 = 1.15;

#[derive(Clone, Copy)]
enum Motion {
    Orbit,
    Pan,
    /// Nearer for a drag this way.
    Zoom(Vec2),
}

fn motion(button: PointerButton, keys: Modifiers) -> Motion {
    match button {
        PointerButton::Secondary if keys.alt => Motion::Zoom(Vec2::ONE),
        PointerButton::Middle if keys.alt => Motion::Pan,
        PointerButton::Secondary => Motion::Pan,
        _ if keys.shift => Motion::Pan,
        _ if keys.command => Motion::Zoom(Vec2::NEG_Y),
        _ => Motion::Orbit,
    }
}

/// Gives the camera a drag that can only be meant for it, even one that starts on a handle. True while it has one.
pub fn claim_drag(response: &Response, ui: &Ui) -> bool {
    let (is_pressed, is_for_camera) = ui.input(|input| {
        let pointer = &input.pointer;
        (pointer.any_pressed(), pointer.middle_down() || input.modifiers.alt && pointer.any_down())
    });
    let claims = is_pressed && is_for_camera && response.contains_pointer();
    if claims {
        ui.ctx().set_dragged_id(response.id);
    }
    claims || is_for_camera && response.dragged()
}

impl View {
    pub(super) fn navigate(&mut self, response: &Response, ui: &Ui) {
        let before = self.camera;
        let keys = ui.input(|input| input.modifiers);
        let buttons = [PointerButton::Middle, PointerButton::Secondary, PointerButton::Primary];
        if let Some(button) = buttons.into_iter().find(|&button| response.dragged_by(button)) {
            self.swipe(motion(button, keys), response.drag_delta());
        }
        if response.contains_pointer() {
            ui.input(|input| {
                self.camera.zoom(input.zoom_delta());
                for event in &input.events {
                    // With Ctrl, egui has made it part of the zoom above.
                    if let egui::Event::MouseWheel { source, unit, delta, modifiers, .. } = *event
                        && !modifiers.command
                    {
                        match self.scroll.read(source, unit, delta, input.time) {
                            Scroll::Wheel(notches) => self.camera.zoom(WHEEL_ZOOM.powf(notches)),
                            Scroll::Swipe(by) => self.swipe(if keys.shift { Motion::Pan } else { Motion::Orbit }, by),
                        }
                    }
                }
            });
        }
        self.is_moved |= self.camera != before;
    }

    fn swipe(&mut self, motion: Motion, by: egui::Vec2) {
        let by = Vec2::new(by.x, by.y);
        match motion {
            Motion::Orbit => self.camera.orbit(by * ORBIT_SPEED),
            Motion::Pan => self.camera.pan(by / self.rect.height().max(1.0)),
            Motion::Zoom(nearer) => self.camera.zoom((ZOOM_SPEED * by.dot(nearer)).exp()),
        }
    }
}
