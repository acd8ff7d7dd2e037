//! The Poser in the viewport: what can be dragged, and where the fingers touch.

use glam::{Affine3A, Vec3, Vec3A};
use rigsmith_core::internal::grip::{ColliderShape, Grip, GripMode, Hand, Place};
use rigsmith_core::internal::model::Sided;

use super::{State, current_grip, live};
use crate::editor::session::Session;
use crate::editor::view::{Overlay, Spot};
use crate::editor::widgets::theme;
use crate::grip_batch::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Prop,
    /// The wrist, which moves the hand over the prop.
    Hand,
    PosePoint,
    Collider(usize),
}

/// The selected grip as it is posed, in model space.
struct Posed<'a> {
    grip: &'a Grip,
    hand: &'a Hand,
    /// From the hand at rest to the hand now.
    carried: Affine3A,
    /// Without its scale.
    prop: Affine3A,
    /// The middle of the prop's handle, in the prop's frame: the gizmo turns it about this.
    pivot: Affine3A,
}

fn posed<'a>(state: &State, session: &'a Session) -> Option<Posed<'a>> {
    let preview = &session.player.preview;
    let name = current_grip(state, session)?;
    let grips = &preview.bound().grips;
    let grip = &session.document.project.rig.grips[&name];
    let index = grips.grips.iter().position(|grip| grip.name == name)?;
    let side = match &grips.grips[index].second {
        Some(second) if state.on_second_hand => second,
        _ => &grips.grips[index].lead,
    };
    let hand = &grips.hands[side.side].as_ref()?.hand;
    let pivot = state
        .pivot
        .unwrap_or_else(|| side.socket.inverse().transform_point3a(hand.knuckles + hand.palm * 0.2 * hand.length));
    let carried = hand.posed_from_rest(&preview.bound().skeleton, preview.pose());
    Some(Posed {
        grip,
        hand,
        carried,
        prop: preview.state().grips.stored[index].prop,
        pivot: Affine3A::from_translation(pivot.into()),
    })
}

/// A place in a prop's own coordinates, as a matrix at the character's scale.
fn scaled(place: &Place, scale: f32) -> Affine3A {
    Affine3A { translation: place.matrix().translation * scale, ..place.matrix() }
}

/// Each part that can be dragged.
pub fn spots(state: &State, session: &Session) -> Vec<Spot> {
    let rig = &session.document.project.rig;
    let world = session.player.preview.world_from_model();
    let Some(posed) = posed(state, session) else {
        let place = state.posable.as_ref().and_then(|name| rig.posables.get(name)?.place.as_ref());
        return place
            .map(|place| Spot::new(Part::Prop, "Prop handle".to_owned(), world * place.matrix(), theme::ACCENT))
            .into_iter()
            .collect();
    };
    let wrist = posed.carried * Affine3A::from_translation(posed.hand.origin.into());
    let mut parts = vec![
        (Part::Prop, "Prop handle".to_owned(), posed.prop * posed.pivot),
        (Part::Hand, "Hand handle".to_owned(), wrist),
    ];
    if let Some(posable) = rig.posables.get(&posed.grip.posable) {
        let on_prop = |place: &Place| posed.prop * scaled(place, posed.grip.prop_scale);
        parts.extend(
            posable.point_for(posed.hand.side).map(|point| (Part::PosePoint, "Pose point".to_owned(), on_prop(point))),
        );
        let colliders = posable
            .colliders
            .iter()
            .enumerate()
            .filter(|(_, collider)| state.shows_colliders && collider.shape < ColliderShape::ConvexHull);
        parts.extend(colliders.map(|(index, collider)| {
            (Part::Collider(index), format!("Collider {} handle", index + 1), on_prop(&collider.place))
        }));
    }
    parts.into_iter().map(|(part, name, place)| Spot::new(part, name, world * place, theme::ACCENT)).collect()
}

/// `place` is in model space.
pub fn move_part(state: &mut State, session: &mut Session, part: Part, place: &Affine3A) {
    // The hand must keep still while something is placed in it.
    session.player.is_playing = false;
    let Some(posed) = posed(state, session) else {
        let posable = state.posable.clone().and_then(|name| session.document.rig().posables.get_mut(&name));
        return posable.into_iter().for_each(|posable| posable.place = Some(Place::of(place)));
    };
    let name = posed.grip.posable.clone();
    let side = posed.hand.side;
    let stands = posed.grip.mode == GripMode::Reach;
    let prop = *place * posed.pivot.inverse();
    let socket = posed.carried.inverse() * posed.prop;
    let on_prop = posed.prop.inverse() * *place;
    let on_prop = Place::of(&Affine3A { translation: on_prop.translation / posed.grip.prop_scale, ..on_prop });
    let new_socket = match part {
        Part::Prop => posed.carried.inverse() * prop,
        // Where the prop was when the drag began: a carried prop has since moved with the solve.
        Part::Hand => {
            Affine3A::from_translation(posed.hand.origin.into())
                * place.inverse()
                * state.prop_at_start.unwrap_or(posed.prop)
        }
        _ => socket,
    };
    let pivot = posed.pivot.translation;
    state.prop_at_start.get_or_insert(posed.prop);
    state.pivot.get_or_insert(pivot);
    let Some(posable) = session.document.rig().posables.get_mut(&name) else { return };
    match part {
        Part::Prop if stands => return posable.place = Some(Place::of(&prop)),
        Part::Prop | Part::Hand => {}
        Part::PosePoint => {
            let point = side.pick(&mut posable.left_pose_point, &mut posable.right_pose_point);
            *if point.is_some() { point } else { &mut posable.pose_point } = Some(on_prop);
        }
        Part::Collider(index) => {
            posable.colliders.get_mut(index).into_iter().for_each(|collider| collider.place = on_prop.clone())
        }
    }
    live::solve(state, session, Some(new_socket));
}

/// A handle on each face of a primitive collider that sets its size.
fn size_handles(state: &mut State, session: &mut Session, overlay: &mut Overlay) {
    if !state.shows_colliders {
        return;
    }
    let Some(posed) = posed(state, session) else { return };
    let name = posed.grip.posable.clone();
    let scale = posed.grip.prop_scale;
    let prop = session.player.preview.world_from_model() * posed.prop;
    let Some(posable) = session.document.rig().posables.get_mut(&name) else { return };
    let before = posable.colliders.clone();
    for (index, collider) in posable.colliders.iter_mut().enumerate() {
        let axes = match collider.shape {
            ColliderShape::Sphere => 1,
            ColliderShape::Capsule | ColliderShape::Cylinder => 2,
            ColliderShape::Box => 3,
            _ => 0,
        };
        let place = prop * scaled(&collider.place, scale);
        for (axis, size) in collider.size.iter_mut().enumerate().take(axes) {
            let direction = place.matrix3.col(axis);
            let label = format!("Collider {} size {}", index + 1, ["X", "Y", "Z"][axis]);
            let moved =
                overlay.slide(&label, place.translation + direction * 0.5 * *size * scale, direction, theme::GOOD);
            *size = (*size + 2.0 * moved.unwrap_or(0.0) / scale).max(0.0);
        }
    }
    if posable.colliders != before {
        live::solve(state, session, None);
    }
}

pub fn overlay(state: &mut State, session: &mut Session, overlay: &mut Overlay) {
    size_handles(state, session, overlay);
    if !overlay.painter.ctx().input(|input| input.pointer.any_down()) {
        state.pivot = None;
        state.prop_at_start = None;
    }
    if state.pose.is_some() {
        return;
    }
    let Some(posed) = posed(state, session) else { return };
    let project = &session.document.project;
    let world = session.player.preview.world_from_model();
    let on_hand = |point: Vec3A| (world * posed.carried).transform_point3a(point);
    if project.rig.poser.draw_lines {
        overlay.line(&[on_hand(posed.hand.palm_centre()), (world * posed.prop).translation], 1.5, theme::GHOST);
    }
    if state.shows_colliders
        && let Some(posable) = project.rig.posables.get(&posed.grip.posable)
    {
        let matrix = world * posed.prop * Affine3A::from_scale(Vec3::splat(posed.grip.prop_scale));
        let solid = project.library.get(&posable.model).and_then(|model| model.solid(&posable.colliders));
        for triangle in solid.iter().flat_map(|solid| solid.triangles.iter().take(4000)) {
            overlay.line(
                &triangle.map(|corner| matrix.transform_point3a(corner)),
                1.0,
                theme::GOOD.gamma_multiply(0.25),
            );
        }
    }
    let Some((_, fit)) = state.live.report() else { return };
    for contact in fit.touches.iter().flatten().flat_map(|touch| touch.contacts).flatten() {
        overlay.dot(on_hand(contact.point), 3.0, theme::GOOD);
    }
    for finger in fit.missed.iter().filter_map(|&finger| posed.hand.finger(finger)) {
        let tip = on_hand(finger.tip(&finger.pose(&fit.shape[finger.finger])).centre);
        overlay.dot(tip, 4.0, theme::ERROR);
        overlay.label(tip, &format!("{} missed", finger.finger.name()), theme::ERROR);
    }
}

pub fn status(state: &State, session: &Session) -> String {
    let report = current_grip(state, session).zip(state.live.report());
    report
        .map(|(name, (fitter, fit))| {
            let project = &session.document.project;
            // The panel has the reasons.
            let is_doubtful = !state.live.doubts.is_empty() && !project.rig.grips[&name].approved;
            let doubt = if is_doubtful { "doubtful; " } else { "" };
            format!("{name}: {doubt}{}", Summary::of(project, &fitter.hand, fit, Vec::new()).text)
        })
        .unwrap_or_default()
}
