//! Whatever has a place in 3D and can be dragged there.

use eframe::egui::Color32;
use glam::Affine3A;

use super::Overlay;
use crate::core::rig::{Place, REACH_SLOTS, ReachSlot};
use crate::editor::workspaces::{motion, poser};
use crate::editor::{Session, Workspace, theme};

#[derive(Clone, Debug, PartialEq)]
pub enum Handle {
    Look,
    Surface(usize),
    Reach(ReachSlot),
    Poser(poser::Part),
    Motion(motion::Part),
}

/// A handle as it is now.
pub struct Spot {
    pub handle: Handle,
    pub name: String,
    /// In the world.
    pub place: Affine3A,
    pub turns: bool,
    pub color: Color32,
}

/// The handles that a workspace shows.
pub fn of(session: &Session, workspace: Workspace) -> Vec<Spot> {
    let (rig, world) = (&session.document.project.rig, session.player.preview.world_from_model());
    let mut spots = Vec::new();
    if let Some(target) =
        session.player.look_target().filter(|_| !matches!(workspace, Workspace::Poser | Workspace::Layers))
    {
        let place = Affine3A::from_translation(target.into());
        spots.push(Spot {
            handle: Handle::Look,
            name: "Look target".to_owned(),
            place,
            turns: false,
            color: theme::WARNING,
        });
    }
    if workspace == Workspace::Contact {
        for (index, surface) in rig.scene.surfaces.iter().enumerate() {
            let name = format!("{} handle", rig.scene.surface_name(index));
            spots.push(Spot {
                handle: Handle::Surface(index),
                name,
                place: surface.place.matrix(),
                turns: true,
                color: theme::BONE,
            });
        }
        for ((slot, _, label), effector) in REACH_SLOTS.into_iter().zip(rig.reach.effectors()) {
            if effector.reach_translation + effector.reach_rotation > 0.0 {
                let place = world
                    * Place { position: effector.position, rotation: effector.rotation, ..Place::default() }.matrix();
                spots.push(Spot {
                    handle: Handle::Reach(slot),
                    name: format!("{label} target"),
                    place,
                    turns: true,
                    color: theme::GHOST,
                });
            }
        }
    }
    if workspace == Workspace::Poser {
        let parts = poser::parts(session).into_iter();
        spots.extend(parts.map(|(part, name, place)| Spot {
            handle: Handle::Poser(part),
            name,
            place,
            turns: true,
            color: theme::ACCENT,
        }));
    }
    if workspace == Workspace::Motion {
        spots.extend(motion::parts(session).into_iter().map(|(part, name, place)| Spot {
            handle: Handle::Motion(part),
            name,
            place,
            turns: part == motion::Part::Bone,
            color: theme::GHOST,
        }));
    }
    spots
}

pub fn overlay(session: &mut Session, overlay: &mut Overlay, spots: &[Spot]) {
    // A bone is moved only by the gizmo, since a slip on its joint would pull it out of its socket.
    for spot in spots.iter().filter(|spot| spot.handle != Handle::Motion(motion::Part::Bone)) {
        let Some((response, moved)) = overlay.grab(&spot.name, spot.place.translation, spot.color) else { continue };
        if response.hovered() || matches!(spot.handle, Handle::Look | Handle::Motion(_)) {
            overlay.label(spot.place.translation, &spot.name, spot.color);
        }
        if response.clicked() || response.drag_started() {
            session.handle = Some(spot.handle.clone());
        }
        // The drag is summed here, because what is dragged may be held back by what it touches.
        let so_far = response
            .ctx
            .data(|data| data.get_temp(response.id))
            .filter(|_| response.dragged() && !response.drag_started());
        let place = Affine3A::from_translation(moved.into()) * so_far.unwrap_or(spot.place);
        response.ctx.data_mut(|data| data.insert_temp(response.id, place));
        if moved != glam::Vec3A::ZERO {
            spot.handle.move_to(session, &place);
        }
    }
}

impl Handle {
    pub fn move_to(&self, session: &mut Session, world: &Affine3A) {
        let in_model = Place::of(&(session.player.preview.world_from_model().inverse() * *world));
        let rig = session.document.rig();
        match self {
            Self::Look => (rig.scene.look_at, session.player.sweep) = (Some(world.translation.to_array()), None),
            Self::Surface(index) => {
                rig.scene.surfaces.get_mut(*index).into_iter().for_each(|surface| surface.place = Place::of(world))
            }
            Self::Reach(slot) => {
                let effector = rig.reach.effector_mut(*slot);
                (effector.position, effector.rotation) = (in_model.position, in_model.rotation);
            }
            Self::Motion(part) => motion::move_part(session, *part, world),
            Self::Poser(part) => poser::move_part(session, *part, &in_model.matrix()),
        }
    }
}
