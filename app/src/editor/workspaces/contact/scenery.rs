//! The preview's ground and furniture.

use std::path::PathBuf;

use eframe::egui::{self, Ui};
use glam::Vec3A;
use rigsmith_core::internal::contact::{ContactSlot, Extremity};
use rigsmith_core::internal::document::{Choice, GroundKind};
use rigsmith_core::internal::model::{SIDES, Sided};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::{Preview, fit_stairs};

use super::State;
use super::staging::{self, Course};
use super::viewport::Part;
use crate::editor::session::form::{Field, Form};
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Handle, Session};
use crate::editor::widgets::fields::{drag, filled, hint_ui, label_ui};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;

const ADD_MESH: FileQuestion = FileQuestion {
    title: "Add a surface",
    explanation: "A glTF or FBX mesh for feet and hands to meet.",
    verb: "Add",
    kind: FileKind::OneFile(FileFilter::MODELS),
};

/// Stages a course, then fits it to how this character moves on it.
fn stage(course: Course, project: &mut Project) -> anyhow::Result<String> {
    let notice = course.stage(project)?;
    project.rig.contact.hands.lay_digits |= matches!(course, Course::PushUp | Course::Walls);
    let preview = Preview::new(project, &project.solver(), &project.rig.scene)?;
    let scene = &mut project.rig.scene;
    if let Some(stairs) = scene.surfaces.iter().position(|surface| surface.kind == GroundKind::Stairs) {
        fit_stairs(scene, stairs, &preview);
    }
    // A borrowed push-up leaves other proportions in the air, and contact only pushes up.
    if course == Course::PushUp
        && let Some(floor) = scene.surfaces.first_mut()
    {
        let hands = SIDES.into_iter().filter_map(|side| preview.instance.contact(ContactSlot::Hand(side))?.height());
        floor.place.position = floor.place.matrix().transform_point3a(Vec3A::Y * hands.fold(0.0, f32::max)).to_array();
    }
    Ok(notice)
}

fn start(session: &mut Session, course: Course) {
    session.work_then_with_state(
        "Staging",
        move |project, _| stage(course, project),
        move |state: &mut State, session, notice| {
            let shows_hands = matches!(course, Course::PushUp | Course::Walls);
            state.extremity = if shows_hands { Extremity::Hands } else { Extremity::Feet };
            session.handle = matches!(course, Course::Flat | Course::Slope).then(|| Handle::new(Part::Surface(0)));
            session.player.is_playing |= session.document.rig().scene.travel > 0.0;
            session.player.seek(0.0);
            session.notify(notice);
            session.frame_subject();
        },
    );
}

fn add_mesh(session: &mut Session, path: PathBuf) {
    session.work("Reading the mesh", move |project, _| staging::add_furniture(project, &path.to_string_lossy()));
}

pub fn courses_ui(session: &mut Session, ui: &mut Ui) {
    ui.weak("Stage a scene");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (course, label) in Course::ALL {
            if ui.button(label).clicked() {
                start(session, course);
            }
        }
    });
}

pub fn surfaces_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let scene = &mut session.document.project.rig.scene;
    let mut removed = None;
    let mut fitted = None;
    for index in 0..scene.surfaces.len() {
        let name = scene.surface_name(index);
        let is_selected = session.handle == Some(Handle::new(Part::Surface(index)));
        let surface = &mut scene.surfaces[index];
        ui.horizontal(|ui| {
            if ui.selectable_label(is_selected, &name).clicked() {
                session.handle = (!is_selected).then_some(Handle::new(Part::Surface(index)));
            }
            removed = removed.or(Icon::Remove.button(ui, &format!("Remove {name}")).clicked().then_some(index));
        });
        form.problems_ui(ui, &format!("scene.surfaces.{index}.model"));
        if !is_selected {
            continue;
        }
        form.place(ui, &mut surface.place, 1.0);
        match surface.kind {
            GroundKind::Floor => {}
            GroundKind::Mesh => {
                form.field(ui, Field::new("Scale", "Of the imported mesh."), &mut surface.size, |ui, size| {
                    let response = filled(ui, 1, drag(&mut size[0], 1.0, "×").range(0.001..=1000.0).speed(0.01));
                    if response.changed() {
                        *size = [size[0]; 3];
                    }
                    response
                })
            }
            _ => form.lengths(ui, Field::new("Size (cm)", "Width, height and length."), &mut surface.size, 1.0),
        }
        if surface.kind == GroundKind::Stairs {
            ui.horizontal(|ui| {
                label_ui(ui, "");
                let button = ui
                    .add_enabled(session.player.preview.step_length().is_some(), egui::Button::new("Fit to Stride"))
                    .on_hover_text("Sizes the treads so that each foot lands on one")
                    .on_disabled_hover_text("Play a walk with foot contact on, and set Walk For");
                fitted = button.clicked().then_some(index);
            });
        }
    }
    if let Some(index) = fitted {
        fit_stairs(scene, index, &session.player.preview);
    }
    if let Some(index) = removed {
        scene.surfaces.remove(index);
        session.handle = None;
    }
    form.within("scene", scene);
    form.length(
        ui,
        Field::new("Walk For", "How far the character walks before it starts again. 0 keeps it on the spot.")
            .key("travel"),
        &mut scene.travel,
    );
    if scene.travel > 0.0 && !session.player.preview.is_walking() {
        hint_ui(ui, theme::ACCENT, "This does nothing unless the clip walks on the spot, with no root motion.");
    }
    let has_furniture = scene.surfaces.iter().any(|surface| surface.kind != GroundKind::Floor);
    ui.horizontal(|ui| {
        ui.menu_button("Add Surface", |ui| {
            for &kind in GroundKind::ALL.iter().filter(|&&kind| ui.button(kind.label()).clicked()).collect::<Vec<_>>() {
                if kind == GroundKind::Mesh {
                    session.ask_for_file(&ADD_MESH, add_mesh);
                } else {
                    session.handle = Some(Handle::new(Part::Surface(session.document.rig().scene.surfaces.len())));
                    staging::add_surface(&mut session.document.project, kind);
                }
            }
        });
        ui.add_enabled_ui(has_furniture, |ui| {
            let menu = ui.menu_button("Rest Hand Here", |ui| {
                for side in SIDES
                    .into_iter()
                    .filter(|side| ui.add(egui::Button::new(format!("Rest the {} hand", side.name()))).clicked())
                {
                    state.resting = Some(side);
                }
            });
            menu.response
                .on_hover_text("Then click a surface")
                .on_disabled_hover_text("Add a table, a wall or a mesh first");
        });
    });
}
