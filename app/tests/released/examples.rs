//! The Rust examples of 0.1.0, run on today's export of its sample.

use rigsmith_core::{Bone, ContactLimb, Inputs, Instance, Side, Solver, Transform};
use rigsmith_released::v0_1_0::{game, manual, play};

use crate::release::RELEASE_0_1_0;

/// In metres.
const ON_THE_FLOOR: f32 = 1e-3;

#[track_caller]
fn assert_stands(hero: &Instance, side: Side) {
    let height = hero.contact(ContactLimb::Foot(side)).unwrap().height().unwrap();
    assert!(height.abs() < ON_THE_FLOOR, "the sole is {height} over its floor");
}

#[test]
fn the_example_programs_run() {
    let workshop = RELEASE_0_1_0.workshop();
    let rig = workshop.export("sample");
    let rig = rig.to_str().unwrap();

    let skeleton = game::import(rig).unwrap();
    let pose = game::run(rig, &skeleton).unwrap();
    for name in ["rightLowerLeg", "head"] {
        let bone = skeleton.iter().position(|(other, ..)| other == name).unwrap();
        let rest = skeleton[bone].2;
        let degrees = glam::Quat::from_array(pose[bone].rotation)
            .angle_between(glam::Quat::from_array(rest.rotation))
            .to_degrees();
        assert!(degrees > 10.0, "the step and the look turn {name} by {degrees} degrees");
    }

    let arguments = [rig, "walk", "0.5", "2,1.6,1", "sword"].map(str::to_owned);
    let printed: Vec<String> = (1..=arguments.len()).map(|count| play::pose(&arguments[..count]).unwrap()).collect();
    assert!(printed.iter().all(|pose| pose.lines().count() == skeleton.len()));
    assert!(printed.windows(2).all(|pair| pair[0] != pair[1]), "an argument changes nothing");
}

#[test]
fn the_examples_of_the_manual_run() {
    let workshop = RELEASE_0_1_0.workshop();
    let rig = workshop.export("sample");
    let rig = rig.to_str().unwrap();

    assert_stands(&manual::front_page(rig).unwrap(), Side::Right);

    let skeleton = game::import(rig).unwrap();
    let bones = skeleton.iter().map(|(name, parent, rest)| Bone { name, parent: *parent, rest: *rest }).collect();
    let hit = manual::Hit { point: [0.0, 0.1, 0.0], normal: [0.0, 1.0, 0.0] };
    assert_stands(&manual::games(rig, bones, Transform::IDENTITY, hit, 1.0 / 60.0).unwrap(), Side::Left);

    let solver = Solver::load(rig).unwrap();
    let rhubarb = br#"{"mouthCues": [{"start": 0, "end": 1, "value": "D"}]}"#;
    let weights = manual::face(solver.instance(), rhubarb.to_vec(), 0.5, Inputs::new()).unwrap();
    for shape in ["viseme_aa", "cheekSquintLeft"] {
        let index = solver.shape_names().position(|(_, name)| name == shape).unwrap();
        assert!(weights[index] > 0.3, "{shape} is {}", weights[index]);
    }
}
