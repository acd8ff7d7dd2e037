//! Cues for an emotion and for a spoken line.

use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::{Value, json};

fn cued(scene: Value) -> Project {
    let mut project = crate::support::mannequin();
    project.rig.face.enabled = true;
    project.rig.face.blink.enabled = false;
    project.rig.scene = serde_json::from_value(scene).unwrap();
    project
}

fn preview(project: &Project) -> Preview {
    Preview::new(project, &project.solver(), &project.rig.scene).unwrap()
}

fn weight_at(preview: &mut Preview, time: f64, shape: &str) -> f32 {
    preview.settle_at(time);
    preview.instance.shape_weights()[preview.solver.shape_names().position(|(_, name)| name == shape).unwrap()]
}

#[test]
fn an_emotion_takes_the_place_of_the_last_and_of_the_scenes_own() {
    let project = cued(json!({"face": {"emotions": {"sad": 1}}, "cues": [
        {"time": 0, "emotion": "happy", "seconds": 0},
        {"time": 1, "emotion": "sad", "seconds": 1},
        {"time": 3, "emotion": ""},
    ]}));
    assert!(project.problems(&project.solver()).is_empty());
    let mut preview = preview(&project);
    let mut mouth = |time| ["mouthSmileLeft", "mouthFrownLeft"].map(|shape| weight_at(&mut preview, time, shape));
    let ([smile, no_frown], [no_smile, frown]) = (mouth(0.5), mouth(2.5));
    assert!(smile > 0.5 && frown > 0.5 && no_smile == 0.0 && no_frown == 0.0);
    let [half_smile, half_frown] = mouth(1.5);
    assert!((half_smile / smile - 0.5).abs() < 0.05 && (half_frown / frown - 0.5).abs() < 0.05);
    assert_eq!((mouth(4.0), mouth(0.5)), ([0.0; 2], [smile, 0.0]));
}

#[test]
fn a_line_starts_at_its_cue_is_played_to_its_end_and_is_baked() {
    let line = "Oh, what a lot of words to go on for a good long while, and more to follow.";
    let project = cued(json!({"cues": [{"time": 1, "line": line}]}));
    let mut live = preview(&project);
    let spoken = rigsmith_core::Speech::from_text(line).seconds();
    assert!(spoken > 3.0 && live.duration() > 1.0 + spoken);
    let mut uncued = preview(&cued(json!({"face": {"line": line}})));
    let baked = rigsmith_studio::bake::bake(&project, &project.rig.scene, 30.0).unwrap();
    let baked = import(&Document::parse(&baked, None).unwrap()).unwrap();
    let clip = baked.clips.last().unwrap().compiled(baked.skeleton.rest(), &baked.rest_weights());
    assert_eq!(weight_at(&mut live, 0.9, "viseme_O"), 0.0);
    let mut most = 0.0_f32;
    for time in [1.1, 1.2, 1.5, 2.0, 4.0] {
        let weight = weight_at(&mut live, time, "viseme_O");
        assert!((weight - weight_at(&mut uncued, time - 1.0, "viseme_O")).abs() < 1e-3, "{time}");
        let (mut pose, mut weights) = (live.pose().local.clone(), baked.rest_weights());
        clip.sample(time as f32, &mut pose, &mut weights);
        assert!(weights.iter().zip(live.instance.shape_weights()).all(|(a, b)| (a - b).abs() < 2e-3), "{time}");
        most = most.max(weight);
    }
    assert!(most > 0.5);
}

#[test]
fn a_cue_that_the_face_cannot_act_is_named() {
    let said = |project: &Project| -> Vec<String> {
        project.problems(&project.solver()).iter().map(ToString::to_string).collect()
    };
    let mut project = cued(json!({"cues": [{"emotion": "hapy"}, {"kind": "nod", "line": "Yes"}]}));
    let found = said(&project);
    assert!(
        found.len() == 2 && found[0].contains("no emotion \"hapy\"") && found[1].contains("nod its own"),
        "{found:?}"
    );
    project.rig.face.enabled = false;
    project.rig.scene.cues.truncate(1);
    let found = said(&project);
    assert!(found.len() == 1 && found[0].contains("Switch the face on"), "{found:?}");
}
