use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::{ProblemKind, PropLocation};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::{Preview, cuts};
use serde_json::{Value, json};

use super::{Hero, LEFT, RIGHT, matrix, swordsman};
use crate::support::library;

fn cue(time: f32, grip: &str, handling: Value) -> Value {
    json!({ "time": time, "kind": "grip", "name": grip, "seconds": 1, "handling": handling })
}

fn staged(cues: impl FnOnce(Place) -> Vec<Value>) -> (Project, Affine3A) {
    let mut project = swordsman();
    let table = matrix(&Hero::new(&project, "idle").place_for_wrist(Vec3A::new(-0.25, 1.0, 0.4)));
    project.rig.set("scene", json!({ "clip": "idle", "cues": cues(Place::of(&table)) })).unwrap();
    (project, table)
}

fn errand(table: Place) -> Vec<Value> {
    vec![
        cue(0.5, RIGHT, json!({ "action": "pickUp", "place": table })),
        cue(2.0, RIGHT, json!({ "action": "handOver", "to": LEFT })),
        cue(3.5, LEFT, json!({ "action": "holster", "socket": "rightHip" })),
    ]
}

#[test]
fn a_scene_sets_its_prop_out_and_a_bake_moves_one_node_along_the_same_path() {
    let (project, table) = staged(errand);
    assert_eq!(cuts(&project.solver(), &project.rig.scene), []);
    let mut preview = Preview::new(&project, &project.solver(), &project.rig.scene).unwrap();
    assert!(matrix(&preview.instance.prop_transform(RIGHT).unwrap()).translation.abs_diff_eq(table.translation, 1e-5));

    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("baked.glb");
    std::fs::write(&path, bake(&project, &project.rig.scene, 30.0).unwrap()).unwrap();
    let baked = Project::import(path.to_str().unwrap(), library()).unwrap().0;
    assert!(baked.skeleton().find(LEFT).is_none(), "there is one sword");
    let node = baked.skeleton().find(RIGHT).unwrap();
    let scene = serde_json::from_value(json!({ "clip": "idle (solved)" })).unwrap();
    let mut replay = Preview::new(&baked, &baked.solver(), &scene).unwrap();
    for time in [0.0, 1.0, 1.3, 2.5, 3.2, 4.0, 5.0] {
        preview.play_to(time);
        replay.settle_at(time);
        let wanted = matrix(&preview.instance.prop_transform(RIGHT).unwrap());
        assert!(replay.pose().model[node].abs_diff_eq(wanted, 1e-3), "at {time} s");
    }
    assert_eq!(preview.instance.prop_location(LEFT), Some(PropLocation::Socket));
}

#[test]
fn a_cue_that_is_refused_or_falls_short_is_a_problem_that_says_why() {
    let (project, _) = staged(|table| {
        let far = Place { position: [0.0, 1.0, 3.0], ..table };
        vec![
            cue(0.1, LEFT, json!({ "action": "putDown" })),
            cue(0.5, RIGHT, json!({ "action": "pickUp", "place": far })),
            cue(1.0, RIGHT, json!({ "action": "holster", "socket": "leftHip" })),
            cue(2.0, RIGHT, json!({ "action": "holster", "socket": "pocket" })),
        ]
    });
    let problems = cuts(&project.solver(), &project.rig.scene);
    let expected = [
        (ProblemKind::NoEffect, "in the hand first"),
        (ProblemKind::OutOfRange, "falls short"),
        (ProblemKind::NoEffect, "has not finished"),
        (ProblemKind::NoEffect, "no socket \"pocket\""),
    ];
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, (kind, words)) in problems.iter().zip(expected) {
        assert!(problem.kind() == kind && problem.to_string().contains(words), "{problem}");
    }
}
