//! The markers, the dimensions as handles on the limb, and how far markers and skin are from their planes.

use std::sync::{Arc, Weak};

use eframe::egui::Color32;
use glam::Vec3A;
use rigsmith_core::internal::api::floor_of;
use rigsmith_core::internal::contact::slot_index;
use rigsmith_core::internal::contact::{ContactSlot, ContactType, Dimensions, Markers, slot_label};
use rigsmith_core::internal::model::{Character, JointId};
use rigsmith_core::internal::solve::Plane;
use rigsmith_studio::project::Model;
use rigsmith_studio::scene::Preview;

use super::{State, shown_limbs};
use crate::editor::session::Session;
use crate::editor::view::Overlay;
use crate::editor::widgets::theme;

pub const DIMENSION_LABELS: Dimensions<&str> = Dimensions {
    bottom: "Bottom",
    back: "Back",
    middle: "Middle",
    front: "Front",
    in_side: "In Side",
    out_side: "Out Side",
};
/// A marker within this many millimetres of its plane is touching it.
const TOUCH: f32 = 1.0;
/// Handles are of use only when the sole is this long on the screen, so that they can be told apart.
const LEAST_POINTS_FOR_HANDLES: f32 = 130.0;

/// The part of the character's surface that contact limbs carry, which is quick to skin on every frame.
#[derive(Default)]
pub struct Skin {
    model: Weak<Model>,
    ends: Vec<JointId>,
    limbs: Option<Character>,
    /// For each shown limb that has a plane.
    heights: Vec<Heights>,
}

/// How far a limb's lowest marker and its lowest skin are over its plane.
struct Heights {
    slot: ContactSlot,
    markers: f32,
    skin: Option<f32>,
}

impl Skin {
    fn cut_out(&mut self, model: &Arc<Model>, ends: Vec<JointId>) -> Option<&Character> {
        if self.model.as_ptr() != Arc::as_ptr(model) || self.ends != ends {
            let mut limbs = model.character.clone();
            let owners = model.character.rest_surface().owners;
            let mut owners = owners.into_iter();
            for mesh in &mut limbs.meshes {
                let cut = |part: &rigsmith_core::internal::model::Part| {
                    let kept: Vec<bool> = owners
                        .by_ref()
                        .take(part.positions.len())
                        .map(|owner| ends.iter().any(|&end| model.character.skeleton.carries(end, owner)))
                        .collect();
                    fn keep<T: Copy>(all: &[T], kept: &[bool]) -> Vec<T> {
                        all.iter().zip(kept).filter(|entry| *entry.1).map(|entry| *entry.0).collect()
                    }
                    rigsmith_core::internal::model::Part {
                        positions: keep(&part.positions, &kept),
                        influences: keep(&part.influences, &kept),
                        ..Default::default()
                    }
                };
                mesh.parts = mesh.parts.iter().map(cut).collect();
            }
            *self = Self { model: Arc::downgrade(model), ends, limbs: Some(limbs), heights: Vec::new() };
        }
        self.limbs.as_ref()
    }
}

/// In model space: the plane that the preview has given a limb, or that of the foothold that the runtime has chosen.
fn plane_of(preview: &Preview, slot: ContactSlot) -> Option<Plane> {
    floor_of(&preview.inputs, slot).or_else(|| preview.state().contact.get(slot_index(slot))?.placed)
}

fn measure(state: &mut State, session: &mut Session) {
    let shown = shown_limbs(state, session);
    let preview = &session.player.preview;
    let bound = preview.bound();
    let end_of =
        |index: usize| bound.contact.limbs[index].as_ref().map_or(JointId::new(0), |limb| bound.limbs[limb.limb].end);
    let limbs =
        state.skin.cut_out(&session.document.project.model, shown.iter().map(|&(_, index)| end_of(index)).collect());
    let surface = limbs.map(|limbs| limbs.surface(&preview.pose().model, &[])).unwrap_or_default();
    let heights = shown.into_iter().filter_map(|(slot, index)| {
        let plane = plane_of(preview, slot)?;
        let markers = preview.instance.contact(slot)?.height()?;
        let carried = surface
            .points
            .iter()
            .zip(&surface.owners)
            .filter(|&(_, &owner)| bound.skeleton.carries(end_of(index), owner));
        Some(Heights { slot, markers, skin: carried.map(|(&point, _)| plane.height(point)).reduce(f32::min) })
    });
    state.skin.heights = heights.collect();
}

fn color_of(session: &Session, height: Option<f32>) -> Color32 {
    match height.map(|height| session.millimetres(height)) {
        Some(height) if height < -TOUCH => theme::ERROR,
        Some(height) if height < TOUCH => theme::GOOD,
        _ => theme::TEXT,
    }
}

pub fn overlay(state: &mut State, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
    measure(state, session);
    let preview = &session.player.preview;
    let extremity = state.extremity;
    let bound = preview.bound();
    let pose = preview.pose();
    let world = |point: Vec3A| preview.world_from_model().transform_point3a(point);
    let mut dimensions = session.document.project.rig.contact.group(extremity).dimensions();
    for (slot, index) in shown_limbs(state, session) {
        let Some(contact) = &bound.contact.limbs[index] else { continue };
        let sole = &contact.sole;
        let plane = plane_of(preview, slot);
        let markers = sole.posed(&bound.skeleton, pose);
        let Markers { heel, ball, tip } = markers;
        let outline = [ball.inner, heel.inner, heel.outer, ball.outer, ball.inner, tip.inner, tip.outer, ball.outer];
        overlay.line(&outline.map(world), 1.5, theme::BONE);
        // The corners of a sole that rests on its skin may be under the plane, which is no fault.
        let lowest = preview.instance.contact(slot).and_then(|report| report.height()).unwrap_or(f32::MIN);
        for marker in contact.markers(&bound.skeleton, pose, plane.as_ref()).iter() {
            overlay.dot(world(marker), 3.5, color_of(session, plane.map(|plane| plane.height(marker).max(lowest))));
        }
        let digits = if contact.digit_contact { &contact.digits[..] } else { &[] };
        for digit in digits {
            // Knuckles would crowd the hand, so each shows only while it touches.
            if let Some(plane) = &plane {
                let is_touching = |knuckle: &Vec3A| session.millimetres(plane.height(*knuckle)) < TOUCH;
                for knuckle in digit.knuckles(&bound.skeleton, pose, plane).filter(is_touching) {
                    overlay.dot(world(knuckle), 3.5, color_of(session, Some(plane.height(knuckle))));
                }
            }
            let centre = digit.centre(&bound.skeleton, pose);
            overlay.ball(
                world(centre),
                digit.radius,
                color_of(session, plane.map(|plane| plane.height(centre) - digit.radius)),
            );
        }
        if preview.instance.contact(slot).is_some_and(|report| report.joint_through()) {
            let joint = world(bound.limbs[contact.limb].points(pose).mid);
            overlay.dot(joint, 5.0, theme::ERROR);
            overlay.label(joint, "Through the surface", theme::ERROR);
        }
        let origin = pose.position(sole.origin);
        if !can_edit || markers.length() / overlay.screen.scale_at(world(origin)) < LEAST_POINTS_FOR_HANDLES {
            continue;
        }
        let turn = pose.turn_from_rest(&bound.skeleton, sole.origin);
        let along = if sole.kind == ContactType::Hoof { sole.up } else { sole.forward };
        let [along, down, inward] = [along, -sole.plate_normal(), sole.inward].map(|axis| turn * axis);
        let under = origin + down * dimensions.bottom;
        overlay.dashes(&[world(origin), world(under)], 1.0, theme::BONE);
        let middle =
            if sole.kind == ContactType::Ankle { tip.middle() - along * dimensions.front } else { ball.middle() };
        let has_middle = !matches!(sole.kind, ContactType::ToeBase | ContactType::Hoof);
        let handles = Dimensions {
            bottom: Some((under, down)),
            back: Some((heel.middle(), -along)),
            middle: has_middle.then_some((middle, along)),
            front: Some((tip.middle(), along)),
            in_side: Some((heel.inner.midpoint(ball.inner), inward)),
            out_side: Some((heel.outer.midpoint(ball.outer), -inward)),
        };
        let Dimensions { bottom, back, middle, front, in_side, out_side } = &mut dimensions;
        let lengths = Dimensions { bottom, back, middle, front, in_side, out_side };
        for ((handle, length), name) in handles.into_iter().zip(lengths).zip(DIMENSION_LABELS) {
            let Some((point, axis)) = handle else { continue };
            if let Some(moved) =
                overlay.slide(&format!("{} {name}", slot_label(slot)), world(point), axis, theme::ACCENT)
            {
                *length = (*length + moved).max(0.0);
                overlay.label(
                    world(point),
                    &format!("{name} {:.1} cm", session.millimetres(*length) / 10.0),
                    theme::TEXT,
                );
            }
        }
    }
    session
        .document
        .rig()
        .contact
        .group_mut(extremity)
        .dimensions_mut()
        .into_iter()
        .zip(dimensions)
        .for_each(|(dimension, new)| *dimension = new);
}

pub fn status(state: &State, session: &Session) -> String {
    let words = |height: f32| match session.millimetres(height) {
        height if height < -0.05 => format!("sink {:.1} mm", -height),
        height => format!("hover {:.1} mm", height.max(0.0)),
    };
    let lines = state.skin.heights.iter().map(|&Heights { slot, markers, skin }| {
        let skin = skin.map(|skin| format!(",  skin {}", words(skin))).unwrap_or_default();
        format!("{}:  markers {}{skin}", slot_label(slot), words(markers))
    });
    lines.collect::<Vec<_>>().join("\n")
}
