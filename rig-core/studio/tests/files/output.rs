//! Bakes and exports.

use glam::{Mat4, Vec3A};
use rigsmith_core::internal::document::{Bone, MANNEQUIN, Scene};
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::Posed;
use rigsmith_core::{ContactLimb, ErrorKind, Inputs, Side, Solver};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::json;

use super::body::Body;
use super::builder::read;
use super::conventions::{MIXAMO, UNREAL};
use super::folder::Folder;
use crate::support::{library, mannequin};

pub fn playing(clip: &str) -> Scene {
    Scene { clip: Some(clip.to_owned()), ..Scene::default() }
}

/// Where each joint is in a clip of a file: its last if `clip` is `None`.
fn joints_at(glb: &[u8], clip: Option<&str>, time: f32) -> Vec<Vec3A> {
    let character = read(glb).unwrap();
    let clip = character.clips.iter().rfind(|candidate| clip.is_none_or(|name| candidate.name == name)).unwrap();
    let (mut pose, mut weights) = (Posed::at_rest(&character.skeleton), character.rest_weights());
    clip.compiled(character.skeleton.rest(), &weights).sample(time, &mut pose.local, &mut weights);
    pose.refresh_all(&character.skeleton);
    pose.model.iter().map(|matrix| matrix.translation).collect()
}

fn furthest(a: &[Vec3A], b: &[Vec3A]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

#[test]
fn baking_a_fresh_rig_gives_back_the_clip() {
    let glb = bake(&mannequin(), &playing("wave"), 30.0).unwrap();
    for time in [0.0, 0.5, 1.3, 100.0] {
        assert!(furthest(&joints_at(&glb, None, time), &joints_at(&glb, Some("wave"), time)) < 1e-5, "at {time}");
    }
}

#[test]
fn a_bake_has_the_pose_of_the_preview() {
    let (project, scene) = (mannequin(), Scene { look_at: Some([3.0, 1.0, 0.5]), ..playing("idle") });
    let glb = bake(&project, &scene, 30.0).unwrap();
    let preview = Preview::new(&project, &project.solver(), &scene).unwrap();
    let shown: Vec<Vec3A> = preview.pose().model.iter().map(|matrix| matrix.translation).collect();
    assert!(furthest(&joints_at(&glb, None, 0.0), &shown) < 1e-5);
    assert!(furthest(&joints_at(&glb, Some("idle"), 0.0), &shown) > 0.02, "the gaze did nothing");
}

#[test]
fn a_bake_keeps_the_source_and_adds_the_clip_last() {
    let mut file = Body::new(&MIXAMO).shuffled(1).gltf();
    file.json["extensions"] = json!({ "ACME_fur": { "length": 3 } });
    file.json["materials"] = json!([{ "name": "Skin", "extras": { "note": 1 } }]);
    file.clip("own", "LINEAR", &[0.0], &[(0, "scale", vec![1.0; 3])]);
    let mut project = Folder::new().project(&file);
    let clip = project.add_clip(MANNEQUIN, "wave").unwrap();
    let baked = Document::parse(&bake(&project, &playing(&clip), 10.0).unwrap(), None).unwrap();
    for key in ["nodes", "meshes", "skins", "materials", "extensions"] {
        assert_eq!(baked.json[key], file.json[key], "{key}");
    }
    let clips = import(&baked).unwrap().clips;
    assert_eq!(Vec::from_iter(clips.iter().map(|clip| &*clip.name)), ["own", "wave (solved)"]);
    assert_eq!((clips[1].duration, clips[1].tracks()[0].times.len()), (1.7, 18));
}

#[test]
fn a_baked_node_that_had_a_matrix_gets_a_transform() {
    let body = Body::new(&MIXAMO);
    let mut file = body.gltf();
    let hips = file.json["nodes"][0].as_object_mut().unwrap();
    hips.retain(|key, _| key == "name" || key == "children");
    hips.insert("matrix".to_owned(), json!(Mat4::from_translation(body.bones[0].at).to_cols_array()));
    let mut project = Folder::new().project(&file);
    let clip = project.add_clip(MANNEQUIN, "walk").unwrap();
    let baked = Document::parse(&bake(&project, &playing(&clip), 30.0).unwrap(), None).unwrap();
    assert!(baked.json["nodes"][0]["matrix"].is_null());
    assert_eq!(import(&baked).unwrap().skeleton.rest(), project.skeleton().rest());
}

#[test]
fn a_moved_export_gives_the_projects_pose() {
    let (source, game) = (Folder::new(), Folder::new());
    let mut project = source.project(&Body::new(&UNREAL).with_random_axes(1).arms_lowered(40.0).shuffled(2).gltf());
    project.add_clip(MANNEQUIN, "walk").unwrap();
    project.add_posable("builtin:mug").unwrap();
    (project.rig.hold.enabled, project.rig.hold.left_hand.weight, project.rig.contact.feet.enabled) = (true, 1.0, true);
    project.rig.scene = playing("walk");
    let files = project.export(&source.path("out")).unwrap();
    assert!(files[0].ends_with("hero.rig.json") && files.iter().all(|file| file.is_file()));
    std::fs::rename(source.path("out"), game.path("assets")).unwrap();
    drop(source);

    let play = |solver: Solver| {
        let (mut instance, mut inputs) = (solver.instance(), Inputs::new());
        assert!(instance.play("walk"));
        inputs.set_look_at(Some([2.0, 1.0, 1.0]), 1.0);
        inputs.set_floor(ContactLimb::Foot(Side::Left), [0.0, 0.15, 0.0], [0.0, 1.0, 0.2], 1.0);
        (0..20).for_each(|_| instance.update(1.0 / 60.0, &inputs));
        Vec::from_iter(
            (0..solver.bone_count()).map(|bone| Vec3A::from_slice(&instance.model_matrix(bone).unwrap()[12..])),
        )
    };
    let path = game.path("assets/hero.rig.json");
    assert!(furthest(&play(Solver::load(&path).unwrap()), &play(project.solver())) < 1e-5);
    let reopened = Project::open(&path, library()).unwrap();
    assert_eq!(reopened.rig.scene, Default::default());
    assert_eq!(reopened.problems(&reopened.solver()), []);
}

#[test]
fn a_rig_with_an_error_exports_nothing() {
    let (folder, mut project) = (Folder::new(), mannequin());
    project.rig.hold.enabled = true;
    project.rig.hold.left_hand.effector = Some("nowhere".to_owned());
    let error = project.export(&folder.path("out")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(error.mend().contains("nowhere"), "{error}");
    assert!(!folder.path("out").exists());
}

#[test]
fn an_export_never_replaces_its_own_model() {
    let (folder, file) = (Folder::new(), Body::new(&MIXAMO).gltf());
    let error = folder.project(&file).export(&folder.path("")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WouldOverwrite);
    assert!(error.mend().contains("another folder"), "{error}");
    assert_eq!(std::fs::read(folder.path("hero.glb")).unwrap(), file.glb());
}

#[test]
fn a_game_is_told_of_a_rig_that_was_not_exported_and_of_damaged_clip_data() {
    let (folder, mut project) = (Folder::new(), mannequin());
    project.save(&folder.path("hero.rig.json")).unwrap();
    assert!(Solver::load(folder.path("hero.rig.json")).err().unwrap().mend().contains("rigsmith export"));
    let rig = project.export(&folder.path("out")).unwrap().remove(0);
    let data = std::fs::read(folder.path("out/hero.clips.bin")).unwrap();
    let cut = folder.write("out/hero.clips.bin", &data[..data.len() / 2]);
    assert_eq!(Solver::load(rig).err().unwrap().file(), cut);
}

#[test]
fn clip_data_of_another_skeleton_or_a_newer_version_is_refused() {
    let folder = Folder::new();
    let [ours, theirs] = [mannequin(), folder.project(&Body::new(&MIXAMO).gltf())].map(|project| {
        let files = project.export(&folder.path(&format!("out/{}", project.name()))).unwrap();
        [0, 1].map(|index| std::fs::read(&files[index]).unwrap())
    });
    assert!(Solver::from_export(&ours[0], &ours[1]).is_ok());
    let error = Solver::from_export(&ours[0], &theirs[1]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mismatch);
    assert!(error.cause().contains("another skeleton"), "{error}");
    let newer = [&ours[1][..4], &[3], &ours[1][5..]].concat();
    let error = Solver::from_export(&ours[0], &newer).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.mend().contains("newer"), "{error}");
}

#[test]
fn a_bone_that_the_model_has_lost_is_not_exported() {
    let (folder, mut project) = (Folder::new(), mannequin());
    project.rig.bones.insert("tail".to_owned(), Bone { node: 3, ..Bone::default() });
    let solver = Solver::load(&project.export(&folder.path("out")).unwrap()[0]).unwrap();
    assert_eq!(
        (solver.bone_count(), solver.find_bone("head")),
        (project.skeleton().len(), project.solver().find_bone("head"))
    );
}

#[test]
fn an_export_opens_with_the_clips_that_it_borrowed() {
    let folder = Folder::new();
    let mut project = folder.project(&Body::new(&MIXAMO).gltf());
    project.add_clip(MANNEQUIN, "walk").unwrap();
    project.rig.set("motion.actions.go", json!({"clip": "walk"})).unwrap();
    let opened = Project::open(&project.export(&folder.path("out")).unwrap()[0], library()).unwrap();
    assert_eq!(opened.problems(&opened.solver()), []);
    let [before, after] =
        [project, opened].map(|project| joints_at(&bake(&project, &playing("go"), 30.0).unwrap(), None, 0.4));
    assert!(furthest(&before, &after) < 1e-5);
}
