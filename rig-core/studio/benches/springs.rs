//! What 100 spring joints with 10 colliders add to a frame.

use std::hint::black_box;
use std::time::Instant;

use glam::Vec3A;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Error, Inputs, Instance};
use rigsmith_studio::project::{Library, Project};

const MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../packaging/verify/peers/springs.gltf");
const RUNS: usize = 201;
const FRAMES: usize = 240;

struct Case {
    label: &'static str,
    instance: Instance,
    dt: f32,
    /// Of any run, in microseconds a frame.
    least: f64,
}

impl Case {
    fn new(label: &'static str, project: &Project, weight: f32, rate: f32) -> Self {
        let mut instance = project.solver().instance();
        instance.set_spring_weight(weight, 0.0);
        Self { label, instance, dt: 1.0 / rate, least: f64::MAX }
    }

    fn run(&mut self, path: &[Inputs]) {
        let start = Instant::now();
        for inputs in path {
            self.instance.update(black_box(self.dt), inputs);
        }
        self.least = self.least.min(start.elapsed().as_secs_f64() * 1e6 / FRAMES as f64);
    }
}

/// A figure of eight, which keeps the chains swinging against the colliders. `peers/src/springs-speed.ts` has the same.
fn inputs_at(frame: usize) -> Inputs {
    let angle = 4.0 * std::f32::consts::TAU * frame as f32 / FRAMES as f32;
    let mut inputs = Inputs::new();
    inputs.set_root(Trs::at(Vec3A::new(0.3 * angle.sin(), 0.0, 0.15 * (2.0 * angle).sin())).plain());
    inputs
}

fn main() -> Result<(), Error> {
    let (mut project, _) = Project::import(MODEL, Library::new(rigsmith_assets::builtin))?;
    project.rig.springs.floor = true;
    let mut cases = [
        Case::new("at weight 0", &project, 0.0, 60.0),
        Case::new("60 fps: one step", &project, 1.0, 60.0),
        Case::new("30 fps: two steps", &project, 1.0, 30.0),
        Case::new("144 fps", &project, 1.0, 144.0),
        Case::new("59 fps", &project, 1.0, 59.0),
    ];
    let path = Vec::from_iter((0..FRAMES).map(inputs_at));
    // They take turns, so that a busy moment of the machine spoils none of them alone.
    for _ in 0..RUNS {
        cases.iter_mut().for_each(|case| case.run(&path));
    }
    println!("{:<20}{:>10}{:>10}", "", "frame µs", "added µs");
    for case in &cases {
        println!("{:<20}{:>10.2}{:>10.2}", case.label, case.least, case.least - cases[0].least);
    }
    Ok(())
}
