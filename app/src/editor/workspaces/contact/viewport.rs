//! What can be dragged and clicked in the viewport, and what the camera frames.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::contact::Extremity;
use rigsmith_core::internal::document::GroundKind;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::reach::{REACH_SLOTS, ReachEntry, ReachSlot};
use rigsmith_core::internal::solve::{LimbPoints, Plane};

use super::State;
use crate::editor::session::{Handle, Session};
use crate::editor::view::handles::LookTarget;
use crate::editor::view::{Spot, Subject};
use crate::editor::widgets::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Surface(usize),
    Reach(ReachSlot),
}

pub fn spots(session: &Session) -> Vec<Spot> {
    let rig = &session.document.project.rig;
    let mut spots: Vec<Spot> = LookTarget::spot(session).into_iter().collect();
    for (index, surface) in rig.scene.surfaces.iter().enumerate() {
        let name = format!("{} handle", rig.scene.surface_name(index));
        spots.push(Spot::new(Part::Surface(index), name, surface.place.matrix(), theme::BONE));
    }
    for ReachEntry { slot, label, .. } in REACH_SLOTS {
        let effector = rig.reach.effector(slot);
        if effector.reach_translation + effector.reach_rotation > 0.0 {
            let in_model = Place { position: effector.position, rotation: effector.rotation, ..Place::default() };
            let place = session.player.preview.world_from_model() * in_model.matrix();
            spots.push(Spot::new(Part::Reach(slot), format!("{label} target"), place, theme::GHOST));
        }
    }
    spots
}

pub fn move_part(session: &mut Session, part: Part, world: &Affine3A) {
    let rig = session.document.rig();
    match part {
        Part::Surface(index) => {
            if let Some(surface) = rig.scene.surfaces.get_mut(index) {
                surface.place = Place::of(world);
            }
        }
        Part::Reach(slot) => {
            let in_model = Place::of(&(session.player.preview.world_from_model().inverse() * *world));
            let effector = rig.reach.effector_mut(slot);
            effector.position = in_model.position;
            effector.rotation = in_model.rotation;
        }
    }
}

/// Lays the hand that is waiting to be rested on the surface that a ray meets.
pub fn rest_waiting_hand(state: &mut State, session: &mut Session, eye: Vec3A, direction: Vec3A) {
    let Some(side) = state.resting else { return };
    let preview = &session.player.preview;
    let Some(hit) = preview.terrain.cast(eye, direction, f32::MAX) else { return };
    let on = Plane { point: preview.world_from_model().inverse().transform_point3a(hit.point), ..hit };
    super::staging::rest_hand(&mut session.document.project, preview, side, on);
    session.document.project.rig.contact.hands.lay_digits = true;
    state.resting = None;
    session.handle = Some(Handle::new(Part::Reach(ReachSlot::Hand(side))));
}

/// The feet or a hand up close; the whole character where it walks, leans or stands on all fours.
pub fn subject(state: &State, session: &Session) -> Option<Subject> {
    let shot = session.shot();
    let preview = &session.player.preview;
    // Walls stand in front of the character, so it is seen from behind.
    let has_walls = session.player.scene.surfaces.iter().any(|surface| surface.kind == GroundKind::Wall);
    let side = preview.bound().torso.frame * Vec3A::new(-1.0, 0.42, if has_walls { -0.9 } else { 0.55 });
    if has_walls || preview.is_walking() || !session.document.bound.contact.additional.is_empty() {
        let body = shot.bounds(None)?;
        return Some(Subject {
            bounds: Bounds { min: body.min - 0.12 * body.size().y, max: body.max + 0.08 * body.size().y },
            side,
        });
    }
    let limbs = super::shown_limbs(state, session).into_iter().rev().take(if state.extremity == Extremity::Feet {
        2
    } else {
        1
    });
    let limbs = limbs.filter_map(|(_, index)| preview.bound().contact.limbs[index].as_ref());
    let points = limbs.flat_map(|contact| {
        let LimbPoints { mid: knee, end: ankle, .. } = preview.bound().limbs[contact.limb].points(preview.pose());
        contact.sole.posed(shot.project.skeleton(), preview.pose()).iter().chain([ankle.lerp(knee, 0.7)])
    });
    let bounds = Bounds::of(points.map(|point| preview.world_from_model().transform_point3a(point)))?;
    let margin = 0.1 * bounds.size().max_element();
    Some(Subject { bounds: Bounds { min: bounds.min - margin, max: bounds.max + margin }, side })
}
