//! The preview's ground and furniture.

use std::path::PathBuf;

use eframe::egui::{self, Ui};
use glam::Vec3A;
use rigsmith_core::internal::contact::{ContactSlot, Extremity, slot_index};
use rigsmith_core::internal::document::{Choice, Ground, GroundKind, GroundMotion, Steps};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::{reject, rotation_arc};
use rigsmith_core::internal::model::{SIDES, Sided};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use super::staging::{self, Course};
use super::viewport::Part;
use super::{State, level};
use crate::editor::session::form::{Field, Form};
use crate::editor::session::staging::Body;
use crate::editor::session::{FileFilter, FileKind, FileQuestion, Handle, Session};
use crate::editor::widgets::fields::{drag, filled};
use crate::editor::widgets::icons::Icon;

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
    if course == Course::PushUp {
        bring_floor_to_hands(project)?;
    }
    Ok(notice)
}

/// A borrowed push-up leaves other proportions in the air, and contact only pushes up.
fn bring_floor_to_hands(project: &mut Project) -> anyhow::Result<()> {
    let preview = Preview::new(project, &project.solver(), &project.rig.scene)?;
    let hands = SIDES.into_iter().filter_map(|side| preview.instance.contact(ContactSlot::Hand(side))?.height());
    let hover = hands.fold(0.0, f32::max);
    let press = staging::PUSH_UP_PRESS * Body::of(project).leg;
    let Some(Ground { place, .. }) = project.rig.scene.surfaces.first_mut() else { return Ok(()) };
    let up = place.turn() * Vec3A::Y;
    if let Some(span) = feet_to_hands(&preview).filter(|_| preview.is_placed()) {
        // Placed feet would take the whole body up with the floor, so it is tilted.
        let span = reject(span, up);
        *place = Place::new(place.position.into(), rotation_arc(span, span + up * hover.max(press)) * place.turn());
    } else {
        place.position = (Vec3A::from(place.position) + up * hover).to_array();
    }
    Ok(())
}

fn feet_to_hands(preview: &Preview) -> Option<Vec3A> {
    let bound = preview.bound();
    let end =
        |slot| Some(preview.pose().position(bound.limbs[bound.contact.limbs[slot_index(slot)].as_ref()?.limb].end));
    let [left, right] = SIDES.map(|side| Some(end(ContactSlot::Hand(side))? - end(ContactSlot::Foot(side))?));
    Some(left?.midpoint(right?))
}

fn start(session: &mut Session, course: Course) {
    session.work_then_with_state(
        "Staging",
        move |project, _| stage(course, project),
        move |state: &mut State, session, notice| {
            let shows_hands = matches!(course, Course::PushUp | Course::Walls);
            state.extremity = if shows_hands { Extremity::Hands } else { Extremity::Feet };
            session.handle = matches!(course, Course::Flat | Course::Slope).then(|| Handle::new(Part::Surface(0)));
            session.player.is_playing |= session.document.rig().scene.travel > 0.0 || course == Course::Platform;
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
        if ui.button("Your Level…").on_hover_text(level::TIP).clicked() {
            level::ask_for_level(session);
        }
    });
}

pub fn surfaces_ui(state: &mut State, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let metre = session.document.project.units(1.0);
    let scene = &mut session.document.project.rig.scene;
    let is_on_level = scene.surfaces.len() == 1;
    let mut removed = None;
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
        let scale = surface.size[0];
        surface_ui(surface, index, metre, form, ui);
        let (origin, growth) = (Vec3A::from(surface.place.position), surface.size[0] / scale);
        if is_on_level && surface.kind == GroundKind::Mesh && growth != 1.0 && growth.is_normal() {
            // The path stays where it is on the level.
            scene.path.iter_mut().for_each(|point| *point = origin.lerp(Vec3A::from(*point), growth).to_array());
        }
    }
    if let Some(index) = removed {
        scene.surfaces.remove(index);
        session.handle = None;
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
            if ui.button("Level").on_hover_text(level::TIP).clicked() {
                level::ask_for_level(session);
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

/// `metre` is in scene units.
fn surface_ui(surface: &mut Ground, index: usize, metre: f32, form: &mut Form, ui: &mut Ui) {
    form.place(ui, &mut surface.place, 1.0);
    match (surface.kind, &mut surface.steps) {
        (GroundKind::Floor, _) => return,
        (GroundKind::Mesh, _) => {
            form.field(ui, Field::new("Scale", "Of the imported mesh."), &mut surface.size, |ui, size| {
                let speed = 0.005 * size[0].abs().max(0.001);
                let response = filled(ui, 1, drag(&mut size[0], 1.0, "×").range(0.001..=1000.0).speed(speed));
                if response.changed() {
                    *size = [size[0]; 3];
                }
                response
            })
        }
        (GroundKind::Stairs, Some(steps)) => {
            form.length(ui, Field::new("Width", "From side to side."), &mut surface.size[0]);
            form.count(ui, Field::new("Steps", "In each flight."), &mut steps.count, Steps::MAX_COUNT);
            form.length(ui, Field::new("Rise", "The height of one step. A house's is about 17 cm."), &mut steps.rise);
            form.length(ui, Field::new("Tread", "The depth of one step. A house's is about 29 cm."), &mut steps.tread);
            form.length(ui, Field::new("Landing", "The length of the top."), &mut steps.landing);
        }
        _ => form.lengths(ui, Field::new("Size (cm)", "Width, height and length."), &mut surface.size, 1.0),
    }
    let mut moves = surface.motion.is_some();
    form.toggle(
        ui,
        Field::new("Moves", "It goes out and comes back. With placement on, it carries the character."),
        &mut moves,
    );
    if moves != surface.motion.is_some() {
        surface.motion = moves.then(|| GroundMotion { shift: [metre, 0.0, 0.0], ..GroundMotion::default() });
    }
    if let Some(motion) = &mut surface.motion {
        form.within(&format!("scene.surfaces.{index}.motion"), motion);
        form.lengths(ui, Field::new("Goes (cm)", "Along its own X, Y and Z.").key("shift"), &mut motion.shift, 1.0);
        form.number(
            ui,
            Field::new("Turns", "About its upright.").key("degrees"),
            &mut motion.degrees,
            "°",
            -720.0..=720.0,
        );
        form.number(
            ui,
            Field::new("Round Trip", "Out and back.").key("seconds"),
            &mut motion.seconds,
            " s",
            0.5..=60.0,
        );
    }
}
