//! Driving the character with W, A, S and D.

use eframe::egui::{self, Key, Modifiers, Ui};
use glam::{Quat, Vec3A};
use rigsmith_core::internal::math::reject;
use rigsmith_studio::scene::{Gaits, Steering};

use super::State;
use super::staging::walking_clip;
use crate::editor::session::Session;
use crate::editor::session::staging::{clip_with, own_or_borrowed};

pub const HINT: &str = "Drive with W, A, S and D. Shift strafes, and Esc stops.";
const KEYS: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];

/// Readies the rig with placement, a walk and an idle, and hands the character to the keys.
fn start(session: &mut Session) {
    session.work_then_with_state(
        "Getting ready to drive",
        |project, _| {
            let moving = walking_clip(project)?;
            let still = own_or_borrowed(project, "idle").or_else(|| clip_with(project, &["stand"]));
            project.switch_on_placement();
            Ok(Gaits { still: still.unwrap_or_else(|| moving.clone()), moving })
        },
        |_: &mut State, session, gaits| {
            session.sync();
            session.player.drive(&session.document, gaits);
        },
    );
}

pub fn button_ui(session: &mut Session, ui: &mut Ui) {
    let is_driven = session.player.preview.is_driven();
    if ui.add(egui::Button::new("Drive").selected(is_driven)).on_hover_text(HINT).clicked() {
        if is_driven { session.player.stop_driving() } else { start(session) }
    }
}

/// While it plays with placement on, the four keys are for driving and not for their shortcuts.
pub fn take_keys(session: &mut Session, view: Quat, context: &egui::Context) {
    let is_driven = session.player.preview.is_driven();
    if is_driven && context.input(|input| input.key_pressed(Key::Escape)) {
        return session.player.stop_driving();
    }
    let modifiers = context.input(|input| input.modifiers);
    let may_drive = session.player.is_playing && (is_driven || session.document.bound.placement.enabled);
    if !may_drive || modifiers.command || modifiers.alt {
        return;
    }
    let presses = KEYS.map(|key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    if !is_driven && presses.contains(&true) {
        return start(session);
    }
    let [ahead, left, back, right] = KEYS.map(|key| f32::from(context.input(|input| input.key_down(key))));
    let up = session.player.preview.bound().contact.clip_floor.normal;
    let to_the_right = reject(view * Vec3A::X, up).normalize_or_zero();
    let direction = up.cross(to_the_right) * (ahead - back) + to_the_right * (right - left);
    session.player.preview.steer(Steering { direction, strafes: modifiers.shift });
}
