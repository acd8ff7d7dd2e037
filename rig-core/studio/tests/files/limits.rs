//! A limit that cuts or ignores something says so.

use rigsmith_core::GazeExtent;
use rigsmith_core::internal::document::{MANNEQUIN, Rig};
use rigsmith_core::internal::model::Finger;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::body::Body;
use super::builder::Gltf;
use super::conventions::{MIXAMO, UNREAL};
use super::folder::Folder;
use crate::support::mannequin;

fn paths(project: &Project) -> Vec<String> {
    project.problems(&project.solver()).iter().map(|problem| problem.path().to_owned()).collect()
}

fn paths_after(edit: impl FnOnce(&mut Rig)) -> Vec<String> {
    let mut project = mannequin();
    edit(&mut project.rig);
    paths(&project)
}

fn paths_in(scene: Value) -> Vec<String> {
    paths_after(|rig| rig.scene = serde_json::from_value(scene).unwrap())
}

fn nod_at(time: f32) -> Value {
    json!({ "kind": "nod", "time": time })
}

#[test]
fn a_walk_that_is_cut_short_says_so_and_names_the_cues_after_it() {
    assert_eq!(paths_in(json!({ "clip": "walk", "travel": 20, "cues": [nod_at(1.0)] })), [""; 0]);
    assert_eq!(paths_in(json!({ "clip": "walk", "travel": 2, "cues": [nod_at(30.0)] })), ["scene.cues.0.time"]);
    let long = json!({ "clip": "walk", "travel": 500, "cues": [nod_at(121.0), nod_at(119.0)] });
    assert_eq!(paths_in(long), ["scene.travel", "scene.cues.0.time"]);
    assert_eq!(paths_in(json!({ "clip": "idle", "travel": 500 })), [""; 0]);
}

#[test]
fn a_timeline_that_is_cut_short_says_so_and_names_the_cues_after_it() {
    assert_eq!(paths_in(json!({ "seconds": 600, "cues": [nod_at(600.0)] })), [""; 0]);
    assert_eq!(paths_in(json!({ "seconds": 700, "cues": [nod_at(650.0)] })), ["scene.seconds", "scene.cues.0.time"]);
    assert_eq!(paths_in(json!({ "cues": [nod_at(1.0), nod_at(601.0)] })), ["scene.cues.1.time"]);
    assert_eq!(paths_in(json!({ "seconds": 2, "cues": [nod_at(3.0)] })), ["scene.cues.0.time"]);
}

#[test]
fn an_action_longer_than_a_timeline_says_so() {
    let slow = json!({ "slow": { "kind": "speed", "amount": 0.001, "inputs": [{ "source": "wave" }] } });
    assert_eq!(paths_after(|rig| rig.motion.actions = serde_json::from_value(slow).unwrap()), ["motion.actions.slow"]);
}

#[test]
fn a_cue_that_is_refused_says_so() {
    let cues = [
        json!({ "kind": "nod", "degrees": 120 }),
        json!({ "kind": "aim", "target": [0, 1, 2] }),
        json!({ "kind": "holdWeight", "name": "left" }),
    ];
    for cue in cues {
        assert_eq!(paths_in(json!({ "cues": [cue] })), ["scene.cues.0"]);
    }
}

#[test]
fn a_cue_that_pushes_a_gesture_or_an_action_out_says_so() {
    let solver = mannequin().solver();
    let cues = |kind: &str, names: Vec<&str>, gap: f32| {
        let cue = |(index, name)| json!({ "kind": kind, "name": name, "time": gap * index as f32 });
        json!({ "cues": names.into_iter().enumerate().map(cue).collect::<Vec<_>>() })
    };
    let gestures = || vec!["wave", "chop", "wave-left", "chop-left", "wave"];
    assert_eq!(paths_in(cues("gesture", gestures(), 0.01)), ["scene.cues.4.time"]);
    assert_eq!(paths_in(cues("gesture", gestures(), 20.0)), [""; 0]);
    let clips = || solver.clip_names().take(7).collect();
    assert_eq!(paths_in(cues("action", clips(), 0.05)), ["scene.cues.6.time"]);
    assert_eq!(paths_in(cues("action", clips(), 20.0)), [""; 0]);
}

#[test]
fn weights_for_channels_that_a_gesture_lacks_say_so() {
    let name = mannequin().solver().gesture_names().next().unwrap().to_owned();
    let cue = json!({ "kind": "gesture", "name": name, "channels": [1, 1, 1, 1, 1] });
    assert_eq!(paths_in(json!({ "cues": [cue] })), ["scene.cues.0.channels"]);
}

#[test]
fn a_typed_line_of_over_an_hour_says_so() {
    assert_eq!(paths_after(|rig| rig.scene.face.line = "ma ".repeat(20_000)), ["scene.face.line"]);
}

fn with_limbs(rig: &mut Rig, count: usize) {
    let leg = rigsmith_core::internal::document::to_value(&rig.contact.feet.left);
    rig.contact.additional = serde_json::from_value(vec![leg; count].into()).unwrap();
}

#[test]
fn contact_limbs_beyond_the_last_that_gets_a_floor_say_so() {
    assert_eq!(paths_after(|rig| with_limbs(rig, 252)), [""; 0]);
    assert_eq!(paths_after(|rig| with_limbs(rig, 300)), ["contact.additional.252"]);
}

#[test]
fn legs_that_a_look_cannot_keep_in_place_say_so() {
    let looking = |count: usize| {
        paths_after(|rig| {
            rig.motion.gaze.extent = GazeExtent::Body;
            with_limbs(rig, count);
        })
    };
    assert_eq!(looking(6), [""; 0]);
    assert_eq!(looking(7), ["motion.gaze.extent"]);
}

#[test]
fn the_posers_limits_say_so() {
    assert_eq!(paths_after(|rig| rig.poser.max_iterations = 5000), ["poser.maxIterations"]);
    let fourth_bone = |rig: &mut Rig| {
        rig.poser.left.fingers.get_mut(&Finger::Index).unwrap().bones.push("leftMiddleDistal".to_owned());
    };
    assert_eq!(paths_after(fourth_bone), ["poser.left.fingers.index.bones"]);
}

#[test]
fn a_borrowed_clip_says_when_its_arm_space_is_cut_or_its_keys_are_thinned() {
    let folder = Folder::new();
    let mut project = folder.project(&Body::new(&UNREAL).gltf());
    let name = project.add_clip(MANNEQUIN, "wave").unwrap();
    assert_eq!(paths(&project), [""; 0]);
    project.rig.clips.get_mut(&name).unwrap().arm_space = 60.0;
    assert_eq!(paths(&project), ["clips.wave.armSpace"]);

    let mut long = Body::new(&MIXAMO).gltf();
    long.clip("vigil", "LINEAR", &[0.0, 1000.0], &[(0, "rotation", [0.0, 0.6, 0.0, 0.8].repeat(2))]);
    project.rig.clips.clear();
    project.add_clip(&folder.write("long.glb", &long.glb()), "vigil").unwrap();
    assert_eq!(paths(&project), ["clips.vigil"]);
    project.rig.clips.get_mut("vigil").unwrap().edit.end = Some(10.0);
    assert_eq!(paths(&project), [""; 0]);
}

#[test]
fn weights_beyond_those_that_are_read_are_a_repair() {
    let mut file = Gltf::skinned_triangle(1);
    file.attribute("WEIGHTS_4", &[0.0_f32; 12], 4);
    assert!(file.character().repairs.iter().any(|repair| repair.contains("over 16 weights")));
}
