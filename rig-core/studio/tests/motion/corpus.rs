//! The pipeline on other people's characters.

use glam::Vec3A;
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::{Solver, Target};
use rigsmith_studio::project::Project;
use serde_json::json;

use super::*;
use crate::support::{corpus, library};

const UAL: &str = "humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf";

fn solver(file: &str, motion: Value) -> Option<Solver> {
    let (mut project, _) = Project::import(&corpus(file)?.to_string_lossy(), library()).unwrap();
    set(&mut project.rig, motion);
    Some(project.solver())
        .inspect(|solver| assert!(solver.problems().iter().all(|problem| !problem.is_error()), "{file}"))
}

fn role(actor: &Actor, role: &str) -> Vec3A {
    actor.at(actor.solver.bone_name(actor.solver.role_bone(role).unwrap()).unwrap())
}

/// How far the left foot gets above the right, at its least over several strides.
fn lift(solver: &Solver, action: &str, parameters: &[(&str, f32)]) -> f32 {
    let mut actor = Actor::of(solver.clone(), action);
    parameters.iter().for_each(|&(name, value)| assert!(actor.instance.set_blend_parameter(name, value)));
    let mut actor = actor.settled();
    let mut frame = |_| {
        actor.step(1);
        role(&actor, "leftFoot").y - role(&actor, "rightFoot").y
    };
    (0..6).map(|_| (0..90).map(&mut frame).fold(0.0, f32::max)).fold(f32::MAX, f32::min)
}

#[test]
fn walk_to_run_and_walking_legs_under_an_aiming_torso() {
    let aims = [("Pistol_Aim_Down", -80), ("Pistol_Aim_Neutral", 0), ("Pistol_Aim_Up", 80)];
    let actions = json!({
        "move": {"kind": "blend1d", "parameter": "speed", "inputs": inputs(&["Walk_Loop", "Jog_Fwd_Loop"])},
        "aim": {"kind": "aim", "inputs": aims.map(|(source, up)| json!({"source": source, "at": [0, up]}))},
        "both": {"kind": "masked", "mask": {"bones": ["spine"]}, "inputs": inputs(&["Walk_Loop", "aim"])},
        "roll": {"clip": "Roll_RM", "rootMotion": true},
    });
    let Some(solver) = solver(UAL, json!({"actions": actions, "parameters": {"speed": {}}})) else { return };
    let [walk, mixed, run] = [0.0, 0.5, 1.0].map(|speed| lift(&solver, "move", &[("speed", speed)]));
    assert!(mixed > 0.8 * walk.midpoint(run), "{walk} {mixed} {run}");

    let mut both = Actor::of(solver.clone(), "both");
    both.instance.aim(Some(Target::Angles { azimuth: 0.0, elevation: 40.0 })).unwrap();
    let both = both.after(1.0);
    below(
        role(&both, "leftFoot").distance(role(&Actor::of(solver.clone(), "Walk_Loop").after(1.0), "leftFoot")),
        0.1 * MM,
    );
    above(role(&both, "rightHand").y, role(&both, "rightUpperArm").y + 0.15);

    let (rolled, clip) = (Actor::of(solver.clone(), "roll").after(1.0), Actor::of(solver, "Roll_RM").after(1.0));
    below(rolled.travelled("DEF-head").distance(clip.at("DEF-head")), MM);
    below(rolled.at("root").length(), 0.02);
    above(clip.at("root").length(), 1.0);
}

#[test]
fn walk_run_and_strafe_keep_in_step() {
    let places = [
        ("Walking_A", [0., 0.5]),
        ("Running_A", [0., 1.]),
        ("Running_Strafe_Left", [-1., 0.]),
        ("Running_Strafe_Right", [1., 0.]),
    ];
    let inputs = places.map(|(source, at)| json!({"source": source, "at": at}));
    let action = json!({"kind": "blend2d", "parameter": "x", "parameterY": "y", "inputs": inputs});
    let motion = json!({"actions": {"move": action}, "parameters": {"x": {"min": -1}, "y": {}}});
    let Some(solver) = solver("humanoids/kaykit_knight.glb", motion) else { return };
    let least = places.iter().map(|(clip, _)| lift(&solver, clip, &[])).fold(f32::MAX, f32::min);
    for [x, y] in [[0.0, 0.75], [0.5, 0.5], [-0.5, 0.5], [-0.5, 0.25], [0.5, 0.25]] {
        above(lift(&solver, "move", &[("x", x), ("y", y)]), 0.75 * least);
    }
}

#[test]
fn every_humanoid_waves_chops_and_points() {
    let Some(folder) = corpus("humanoids") else { return };
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut count = 0;
    for file in files {
        let solver = Solver::from_gltf(&file).unwrap();
        if ["leftHand", "rightHand"].iter().any(|role| solver.role_bone(role).is_none()) {
            continue;
        }
        let rest = Actor::of(solver, "");
        let frame = rigsmith_core::internal::api::bound(&rest.solver).torso.frame;
        let at = |actor: &Actor, role: &str| {
            Vec3A::from_slice(&actor.instance.model_matrix(actor.solver.role_bone(role).unwrap()).unwrap()[12..])
        };
        for (name, seconds, way) in [("wave", 0.6, Vec3A::Y), ("chop", 0.4, Vec3A::Z)] {
            let mut actor = rest.clone();
            assert!(actor.instance.gesture(name, 2), "{file:?}");
            let actor = actor.after(seconds);
            let off = angle_between(at(&actor, "rightHand") - at(&actor, "rightLowerArm"), frame * way);
            assert!(off.to_degrees() < 25.0, "{name} on {file:?}");
        }
        let mut actor = rest;
        actor.inputs.set_pointing(Some(Target::Angles { azimuth: 0.0, elevation: 0.0 }), 1.0);
        let actor = actor.settled();
        let off = angle_between(at(&actor, "leftHand") - at(&actor, "leftUpperArm"), frame * Vec3A::Z);
        assert!(off.to_degrees() < 3.0, "{file:?}");
        count += 1;
    }
    assert!(count >= 15, "{count}");
}
