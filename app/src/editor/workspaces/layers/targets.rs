//! The rows that say what an entry or a state sets.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::layers::{
    EntryKind, LayerEntry, LayerTarget, LayerValue, MaterialProperty, material_start,
};
use rigsmith_core::internal::model::{Character, JointId, find_shapes, material_key, shape_key};

use super::Panel;
use super::fields::{add_from_ui, card_ui, cell_ui, choice_ui, each_ui, kept_ui, pick_ui, text_ui};
use crate::editor::widgets::buttons::named;
use crate::editor::widgets::fields::drag;
use crate::editor::widgets::shape_list::{shape_labels, shape_list_ui};
use crate::editor::widgets::theme;

const VALUE_WIDTH: f32 = 58.0;
/// A colour that shows on most materials, for a new row.
pub const TINT: [f32; 3] = [0.16, 0.45, 0.9];

/// What a row's values are called, and which it has.
#[derive(Clone, Copy)]
pub struct Columns {
    value: &'static str,
    /// A shape's value multiplies another's weight.
    has_factor: bool,
    off: Option<&'static str>,
    pins: bool,
}

impl Columns {
    pub const STATE: Self = Self { value: "Value", has_factor: false, off: None, pins: false };

    /// `None` for an entry that has no targets.
    pub fn of(entry: &LayerEntry) -> Option<Self> {
        match entry.kind {
            EntryKind::Group | EntryKind::Preset => None,
            EntryKind::Radial => Some(Self { value: "High", off: Some("Low"), ..Self::STATE }),
            EntryKind::Follow => Some(Self { value: "At Full Weight", has_factor: true, ..Self::STATE }),
            _ => Some(Self { value: "On", off: Some("Off"), pins: !entry.always_pins(), ..Self::STATE }),
        }
    }
}

fn value_ui(ui: &mut Ui, name: &str, target: &LayerTarget, value: &mut LayerValue) {
    let mut numbers = value.numbers();
    let size = [VALUE_WIDTH, theme::ROW_HEIGHT];
    let name = format!("{name} Value");
    if target.object.is_some() {
        let is_shown = numbers[0] >= 0.5;
        if named(ui.add_sized(size, egui::Button::new(if is_shown { "Shown" } else { "Hidden" })), &name).clicked() {
            *value = LayerValue::Flag(!is_shown);
        }
    } else if target.material.is_some() && target.property.is_color() {
        ui.spacing_mut().interact_size.x = VALUE_WIDTH;
        if named(ui.color_edit_button_rgb(&mut numbers), &name).changed() {
            *value = LayerValue::Color(numbers);
        }
    } else if named(ui.add_sized(size, drag(&mut numbers[0], 1.0, "").speed(0.01)), &name).changed() {
        *value = LayerValue::Number(numbers[0]);
    }
}

/// What can be shown and hidden: the meshes, and then the nodes that carry one.
fn objects(character: &Character) -> Vec<JointId> {
    let meshes = || character.meshes.iter().map(|mesh| mesh.joint);
    let mut carriers: Vec<JointId> = meshes().flat_map(|joint| character.skeleton.ancestors(joint)).collect();
    carriers.sort_unstable();
    carriers.dedup();
    meshes().chain(carriers.into_iter().filter(|&carrier| meshes().all(|mesh| mesh != carrier))).collect()
}

fn object_labels(character: &Character) -> Vec<String> {
    objects(character).into_iter().map(|joint| character.skeleton.label(joint)).collect()
}

fn material_keys(character: &Character) -> Vec<String> {
    let materials = character.material_values();
    (0..materials.len()).map(|index| material_key(&materials, index)).collect()
}

impl Panel<'_> {
    /// The list `targets` of the object at `path`.
    pub(super) fn targets_ui(&mut self, ui: &mut Ui, path: &str, targets: &mut Vec<LayerTarget>, columns: Columns) {
        each_ui(ui, "targets", targets, |ui, index, target| {
            card_ui(ui, |ui| {
                let is_kept = kept_ui(ui, "Target", |ui| self.what_ui(ui, target));
                ui.horizontal_wrapped(|ui| self.values_ui(ui, target, columns));
                self.form.problems_ui(ui, &format!("{path}.targets.{index}"));
                is_kept
            })
        });
        let model = self.session.document.project.model.clone();
        let character = &model.character;
        // A row acts at once, so none is added until the artist has said what it is for.
        ui.horizontal(|ui| {
            let has_meshes = !character.meshes.is_empty();
            if let Some(index) = add_from_ui(ui, "Add Object", has_meshes, || object_labels(character)) {
                let object = Some(self.session.document.project.key_for(objects(character)[index]));
                let off = columns.off.map(|_| LayerValue::Flag(false));
                targets.push(LayerTarget { object, value: LayerValue::Flag(true), off, ..Default::default() });
            }
            let shapes = &character.shapes;
            if let Some(index) = add_from_ui(ui, "Add Shape", !shapes.is_empty(), || shape_labels(shapes)) {
                let shape = Some(shape_key(shapes, index));
                let mesh = Some(shapes[index].mesh.clone());
                targets.push(LayerTarget { shape, mesh, pin: columns.pins, ..LayerTarget::default() });
            }
            let has_materials = !character.materials.is_empty();
            if let Some(index) = add_from_ui(ui, "Add Material", has_materials, || material_keys(character)) {
                let material = Some(material_key(&character.material_values(), index));
                targets.push(LayerTarget { material, value: LayerValue::Color(TINT), ..LayerTarget::default() });
            }
        });
        if character.shapes.is_empty() {
            ui.weak("This model has no shapes.");
        }
    }

    fn what_ui(&mut self, ui: &mut Ui, target: &mut LayerTarget) {
        let model = self.session.document.project.model.clone();
        let character = &model.character;
        let mut picked = None;
        if let Some(key) = &mut target.object {
            pick_ui(ui, "Target Object", key, &object_labels(character), &mut picked);
            picked.inspect(|&index| *key = self.session.document.project.key_for(objects(character)[index]));
        } else if let Some(key) = &mut target.shape {
            let label = target.mesh.as_ref().map_or(key.clone(), |mesh| format!("{mesh}: {key}"));
            named(shape_list_ui(ui, &character.shapes, &label, &mut picked), "Target Shape");
            if let Some(shape) = picked {
                *key = shape_key(&character.shapes, shape);
                target.mesh = Some(character.shapes[shape].mesh.clone());
            }
        } else if let Some(key) = &mut target.material {
            let before = target.property;
            let keys = material_keys(character);
            cell_ui(ui, ui.available_width() - 114.0, |ui| text_ui(ui, "Target Material", key, &keys));
            choice_ui::<MaterialProperty>(ui, "Property", &mut target.property);
            if target.property.is_color() != before.is_color() {
                target.value = if before.is_color() { LayerValue::Number(0.5) } else { LayerValue::Color(TINT) };
                target.off = None;
            }
        }
    }

    fn values_ui(&mut self, ui: &mut Ui, target: &mut LayerTarget, columns: Columns) {
        let before = target.clone();
        let character = self.session.document.project.character();
        let is_factor = columns.has_factor && target.shape.is_some();
        let label = if is_factor { "Factor" } else { columns.value };
        ui.label(label);
        value_ui(ui, label, &before, &mut target.value);
        if let Some(label) = columns.off {
            let mut has_off = target.off.is_some();
            if ui
                .checkbox(&mut has_off, label)
                .on_hover_text("A value of its own. Otherwise it is the model's.")
                .changed()
            {
                target.off = has_off.then(|| self.first_off_value(target));
            }
            target.off.iter_mut().for_each(|off| value_ui(ui, label, &before, off));
        }
        let Some(key) = &target.shape else { return };
        if columns.pins {
            let tip = "Wins over the face and other layers while on, and lets go when off. Without it, the shape is \
                       held at its off value even while the face wants it.";
            ui.checkbox(&mut target.pin, "Pin").on_hover_text(tip);
        }
        let found = find_shapes(&character.shapes, None, key);
        let mut is_everywhere = target.mesh.is_none();
        if found.len() > 1 && ui.checkbox(&mut is_everywhere, "All Meshes").changed() {
            target.mesh = (!is_everywhere).then(|| character.shapes[found[0]].mesh.clone());
        }
    }

    /// A material's own value, a hidden object, or a shape at 0.
    fn first_off_value(&self, target: &LayerTarget) -> LayerValue {
        let materials = self.session.document.project.character().material_values();
        let index = (0..materials.len()).find(|&index| Some(material_key(&materials, index)) == target.material);
        match index.map(|index| material_start(&materials[index], target.property)) {
            Some(value) if target.property.is_color() => LayerValue::Color(value.to_array()),
            None if target.object.is_some() => LayerValue::Flag(false),
            value => LayerValue::Number(value.unwrap_or_default().x),
        }
    }
}
