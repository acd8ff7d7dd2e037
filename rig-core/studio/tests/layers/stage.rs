//! A small figure with no face resolver, so that only its layers and its one clip move it.

use std::sync::Arc;

use glam::{Vec3A, Vec4};
use rigsmith_core::internal::api::{bind, bound, state};
use rigsmith_core::internal::document::{Keys, Rig};
use rigsmith_core::internal::frame::{Playable, Subject};
use rigsmith_core::internal::layers::BoundLayers;
use rigsmith_core::internal::model::{
    Channel, Clip, Interpolation, MaterialValues, Node, NodeId, Shape, Skeleton, Track, Trs,
};
use rigsmith_core::{Inputs, Instance, Solver};
pub use serde_json::{Value, json};

pub const FRAME: f32 = 1.0 / 60.0;
/// The weight at which the clip `tracking` holds the smile.
pub const TRACKED: f32 = 0.3;
/// The weight that the model gives `puff`, and the roughness that it gives `skin`.
pub const PUFF: f32 = 0.25;
pub const ROUGH: f32 = 0.5;

pub struct Figure {
    pub solver: Solver,
    pub instance: Instance,
    pub inputs: Inputs,
}

impl Figure {
    /// Before its first frame. `layers` is the rig file's section.
    pub fn loading(layers: Value) -> Self {
        let shapes = [("smile", 0.0), ("frown", 0.0), ("puff", PUFF), ("brow", 0.0), ("still", 0.0)];
        let shapes = shapes.map(|(name, weight)| Shape { mesh: "face".to_owned(), name: name.to_owned(), weight });
        let teeth = ["smile", ""].map(|name| Shape { mesh: "teeth".to_owned(), name: name.to_owned(), weight: 0.0 });
        Self::with_shapes(layers, &[&shapes[..], &teeth].concat())
    }

    pub fn with_shapes(layers: Value, shapes: &[Shape]) -> Self {
        let nodes = [("root", None), ("hand", Some(0)), ("sword", Some(1)), ("gem", Some(2)), ("axe", Some(1))];
        let nodes = nodes.map(|(name, parent)| Node {
            name: name.to_owned(),
            parent: parent.map(NodeId::new),
            rest: Trs::at(Vec3A::Y),
        });
        let skin = MaterialValues { name: "skin".to_owned(), color: [1.0; 4], roughness: ROUGH, ..Default::default() };
        let held = |shape: usize, weight: f32| Track {
            channel: Channel::Weight(shape),
            interpolation: Interpolation::Linear,
            times: vec![0.0, 1.0],
            values: vec![Vec4::X * weight; 2],
        };
        let clip = Arc::new(Clip::new("tracking", vec![held(0, TRACKED), held(4, 0.0)]));
        let subject = Subject {
            skeleton: &Arc::new(Skeleton::new(&nodes).unwrap()),
            keys: &Keys::default(),
            shapes,
            materials: &[skin, MaterialValues::default()],
            clips: &[Playable { clip, looping: true }][..shapes.len().min(1)],
        };
        Self::of(bind(&Rig { layers: serde_json::from_value(layers).unwrap(), ..Rig::default() }, &subject))
    }

    pub fn of(solver: Solver) -> Self {
        Self { instance: solver.instance(), inputs: Inputs::new(), solver }
    }

    pub fn new(layers: Value) -> Self {
        let mut figure = Self::loading(layers);
        figure.settle();
        figure
    }

    pub fn settle(&mut self) -> &mut Self {
        self.instance.settle(&self.inputs);
        self
    }

    pub fn step(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| self.instance.update(FRAME, &self.inputs));
        self
    }

    pub fn set(&mut self, name: &str, value: f32) -> &mut Self {
        assert!(self.instance.set_layer_parameter(name, value), "{name} cannot be set");
        self
    }

    /// Puts the touch point this far to the side of the hand.
    pub fn touch(&mut self, distance: f32) -> &mut Self {
        assert!(self.inputs.set_touch_point(0, Some([distance, 2.0, 0.0])));
        self
    }

    pub fn shape(&self, name: &str) -> f32 {
        self.instance.shape_weights()[self.solver.shape_names().position(|(_, shape)| shape == name).unwrap()]
    }

    pub fn shows(&self, bone: &str) -> bool {
        self.instance.is_visible(self.solver.find_bone(bone).unwrap())
    }

    pub fn roughness(&self) -> f32 {
        self.instance.material(0).unwrap().roughness()
    }

    pub fn state(&self, layer: &str) -> &str {
        self.instance.layer_states().find(|&(name, _)| name == layer).unwrap_or_else(|| panic!("no layer {layer}")).1
    }

    pub fn order(&self) -> Vec<&str> {
        self.instance.layer_states().map(|(layer, _)| layer).collect()
    }

    /// Plays a frame for each expected state of a layer and weight of a shape.
    #[track_caller]
    pub fn plays(&mut self, layer: &str, shape: &str, frames: &[(&str, f32)]) -> &mut Self {
        for (index, expected) in frames.iter().enumerate() {
            self.step(1);
            assert_eq!((self.state(layer), self.shape(shape)), *expected, "in frame {index}");
        }
        self
    }

    pub fn compiled(&self) -> &BoundLayers {
        state(&self.instance).layers.layers(&bound(&self.solver).layers)
    }

    /// Each state of a layer, with its Write Defaults.
    pub fn states(&self, layer: &str) -> Vec<(&str, bool)> {
        let layer = self.compiled().layers.iter().find(|compiled| compiled.name == layer).unwrap();
        layer.states.iter().map(|state| (state.name.as_str(), state.write_defaults)).collect()
    }

    pub fn resets(&self, layer: &str) -> bool {
        self.states(layer).iter().any(|state| state.0 == "Reset")
    }

    pub fn problems(&self) -> Vec<String> {
        self.solver.problems().iter().map(ToString::to_string).collect()
    }
}

/// A toggle that pins a shape.
pub fn pinning(name: &str, shape: &str, value: f32) -> Value {
    json!({"name": name, "targets": [{"shape": shape, "value": value, "pin": true}]})
}

/// A touch trigger of half a unit round the hand.
pub fn touching(name: &str, mode: &str, targets: Value) -> Value {
    json!({"name": name, "kind": "touch", "touch": {"bone": "hand", "mode": mode, "radius": 0.5}, "targets": targets})
}

/// A layer of one state that holds a shape.
pub fn holding(name: &str, shape: &str, value: f32) -> Value {
    json!({"name": name, "states": [{"name": "Hold", "targets": [{"shape": shape, "value": value}]}]})
}

/// A layer of one empty state, there for its Write Defaults.
pub fn empty(name: &str, write_defaults: bool) -> Value {
    json!({"name": name, "states": [{"name": "Idle", "writeDefaults": write_defaults}]})
}

/// A layer that holds a shape at 1 while the parameter `go` is up, and has an empty state otherwise.
pub fn gesture(shape: &str, write_defaults: bool) -> Value {
    let to = |state: &str, is: &str| json!([{"to": state, "when": [{"parameter": "go", "is": is}]}]);
    json!({"name": "Gesture", "states": [
        {"name": "Idle", "writeDefaults": write_defaults, "transitions": to("Go", "above")},
        {"name": "Go", "writeDefaults": write_defaults, "targets": [{"shape": shape}], "transitions": to("Idle", "below")},
    ]})
}

/// A layer that is one direct tree, in which the parameter `go` drives a shape.
pub fn direct(shape: &str) -> Value {
    let tree = json!({"children": [{"parameter": "go", "targets": [{"shape": shape}]}]});
    json!({"name": "Direct", "states": [{"name": "Tree", "writeDefaults": false, "tree": tree}]})
}

/// An object with more keys.
pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}
