//! The selected collider's fields and handles.

use eframe::egui::Ui;
use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::body::TaperedCapsule;
use rigsmith_core::internal::math::{inverse, rotation_arc};
use rigsmith_core::internal::springs::{SpringCollider, SpringShape};

use super::viewport::world_from_offset;
use super::{BoneField, State, selection_ui};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::view::Spot;
use crate::editor::widgets::fields::triple;
use crate::editor::widgets::theme;

/// A handle of the selected collider.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Start,
    End,
}

/// A collider in the pose that the viewport shows.
pub struct InWorld {
    /// A sphere's ends are the same, and a plane's are a point of it.
    pub shape: TaperedCapsule,
    /// A plane's, as a unit.
    pub normal: Vec3A,
}

pub fn in_world(session: &Session, collider: &SpringCollider) -> Option<InWorld> {
    let matrix = world_from_offset(session, &collider.bone)?;
    let start = matrix.transform_point3a(collider.offset.into());
    let mut shape = TaperedCapsule { start, end: start, start_radius: collider.radius, end_radius: collider.radius };
    if collider.shape == SpringShape::Capsule {
        shape.end = matrix.transform_point3a(collider.end.into());
        shape.end_radius = collider.end_radius.unwrap_or(collider.radius);
    }
    Some(InWorld { shape, normal: matrix.transform_vector3a(collider.normal.into()).normalize_or(Vec3A::Y) })
}

pub fn handles(session: &Session, name: &str) -> Vec<Spot> {
    let Some(collider) = session.document.project.rig.springs.colliders.get(name) else { return Vec::new() };
    let Some(InWorld { shape, normal }) = in_world(session, collider) else { return Vec::new() };
    let spot = |part: Part, name: &str, point: Vec3A, turn: Option<Quat>| {
        let place = Affine3A::from_rotation_translation(turn.unwrap_or_default(), point.into());
        Spot { turns: turn.is_some(), ..Spot::new(part, name.to_owned(), place, theme::WARNING) }
    };
    match collider.shape {
        SpringShape::Sphere => vec![spot(Part::Start, "Collider's middle", shape.start, None)],
        SpringShape::Plane => {
            vec![spot(Part::Start, "Collider's plane", shape.start, Some(rotation_arc(Vec3A::Y, normal)))]
        }
        SpringShape::Capsule => vec![
            spot(Part::Start, "Collider's start", shape.start, None),
            spot(Part::End, "Collider's end", shape.end, None),
        ],
    }
}

pub fn move_part(session: &mut Session, name: &str, part: Part, world: &Affine3A) {
    let colliders = &session.document.project.rig.springs.colliders;
    let back = colliders.get(name).and_then(|collider| inverse(&world_from_offset(session, &collider.bone)?));
    let Some((back, collider)) = back.zip(session.document.rig().springs.colliders.get_mut(name)) else { return };
    let offset = back.transform_point3a(world.translation).to_array();
    match part {
        Part::Start => collider.offset = offset,
        Part::End => collider.end = offset,
    }
    if collider.shape == SpringShape::Plane {
        collider.normal = back.transform_vector3a(world.matrix3.y_axis).normalize_or(Vec3A::Y).to_array();
    }
}

pub fn section_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let springs = &mut session.document.rig().springs;
    if !springs.colliders.is_empty() {
        let field = Field::new("Collider", "The one to edit. Or click its dot in the viewport.");
        selection_ui(form, ui, field, &state.known_colliders, &mut state.collider);
    }
    if let Some(collider) = springs.colliders.get_mut(&state.collider) {
        if let Some(chain) = springs.chains.get_mut(&state.chain) {
            let was_met = chain.colliders.contains(&state.collider);
            let mut is_met = was_met;
            form.toggle(ui, Field::new("Stops This Chain", "Whether the selected chain meets it."), &mut is_met);
            if is_met != was_met {
                chain.colliders.retain(|name| *name != state.collider);
                chain.colliders.extend(is_met.then(|| state.collider.clone()));
            }
            form.problems_ui(ui, &format!("springs.chains.{}.colliders", state.chain));
        }
        fields_ui(&state.collider, collider, form, ui);
        ui.horizontal_wrapped(|ui| {
            if ui.button("Stop Every Chain").on_hover_text("All chains meet this collider").clicked() {
                let others = springs.chains.values_mut().filter(|chain| !chain.colliders.contains(&state.collider));
                others.for_each(|chain| chain.colliders.push(state.collider.clone()));
            }
            if ui.button("Remove Collider").on_hover_text("Auto Setup does not bring it back").clicked() {
                springs.remove_collider(&state.collider);
            }
        });
    }
    let field = Field::new("Add a Collider", "The bone that carries it. The selected chain meets it.");
    form.bone(ui, field, None, BoneField::NewCollider(state.chain.clone()));
}

fn fields_ui(name: &str, collider: &mut SpringCollider, form: &mut Form, ui: &mut Ui) {
    let path = format!("springs.colliders.{name}");
    form.problems_ui(ui, &path);
    form.within(&path, collider);
    let field = Field::new("On the Bone", "What it moves with.");
    form.bone(ui, field, Some(&collider.bone), BoneField::Collider(name.to_owned()));
    form.choice(ui, Field::new("Shape", "A capsule can taper.").key("shape"), &mut collider.shape);
    let tip = "From the joint, along the model's X, Y and Z at rest.";
    form.lengths(ui, Field::new("Offset (cm)", tip).key("offset"), &mut collider.offset, 1.0);
    if collider.shape == SpringShape::Plane {
        let field = Field::new("Normal", "Towards its free side. Or turn it with the Rotate tool.").key("normal");
        return form.field(ui, field, &mut collider.normal, |ui, normal| triple(ui, normal, 1.0, ""));
    }
    form.length(ui, Field::new("Radius", "Or drag the dot on its outline.").key("radius"), &mut collider.radius);
    if collider.shape == SpringShape::Capsule {
        form.lengths(ui, Field::new("End (cm)", tip).key("end"), &mut collider.end, 1.0);
        let before = collider.end_radius.unwrap_or(collider.radius);
        let mut radius = before;
        form.length(ui, Field::new("End Radius", "At its other end.").key("endRadius"), &mut radius);
        if radius != before {
            collider.end_radius = Some(radius);
        }
    }
    form.toggle(
        ui,
        Field::new("Keeps Inside", "Chains stay in it, not out of it.").key("inside"),
        &mut collider.inside,
    );
}
