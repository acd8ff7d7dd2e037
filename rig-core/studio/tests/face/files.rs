//! The face in a bake, in an export, and in a rig with faults.

use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::face::BoneOffset;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::Character;
use rigsmith_core::{Solver, Speech};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use super::stage::*;
use crate::support::mannequin;

fn performing() -> Project {
    let mut project = mannequin();
    project.rig.face.enabled = true;
    let scene = &mut project.rig.scene.face;
    (scene.emotions, scene.line, scene.seconds) = ([("happy".to_owned(), 1.0)].into(), "Oh, a map!".into(), 4.0);
    project
}

fn baked(project: &Project) -> Character {
    import(&Document::parse(&bake(project, &project.rig.scene, 30.0).unwrap(), None).unwrap()).unwrap()
}

#[test]
fn the_face_bakes_to_morph_tracks_as_a_game_would_play_it() {
    let project = performing();
    let (baked, mut head) = (baked(&project), Head::of(project.solver()));
    assert!(head.instance.set_emotion("happy", 1.0, 0.0));
    head.instance.speak(&Speech::from_text("Oh, a map!"), 0.0);
    head = head.step(6);
    let (clip, mut pose, mut weights) =
        (baked.clips.last().unwrap(), baked.skeleton.rest().clone(), baked.rest_weights());
    let mut most = weights.clone();
    for frame in 3..120 {
        clip.compiled(baked.skeleton.rest(), &baked.rest_weights()).sample(
            frame as f32 / 30.0,
            &mut pose,
            &mut weights,
        );
        weights.iter().zip(head.instance.shape_weights()).for_each(|(&found, &wanted)| near(found, wanted));
        most.iter_mut().zip(&weights).for_each(|(most, &weight)| *most = weight.max(*most));
        head = head.step(2);
    }
    assert!(["mouthSmileLeft", "viseme_O", "eyeBlinkLeft"].iter().all(|shape| most[head.index(shape)] > 0.8));
}

#[test]
fn blinking_alone_makes_no_clip_longer() {
    let mut project = mannequin();
    project.rig.scene.clip = Some("walk".into());
    let length = |project: &Project| Preview::new(project, &project.solver(), &project.rig.scene).unwrap().duration();
    let cycle = length(&project);
    project.rig.face.enabled = true;
    assert_eq!(length(&project), cycle);
}

#[test]
fn an_export_gives_a_game_the_same_face() {
    let (project, folder) = (performing(), tempfile::tempdir().unwrap());
    assert_eq!(Rig::from_json(project.rig.to_json().as_bytes()).unwrap(), project.rig);
    let exported = Solver::load(&project.export(folder.path()).unwrap()[0]).unwrap();
    let [ours, theirs] = [project.solver(), exported]
        .map(|solver| Head::of(solver).feeling("happy", 0.7).saying("oh", 1.0).watch("eyeBlinkLeft", 300));
    assert!(ours == theirs && ours.iter().any(|&lid| lid > 0.5));
}

#[test]
fn a_shape_or_a_bone_that_is_gone_is_named_and_the_rest_works() {
    for enabled in [false, true] {
        let head = Head::new(|face| {
            let happy = face.emotions.get_mut("happy").unwrap();
            happy.shapes[0].shape = "grin".into();
            happy.bones.push(BoneOffset { bone: Some("mandible".into()), ..BoneOffset::default() });
            face.enabled = enabled;
        });
        let [shape, bone] = head.solver.problems() else { panic!("{:?}", head.solver.problems()) };
        assert_eq!([shape.path(), bone.path()], ["face.emotions.happy.shapes.0", "face.emotions.happy.bones.0.bone"]);
        assert!(shape.message().contains("\"grin\"") && shape.is_error() == enabled);
        assert!(!enabled || head.feeling("happy", 1.0).weight("mouthSmileRight") == 0.9);
    }
}

#[test]
fn wrong_numbers_and_names_are_warned_of_and_give_a_sound_face() {
    let mut head = Head::new(|face| {
        (face.speech_share, face.yield_seconds, face.return_seconds) = (f32::NAN, -1.0, 0.0);
        (face.blink.enabled, face.blink.per_minute, face.blink.seconds) = (true, f32::INFINITY, 0.0);
        face.visemes.insert("zz".into(), expression(&[("jawOpen", 1.0)]));
        face.emotions.insert("odd".into(), expression(&[("jawOpen", 80.0)]));
        face.shapes.get_mut("jawOpen").unwrap().shuts = [f32::NAN, 1e30];
        face.lower_scope = rigsmith_core::internal::face::Scope::PerRegion;
    });
    assert!(head.solver.problems().len() == 6 && head.solver.problems().iter().all(|problem| !problem.is_error()));
    head.instance.speak(&held("aa", 0.5), f32::NAN);
    head = head.feeling("odd", 1.0);
    for _ in 0..90 {
        head = head.step(1);
        assert!(head.instance.shape_weights().iter().all(|weight| (0.0..=1.0).contains(weight)));
    }
}

#[test]
fn unnamed_shapes_are_used_by_their_place() {
    let character = renamed(|_, _| String::new());
    let head = Head::set_up(&character, |face| _ = face.visemes.insert("aa".into(), expression(&[("#16", 1.0)])));
    assert_eq!(head.saying("aa", 1.0).instance.shape_weights()[16], 1.0);
}
