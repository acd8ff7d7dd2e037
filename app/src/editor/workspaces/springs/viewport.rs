//! Chains and colliders in the viewport, and the dot that shakes the character.

use std::f32::consts::PI;

use eframe::egui::Color32;
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::math::{along_segment, inverse, reject};
use rigsmith_core::internal::springs::{SpringChain, SpringCollider, SpringShape};

use super::State;
use super::collider::{InWorld, in_world};
use crate::editor::session::Session;
use crate::editor::view::{Overlay, outline};
use crate::editor::widgets::theme;

/// A click picks a chain that is within this angle of it, in radians.
const PICK_ANGLE: f32 = 0.012;
/// The radius of the disc that stands for a plane, as a share of the body's size.
const PLANE_RADIUS: f32 = 0.15;

/// Takes an offset from a bone's joint, in model space at rest, to where the viewport shows that point.
pub fn world_from_offset(session: &Session, bone: &str) -> Option<Affine3A> {
    let (preview, joint) = (&session.player.preview, session.document.project.joint(bone)?);
    let rest = Affine3A { translation: Vec3A::ZERO, ..*preview.bound().skeleton.rest_model().get(joint.index())? };
    Some(preview.world_from_model() * preview.pose().model[joint] * inverse(&rest)?)
}

/// Its joints and its tip, in the world.
fn points_of(session: &Session, chain: &SpringChain) -> Vec<Vec3A> {
    let matrices = Vec::from_iter(chain.bones.iter().filter_map(|bone| world_from_offset(session, bone)));
    let tip = matrices.last().zip(chain.tip).map(|(last, tip)| last.transform_point3a(tip.into()));
    matrices.iter().map(|matrix| matrix.translation).chain(tip).collect()
}

pub fn chain_on_ray(session: &Session, eye: Vec3A, direction: Vec3A) -> Option<String> {
    let direction = direction.normalize_or_zero();
    let seen = |point: Vec3A| reject((point - eye).normalize_or_zero(), direction);
    let miss = |ends: &[Vec3A]| {
        let (start, end) = (seen(ends[0]), seen(ends[1]));
        start.lerp(end, along_segment(start, end, Vec3A::ZERO).0.clamp(0.0, 1.0)).length()
    };
    let chains = session.document.project.rig.springs.chains.iter();
    let misses = chains.map(|(name, chain)| (points_of(session, chain).windows(2).map(miss).fold(PI, f32::min), name));
    misses.filter(|(miss, _)| *miss < PICK_ANGLE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name.clone())
}

pub fn overlay(state: &mut State, session: &mut Session, overlay: &mut Overlay, can_edit: bool) {
    colliders(state, session, overlay, can_edit);
    chains(state, session, overlay);
    if can_edit && state.edits_colliders {
        radius_handles(session, &state.collider, overlay);
    }
    shake_handle(session, overlay);
}

fn chains(state: &State, session: &Session, overlay: &Overlay) {
    let springs = &session.document.project.rig.springs;
    for (name, chain) in &springs.chains {
        let points = points_of(session, chain);
        let is_selected = *name == state.chain;
        let color = match (is_selected, springs.enabled && chain.enabled) {
            (true, _) => theme::PINK,
            (false, true) => theme::TEAL,
            (false, false) => theme::FAINT,
        };
        if let Some(other) = chain.sewn_to.as_ref().and_then(|other| springs.chains.get(other)) {
            for (&ours, theirs) in points.iter().zip(points_of(session, other)).skip(1) {
                overlay.line(&[ours, theirs], 1.0, color.gamma_multiply(0.5));
            }
        }
        overlay.line(&points, if is_selected { 3.0 } else { 2.0 }, color);
        points.iter().for_each(|&point| overlay.dot(point, 2.5, color));
        if is_selected {
            for (place, &tail) in points.iter().skip(1).enumerate() {
                overlay.ball(tail, chain.radius * chain.profile.radius.get(place).unwrap_or(&1.0), color);
            }
            points.last().into_iter().for_each(|&end| overlay.label(end, name, color));
        }
    }
}

/// The selected one, and those that the selected chain meets. An avatar may have dozens.
fn colliders(state: &mut State, session: &Session, overlay: &mut Overlay, can_edit: bool) {
    let springs = &session.document.project.rig.springs;
    let met = springs.chains.get(&state.chain).map_or(&[][..], |chain| &chain.colliders);
    for (name, collider) in &springs.colliders {
        let Some(placed) = in_world(session, collider) else { continue };
        if state.edits_colliders && *name == state.collider {
            draw(session, overlay, collider, &placed, theme::WARNING);
            continue;
        }
        if met.contains(name) {
            draw(session, overlay, collider, &placed, theme::GOOD.gamma_multiply(0.7));
        }
        let middle = placed.shape.centre_at(0.5);
        if can_edit
            && state.edits_colliders
            && let Some((dot, _)) = overlay.grab(&format!("{name} collider"), middle, theme::GOOD)
        {
            if dot.hovered() {
                overlay.label(middle, name, theme::GOOD);
            }
            if dot.clicked() {
                state.collider.clone_from(name);
            }
        }
    }
}

fn draw(session: &Session, overlay: &Overlay, collider: &SpringCollider, placed: &InWorld, color: Color32) {
    if collider.shape != SpringShape::Plane {
        return outline::draw(overlay, &placed.shape, color);
    }
    let (centre, radius) = (placed.shape.start, PLANE_RADIUS * session.player.preview.bound().torso.height);
    overlay.line(&Overlay::arc(centre, placed.normal, placed.normal.any_orthonormal_vector() * radius, PI), 1.3, color);
    overlay.dashes(&[centre, centre + placed.normal * radius], 1.3, color);
}

/// A dot on the outline at each end, on opposite sides so that those of a short capsule do not meet.
fn radius_handles(session: &mut Session, name: &str, overlay: &mut Overlay) {
    let collider = session.document.project.rig.springs.colliders.get(name);
    let Some(InWorld { shape, .. }) = collider.and_then(|collider| in_world(session, collider)) else { return };
    let Some(collider) = session.document.rig().springs.colliders.get_mut(name) else { return };
    let camera = overlay.screen.camera.rotation();
    let aside = (shape.end - shape.start).cross(camera * Vec3A::Z).normalize_or(camera * Vec3A::X);
    let mut dragged = |name: &str, centre: Vec3A, outward: Vec3A, radius: f32| {
        let moved = overlay.slide(name, centre + outward * radius, outward, theme::ACCENT)?;
        (moved != 0.0).then(|| (radius + moved).max(0.0))
    };
    if collider.shape != SpringShape::Plane
        && let Some(radius) = dragged("Collider's radius", shape.start, aside, shape.start_radius)
    {
        collider.radius = radius;
    }
    if collider.shape == SpringShape::Capsule
        && let Some(radius) = dragged("Collider's end radius", shape.end, -aside, shape.end_radius)
    {
        collider.end_radius = Some(radius);
    }
}

fn shake_handle(session: &mut Session, overlay: &mut Overlay) {
    let player = &mut session.player;
    let held_at = player.shake.held_at.take();
    let (preview, bound) = (&player.preview, player.preview.bound());
    if preview.is_walking() || bound.springs.links.is_empty() {
        return;
    }
    let (floor, body) = (bound.contact.clip_floor, preview.pose().position(bound.springs.body));
    let point = preview.world_from_model().transform_point3a(body - floor.normal * floor.height(body));
    let Some((dot, moved)) = overlay.grab("Drag to shake", point, theme::PEACH) else { return };
    overlay.label(point, "Drag to shake", theme::PEACH);
    if dot.dragged() {
        player.shake.held_at = Some(held_at.unwrap_or(player.shake.offset) + moved);
        player.is_playing = true;
    }
}

pub fn status(session: &Session) -> String {
    let springs = &session.player.preview.bound().springs;
    if springs.links.is_empty() {
        return String::new();
    }
    format!(
        "Chains: {}   Bones: {}   Colliders: {}",
        springs.chains.len(),
        springs.links.len(),
        springs.colliders.len()
    )
}
