//! A face for tests to direct.

use rigsmith_core::internal::api::bind;
use rigsmith_core::internal::document::{Keys, Rig};
use rigsmith_core::internal::face::{Expression, Face, ShapeWeight};
use rigsmith_core::internal::frame::Subject;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::Character;
use rigsmith_core::internal::setup::auto_setup;
use rigsmith_core::{Inputs, Instance, Solver, Speech};
use serde_json::Value;

use crate::support::mannequin;

pub const DT: f32 = 1.0 / 60.0;

#[derive(Clone)]
pub struct Head {
    pub solver: Solver,
    pub instance: Instance,
}

impl Head {
    /// The mannequin with its face on and automatic blinking off.
    pub fn new(edit: impl FnOnce(&mut Face)) -> Self {
        let mut project = mannequin();
        (project.rig.face.enabled, project.rig.face.blink.enabled) = (true, false);
        edit(&mut project.rig.face);
        Self::of(project.solver())
    }

    /// The same for any character, from Auto Setup.
    pub fn set_up(character: &Character, edit: impl FnOnce(&mut Face)) -> Self {
        let (mut rig, keys) = set_up(character);
        (rig.face.enabled, rig.face.blink.enabled) = (true, false);
        edit(&mut rig.face);
        let Character { skeleton, shapes, .. } = character;
        Self::of(bind(&rig, &Subject { skeleton, keys: &keys, shapes, materials: &[], clips: &[] }))
    }

    pub fn of(solver: Solver) -> Self {
        Self { instance: solver.instance(), solver }
    }

    pub fn feeling(mut self, emotion: &str, weight: f32) -> Self {
        assert!(self.instance.set_emotion(emotion, weight, 0.0));
        self.step(1)
    }

    pub fn saying(mut self, viseme: &str, weight: f32) -> Self {
        assert!(self.instance.set_viseme(viseme, weight));
        self.step(1)
    }

    pub fn step(mut self, frames: usize) -> Self {
        (0..frames).for_each(|_| self.instance.update(DT, &Inputs::new()));
        self
    }

    /// A shape's weight after each of the next frames.
    pub fn watch(&mut self, shape: &str, frames: usize) -> Vec<f32> {
        let frame = |_| {
            self.instance.update(DT, &Inputs::new());
            self.weight(shape)
        };
        (0..frames).map(frame).collect()
    }

    pub fn index(&self, shape: &str) -> usize {
        self.solver.shape_names().position(|(_, name)| name == shape).unwrap()
    }

    pub fn weight(&self, shape: &str) -> f32 {
        self.instance.shape_weights()[self.index(shape)]
    }
}

#[track_caller]
pub fn near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 1e-4, "{found} is not {wanted}");
}

pub fn expression(shapes: &[(&str, f32)]) -> Expression {
    let entry = |&(shape, weight): &(&str, f32)| ShapeWeight { shape: shape.into(), weight, ..ShapeWeight::default() };
    Expression { shapes: shapes.iter().map(entry).collect(), ..Expression::default() }
}

pub fn shapes_of(expression: &Expression) -> Vec<&str> {
    expression.shapes.iter().filter(|entry| entry.weight > 0.0).map(|entry| entry.shape.as_str()).collect()
}

/// One viseme, held.
pub fn held(viseme: &str, seconds: f32) -> Speech {
    Speech::from_cues(&[(0.0, viseme), (seconds, "sil")]).unwrap()
}

pub fn set_up(character: &Character) -> (Rig, Keys) {
    let (mut rig, mut keys) = Default::default();
    auto_setup(character, &mut rig, &mut keys).unwrap();
    (rig, keys)
}

/// The mannequin with other names for its shapes.
pub fn renamed(name: impl Fn(usize, &str) -> String) -> Character {
    let mut character = mannequin().character().clone();
    character.shapes.iter_mut().enumerate().for_each(|(index, shape)| shape.name = name(index, &shape.name));
    character
}

/// The mannequin with its file's JSON edited. `edit` also gets the face's node.
pub fn rewritten(edit: impl FnOnce(&mut Value, usize)) -> Character {
    let mut document = Document::parse(&rigsmith_assets::mannequin(), None).unwrap();
    let node = document.json["nodes"].as_array().unwrap().iter().position(|node| node["name"] == "face").unwrap();
    edit(&mut document.json, node);
    import(&document).unwrap()
}
