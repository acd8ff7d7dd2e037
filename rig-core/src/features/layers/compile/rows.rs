//! From the names in targets and conditions to slots and parameters.

use glam::Vec3;

use super::Compiler;
use crate::document::ProblemKind;
use crate::features::layers::machine::Test;
use crate::features::layers::parameters::LARGEST;
use crate::features::layers::property::{Property, Slot, material_start};
use crate::features::layers::settings::{LayerCondition, LayerTarget, LayerValue};
use crate::model::{find_shapes, material_key};

/// A target on one slot. A target with no mesh may make several.
#[derive(Clone, Copy)]
pub struct Row {
    pub slot: usize,
    /// Its target's place in its list.
    pub target: usize,
    pub value: Vec3,
    /// Its own off value, or else the model's.
    pub rest: Vec3,
    pub has_off_value: bool,
    pub is_pinned: bool,
}

/// A number from the file, made finite.
pub fn bounded(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-LARGEST, LARGEST) }
}

impl Compiler<'_> {
    pub fn slot(&mut self, property: Property) -> usize {
        let context = self.context;
        let slots = &mut self.bound.slots;
        *self.bound.slot_by_property.entry(property).or_insert_with(|| {
            let (start, is_spoken_for) = match property {
                Property::Visible(_) => (Vec3::ONE, false),
                Property::Shape(shape) => (
                    Vec3::splat(context.shapes[shape].weight),
                    context.face.blinks_with(shape) || context.face.speaks_with(shape),
                ),
                Property::Material(index, factor) => (material_start(&context.materials[index], factor), false),
            };
            slots.push(Slot { property, start, is_spoken_for });
            slots.len() - 1
        })
    }

    /// Makes these nodes start hidden. It must come before any row takes its rest from them.
    pub fn hide(&mut self, keys: &[String]) {
        for key in keys {
            let Some(joint) = (self.context.joint)(key) else {
                let message = format!("The model has no node \"{key}\" to hide. Run Auto Setup, or remove it.");
                self.warning(ProblemKind::Missing, "layers.hidden", message);
                continue;
            };
            let slot = self.slot(Property::Visible(joint));
            self.bound.slots[slot].start = Vec3::ZERO;
        }
    }

    pub fn shapes(&mut self, path: &str, mesh: Option<&str>, key: &str) -> Vec<usize> {
        let found = find_shapes(self.context.shapes, mesh, key);
        if self.context.shapes.is_empty() {
            self.error(
                ProblemKind::Missing,
                path,
                format!("The model has no shapes, so none is \"{key}\". Export it with its morph targets."),
            );
        } else if found.is_empty() {
            let owner = mesh.map_or("The model".to_owned(), |mesh| format!("The mesh \"{mesh}\""));
            self.error(
                ProblemKind::Missing,
                path,
                format!("{owner} has no shape \"{key}\". Pick another shape, or remove this one."),
            );
        }
        found
    }

    fn properties(&mut self, path: &str, target: &LayerTarget) -> Vec<Property> {
        let (found, kind, key): (Vec<Property>, _, _) = match (&target.object, &target.shape, &target.material) {
            (Some(key), None, None) => {
                ((self.context.joint)(key).map(Property::Visible).into_iter().collect(), "object", key)
            }
            (None, Some(key), None) => {
                return self.shapes(path, target.mesh.as_deref(), key).into_iter().map(Property::Shape).collect();
            }
            (None, None, Some(key)) => {
                let materials = self.context.materials;
                let named = (0..materials.len()).filter(|&index| material_key(materials, index) == *key);
                (named.map(|index| Property::Material(index, target.property)).collect(), "material", key)
            }
            _ => {
                self.error(
                    ProblemKind::Structure,
                    path,
                    "A target must name one object, shape or material. Give it one, or remove it.",
                );
                return Vec::new();
            }
        };
        if found.is_empty() {
            self.error(
                ProblemKind::Missing,
                path,
                format!("The model has no {kind} \"{key}\". Pick another, or remove this one."),
            );
        }
        found
    }

    /// The rows of the list `targets` in the object at `path`.
    pub fn rows(&mut self, path: &str, targets: &[LayerTarget]) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, target) in targets.iter().enumerate() {
            let path = format!("{path}.targets.{index}");
            let has_color = target.off.iter().chain([&target.value]).any(|value| matches!(value, LayerValue::Color(_)));
            if has_color && !(target.material.is_some() && target.property.is_color()) {
                self.error(
                    ProblemKind::Structure,
                    path,
                    "This target takes one number, and has a colour. Give it a number.",
                );
                continue;
            }
            for property in self.properties(&path, target) {
                let slot = self.slot(property);
                let vector = |value: LayerValue| Vec3::from(value.numbers().map(bounded));
                rows.push(Row {
                    slot,
                    target: index,
                    value: vector(target.value),
                    rest: target.off.map_or(self.bound.slots[slot].start, vector),
                    has_off_value: target.off.is_some(),
                    is_pinned: target.pin && matches!(property, Property::Shape(_)),
                });
            }
        }
        rows
    }

    pub fn parameter(&mut self, path: &str, name: &str) -> Option<usize> {
        let found = self.bound.parameter_by_name.get(name).copied();
        if found.is_none() {
            self.error(
                ProblemKind::Missing,
                path,
                format!("No entry or parameter is called \"{name}\". Pick another, or add the parameter."),
            );
        }
        found
    }

    /// All of the list `when` in the object at `path`, or none.
    pub fn tests(&mut self, path: &str, conditions: &[LayerCondition]) -> Option<Vec<Test>> {
        let tests = conditions.iter().enumerate().map(|(index, condition)| {
            let parameter = self.parameter(&format!("{path}.when.{index}"), &condition.parameter)?;
            Some(Test { parameter, is: condition.is, value: bounded(condition.value) })
        });
        tests.collect::<Vec<_>>().into_iter().collect()
    }
}
