//! Whatever has a place in 3D and can be dragged there.

use std::any::Any;

use eframe::egui::Color32;
use glam::{Affine3A, Vec3A};

use super::Overlay;
use crate::editor::session::{Handle, Session};
use crate::editor::widgets::theme;

/// A handle as it is now.
pub struct Spot {
    pub handle: Handle,
    pub name: String,
    /// In the world.
    pub place: Affine3A,
    pub color: Color32,
    /// Whether the rotate tool works on it.
    pub turns: bool,
    /// Without a dot to drag, it is moved only by the gizmo.
    pub has_dot: bool,
    /// Whether its name shows even when it is not hovered.
    pub is_labelled: bool,
}

impl Spot {
    /// One that can be moved and turned, and shows its name when it is hovered.
    pub fn new(part: impl Any + PartialEq, name: String, place: Affine3A, color: Color32) -> Self {
        Self { handle: Handle::new(part), name, place, color, turns: true, has_dot: true, is_labelled: false }
    }

    /// A labelled point.
    pub fn target(part: impl Any + PartialEq, name: &str, point: Vec3A, color: Color32) -> Self {
        let place = Affine3A::from_translation(point.into());
        Self { turns: false, is_labelled: true, ..Self::new(part, name.to_owned(), place, color) }
    }
}

pub struct Moved {
    pub handle: Handle,
    /// In the world.
    pub place: Affine3A,
}

/// The handle of the scene's look target, which most workspaces show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LookTarget;

impl LookTarget {
    pub fn spot(session: &Session) -> Option<Spot> {
        Some(Spot::target(Self, "Look target", session.player.look_target()?, theme::WARNING))
    }

    pub fn move_to(self, session: &mut Session, world: &Affine3A) {
        session.document.rig().scene.look_at = Some(world.translation.to_array());
        session.player.sweep = None;
    }
}

/// Draws the dots, selects one that is pressed, and returns one that is dragged.
pub fn overlay(session: &mut Session, overlay: &mut Overlay, spots: &[Spot]) -> Option<Moved> {
    let mut dragged = None;
    for spot in spots.iter().filter(|spot| spot.has_dot) {
        let Some((response, moved)) = overlay.grab(&spot.name, spot.place.translation, spot.color) else { continue };
        if response.hovered() || spot.is_labelled {
            overlay.label(spot.place.translation, &spot.name, spot.color);
        }
        if response.clicked() || response.drag_started() {
            session.handle = Some(spot.handle.clone());
        }
        // The drag is summed here, because what is dragged may be held back by what it touches.
        let goes_on = response.dragged() && !response.drag_started();
        let so_far = if goes_on { response.ctx.data(|data| data.get_temp(response.id)) } else { None };
        let place = Affine3A::from_translation(moved.into()) * so_far.unwrap_or(spot.place);
        response.ctx.data_mut(|data| data.insert_temp(response.id, place));
        if moved != Vec3A::ZERO {
            dragged = Some(Moved { handle: spot.handle.clone(), place });
        }
    }
    dragged
}
