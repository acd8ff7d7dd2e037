//! The Contact workspace.

mod markers;
mod panel;
mod scenery;

use glam::Vec3A;
use rigsmith_core::Side;

pub use markers::{overlay, status};
pub use panel::panel_ui;

use crate::core::model::math::{Bounds, across};
use crate::core::project::Preview;
use crate::core::rig::{ContactSlot, Extremity, GroundKind, ReachSlot, slot_index, slot_label};
use crate::core::solve::{Plane, SWING_SPEED};
use crate::editor::view::Handle;
use crate::editor::{Document, Player, Session, staging};

/// The moments at which the timeline asks whether a limb is down.
const TRACE_SAMPLES: usize = 150;

/// A limb's name, and each span of the preview in which it is down, as fractions.
pub type Lane = (String, Vec<[f32; 2]>);

pub struct State {
    pub extremity: Extremity,
    /// The hand that the next click on a surface lays there.
    pub resting: Option<Side>,
    footfalls: (Option<u64>, Vec<Lane>),
    skin: markers::Skin,
}

impl Default for State {
    fn default() -> Self {
        Self { extremity: Extremity::Feet, resting: None, footfalls: Default::default(), skin: Default::default() }
    }
}

impl State {
    pub fn footfalls(&self) -> &[Lane] {
        &self.footfalls.1
    }

    /// Plays the preview through, if it has changed, to find when each foot is down.
    pub fn trace_footfalls(&mut self, document: &Document, player: &Player) {
        if self.footfalls.0.replace(document.revision) == Some(document.revision) {
            return;
        }
        let (contact, mut preview) = (&document.project.rig.contact, player.preview.clone());
        // Whether a limb is down depends on the clip alone.
        preview.terrain = Default::default();
        let is_leg = |slot: &_| {
            !matches!(slot, rigsmith_core::ContactLimb::Hand(_)) && contact.group(contact.extremity(*slot)).enabled
        };
        let slots: Vec<_> =
            contact.slots().filter(is_leg).filter(|&slot| preview.instance.contact(slot).is_some()).take(8).collect();
        let mut lanes: Vec<Lane> = slots.iter().map(|&slot| (slot_label(slot), Vec::new())).collect();
        let (step, mut places) = (preview.duration() / TRACE_SAMPLES as f32, vec![None; slots.len()]);
        for sample in 0..TRACE_SAMPLES {
            let [from, to] = [sample, sample + 1].map(|sample| sample as f32 / TRACE_SAMPLES as f32);
            preview.advance_to(f64::from(from * preview.duration()), step);
            for ((&slot, (_, spans)), last) in slots.iter().zip(&mut lanes).zip(&mut places) {
                if is_swinging(&preview, slot, last, step)
                    || !preview.instance.contact(slot).is_some_and(|report| report.is_down())
                {
                    continue;
                }
                match spans.last_mut().filter(|span| span[1] == from) {
                    Some(span) => span[1] = to,
                    None => spans.push([from, to]),
                }
            }
        }
        self.footfalls.1 = lanes;
    }
}

/// Whether a foot is on its way forward in a walk, however low it stays. `last` is where it was `seconds` ago.
fn is_swinging(preview: &Preview, slot: ContactSlot, last: &mut Option<Vec3A>, seconds: f32) -> bool {
    let bound = preview.bound();
    let Some(contact) = bound.contact.limbs[slot_index(slot)].as_ref().filter(|_| preview.is_walking()) else {
        return false;
    };
    let leg = &bound.limbs[contact.limb];
    let place = across(
        preview.world_from_model().transform_point3a(preview.pose().position(leg.end)),
        bound.contact.clip_floor.normal,
    );
    last.replace(place).is_some_and(|last| last.distance(place) > 2.0 * SWING_SPEED * leg.length * seconds)
}

/// The limbs of the group that the panel shows, by their index among the bound ones.
fn shown_limbs(session: &Session) -> Vec<(rigsmith_core::ContactLimb, usize)> {
    let (contact, bound) = (&session.document.bound.contact, session.player.preview.bound());
    let slots = contact.slots().filter(|&slot| contact.extremity(slot) == session.contact.extremity);
    slots
        .map(|slot| (slot, slot_index(slot)))
        .filter(|&(_, index)| bound.contact.limbs.get(index).is_some_and(Option::is_some))
        .collect()
}

/// The feet or a hand up close; the whole character where it walks, leans or stands on all fours.
pub fn subject(session: &Session) -> Option<(Bounds, Vec3A)> {
    let (shot, preview) = (session.shot(), &session.player.preview);
    // Walls stand in front of the character, so it is seen from behind.
    let has_walls = session.player.scene.surfaces.iter().any(|surface| surface.kind == GroundKind::Wall);
    let side = preview.bound().torso.frame * Vec3A::new(-1.0, 0.42, if has_walls { -0.9 } else { 0.55 });
    if has_walls || preview.is_walking() || !session.document.bound.contact.additional.is_empty() {
        let body = shot.bounds(None)?;
        return Some((Bounds { min: body.min - 0.12 * body.size().y, max: body.max + 0.08 * body.size().y }, side));
    }
    let limbs =
        shown_limbs(session).into_iter().rev().take(if session.contact.extremity == Extremity::Feet { 2 } else { 1 });
    let limbs = limbs.filter_map(|(_, index)| preview.bound().contact.limbs[index].as_ref());
    let points = limbs.flat_map(|contact| {
        let [_, knee, ankle] = preview.bound().limbs[contact.limb].points(preview.pose());
        contact.sole.posed(shot.project.skeleton(), preview.pose()).into_iter().chain([ankle.lerp(knee, 0.7)])
    });
    let bounds = Bounds::of(points.map(|point| preview.world_from_model().transform_point3a(point)))?;
    let margin = 0.1 * bounds.size().max_element();
    Some((Bounds { min: bounds.min - margin, max: bounds.max + margin }, side))
}

/// Takes a click in the viewport if a hand is waiting to be rested.
pub fn click(session: &mut Session, eye: Vec3A, ray: Vec3A) -> bool {
    let Some(side) = session.contact.resting else { return false };
    let preview = &session.player.preview;
    if let Some(hit) = preview.terrain.cast(eye, ray, f32::MAX) {
        let on = Plane { point: preview.world_from_model().inverse().transform_point3a(hit.point), ..hit };
        staging::rest_hand(&mut session.document.project, preview, side, on);
        session.document.project.rig.contact.hands.lay_digits = true;
        (session.contact.resting, session.handle) = (None, Some(Handle::Reach(ReachSlot::Hand(side))));
    }
    true
}
