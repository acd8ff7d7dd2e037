//! The few kinds of field that every panel is made of. Each has a label, a unit, a tooltip, a way back to its
//! automatic value, and its problems beneath it.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{self, Response, Ui, vec2};
use glam::{EulerRot, Quat};
use rigsmith_core::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::bones::BoneTarget;
use super::icons::Icon;
use super::settings::with_folds;
use super::{Session, spotlight, theme};
use crate::core::project::Model;
use crate::core::rig::{Choice, Fix, Keys, Place, Rig, fix_of, is_unknown_key, same_value, to_value, value_at};

/// The width that is kept for the reset button.
const RESET_WIDTH: f32 = 24.0;

thread_local! {
    /// Each kind of object with its defaults, which are too slow to write out on every frame.
    static DEFAULTS: RefCell<HashMap<TypeId, Rc<Value>>> = RefCell::default();
}

/// A field's label, its key in the rig file, and its tooltip.
pub type Field<'a> = (&'a str, &'a str, &'a str);

enum Action {
    Pick(Option<BoneTarget>),
    Assign(BoneTarget, Option<usize>),
    Mend(Problem),
}

pub struct Form {
    rig: Arc<Rig>,
    problems: Arc<[Problem]>,
    model: Arc<Model>,
    keys: Keys,
    picking: Option<BoneTarget>,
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
            picking: session.picking,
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
                Action::Assign(target, joint) => session.assign(target, joint),
                Action::Mend(problem) => mend(session, problem),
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
        (label, key, tip): Field,
        value: &mut T,
        widget: impl FnOnce(&mut Ui, &mut T) -> Response,
    ) {
        let path = format!("{}{key}", self.prefix);
        let automatic = self.rig.auto.get(&path);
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
                response.inner.labelled_by(name.id).on_hover_text(tip);
                let tip = if automatic.is_some() { "Back to the automatic value" } else { "Back to the default" };
                if let Some(home) =
                    home.filter(|_| Icon::Reset.button(ui, &format!("Reset {label}")).on_hover_text(tip).clicked())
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
        self.lengths(ui, ("Position (cm)", "", "Along X, Y and Z."), &mut place.position, scale);
        self.rotation(ui, &mut place.rotation);
    }

    pub fn rotation(&mut self, ui: &mut Ui, rotation: &mut [f32; 4]) {
        self.field(ui, ("Rotation", "", "About X, Y and Z."), rotation, |ui, rotation| {
            let (y, x, z) = crate::core::model::math::unit(Quat::from_array(*rotation)).to_euler(EulerRot::YXZ);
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
    pub fn bone(&mut self, ui: &mut Ui, field: Field, key: Option<&str>, target: BoneTarget) {
        let (model, is_picking) = (self.model.clone(), self.picking == Some(target));
        let (skeleton, mut value, mut action) = (&model.character.skeleton, key.map(str::to_owned), None);
        self.field(ui, field, &mut value, |ui, _| {
            let none = if matches!(target, BoneTarget::ChainJoint(_)) { "Add a joint" } else { "None" };
            let list = egui::ComboBox::from_id_salt("bone").width(ui.available_width() - 50.0).height(320.0).truncate();
            let list =
                list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).selected_text(key.unwrap_or(none));
            let width = vec2(ui.available_width() - 50.0, theme::ROW_HEIGHT);
            let list = ui.allocate_ui(width, |ui| {
                list.show_ui(ui, |ui| {
                    let wanted = search_ui(ui, "Search bones");
                    let joints =
                        skeleton.joints().filter(|&joint| skeleton.label(joint).to_lowercase().contains(&wanted));
                    for joint in std::iter::once(None).chain(joints.take(500).map(Some)) {
                        if ui
                            .selectable_label(false, joint.map_or("None".to_owned(), |joint| skeleton.label(joint)))
                            .clicked()
                        {
                            action = Some(Action::Assign(target, joint));
                            ui.close();
                        }
                    }
                })
            });
            if ui
                .add(egui::Button::new("Pick").selected(is_picking))
                .on_hover_text("Then click a bone in the viewport or the tree")
                .clicked()
            {
                action = Some(Action::Pick((!is_picking).then_some(target)));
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

pub fn mend(session: &mut Session, problem: Problem) {
    session.work("Mending", move |project, _| Ok(project.mend(&problem).map(|()| String::new())?));
}

/// True when its button is pressed.
pub fn problem_ui(ui: &mut Ui, problem: &Problem, with_path: bool) -> bool {
    let color = if problem.is_error() { theme::ERROR } else { theme::WARNING };
    let shown = theme::callout(color).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if with_path {
            ui.weak(problem.path());
        }
        ui.add(egui::Label::new(problem.message()).wrap());
        let label = fix_of(problem).map(|fix| match fix {
            Fix::FillHoldChain(_) | Fix::FillContactChain(_) => "Fill the Chain".to_owned(),
            Fix::DisableHold(slot) => format!("Turn {} Off", slot.label()),
            Fix::Reset if is_unknown_key(problem) => "Remove the Key".to_owned(),
            Fix::Reset => "Reset It".to_owned(),
            Fix::HideGrip(_) => "Take It Out of the Scene".to_owned(),
            Fix::AutoSetup => "Set It Up Again".to_owned(),
        });
        label.is_some_and(|label| ui.button(label).clicked())
    });
    shown.inner
}

pub fn label_ui(ui: &mut Ui, label: &str) -> Response {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let cell = ui.allocate_ui_with_layout(vec2(theme::LABEL_WIDTH, theme::ROW_HEIGHT), layout, |ui| {
        ui.set_width(theme::LABEL_WIDTH);
        ui.add(egui::Label::new(label).truncate())
    });
    cell.inner
}

/// The search box at the top of a list that has dropped down. Returns its text in lower case.
pub fn search_ui(ui: &mut Ui, hint: &str) -> String {
    let mut search: String = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or_default();
    ui.add(egui::TextEdit::singleline(&mut search).hint_text(hint)).request_focus();
    let wanted = search.to_lowercase();
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), search));
    wanted
}

/// A text that is changed only when the typing ends, as a name that other fields refer to must be. Returns the new
/// text then, unless it is empty or the same.
pub fn name_ui(ui: &mut Ui, name: &str) -> (Response, Option<String>) {
    let id = ui.scope_id().with(("name", name));
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
    let response = ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(ui.available_width()));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    let done = Some(text.trim().to_owned()).filter(|text| response.lost_focus() && !text.is_empty() && text != name);
    (response, done)
}

/// A row that only reports.
pub fn readout_ui(ui: &mut Ui, label: &str, text: &str, color: egui::Color32) {
    ui.horizontal(|ui| {
        label_ui(ui, label);
        ui.add(egui::Label::new(egui::RichText::new(text).color(color)).truncate());
    });
}

pub fn hint_ui(ui: &mut Ui, color: egui::Color32, text: &str) {
    theme::callout(color).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(text).wrap());
    });
}

/// A titled group that folds.
pub fn section_ui(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    let key = format!("{title} {:x}", ui.scope_id().value());
    let is_open = with_folds(ui.ctx(), |folds| folds.get(&key).copied()).unwrap_or(is_open);
    let header =
        egui::CollapsingHeader::new(egui::RichText::new(title).color(egui::Color32::WHITE)).default_open(is_open);
    let mut contents = Some(contents);
    let header = header.show_unindented(ui, |ui| contents.take().map(|contents| contents(ui))).header_response;
    let unfolds = contents.is_some_and(|contents| spotlight::is_within(ui, contents));
    if let Some(mut state) = (header.clicked() || unfolds).then(|| CollapsingState::load(ui.ctx(), header.id)).flatten()
    {
        state.set_open(state.is_open() || unfolds);
        state.store(ui.ctx());
        with_folds(ui.ctx(), |folds| folds.insert(key, state.is_open()));
    }
}

/// The last two folders of a file's path: enough to tell files of one name apart.
pub fn folder_note(path: &std::path::Path) -> String {
    let folders: Vec<_> = crate::core::files::folder_of(path).iter().collect();
    folders[folders.len().saturating_sub(2)..].iter().collect::<std::path::PathBuf>().display().to_string()
}

/// Gives a button with no text of its own a name for screen readers and tests.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, response.enabled(), name));
    response
}

/// A number that is shown `factor` times as large as it is stored, and left exactly as it is until it is edited.
pub fn drag<'a>(value: &'a mut f32, factor: f32, unit: &'a str) -> egui::DragValue<'a> {
    let access = move |new: Option<f64>| {
        if let Some(new) = new.map(|new| (new / f64::from(factor)) as f32).filter(|new| new.is_finite()) {
            *value = new;
        }
        // What would be shown as -0.0 is shown as 0.
        Some(f64::from(*value) * f64::from(factor)).filter(|shown| !(-5e-3..=0.0).contains(shown)).unwrap_or(0.0)
    };
    egui::DragValue::from_get_set(access).suffix(unit).clamp_existing_to_range(false).max_decimals(2)
}

/// Adds a number that takes its share of what is left of the row.
pub fn filled(ui: &mut Ui, shares: usize, number: egui::DragValue) -> Response {
    let gaps = ui.spacing().item_spacing.x * (shares - 1) as f32;
    ui.add_sized([(ui.available_width() - gaps) / shares as f32, theme::ROW_HEIGHT], number)
}

fn triple(ui: &mut Ui, values: &mut [f32; 3], factor: f32, unit: &str) -> Response {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let [x, y, z] = values;
    let mut add = |value, shares| filled(ui, shares, drag(value, factor, unit).speed(0.2).max_decimals(1));
    add(x, 3) | add(y, 2) | add(z, 1)
}
