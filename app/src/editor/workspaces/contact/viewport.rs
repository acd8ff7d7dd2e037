//! What can be dragged and clicked in the viewport, and what the camera frames.

use glam::{Affine3A, Mat3A, Vec3A};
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

/// How much of a level shows to each side of the character, in its own sizes.
const GROUND_IN_VIEW: f32 = 1.5;
// The sides that a character is seen from: to its left, up and ahead.
const USUAL_SIDE: Vec3A = Vec3A::new(-1.0, 0.42, 0.55);
/// Walls stand in front of it.
const SIDE_AT_WALLS: Vec3A = Vec3A::new(-1.0, 0.42, -0.9);
/// Treads with no risers in sight look like one slab.
const SIDE_ON_STAIRS: Vec3A = Vec3A::new(-1.0, 0.42, -0.3);
/// The ground ahead is where a path is drawn.
const SIDE_ON_LEVEL: Vec3A = Vec3A::new(-0.8, 1.0, -0.7);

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
        let place = surface.place.matrix();
        // A path often starts at a floor's or a level's origin, and its point must not be covered.
        let is_near =
            |&point: &[f32; 3]| place.translation.distance(point.into()) < 0.1 * session.document.project.body_size();
        let has_dot = !rig.scene.path.iter().any(is_near);
        spots.push(Spot { has_dot, ..Spot::new(Part::Surface(index), name, place, theme::BONE) });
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
    let back = preview.world_from_model().inverse();
    let on = Plane { point: back.transform_point3a(hit.point), normal: back.transform_vector3a(hit.normal) };
    super::staging::rest_hand(&mut session.document.project, preview, side, on);
    session.document.project.rig.contact.hands.lay_digits = true;
    state.resting = None;
    session.handle = Some(Handle::new(Part::Reach(ReachSlot::Hand(side))));
}

/// The feet or a hand up close; the whole character where it walks, leans or stands on all fours.
pub fn subject(state: &State, session: &Session) -> Option<Subject> {
    let shot = session.shot();
    let preview = &session.player.preview;
    let is_on_level = session.player.scene.surfaces.iter().any(|surface| surface.kind == GroundKind::Mesh);
    if state.path.is_drawing || is_on_level && preview.has_walker() {
        // From above, with the ground round it.
        let body = shot.bounds(None)?;
        let room = Vec3A::new(1.0, 0.0, 1.0) * GROUND_IN_VIEW * body.size().max_element();
        let side = Mat3A::from_cols(Vec3A::Y.cross(shot.facing()), Vec3A::Y, shot.facing()) * SIDE_ON_LEVEL;
        return Some(Subject { bounds: Bounds { min: body.min - room, max: body.max + room }, side });
    }
    let has = |kind: GroundKind| session.player.scene.surfaces.iter().any(|surface| surface.kind == kind);
    let has_walls = has(GroundKind::Wall);
    let side = if has_walls {
        SIDE_AT_WALLS
    } else if has(GroundKind::Stairs) && preview.is_walking() {
        SIDE_ON_STAIRS
    } else {
        USUAL_SIDE
    };
    let side = preview.bound().torso.frame * side;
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
