//! Gives every entry its parameter, and says what drives it.

use glam::Vec3A;

use super::rows::bounded;
use super::{Compiler, Entry};
use crate::document::ProblemKind;
use crate::features::layers::machine::Test;
use crate::features::layers::parameters::{Parameter, ParameterKind};
use crate::features::layers::property::Property;
use crate::features::layers::settings::{EntryKind, LayerTest, Layers, SourceMode, TouchMode};
use crate::features::layers::touch::TouchBall;
use crate::model::math::inverse;

impl Compiler<'_> {
    /// A set's parameters follow those of the sets before it, so that adding one renumbers nothing.
    pub fn declare<'a>(&mut self, source: &'a Layers) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        for set in source.sets() {
            for (name, &start) in set.parameters {
                self.add_parameter(name, start, ParameterKind::Number);
            }
            for (index, source) in set.entries.iter().enumerate() {
                let path = format!("{}.entries.{index}", set.path());
                let name = &source.name;
                let (start, kind) = match source.kind {
                    EntryKind::Toggle => (source.default, ParameterKind::Toggle { group: None }),
                    EntryKind::Radial => (source.default, ParameterKind::Radial),
                    EntryKind::Group => (0.0, ParameterKind::Group { members: Vec::new() }),
                    EntryKind::Touch if source.flips() => (source.default, ParameterKind::Broken),
                    _ => (0.0, ParameterKind::Broken),
                };
                if name.is_empty() {
                    self.error(
                        ProblemKind::Missing,
                        format!("{path}.name"),
                        "This entry has no name, so it is left out. Give it one.",
                    );
                } else if let Some(parameter) = self.add_parameter(name, start, kind) {
                    let has_rows = !matches!(source.kind, EntryKind::Group | EntryKind::Preset);
                    let rows = if has_rows { self.rows(&path, &source.targets) } else { Vec::new() };
                    entries.push(Entry { source, set, path, parameter, rows, held: Vec::new() });
                } else {
                    let message = format!("Another entry or a parameter is called \"{name}\". Rename this one.");
                    self.error(ProblemKind::Conflict, format!("{path}.name"), message);
                }
            }
        }
        // Presets last, since each asks whether what it sets can be set.
        let (presets, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| entry.source.kind == EntryKind::Preset);
        for entry in others.into_iter().chain(presets) {
            let kind = match entry.source.kind {
                EntryKind::Toggle => self.join_group(entry),
                EntryKind::Preset => Some(self.preset(entry)),
                EntryKind::Condition => self.condition(entry),
                EntryKind::Shape | EntryKind::Follow => self.watcher(entry),
                EntryKind::Touch => self.touch(entry),
                EntryKind::Group | EntryKind::Radial => None,
            };
            if let Some(kind) = kind {
                self.bound.parameters[entry.parameter].kind = kind;
            }
        }
        entries
    }

    /// `None` when the name is taken.
    fn add_parameter(&mut self, name: &str, start: f32, kind: ParameterKind) -> Option<usize> {
        let index = self.bound.parameters.len();
        if *self.bound.parameter_by_name.entry(name.to_owned()).or_insert(index) != index {
            return None;
        }
        self.bound.parameters.push(Parameter { name: name.to_owned(), start: bounded(start), kind });
        Some(index)
    }

    fn join_group(&mut self, entry: &Entry) -> Option<ParameterKind> {
        let name = entry.source.group.as_ref()?;
        let group = self.bound.parameter_by_name.get(name).copied();
        if let Some(ParameterKind::Group { members }) = group.map(|group| &mut self.bound.parameters[group].kind) {
            members.push(entry.parameter);
            return Some(ParameterKind::Toggle { group });
        }
        self.error(
            ProblemKind::Missing,
            format!("{}.group", entry.path),
            format!("There is no exclusive group \"{name}\". Pick another."),
        );
        None
    }

    fn preset(&mut self, entry: &Entry) -> ParameterKind {
        let path = format!("{}.sets", entry.path);
        let mut tests = Vec::new();
        for (name, &value) in &entry.source.sets {
            let Some(parameter) = self.parameter(&path, name) else { continue };
            if self.bound.parameters[parameter].kind.is_settable() {
                tests.push(Test { parameter, is: LayerTest::Equal, value: bounded(value) });
            } else {
                self.error(
                    ProblemKind::Structure,
                    &path,
                    format!("\"{name}\" is a trigger or a preset, which a preset cannot set. Remove it."),
                );
            }
        }
        ParameterKind::Preset(tests)
    }

    fn condition(&mut self, entry: &Entry) -> Option<ParameterKind> {
        if entry.source.when.is_empty() {
            self.warning(
                ProblemKind::NoEffect,
                format!("{}.when", entry.path),
                "With no condition it never fires. Add one.",
            );
        }
        Some(ParameterKind::Condition { tests: self.tests(&entry.path, &entry.source.when)?, any: entry.source.any })
    }

    fn watcher(&mut self, entry: &Entry) -> Option<ParameterKind> {
        let source = &entry.source.source;
        let path = format!("{}.source.shape", entry.path);
        if source.shape.is_empty() {
            self.warning(ProblemKind::NoEffect, path, "It watches no shape, so it does nothing. Pick one.");
            return None;
        }
        let shape = *self.shapes(&path, source.mesh.as_deref(), &source.shape).first()?;
        let slot = self.slot(Property::Shape(shape));
        if entry.rows.iter().any(|row| row.slot == slot) {
            self.error(
                ProblemKind::Structure,
                path,
                "It sets the shape that it watches. Pick another, or remove that target.",
            );
            return None;
        }
        let (from, to) = (bounded(source.from), bounded(source.to));
        Some(match (entry.source.kind, source.mode) {
            (EntryKind::Follow, _) => ParameterKind::Follow { slot },
            (_, SourceMode::Ramp) => ParameterKind::ShapeTrigger { slot, from, to },
            (_, SourceMode::Switch) => ParameterKind::ShapeTrigger { slot, from, to: from },
        })
    }

    fn touch(&mut self, entry: &Entry) -> Option<ParameterKind> {
        let touch = &entry.source.touch;
        let path = format!("{}.touch.bone", entry.path);
        let Some(key) = &touch.bone else {
            self.warning(ProblemKind::NoEffect, path, "It is on no bone, so it never fires. Pick one.");
            return None;
        };
        let Some(joint) = (self.context.joint)(key) else {
            self.error(ProblemKind::Missing, path, format!("The model has no bone \"{key}\". Pick another bone."));
            return None;
        };
        let offset = Vec3A::from(touch.offset.map(bounded));
        let centre = inverse(&self.context.skeleton.rest_model()[joint])
            .map_or(Vec3A::ZERO, |inside| inside.transform_vector3a(offset));
        let radius = bounded(touch.radius).max(0.0);
        let inner = if touch.mode == TouchMode::Fade { bounded(touch.inner_radius).clamp(0.0, radius) } else { radius };
        if touch.flip && !entry.source.flips() {
            let message = "A Fade goes by distance and does not flip. Choose Hold, or switch Flip off.";
            self.warning(ProblemKind::Conflict, format!("{}.touch.flip", entry.path), message);
        }
        let ball = TouchBall { joint, centre, radius, inner_radius: inner };
        Some(if entry.source.flips() { ParameterKind::Flip(ball) } else { ParameterKind::Touch(ball) })
    }
}
