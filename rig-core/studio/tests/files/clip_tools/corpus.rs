//! The clip tools on real characters.

use glam::Vec3A;
use rigsmith_core::internal::document::{ClipTravel, MANNEQUIN};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::Project;

use super::mirror::mirror_error;
use super::{edit, place, pose_at, seconds};
use crate::support::{corpus, library};

fn open(file: &str) -> Option<Project> {
    Some(Project::import(corpus(file)?.to_str().unwrap(), library()).unwrap().0)
}

#[test]
fn a_wave_mirrors_on_each_makers_bone_axes() {
    for file in ["rocketbox_male_adult_17.glb", "godette.vrm", "m2m_zombie.glb", "kaykit_knight.glb"] {
        let Some(mut project) = open(&format!("humanoids/{file}")) else { return };
        let clip = project.add_clip(MANNEQUIN, "wave").unwrap();
        let error = mirror_error(&project, &clip, &[0.3, 0.8]);
        assert!(error < 0.005, "{file} is off by {error} of its size");
    }
}

#[test]
fn a_roll_with_root_motion_has_it_on_the_root_of_another_character() {
    let Some(mut project) = open("humanoids/m2m_female.glb") else { return };
    let Some(pack) = corpus("humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf") else { return };
    let clip = project.add_clip(pack.to_str().unwrap(), "Roll_RM").unwrap();
    let travels = |project: &Project, clip: &str| {
        let [first, last] = [0.0, seconds(project, clip)].map(|time| pose_at(project, clip, time));
        let root = project.skeleton().find("root").unwrap();
        let of_hips = place(project, &last, Role::Hips) - place(project, &first, Role::Hips);
        (last.position(root) - first.position(root), of_hips)
    };
    let source = Project::import(pack.to_str().unwrap(), library()).unwrap().0;
    let ((their_root, their_hips), (root, hips)) = (travels(&source, "Roll_RM"), travels(&project, &clip));
    // The roll starts in a crouch, so even the source's hips go 0.38 m another way than its root.
    let wanted = their_root * hips.length() / their_hips.length();
    assert!(root.length() > 3.0 && root.distance(wanted) < 0.01, "{root} and {wanted}");
}

#[test]
fn a_captured_walk_plays_in_place() {
    let Some(mut project) = open("humanoids/m2m_female.glb") else { return };
    let Some(take) = corpus("sources/bvh/cmu_12_01_walk.bvh") else { return };
    let clip = project.add_clip(take.to_str().unwrap(), "0").unwrap();
    let furthest = |project: &Project| {
        let times = (0..=20).map(|step| seconds(project, &clip) * step as f32 / 20.0);
        let places = times.map(|time| place(project, &pose_at(project, &clip, time), Role::Hips).with_y(0.0));
        places.map(Vec3A::length).fold(0.0, f32::max)
    };
    let before = furthest(&project);
    edit(&mut project, &clip, |edit| edit.travel = ClipTravel::InPlace);
    assert!(before > 1.0 && furthest(&project) < 0.2, "{before} and {}", furthest(&project));
}
