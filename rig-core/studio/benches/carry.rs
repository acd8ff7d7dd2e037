//! What a carry and a barrel's aim add to a frame of a walk with a two-handed rifle.

use std::hint::black_box;
use std::time::Instant;

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::{Error, Inputs, Instance, Side, Target};
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::{Library, Project};

const RUNS: usize = 201;
const FRAMES: usize = 256;
const DT: f32 = 1.0 / 60.0;
const GRIP: &str = "rifle";

struct Case {
    label: &'static str,
    instance: Instance,
    /// Of any run, in nanoseconds a frame.
    least: f64,
}

impl Case {
    /// `weight` is the carry's.
    fn new(label: &'static str, project: &Project, target: Option<Target>, weight: f32) -> Result<Self, Error> {
        let mut instance = project.solver().instance();
        assert!(instance.play("walk") && instance.set_grip_weight(GRIP, 1.0, 0.0));
        assert!(instance.set_carry_weight(GRIP, weight, 0.0));
        instance.aim(target)?;
        instance.settle(&Inputs::new());
        Ok(Self { label, instance, least: f64::MAX })
    }

    fn run(&mut self, inputs: &Inputs, is_raising: bool) -> Result<(), Error> {
        let start = Instant::now();
        for frame in 0..FRAMES {
            if is_raising {
                self.instance.aim((frame % 8 < 4).then_some(TARGET))?;
            }
            self.instance.update(black_box(DT), inputs);
        }
        self.least = self.least.min(start.elapsed().as_secs_f64() * 1e9 / FRAMES as f64);
        Ok(())
    }
}

const TARGET: Target = Target::World([2.0, 2.0, 6.0]);
const RAISING: &str = "both, while raising";

fn main() -> Result<(), Error> {
    let (mut project, _) = Project::import(MANNEQUIN, Library::new(rigsmith_assets::builtin))?;
    let posable = project.add_posable("builtin:rifle")?;
    let fitter = project.fitter(&posable, Side::Right, HandPose::Power, None)?;
    let fits = project.find_grips(&posable, &fitter, Region::Anywhere, &|_| true)?;
    project.store_grip(GRIP, &posable, &fitter, &fits[0]);
    project.add_second_hand(GRIP, &|_| true)?;
    let start = Instant::now();
    project.propose_carry(GRIP, None);
    println!("a proposal takes {:.0} ms", start.elapsed().as_secs_f64() * 1e3);

    let mut cases = [
        Case::new("the grip alone", &project, None, 0.0)?,
        Case::new("carried", &project, None, 1.0)?,
        Case::new("aimed", &project, Some(TARGET), 1.0)?,
        Case::new(RAISING, &project, None, 1.0)?,
    ];
    let inputs = Inputs::new();
    // They take turns, so that a busy moment of the machine spoils none of them alone.
    for _ in 0..RUNS {
        for case in &mut cases {
            case.run(&inputs, case.label == RAISING)?;
        }
    }
    println!("{:<22}{:>10}{:>10}", "", "frame ns", "added ns");
    for case in &cases {
        println!("{:<22}{:>10.0}{:>10.0}", case.label, case.least, case.least - cases[0].least);
    }
    Ok(())
}
