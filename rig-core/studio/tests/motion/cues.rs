use rigsmith_core::ProblemKind;
use rigsmith_core::internal::document::Scene;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::json;

use super::*;

fn cued() -> Project {
    let mut project = crate::support::mannequin();
    project.rig.hold.enabled = true;
    let cues = json!([
        {"time": 1.51, "kind": "nod", "count": 1, "seconds": 1},
        {"time": 0.11, "kind": "look", "target": [3, 1.6, 3]},
        {"time": 0.52, "kind": "gesture", "name": "wave", "count": 4},
        {"time": 0, "kind": "holdWeight", "name": "left", "seconds": 0},
        {"time": 1, "kind": "grip", "name": "sword"},
    ]);
    project.rig.scene = serde_json::from_value::<Scene>(json!({"clip": "sit-at-desk", "cues": cues})).unwrap();
    project
}

fn preview(project: &Project) -> Preview {
    Preview::new(project, &project.solver(), &project.rig.scene).unwrap()
}

#[test]
fn cues_replay_the_same_after_a_jump_back_as_when_played_through() {
    let project = cued();
    let (mut played, mut scrubbed) = (preview(&project), preview(&project));
    assert_eq!((played.instance.hold_status().active(), played.instance.gesture_stage("wave")), (1, None));
    played.play_to(2.0);
    scrubbed.play_to(3.5);
    scrubbed.settle_at(2.0);
    assert_eq!((played.instance.gesture_stage("wave"), &played.pose().model), (Some(2), &scrubbed.pose().model));
}

#[test]
fn a_bake_has_the_cues_at_their_own_times() {
    let project = cued();
    let bytes = rigsmith_studio::bake::bake(&project, &project.rig.scene, 30.0).unwrap();
    let document = rigsmith_core::internal::gltf::Document::parse(&bytes, None).unwrap();
    let baked = rigsmith_core::internal::gltf::import(&document).unwrap();
    let (clip, mut live) = (baked.clips.last().unwrap(), preview(&project));
    assert_eq!(clip.duration, live.duration());
    for time in [0.2, 0.7, 1.2, 2.0] {
        live.play_to(time);
        let (mut pose, mut weights) = (live.pose().clone(), baked.rest_weights());
        clip.compiled(baked.skeleton.rest(), &weights).sample(time as f32, &mut pose.local, &mut weights);
        pose.refresh_all(&baked.skeleton);
        below(largest_move(&pose, live.pose()), 0.1 * MM);
    }
}

#[test]
fn a_cue_that_names_nothing_is_a_warning() {
    let solver = cued().solver();
    let [problem] = solver.problems() else { panic!("{:?}", solver.problems()) };
    assert!(
        problem.path() == "scene.cues.4.name"
            && problem.kind() == ProblemKind::Missing
            && !problem.is_error()
            && problem.message().contains("grip \"sword\"")
    );
}

#[test]
fn an_action_that_barely_moves_has_a_timeline_of_ten_minutes() {
    let mut project = crate::support::mannequin();
    set(&mut project.rig, json!({"actions": {"slow": {"kind": "speed", "amount": 1e-9, "inputs": inputs(&["walk"])}}}));
    project.rig.scene.clip = Some("slow".to_owned());
    assert_eq!(preview(&project).duration(), 600.0);
}

#[test]
fn an_action_with_root_motion_is_not_also_walked_across_the_scene() {
    let [walks, travels] = [false, true].map(|root_motion| {
        let mut project = crate::support::mannequin();
        set(&mut project.rig, json!({"actions": {"go": {"clip": "walk", "rootMotion": root_motion}}}));
        (project.rig.scene.clip, project.rig.scene.travel) = (Some("go".to_owned()), 3.0);
        preview(&project).is_walking()
    });
    assert!(walks && !travels);
}

#[test]
fn a_scene_that_names_a_lost_clip_or_grip_has_a_warning() {
    let mut project = crate::support::mannequin();
    project.rig.set("scene", json!({"clip": "wlak", "grips": ["sword"]})).unwrap();
    let solver = project.solver();
    let found: Vec<_> = solver.problems().iter().map(|problem| (problem.path(), problem.is_error())).collect();
    assert_eq!(found, [("scene.clip", false), ("scene.grips", false)]);
}
