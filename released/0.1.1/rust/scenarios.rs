//! What a game does with the export of `rigs/stranger.rig.json`.

use rigsmith_core::Side::{Left, Right};
use rigsmith_core::{Detail, Finger, Hit, Inputs, Instance, Target, Transform};

use crate::{Calls, Scenario};

const FRAMES: usize = 76;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// Of the ramp, which rises along +Z.
const SLOPE: f32 = 0.3;

fn play(hero: &mut Instance, action: &str) {
    assert!(hero.play(action), "there is no action {action}");
    hero.skip_easing();
}

fn stand(hero: &mut Instance, _: &mut Inputs) {
    play(hero, "ready");
}

fn walk(hero: &mut Instance, _: &mut Inputs) {
    play(hero, "stroll");
}

fn at(translation: [f32; 3]) -> Transform {
    Transform { translation, ..Transform::IDENTITY }
}

fn holding(hero: &mut Instance, action: &str, grip: &str) {
    assert!(hero.set_grip_weight(grip, 1.0, 0.0));
    play(hero, action);
}

const fn every_frame(calls: Calls) -> [(u32, Calls); FRAMES] {
    let mut frames = [(0, calls); FRAMES];
    let mut frame = 0;
    while frame < FRAMES {
        frames[frame].0 = frame as u32;
        frame += 1;
    }
    frames
}

/// Answers the last update's probes, and moves the root on.
fn travel(hero: &mut Instance, inputs: &mut Inputs, velocity: [f32; 2], slope: f32) {
    hero.cast_probes(inputs, |probe| {
        let [x, _, z] = probe.origin();
        Some(Hit::new([x, slope * z, z], [0.0, 1.0, -slope]))
    });
    let seconds = SECONDS.get() + FRAME_SECONDS;
    SECONDS.set(seconds);
    let [x, z] = velocity.map(|speed| speed * seconds);
    assert!(inputs.set_root(at([x, slope * z, z])));
}

thread_local! {
    /// Since [`start`]. A scenario's calls are plain functions, with nowhere else to keep it.
    static SECONDS: std::cell::Cell<f32> = const { std::cell::Cell::new(0.0) };
}

fn start(hero: &mut Instance, inputs: &mut Inputs) {
    SECONDS.set(0.0);
    walk(hero, inputs);
}

pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "placement-on-a-ramp",
        setting: start,
        feature: &every_frame(|hero, inputs| travel(hero, inputs, [0.0, 1.0], SLOPE)),
    },
    Scenario {
        name: "strafe",
        setting: start,
        feature: &every_frame(|hero, inputs| travel(hero, inputs, [0.7, 0.3], 0.0)),
    },
    Scenario { name: "inertialize", setting: walk, feature: &[(10, |hero, _| assert!(hero.inertialize("jog", 0.5)))] },
    Scenario { name: "seek", setting: walk, feature: &[(10, |hero, _| assert!(hero.seek(0.6)))] },
    Scenario {
        name: "carry",
        setting: |hero, _| {
            assert!(hero.set_carry_weight("rifle", 0.0, 0.0));
            holding(hero, "stroll", "rifle");
        },
        feature: &[(0, |hero, _| assert!(hero.set_carry_weight("rifle", 1.0, 0.5)))],
    },
    Scenario {
        name: "barrel-aim",
        setting: |hero, _| holding(hero, "stroll", "rifle"),
        feature: &[(0, |hero, _| hero.aim(Some(Target::World([3.0, 2.5, 6.0]))).unwrap())],
    },
    Scenario {
        name: "pick-up",
        setting: stand,
        feature: &[(0, |hero, _| assert!(hero.pick_up("sword", Some(at([-0.25, 1.0, 0.4])), 1.5)))],
    },
    Scenario {
        name: "holster",
        setting: |hero, _| holding(hero, "stroll", "sword"),
        feature: &[(0, |hero, _| assert!(hero.holster("sword", "leftHip", 1.0)))],
    },
    Scenario {
        name: "finger-curl",
        setting: stand,
        feature: &[(0, |hero, _| {
            assert!(hero.set_finger_curl(Right, Finger::Index, 1.0, 0.5));
            assert!(hero.set_finger_curl(Left, Finger::Thumb, 0.6, 0.0));
        })],
    },
    Scenario {
        name: "springs-in-wind",
        setting: |hero, inputs| {
            hero.set_spring_weight(0.0, 0.0);
            walk(hero, inputs);
        },
        feature: &[(0, |hero, inputs| {
            hero.set_spring_weight(1.0, 0.0);
            assert!(inputs.set_wind([3.0, 0.0, 0.0]));
        })],
    },
    Scenario {
        name: "distant",
        setting: |hero, inputs| {
            walk(hero, inputs);
            assert!(inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0));
        },
        feature: &[(10, |hero, _| hero.set_detail(Detail::Distant))],
    },
];
