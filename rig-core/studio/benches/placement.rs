//! What foot placement adds to a frame, without the game's own ray casts.

use std::time::Instant;

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::{ContactLimb, Hit, Inputs, Instance, Probe, Side, Solver, Transform};
use rigsmith_studio::project::{Library, Project};

const DT: f32 = 1.0 / 60.0;
const FRAMES: usize = 1200;
const RUNS: usize = 101;

/// The height of the ground, and how it rises along +Z.
type Ground = fn(f32) -> (f32, f32);

fn cast(ground: Ground, probe: &Probe) -> Option<Hit> {
    let [x, _, z] = probe.origin();
    let (height, slope) = ground(z);
    Some(Hit::new([x, height, z], [0.0, 1.0, -slope]))
}

/// One frame of a game, to play again.
struct Recorded {
    inputs: Inputs,
    hits: Vec<(u32, Option<Hit>)>,
}

fn start(solver: &Solver, clip: &str) -> Instance {
    let mut hero = solver.instance();
    assert!(hero.play(clip));
    hero.set_speed_factor_applied(true);
    hero.settle(&Inputs::new());
    hero
}

fn record(solver: &Solver, clip: &str, ground: Ground) -> Vec<Recorded> {
    let mut hero = start(solver, clip);
    let (speed, mut z) = (hero.clip_velocity()[2], 0.0);
    let frame = |_| {
        z += speed * hero.speed_factor() * DT;
        let mut inputs = Inputs::new();
        inputs.set_root(Transform { translation: [0.0, ground(z).0, z], ..Transform::IDENTITY });
        hero.update(DT, &inputs);
        let hits = hero.probes().iter().map(|probe| (probe.id(), cast(ground, probe))).collect();
        hero.cast_probes(&inputs, |probe| cast(ground, probe));
        Recorded { inputs, hits }
    };
    (0..FRAMES).map(frame).collect()
}

/// The same way with a plane under each foot, a little over the root so that both legs are solved.
fn with_planes(ground: Ground, speed: f32) -> Vec<Recorded> {
    let frame = |index: usize| {
        let z = speed * DT * index as f32;
        let mut inputs = Inputs::new();
        inputs.set_root(Transform { translation: [0.0, ground(z).0, z], ..Transform::IDENTITY });
        for side in [Side::Left, Side::Right] {
            inputs.set_floor(ContactLimb::Foot(side), [0.0, ground(z).0 + 0.02, z], [0.0, 1.0, 0.0], 1.0);
        }
        Recorded { inputs, hits: Vec::new() }
    };
    (0..FRAMES).map(frame).collect()
}

/// In microseconds a frame.
fn time(solver: &Solver, clip: &str, frames: &[Recorded]) -> f64 {
    let mut hero = start(solver, clip);
    let began = Instant::now();
    for Recorded { inputs, hits } in frames {
        hero.update(DT, inputs);
        hits.iter().for_each(|&(id, hit)| _ = hero.set_hit(inputs, id, hit));
    }
    std::hint::black_box(hero);
    began.elapsed().as_secs_f64() * 1e6 / frames.len() as f64
}

fn main() -> Result<(), rigsmith_core::Error> {
    let (mut project, _) = Project::import(MANNEQUIN, Library::new(rigsmith_assets::builtin))?;
    let feet = &mut project.rig.contact.feet;
    (feet.enabled, feet.follow_ground, feet.plant) = (true, true, true);
    let following = project.solver();
    let feet = &mut project.rig.contact.feet;
    (feet.follow_ground, feet.plant, project.rig.placement.enabled) = (false, false, true);
    let placing = project.solver();

    let grounds: [(&str, Ground); 3] = [
        ("flat", |_| (0.0, 0.0)),
        ("stairs", |z| (0.17 * (z / 0.29).floor(), 0.0)),
        ("bumps", |z| (0.04 * (9.0 * z).sin(), 0.36 * (9.0 * z).cos())),
    ];
    println!("{:<16}{:>16}{:>12}{:>12}{:>14}", "", "planes, planted", "placed", "more", "rays a frame");
    for clip in ["walk", "run"] {
        for (name, ground) in grounds {
            let placed = record(&placing, clip, ground);
            let planted = with_planes(ground, start(&placing, clip).clip_velocity()[2]);
            let (mut with_planes, mut with_probes) = (f64::MAX, f64::MAX);
            for _ in 0..RUNS {
                with_planes = with_planes.min(time(&following, clip, &planted));
                with_probes = with_probes.min(time(&placing, clip, &placed));
            }
            let rays = placed.iter().map(|frame| frame.hits.len()).sum::<usize>() as f64 / FRAMES as f64;
            let (label, more) = (format!("{clip}, {name}"), with_probes - with_planes);
            println!("{label:<16}{with_planes:>13.2} µs{with_probes:>9.2} µs{more:>9.2} µs{rays:>14.1}");
        }
    }
    Ok(())
}
