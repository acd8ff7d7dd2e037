//! What a game calls to drive the layers and to read them.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::BoundLayers;
use super::bind::is_animated;
use super::compile::{BindContext, compile};
use super::parameters::ParameterKind;
use super::property::MaterialState;
use super::settings::{Layers, MergedLayers};
use crate::api::{Inputs, Instance, Solver};
use crate::document::{Problem, to_value};
use crate::error::{ErrorKind, Result, fault};
use crate::model::{MaterialFactor, NodeId};

impl Solver {
    /// The name of each material, which may be empty or repeated, in the order of the model's glTF file.
    pub fn material_names(&self) -> impl Iterator<Item = &str> {
        self.0.layers.materials.iter().map(|material| material.name.as_str())
    }
}

impl Inputs {
    /// Places one of the 64 points that fire touch triggers, or with `None` takes it away.
    pub fn set_touch_point(&mut self, index: usize, point: Option<[f32; 3]>) -> bool {
        self.touches.set(index, point)
    }
}

impl Instance {
    fn layers(&self) -> &BoundLayers {
        self.state.layers.layers(&self.solver.0.layers)
    }

    /// The names of the layers' parameters and entries, those of added layers last.
    pub fn layer_parameter_names(&self) -> impl Iterator<Item = &str> {
        self.layers().parameters.iter().map(|parameter| parameter.name.as_str())
    }

    /// Sets a parameter or an entry. A toggle is on from 0.5, and turns the rest of its exclusive group off. A radial
    /// goes from 0 to 1. A group takes the number of a member, from 1, or 0 for none. False, with nothing changed,
    /// for an unknown name, a trigger other than a touch that flips, or a value that is not finite.
    #[must_use = "false means that the parameter was not set"]
    pub fn set_layer_parameter(&mut self, name: &str, value: f32) -> bool {
        let index = self.layers().parameter_by_name.get(name).copied();
        index.is_some_and(|index| self.set_layer_parameter_at(index, value))
    }

    pub(crate) fn set_layer_parameter_at(&mut self, index: usize, value: f32) -> bool {
        let (layers, playing) = self.state.layers.split(&self.solver.0.layers);
        layers.set(&mut playing.parameters, index, value)
    }

    /// This character's place for one of its solver's parameters, which added layers may have moved.
    pub(crate) fn layer_parameter_place(&self, in_solver: usize) -> Option<usize> {
        let name = &self.solver.0.layers.parameters.get(in_solver)?.name;
        match &self.state.layers.with_added {
            Some(layers) => layers.parameter_by_name.get(name).copied(),
            None => Some(in_solver),
        }
    }

    /// The value of a parameter or an entry. A trigger has how far it fired in the last frame, from 0 to 1, and a
    /// preset has 1 if everything was as it sets it.
    #[must_use = "it only reads the value; `None` means that there is no such parameter"]
    pub fn layer_parameter(&self, name: &str) -> Option<f32> {
        self.layers().parameter_by_name.get(name).map(|&index| self.state.layers.playing.parameters[index])
    }

    /// Sets every entry that a preset names. False when there is no preset of that name.
    #[must_use = "false means that there is no such preset"]
    pub fn apply_preset(&mut self, name: &str) -> bool {
        let layers = self.layers();
        let kind = layers.parameter_by_name.get(name).map(|&index| &layers.parameters[index].kind);
        matches!(kind, Some(ParameterKind::Preset(_))) && self.set_layer_parameter(name, 1.0)
    }

    /// The name of each layer and of the state that it is in, first to last.
    pub fn layer_states(&self) -> impl Iterator<Item = (&str, &str)> {
        let layers = self.layers().layers.iter().zip(&self.state.layers.playing.places);
        layers.map(|(layer, place)| (layer.name.as_str(), layer.states[place.state].name.as_str()))
    }

    /// Whether to draw the mesh on a bone: false when the rig or a layer hides it or a bone above it, and past the last bone.
    pub fn is_visible(&self, bone: usize) -> bool {
        let skeleton = &self.solver.0.skeleton;
        let playing = &self.state.layers.playing;
        skeleton
            .joint_of_node(NodeId::new(bone))
            .is_some_and(|joint| playing.is_visible(self.layers(), skeleton, joint))
    }

    /// A material's values, by its place in [`Solver::material_names`]. `None` past the last one.
    pub fn material(&self, index: usize) -> Option<MaterialState> {
        let material = self.state.layers.playing.material(self.layers(), index)?;
        let change = |factor| self.solver.0.face.materials.change(index, factor, &self.state.face.levels);
        Some(material.changed(change(MaterialFactor::Color), change(MaterialFactor::Emissive).truncate()))
    }

    /// One of a material's values, as layers and expressions have set it, with 0 for the numbers that it does not use.
    /// It also has those that [`Self::material`] lacks: MToon's colours, and where the textures lie. `None` past the
    /// last material.
    pub fn material_factor(&self, index: usize, factor: MaterialFactor) -> Option<[f32; 4]> {
        let start = self.layers().materials.get(index)?.factor(factor);
        let value = || start + self.solver.0.face.materials.change(index, factor, &self.state.face.levels);
        Some(match factor {
            MaterialFactor::Color => self.material(index)?.color(),
            MaterialFactor::Emissive => Vec3::from(self.material(index)?.emissive()).extend(0.0).to_array(),
            MaterialFactor::UvScale | MaterialFactor::UvOffset => value().to_array(),
            _ => value().max(Vec4::ZERO).to_array(),
        })
    }

    /// Adds a named set of layers to this character, after the rig's and before every pin layer. `json` is an item of
    /// the rig file's `layers.merged`. It allocates. On an error nothing changes.
    pub fn add_layers(&mut self, json: &str) -> Result<()> {
        let set: MergedLayers = serde_json::from_str(json).map_err(|error| {
            fault(
                ErrorKind::Damaged,
                format!("the layers cannot be read ({error})"),
                "Write them as an item of \"layers.merged\".",
            )
        })?;
        let mut source = self.layers().source.clone();
        if set.name.is_empty() || source.merged.iter().any(|merged| merged.name == set.name) {
            let cause = format!("the layers' name, \"{}\", is empty or taken", set.name);
            return Err(fault(ErrorKind::Invalid, cause, "Set \"name\" to one of their own."));
        }
        let prefix = format!("layers.merged.{}.", source.merged.len());
        source.merged.push(set);
        let (layers, problems) = self.compiled(&source);
        let mut errors = problems.iter().filter(|problem| problem.is_error());
        if let Some((path, problem)) = errors.find_map(|error| Some((error.path().strip_prefix(&prefix)?, error))) {
            return Err(fault(ErrorKind::Invalid, format!("the layers have an error at {path}"), problem.message()));
        }
        self.switch_to(Some(Arc::new(layers)));
        Ok(())
    }

    /// Takes away a set that [`Self::add_layers`] added, and whatever it had set. False when there is none of that name.
    #[must_use = "false means that no such set was added"]
    pub fn remove_layers(&mut self, name: &str) -> bool {
        let mut source = self.layers().source.clone();
        let fixed = self.solver.0.layers.source.merged.len();
        let Some(added) = source.merged[fixed..].iter().position(|set| set.name == name) else { return false };
        source.merged.remove(fixed + added);
        self.switch_to((source.merged.len() > fixed).then(|| Arc::new(self.compiled(&source).0)));
        true
    }

    /// The sets that the game has added, as [`Self::add_layers`] takes them.
    pub(crate) fn added_layers(&self) -> Vec<String> {
        let added = &self.layers().source.merged[self.solver.0.layers.source.merged.len()..];
        added.iter().map(|set| to_value(set).to_string()).collect()
    }

    /// All of it again: what Reset sets and what Hold the rest keeps depend on every layer.
    fn compiled(&self, source: &Layers) -> (BoundLayers, Vec<Problem>) {
        let bound = &self.solver.0;
        let context = BindContext {
            skeleton: &bound.skeleton,
            shapes: &bound.shapes,
            materials: &bound.layers.materials,
            face: &bound.face,
            joint: &|key| bound.layers.keys.joint(key).or_else(|| bound.skeleton.find(key)),
            is_animated: &|shape| is_animated(&bound.clips, &bound.shapes, shape),
        };
        compile(source, &context)
    }

    fn switch_to(&mut self, with_added: Option<Arc<BoundLayers>>) {
        let new = with_added.as_deref().unwrap_or(&self.solver.0.layers);
        self.state.layers.playing = self.state.layers.playing.carried_over(self.layers(), new);
        self.state.layers.with_added = with_added;
    }
}
