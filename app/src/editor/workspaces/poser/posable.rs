//! A prop's own settings and its colliders.

use eframe::egui::{self, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::grip::{ColliderShape, Place, Posable};
use rigsmith_core::internal::model::Sided;
use rigsmith_studio::grip_search::{fit_automatically, fit_collider};

use super::{Part, State};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{Handle, Session};
use crate::editor::widgets::fields::label_ui;
use crate::editor::widgets::icons::Icon;

/// Whether a change of settings moves the palm, and not only the fingers.
pub fn moves_palm(old: &Posable, new: &Posable) -> bool {
    let placing = |posable: &Posable| {
        (posable.size, posable.stand_off, posable.position_mode, posable.rotation_mode, posable.colliders.clone())
    };
    placing(old) != placing(new)
        || rigsmith_core::internal::model::SIDES.iter().any(|&side| old.point_for(side) != new.point_for(side))
}

pub fn settings_ui(state: &mut State, session: &mut Session, form: &mut Form, name: &str, side: Side, ui: &mut Ui) {
    let project = &mut session.document.project;
    let Some(scale) = project.rig.posables.get(name).map(|posable| project.prop_scale(posable)) else { return };
    let report = state.live.report();
    let palm = report.map(|(fitter, fit)| fit.socket.inverse() * fitter.hand.palm_frame());
    let palm =
        palm.map_or_else(Place::default, |palm| Place::of(&Affine3A { translation: palm.translation / scale, ..palm }));
    let shape = report.map(|(fitter, fit)| fitter.hand.angles_of(&fit.shape));
    let beside_hand =
        project.hand(side).map(|hand| session.player.preview.pose().position(hand.wrist) + Vec3A::NEG_Y * hand.length);
    let Some(posable) = project.rig.posables.get_mut(name) else { return };
    form.within(&format!("posables.{name}"), posable);

    let points = [
        ("Pose Point", &mut posable.pose_point),
        ("Left Hand's Point", &mut posable.left_pose_point),
        ("Right Hand's Point", &mut posable.right_pose_point),
    ];
    for (index, (label, point)) in points.into_iter().enumerate() {
        let mut is_set = point.is_some();
        form.toggle(
            ui,
            Field::new(
                label,
                "Where the palm goes. It starts where the palm is now. With no point, Find Grip searches.",
            ),
            &mut is_set,
        );
        if is_set != point.is_some() {
            *point = is_set.then(|| palm.clone());
            session.handle = Some(Handle::new(if is_set && (index == 0 || index == 1 + side.index()) {
                Part::PosePoint
            } else {
                Part::Prop
            }));
        }
        ui.push_id(index, |ui| point.iter_mut().for_each(|point| form.place(ui, point, scale)));
    }
    form.choice(
        ui,
        Field::new("Position Mode", "Where on the prop the palm is put.").key("positionMode"),
        &mut posable.position_mode,
    );
    form.choice(
        ui,
        Field::new("Rotation Mode", "How the hand is turned there.").key("rotationMode"),
        &mut posable.rotation_mode,
    );
    form.length(
        ui,
        Field::new("Palm Stand-Off", "A gap to leave between the palm and the prop.").key("standOff"),
        &mut posable.stand_off,
    );
    form.weight(
        ui,
        Field::new("Start", "Where the closing starts: 0 is opened and 1 the goal.").key("start"),
        &mut posable.start,
    );
    form.weight(
        ui,
        Field::new("Stop", "Where the closing stops if nothing is in the way.").key("stop"),
        &mut posable.stop,
    );
    form.number(
        ui,
        Field::new("Bone Thickness", "A factor on the fingers' measured thickness.").key("boneThickness"),
        &mut posable.bone_thickness,
        "×",
        0.2..=3.0,
    );
    form.toggle(
        ui,
        Field::new("Force End Pose", "Takes the goal pose whatever the fingers pass through.").key("forceEndPose"),
        &mut posable.force_end_pose,
    );
    form.field(
        ui,
        Field::new(
            "Custom End Pose",
            "This prop's goal under the Custom gesture. Without one, the hand's own custom pose.",
        )
        .key("customEndPose"),
        &mut posable.custom_end_pose,
        |ui, pose| {
            let response = ui.add_enabled(
                shape.is_some(),
                egui::Button::new(if pose.is_some() { "Set. Take Again" } else { "Take from the Grip" }),
            );
            if response.clicked() {
                *pose = shape;
            }
            response
        },
    );
    form.field(
        ui,
        Field::new("Layer", "For the Poser's layer masks.").key("layer"),
        &mut posable.layer,
        |ui, layer| ui.add(egui::TextEdit::singleline(layer).desired_width(f32::INFINITY)),
    );
    form.toggle(
        ui,
        Field::new(
            "Other Bodies",
            "Lets other standing props and the scenery stop the fingers, while this prop stands among them.",
        )
        .key("otherBodies"),
        &mut posable.other_bodies,
    );
    let mut stands = posable.place.is_some();
    form.toggle(ui, Field::new("Stands in the Scene", "Gives it a place while no hand carries it."), &mut stands);
    if stands != posable.place.is_some() {
        posable.place = stands.then(|| Place::new(beside_hand.unwrap_or_default(), glam::Quat::IDENTITY));
    }
    ui.push_id("place", |ui| posable.place.iter_mut().for_each(|place| form.place(ui, place, 1.0)));
}

pub fn colliders_ui(session: &mut Session, form: &mut Form, name: &str, ui: &mut Ui) {
    let project = &mut session.document.project;
    let Some(scale) = project.rig.posables.get(name).map(|posable| project.prop_scale(posable)) else { return };
    let Some(posable) = project.rig.posables.get_mut(name) else { return };
    // Which collider to fit, and as which shape. `None` is the best one.
    let mut refit = None;
    let mut removed = None;
    for (index, collider) in posable.colliders.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            let mut shape = collider.shape;
            form.choice(
                ui,
                Field::new(&format!("Collider {}", index + 1), "Choosing a shape fits it round the mesh."),
                &mut shape,
            );
            refit = refit.or((shape != collider.shape).then_some((index, Some(shape))));
            if matches!(
                shape,
                ColliderShape::Sphere | ColliderShape::Capsule | ColliderShape::Box | ColliderShape::Cylinder
            ) {
                form.lengths(
                    ui,
                    Field::new("Size (cm)", "Round shapes take their diameter from X, and run along Y."),
                    &mut collider.size,
                    scale,
                );
                form.place(ui, &mut collider.place, scale);
            }
            ui.horizontal(|ui| {
                label_ui(ui, "");
                refit = refit.or(ui.button("Fit Automatically").clicked().then_some((index, None)));
                removed = removed
                    .or(Icon::Remove.button(ui, &format!("Remove collider {}", index + 1)).clicked().then_some(index));
            });
        });
    }
    removed.map(|index| posable.colliders.remove(index));
    if posable.colliders.is_empty() {
        ui.weak(format!("With no colliders, the {} is used.", ColliderShape::Mesh.label().to_lowercase()));
    }
    refit =
        refit.or(ui.button("Add Collider").clicked().then_some((posable.colliders.len(), Some(ColliderShape::Box))));
    let Some((index, shape)) = refit else { return };
    let name = name.to_owned();
    let fit = move |project: &mut rigsmith_studio::project::Project, _: &(dyn Fn(f32) -> bool + Sync)| {
        let Some(posable) = project.rig.posables.get_mut(&name) else { return Ok(()) };
        let model = project.library.get(&posable.model)?;
        let collider =
            shape.map_or_else(|| fit_automatically(model.triangles()), |shape| fit_collider(shape, model.triangles()));
        posable.colliders.splice(index..(index + 1).min(posable.colliders.len()), [collider]);
        // A decomposition takes seconds, and the model keeps it.
        Ok(model.solid(&posable.colliders).map(drop)?)
    };
    session.work_then_with_state("Fitting the collider", fit, |state: &mut State, session, ()| {
        let socket = state.live.report().map(|(_, fit)| fit.socket);
        super::live::solve(state, session, socket);
    });
}
