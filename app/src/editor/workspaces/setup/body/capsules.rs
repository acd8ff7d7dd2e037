//! The capsules' fields and handles.

use eframe::egui::{self, Ui};
use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::body::{BodyCapsule, BodyShape, BoundCapsule, TaperedCapsule, mirrored_name};
use rigsmith_core::internal::document::unique_name;
use rigsmith_core::internal::math::reject;

use super::{selection_ui, title_of};
use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::view::{Overlay, Spot, outline};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;

#[derive(Default)]
pub struct Capsules {
    pub selected: String,
}

/// The handle on one end of the selected capsule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CapsuleEnd {
    Start,
    End,
}

/// Where a capsule is in the pose that the viewport shows.
fn in_world(session: &Session, capsule: &BodyCapsule) -> Option<TaperedCapsule> {
    let preview = &session.player.preview;
    let posed = BoundCapsule::new(capsule, &preview.bound().humanoid)?.posed(&preview.bound().skeleton, preview.pose());
    let world = |point| preview.world_from_model().transform_point3a(point);
    Some(TaperedCapsule { start: world(posed.start), end: world(posed.end), ..posed })
}

impl Capsules {
    pub fn panel_ui(&mut self, session: &mut Session, shape: &mut BodyShape, form: &mut Form, ui: &mut Ui) {
        form.problems_ui(ui, "body.capsules");
        if shape.capsules.is_empty() {
            hint_ui(ui, theme::FAINT, "There are no capsules. Fit to Skin makes them for the bones that have roles.");
        } else {
            let field = Field::new("Capsule", "The one to edit. Or click its dot in the viewport.");
            selection_ui(form, ui, field, &Vec::from_iter(shape.capsules.keys()), &mut self.selected);
        }
        if let Some(capsule) = shape.capsules.get_mut(&self.selected) {
            let path = format!("body.capsules.{}", self.selected);
            fields_ui(session, capsule, &path, form, ui);
        }
        ui.horizontal_wrapped(|ui| {
            self.buttons_ui(session, shape, ui);
            let tip = "Measures every automatic capsule again, and drops your changes to them";
            if ui.button("Fit to Skin").on_hover_text(tip).clicked() {
                session.work("Fitting the body's shape", |project, _| {
                    project.auto_setup()?;
                    Ok(project.rig.reset("body.capsules").map(|()| String::new())?)
                });
            }
        });
    }

    fn buttons_ui(&mut self, session: &mut Session, shape: &mut BodyShape, ui: &mut Ui) {
        let Some(capsule) = shape.capsules.get(&self.selected).cloned() else { return };
        let mirror = ui.add_enabled(mirrored_name(&self.selected).is_some(), egui::Button::new("Mirror Capsule"));
        if mirror.on_hover_text("Gives the other side its mirror image").clicked() {
            let project = &session.document.project;
            if !shape.mirror_capsule(project.skeleton(), &project.roles(), &self.selected) {
                session.show_error("The other side has no bone for this capsule. Give its role a bone.".to_owned());
            }
        }
        if ui.button("Duplicate").on_hover_text("Another capsule, for a pack or a helmet").clicked() {
            self.selected = unique_name(&self.selected, |name| shape.capsules.contains_key(name));
            shape.capsules.insert(self.selected.clone(), capsule);
        }
        if ui.button("Remove Capsule").on_hover_text("Auto Setup does not bring it back").clicked() {
            shape.capsules.remove(&self.selected);
        }
    }

    pub fn overlay(&mut self, session: &Session, shape: &mut BodyShape, overlay: &mut Overlay, can_edit: bool) {
        // The selected one comes last, so that its handles are on top.
        let mut capsules = Vec::from_iter(&mut shape.capsules);
        capsules.sort_by_key(|(name, _)| **name == self.selected);
        for (name, capsule) in capsules {
            let Some(placed) = in_world(session, capsule) else { continue };
            let is_selected = *name == self.selected;
            outline::draw(overlay, &placed, if is_selected { theme::WARNING } else { theme::GOOD.gamma_multiply(0.8) });
            if !can_edit {
                continue;
            }
            let middle = placed.centre_at(0.5);
            if is_selected {
                radius_handles(session, capsule, &placed, overlay);
            } else if let Some((dot, _)) = overlay.grab(&format!("{} capsule", title_of(name)), middle, theme::GOOD) {
                if dot.hovered() {
                    overlay.label(middle, &title_of(name), theme::GOOD);
                }
                if dot.clicked() {
                    self.selected.clone_from(name);
                }
            }
        }
    }

    pub fn handles(&self, session: &Session, shape: &BodyShape) -> Vec<Spot> {
        let placed = shape.capsules.get(&self.selected).and_then(|capsule| in_world(session, capsule));
        let Some(placed) = placed else { return Vec::new() };
        let spot = |end: CapsuleEnd, name: &str, point: Vec3A| Spot {
            turns: false,
            ..Spot::new(end, name.to_owned(), Affine3A::from_translation(point.into()), theme::WARNING)
        };
        vec![spot(CapsuleEnd::Start, "Capsule start", placed.start), spot(CapsuleEnd::End, "Capsule end", placed.end)]
    }

    /// `point` is in the world.
    pub fn move_end(&self, session: &Session, shape: &mut BodyShape, end: CapsuleEnd, point: Vec3A) {
        let preview = &session.player.preview;
        let (bound, pose) = (preview.bound(), preview.pose());
        let Some(capsule) = shape.capsules.get_mut(&self.selected) else { return };
        let Some(BoundCapsule { joint, .. }) = BoundCapsule::new(capsule, &bound.humanoid) else { return };
        let from_joint = preview.world_from_model().inverse().transform_point3a(point) - pose.position(joint);
        let offset = (pose.turn_from_rest(&bound.skeleton, joint).inverse() * from_joint).to_array();
        match end {
            CapsuleEnd::Start => capsule.start = offset,
            CapsuleEnd::End => capsule.end = offset,
        }
    }
}

fn fields_ui(session: &Session, capsule: &mut BodyCapsule, path: &str, form: &mut Form, ui: &mut Ui) {
    form.within(path, capsule);
    let roles: Vec<String> = session.player.preview.bound().humanoid.joints.keys().map(|role| role.name()).collect();
    form.field(ui, Field::new("Carried By", "The part that it moves with."), &mut capsule.role, |ui, carrier| {
        let list = egui::ComboBox::from_id_salt("role").width(ui.available_width()).truncate();
        let list = list.selected_text(title_of(carrier)).show_ui(ui, |ui| {
            roles.iter().for_each(|role| _ = ui.selectable_value(carrier, role.clone(), title_of(role)));
        });
        list.response
    });
    let tip = "From the joint, along the model's X, Y and Z at rest.";
    form.lengths(ui, Field::new("Start (cm)", tip).key("start"), &mut capsule.start, 1.0);
    form.lengths(ui, Field::new("End (cm)", tip).key("end"), &mut capsule.end, 1.0);
    let tip = "Of the sphere at that end.";
    form.length(ui, Field::new("Start Radius", tip).key("startRadius"), &mut capsule.start_radius);
    form.length(ui, Field::new("End Radius", tip).key("endRadius"), &mut capsule.end_radius);
    form.problems_ui(ui, path);
}

/// A dot on the outline at each end, on opposite sides so that those of a ball do not meet.
fn radius_handles(session: &Session, capsule: &mut BodyCapsule, placed: &TaperedCapsule, overlay: &mut Overlay) {
    let camera = overlay.screen.camera.rotation();
    let toward = camera * Vec3A::Z;
    let aside = reject(placed.end - placed.start, toward).cross(toward).normalize_or(camera * Vec3A::X);
    let mut handle = |name: &str, centre: Vec3A, outward: Vec3A, radius: &mut f32| {
        let point = centre + outward * *radius;
        if let Some(moved) = overlay.slide(name, point, outward, theme::ACCENT) {
            *radius = (*radius + moved).max(0.0);
            overlay.label(point, &format!("{name} {:.1} cm", session.millimetres(*radius) / 10.0), theme::TEXT);
        }
    };
    handle("Start radius", placed.start, aside, &mut capsule.start_radius);
    handle("End radius", placed.end, -aside, &mut capsule.end_radius);
}
