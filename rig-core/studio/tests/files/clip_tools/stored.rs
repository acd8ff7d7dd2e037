//! Edited clips in the rig file, a bake and an export.

use std::path::Path;

use rigsmith_core::internal::actions::{Action, ActionInput, ActionKind};
use rigsmith_core::internal::document::{MANNEQUIN, Scene};
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Inputs, Side, Solver};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;

use super::{edit, gap, place, pose_at, problem_paths, seconds};
use crate::files::body::Body;
use crate::files::conventions::{MIXAMO, UNREAL};
use crate::files::folder::Folder;
use crate::support::{library, mannequin};

fn names(project: &Project) -> Vec<String> {
    project.solver().clip_names().map(str::to_owned).collect()
}

#[test]
fn an_edit_of_the_models_clip_is_saved_baked_and_exported_and_the_model_is_left_alone() {
    let folder = Folder::new();
    let model = folder.write("hero.glb", &rigsmith_assets::mannequin());
    let mut project = Project::import(&model, library()).unwrap().0;
    let order = names(&project);
    edit(&mut project, "wave", |edit| (edit.start, edit.mirror, edit.speed) = (0.3, true, 2.0));
    let wanted = pose_at(&project, "wave", 0.2);
    project.save(&folder.path("hero.rig.json")).unwrap();
    let project = Project::open(&folder.path("hero.rig.json"), library()).unwrap();
    assert_eq!((names(&project), problem_paths(&project)), (order, Vec::new()));

    let bytes = bake(&project, &Scene { clip: Some("wave".to_owned()), ..Scene::default() }, 30.0).unwrap();
    let baked = Project::import(&folder.write("baked.glb", &bytes), library()).unwrap().0;
    assert!((seconds(&baked, "wave (solved)") - 0.7).abs() < 1e-3);
    assert!(gap(&project, &wanted, glam::Vec3A::ZERO, &pose_at(&baked, "wave (solved)", 0.2)) < 5e-4);

    let solver = Solver::load(&project.export(&folder.path("game")).unwrap()[0]).unwrap();
    let mut hero = solver.instance();
    assert!(hero.play("wave"));
    hero.update(0.2, &Inputs::new());
    let hand = hero.model_matrix(solver.find_bone("leftHand").unwrap()).unwrap();
    assert!(glam::Vec3A::from_slice(&hand[12..]).distance(place(&project, &wanted, Role::Hand(Side::Left))) < 5e-4);
    assert_eq!(std::fs::read(model).unwrap(), rigsmith_assets::mannequin());
}

#[test]
fn a_clip_of_the_model_with_its_edits_taken_back_leaves_nothing_in_the_rig() {
    let mut project = mannequin();
    edit(&mut project, "walk", |edit| edit.mirror = true);
    assert!(project.rig.clips["walk"].in_model);
    edit(&mut project, "walk", |edit| edit.mirror = false);
    assert!(project.rig.clips.is_empty());
}

#[test]
fn what_plays_a_clip_follows_its_new_name() {
    let mut project = Folder::new().project(&Body::new(&UNREAL).gltf());
    project.add_clip(MANNEQUIN, "walk").unwrap();
    let inputs = vec![ActionInput::new("walk", [0.0; 2])];
    project
        .rig
        .motion
        .actions
        .insert("hurry".to_owned(), Action { kind: ActionKind::Speed, inputs, ..Action::default() });
    project.rig.motion.actions.insert("go".to_owned(), Action { clip: "walk".to_owned(), ..Action::default() });
    project.rig.scene.clip = Some("walk".to_owned());
    assert!(project.rename_clip("walk", "hurry").is_err() && project.rename_clip("walk", "").is_err());
    project.rename_clip("walk", "stroll").unwrap();
    assert!(!project.rig.to_json().replace("\"clip\": \"walk\"", "").contains("\"walk\""));
    assert_eq!(project.rig.motion.actions["go"].clip, "stroll");
    assert_eq!(project.rig.scene.clip.as_deref(), Some("stroll"));
    assert_eq!(project.solver().problems(), []);
}

#[test]
fn a_borrowed_clip_with_no_motion_or_with_keys_that_are_no_numbers_is_named() {
    let mut body = Body::new(&MIXAMO);
    let lamp = body.add("lamp", None, glam::Vec3::ONE, glam::Vec3::ONE, 0.0);
    let mut file = body.gltf();
    let (rest, bent) = ([0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8]);
    let times = [0.0, 1.0];
    file.clip("at rest", "LINEAR", &times, &[(1, "rotation", rest.repeat(2))]);
    file.clip("broken", "LINEAR", &times, &[(1, "rotation", bent.repeat(2)), (2, "rotation", vec![f32::NAN; 8])]);
    file.clip("held", "LINEAR", &times, &[(1, "rotation", bent.repeat(2))]);
    file.clip("lamp", "LINEAR", &times, &[(lamp, "rotation", [rest, bent].concat())]);
    let folder = Folder::new();
    let mut project = folder.project(&Body::new(&UNREAL).gltf());
    assert_eq!(project.add_clip_files(&[folder.write("pack.glb", &file.glb())]).0.len(), 4);
    assert_eq!(problem_paths(&project), ["clips.at rest", "clips.broken", "clips.lamp"]);
}

#[test]
fn the_frozen_sample_plays_as_it_did() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples/version-1-clip-tools.rig.json");
    let mut project = Project::open(&sample, library()).unwrap();
    project.auto_setup().unwrap();
    assert_eq!(problem_paths(&project), [""; 0]);
    let lengths = ["wave", "stroll", "jog"].map(|clip| (30.0 * seconds(&project, clip)).round());
    assert_eq!(lengths, [18.0, 32.0, 44.0]);
    let plain = mannequin();
    let height = |project: &Project, time, side| place(project, &pose_at(project, "wave", time), Role::Hand(side)).y;
    assert!((height(&project, 0.3, Side::Left) - height(&plain, 0.8, Side::Right)).abs() < 5e-4);
}
