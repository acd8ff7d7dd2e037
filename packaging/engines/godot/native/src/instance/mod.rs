//! One character, with its inputs. Its methods are in a file for each subject.

mod body;
mod face;
mod frame;
mod hands;
mod inputs;
mod layers;
mod motion;

use std::collections::HashMap;

use godot::prelude::*;
use rigsmith_core::{Ghost, Inputs, Instance, Side, Solver, Speech, Transform};

#[derive(GodotClass)]
#[class(no_init, rename = RigsmithNativeInstance)]
pub struct NativeInstance {
    solver: Solver,
    instance: Instance,
    inputs: Inputs,
    /// Room for a pose on its way in or out.
    pose: Vec<Transform>,
    /// What `speak` says.
    line: Speech,
    ghosts: HashMap<Side, Ghost>,
}

// Godot's bindings gather the secondary blocks under this one.
#[godot_api]
impl NativeInstance {
    pub fn new(solver: &Solver) -> Self {
        Self {
            solver: solver.clone(),
            instance: solver.instance(),
            inputs: Inputs::new(),
            pose: Vec::new(),
            line: Speech::from_text(""),
            ghosts: HashMap::new(),
        }
    }
}
