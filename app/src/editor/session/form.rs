//! The few kinds of field that every panel is made of. Each has a label, a unit, a tooltip, a way back to its
//! automatic value, and its problems beneath it.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::{self, Response, Ui, vec2};
use glam::{EulerRot, Quat};
use rigsmith_core::Problem;
use rigsmith_core::internal::document::{Choice, Keys, Rig, same_value, to_value, value_at};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::model::JointId;
use rigsmith_studio::project::Model;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{BoneTarget, Session};
use crate::editor::widgets::fields::{drag, filled, label_ui, more_ui, name_end, problem_ui, triple};
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::search::search_ui;
use crate::editor::widgets::{spotlight, theme};

/// The width that is kept for the reset button.
const RESET_WIDTH: f32 = 24.0;
/// And for a bone's Pick button.
const PICK_WIDTH: f32 = 50.0;

thread_local! {
    /// Each kind of object with its defaults, which are too slow to write out on every frame.
    static DEFAULTS: RefCell<HashMap<TypeId, Rc<Value>>> = RefCell::default();
}

const MAX_LISTED_BONES: usize = 500;

/// What a row of a form says of itself.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub label: &'a str,
    pub tip: &'a str,
    /// In the rig file. Empty for a value that is not stored under a key of its own, and so has no reset.
    pub key: &'a str,
}

impl<'a> Field<'a> {
    pub fn new(label: &'a str, tip: &'a str) -> Self {
        Self { label, tip, key: "" }
    }

    pub fn key(self, key: &'a str) -> Self {
        Self { key, ..self }
    }
}

enum Action {
    Pick(Option<Rc<dyn BoneTarget>>),
    Assign(Rc<dyn BoneTarget>, Option<JointId>),
    Mend(Problem),
}

pub struct Form {
    rig: Arc<Rig>,
    problems: Arc<[Problem]>,
    model: Arc<Model>,
    keys: Keys,
    picking: Option<Rc<dyn BoneTarget>>,
    /// Centimetres in a scene unit.
    centimetres: f32,
    /// The path of the object that fields are in now, and that object's defaults.
    prefix: String,
    defaults: Rc<Value>,
    actions: Vec<Action>,
}

impl Form {
    pub fn new(session: &Session) -> Self {
        let document = &session.document;
        Self {
            rig: document.bound.clone(),
            problems: document.problems.clone(),
            model: document.project.model.clone(),
            keys: document.project.keys.clone(),
            picking: session.picking.clone(),
            centimetres: 100.0 * document.project.metres_per_unit(),
            prefix: String::new(),
            defaults: Rc::default(),
            actions: Vec::new(),
        }
    }

    /// Carries out the picks and the mends that were asked for.
    pub fn finish(self, session: &mut Session) {
        for action in self.actions {
            match action {
                Action::Pick(target) => session.picking = target,
                Action::Assign(target, joint) => {
                    session.picking = None;
                    target.assign(session, joint);
                }
                Action::Mend(problem) => session.mend(problem),
            }
        }
    }

    /// Says which object of the file the next fields belong to.
    pub fn within<T: Default + Serialize + 'static>(&mut self, path: &str, _: &T) {
        self.prefix = if path.is_empty() { String::new() } else { format!("{path}.") };
        let make = || Rc::new(to_value(&T::default()));
        self.defaults = DEFAULTS.with_borrow_mut(|all| all.entry(TypeId::of::<T>()).or_insert_with(make).clone());
    }

    /// A row with any widget in it.
    pub fn field<T: Serialize + DeserializeOwned>(
        &mut self,
        ui: &mut Ui,
        Field { label, key, tip }: Field,
        value: &mut T,
        widget: impl FnOnce(&mut Ui, &mut T) -> Response,
    ) {
        let path = format!("{}{key}", self.prefix);
        // Auto Setup records some objects whole.
        let in_object = || self.rig.auto.get(self.prefix.strip_suffix('.')?)?.get(key);
        let automatic = self.rig.auto.get(&path).or_else(in_object);
        let home = automatic.unwrap_or_else(|| value_at(&self.defaults, key));
        let home = Some(home)
            .filter(|home| !key.is_empty() && !same_value(home, &to_value(value)))
            .and_then(|home| T::deserialize(home).ok());
        let row = ui.push_id((&path, label), |ui| {
            ui.horizontal(|ui| {
                let name = label_ui(ui, label).on_hover_text(tip);
                let size = vec2(ui.available_width() - RESET_WIDTH, theme::ROW_HEIGHT);
                let layout = egui::Layout::left_to_right(egui::Align::Center);
                let response = ui.allocate_ui_with_layout(size, layout, |ui| {
                    ui.set_width(size.x);
                    widget(ui, value)
                });
                let response = response.inner.labelled_by(name.id);
                // A group of widgets has no place in its first frame, and a tooltip needs one.
                if response.rect.is_finite() {
                    response.on_hover_text(tip);
                }
                let tip = if automatic.is_some() { "Back to the automatic value" } else { "Back to the default" };
                if let Some(home) = home
                    && Icon::Reset.button(ui, &format!("Reset {label}")).on_hover_text(tip).clicked()
                {
                    *value = home;
                }
            });
        });
        spotlight::offer(ui, &path, row.response.rect);
        self.problems_ui(ui, &path);
    }

    pub fn toggle(&mut self, ui: &mut Ui, field: Field, value: &mut bool) {
        self.field(ui, field, value, |ui, value| {
            // An empty box is otherwise hard to tell from the panel.
            ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::new(1.0, theme::FAINT.gamma_multiply(0.6));
            ui.add(egui::Checkbox::without_text(value))
        });
    }

    /// From 0 to 1.
    pub fn weight(&mut self, ui: &mut Ui, field: Field, value: &mut f32) {
        self.field(ui, field, value, |ui, value| {
            ui.spacing_mut().slider_width = ui.available_width() - 52.0;
            ui.add(egui::Slider::new(value, 0.0..=1.0).clamping(egui::SliderClamping::Edits).max_decimals(2))
        });
    }

    pub fn number(&mut self, ui: &mut Ui, field: Field, value: &mut f32, unit: &str, range: RangeInclusive<f32>) {
        let speed = (range.end() - range.start()) / 400.0;
        self.field(ui, field, value, |ui, value| filled(ui, 1, drag(value, 1.0, unit).range(range).speed(speed)));
    }

    /// A whole number from 0 to `most`.
    pub fn count(&mut self, ui: &mut Ui, field: Field, value: &mut u32, most: u32) {
        self.field(ui, field, value, |ui, value| {
            filled(ui, 1, egui::DragValue::new(value).range(0..=most).clamp_existing_to_range(false).speed(0.05))
        });
    }

    /// In scene units, shown in centimetres. It cannot be made negative.
    pub fn length(&mut self, ui: &mut Ui, field: Field, value: &mut f32) {
        let factor = self.centimetres;
        self.field(ui, field, value, |ui, value| {
            filled(ui, 1, drag(value, factor, " cm").range(0.0..=1e6).speed(0.05))
        });
    }

    /// Three lengths. `scale` is the scene units in one of theirs.
    pub fn lengths(&mut self, ui: &mut Ui, field: Field, value: &mut [f32; 3], scale: f32) {
        let factor = self.centimetres * scale;
        self.field(ui, field, value, |ui, value| triple(ui, value, factor, ""));
    }

    /// A position in centimetres and a rotation in degrees.
    pub fn place(&mut self, ui: &mut Ui, place: &mut Place, scale: f32) {
        self.lengths(ui, Field::new("Position (cm)", "Along X, Y and Z."), &mut place.position, scale);
        self.rotation(ui, &mut place.rotation);
    }

    pub fn rotation(&mut self, ui: &mut Ui, rotation: &mut [f32; 4]) {
        self.field(ui, Field::new("Rotation", "About X, Y and Z."), rotation, |ui, rotation| {
            let (y, x, z) = rigsmith_core::internal::math::unit(Quat::from_array(*rotation)).to_euler(EulerRot::YXZ);
            let mut angles = [x, y, z];
            let response = triple(ui, &mut angles, 1_f32.to_degrees(), "°");
            if angles != [x, y, z] {
                *rotation = Quat::from_euler(EulerRot::YXZ, angles[1], angles[0], angles[2]).to_array();
            }
            response
        });
    }

    pub fn choice<T: Choice + Serialize + DeserializeOwned>(&mut self, ui: &mut Ui, field: Field, value: &mut T) {
        self.choice_of(ui, field, value, T::ALL);
    }

    pub fn choice_of<T: Choice + Serialize + DeserializeOwned>(
        &mut self,
        ui: &mut Ui,
        field: Field,
        value: &mut T,
        options: &[T],
    ) {
        self.field(ui, field, value, |ui, value| {
            let list = egui::ComboBox::from_id_salt("choice")
                .width(ui.available_width())
                .truncate()
                .selected_text(value.label());
            list.show_ui(ui, |ui| {
                options.iter().for_each(|&option| _ = ui.selectable_value(value, option, option.label()))
            })
            .response
        });
    }

    /// A bone: a searchable list, and a button to pick it in the viewport or the tree.
    pub fn bone<T: BoneTarget + PartialEq>(&mut self, ui: &mut Ui, field: Field, key: Option<&str>, target: T) {
        let is_picking =
            self.picking.as_deref().is_some_and(|picking| (picking as &dyn Any).downcast_ref() == Some(&target));
        let target: Rc<dyn BoneTarget> = Rc::new(target);
        let model = self.model.clone();
        let skeleton = &model.character.skeleton;
        let mut value = key.map(str::to_owned);
        let mut action = None;
        self.field(ui, field, &mut value, |ui, _| {
            let none = target.placeholder();
            let size = vec2(ui.available_width() - PICK_WIDTH, theme::ROW_HEIGHT);
            let spacing = ui.spacing();
            let room = size.x - spacing.icon_width - spacing.icon_spacing - 2.0 * spacing.button_padding.x;
            let shown = key.map_or_else(|| none.to_owned(), |key| name_end(ui, key, room));
            let list = egui::ComboBox::from_id_salt("bone").width(size.x).height(320.0).truncate();
            let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).selected_text(shown);
            let list = ui.allocate_ui(size, |ui| {
                list.show_ui(ui, |ui| {
                    let search = search_ui(ui, "Search bones");
                    let mut chosen = search.taken(skeleton.joints().map(|joint| (Some(joint), skeleton.label(joint))));
                    let mut joints = skeleton.joints().filter(|&joint| search.matches(&skeleton.label(joint)));
                    // A list grows to its longest name, and cuts none short.
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    for joint in std::iter::once(None).chain(joints.by_ref().take(MAX_LISTED_BONES).map(Some)) {
                        let label = joint.map_or("None".to_owned(), |joint| skeleton.label(joint));
                        if ui.selectable_label(false, label).clicked() {
                            chosen = Some(joint);
                        }
                    }
                    more_ui(ui, joints.count(), "Search to find them.");
                    if let Some(joint) = chosen {
                        action = Some(Action::Assign(target.clone(), joint));
                        ui.close();
                    }
                })
            });
            if ui
                .add(egui::Button::new("Pick").selected(is_picking))
                .on_hover_text("Then click a bone in the viewport or the tree")
                .clicked()
            {
                action = Some(Action::Pick((!is_picking).then(|| target.clone())));
            }
            list.inner.response
        });
        if value.as_deref() != key {
            action = Some(Action::Assign(target, value.and_then(|key| self.keys.joint(&key))));
        }
        self.actions.extend(action);
    }

    /// The problems at exactly this path, each with the button that mends it.
    pub fn problems_ui(&mut self, ui: &mut Ui, path: &str) {
        for problem in self.problems.iter().filter(|problem| problem.path() == path) {
            let shown = ui.scope(|ui| problem_ui(ui, problem, false));
            spotlight::offer(ui, path, shown.response.rect);
            if shown.inner {
                self.actions.push(Action::Mend(problem.clone()));
            }
        }
    }
}
