//! Springs.

mod baking;
mod forces;
mod proposal;
mod robustness;
mod three_vrm;
mod vrm;
mod wardrobe;

use std::sync::LazyLock;

use glam::{Mat4, Quat, Vec3A};
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Inputs, Instance, Solver};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use crate::files::builder::Gltf;
use crate::files::folder::Folder;
use crate::support::{corpus, library};

const DT: f32 = 1.0 / 60.0;

/// The mannequin with a ponytail, a tail and a skirt, with Auto Setup's springs switched on.
pub fn dressed() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        let mut project = Folder::new().project(&wardrobe::outfit(wardrobe::KNEE_LENGTH, true));
        project.rig.springs.enabled = true;
        project
    });
    PROJECT.clone()
}

/// With the mannequin's run.
fn godette() -> Option<Project> {
    let mut project = Project::import(corpus("humanoids/godette.vrm")?.to_str()?, library()).unwrap().0;
    project.add_clip("builtin:mannequin", "run").unwrap();
    Some(project)
}

/// `post` at the origin, and under it `pivot`, a metre up, whose child `end` is half a metre along X.
fn arm_model() -> Gltf {
    Gltf::with_nodes(json!([
        { "name": "post", "children": [1] },
        { "name": "pivot", "translation": [0, 1, 0], "children": [2] },
        { "name": "end", "translation": [0.5, 0, 0] },
    ]))
}

/// That model, with `pivot` as a chain that has these keys and meets these colliders.
fn arm(mut chain: Value, colliders: Value) -> Project {
    let mut project = Folder::new().project(&arm_model());
    if chain["bones"].is_null() {
        chain["bones"] = json!(["pivot", "end"]);
    }
    if chain["colliders"].is_null() {
        chain["colliders"] = colliders.as_object().unwrap().keys().cloned().collect();
    }
    let springs = json!({ "enabled": true, "gusts": 0, "chains": { "arm": chain }, "colliders": colliders });
    project.rig.set("springs", springs).unwrap();
    project
}

struct Player {
    instance: Instance,
    inputs: Inputs,
}

impl Player {
    fn new(solver: &Solver, clip: Option<&str>) -> Self {
        let mut instance = solver.instance();
        assert!(clip.is_none_or(|clip| instance.cross_fade(clip, 0.0)));
        instance.update(0.0, &Inputs::new());
        Self { instance, inputs: Inputs::new() }
    }

    fn step(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.instance.update(DT, &self.inputs));
    }

    fn step_to(&mut self, root: Vec3A, dt: f32) {
        assert!(self.inputs.set_root(Trs::at(root).plain()));
        self.instance.update(dt, &self.inputs);
    }

    /// In model space.
    fn at(&self, bone: &str) -> Vec3A {
        let bone = solver_of(&self.instance).find_bone(bone).unwrap();
        Vec3A::from_vec4(Mat4::from_cols_array(&self.instance.model_matrix(bone).unwrap()).w_axis)
    }

    /// The local rotation of each bone that swings.
    fn swings(&self) -> Vec<Quat> {
        let joints = bound(solver_of(&self.instance)).springs.joints();
        joints.map(|joint| state(&self.instance).pose.local.rotation(joint)).collect()
    }
}

/// The widest angle between two lists of rotations.
fn degrees_apart(a: &[Quat], b: &[Quat]) -> f32 {
    assert!(!a.is_empty() && a.len() == b.len() && a.iter().chain(b).all(|turn| turn.is_finite()));
    a.iter().zip(b).map(|(a, b)| angle_of(*a * b.inverse()).to_degrees()).fold(0.0, f32::max)
}

#[track_caller]
fn below(found: f32, limit: f32) {
    assert!(found < limit, "{found} is not below {limit}");
}
