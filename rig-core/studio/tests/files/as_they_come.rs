//! Sources and targets that were not saved standing, or whose bones do not hang as the body does.

use glam::{Quat, Vec3, Vec3A};
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::internal::model::{Posed, Role, SIDES};
use rigsmith_studio::project::Project;
use serde_json::json;

use super::body::Body;
use super::borrow::pose_at;
use super::contacts::{at, borrowing, lowest};
use super::conventions::{MIXAMO, RIGIFY, UNREAL};
use super::folder::Folder;
use super::mapping::flat_rigify;
use super::oddities::ODDITIES;

/// The furthest that a bone with a role is from its place in the other project.
fn gap(a: &Project, b: &Project, clip: &str) -> f32 {
    let [ours, theirs] = [a, b].map(|project| pose_at(project, clip, 0.3));
    a.roles().joints.into_keys().map(|role| at(a, &ours, role).distance(at(b, &theirs, role))).fold(0.0, f32::max)
}

#[test]
fn limbs_that_hang_from_the_root_go_with_the_body() {
    let (whole, name) = borrowing(&Body::new(&RIGIFY), "run", |_| ());
    let (flat, _) = borrowing(&flat_rigify(), "run", |_| ());
    assert!(gap(&whole, &flat, &name) < 1e-4);
    let [ours, theirs] = [&whole, &flat]
        .map(|project| pose_at(project, &name, 0.3).position(project.skeleton().find("DEF-breast.L").unwrap()));
    assert!(ours.distance(theirs) < 0.02, "a loose bone with skin follows its part");
}

#[test]
fn markers_stay_on_hands_and_feet_only_where_the_rig_asks() {
    for is_asked in [true, false] {
        let (project, name) = borrowing(&Body::new(&UNREAL), "run", |source| source.carry_markers = is_asked);
        let pose = pose_at(&project, &name, 0.3);
        for bone in ["foot_l", "foot_r", "hand_l", "hand_r"] {
            let [marker, end] =
                [&format!("ik_{bone}"), bone].map(|name| pose.position(project.skeleton().find(name).unwrap()));
            assert_eq!(marker.distance(end) < 1e-4, is_asked, "{bone}");
        }
    }
}

#[test]
fn an_animals_leg_stays_bent_and_on_the_floor() {
    let mut body = Body::new(&MIXAMO);
    let oddity = ODDITIES.iter().find(|oddity| oddity.name == "digitigrade_legs").unwrap();
    (oddity.apply)(&mut body, &mut fastrand::Rng::with_seed(1));
    let (project, name) = borrowing(&body, "idle", |_| ());
    let pose = pose_at(&project, &name, 0.3);
    for side in SIDES {
        let bend = |pose: &Posed| {
            let [hip, knee, foot, _] = Role::leg(side).map(|role| at(&project, pose, role));
            angle_between(knee - hip, foot - knee)
        };
        assert!(bend(&pose) > bend(&Posed::at_rest(project.skeleton())) - 0.05);
        assert!(lowest(&project, &pose, Some(Role::Foot(side))).abs() < 0.02);
    }
}

#[test]
fn a_character_that_was_saved_in_a_pose_plays_as_one_that_stands() {
    let body = Body::new(&MIXAMO);
    let (standing, name) = borrowing(&body, "walk", |_| ());
    let mut file = body.gltf();
    let turns = [
        ("Spine", Vec3::X * 0.4),
        ("Head", Vec3::Y * 0.8),
        ("LeftUpLeg", Vec3::X * -0.7),
        ("LeftFoot", Vec3::X * 0.5),
        ("RightArm", Vec3::Z),
    ];
    for (bone, turn) in turns {
        file.json["nodes"][body.find(bone)]["rotation"] = json!(Quat::from_scaled_axis(turn).to_array());
    }
    let mut posed = Folder::new().project(&file);
    posed.add_clip(rigsmith_core::internal::document::MANNEQUIN, "walk").unwrap();
    assert!(gap(&standing, &posed, &name) < 1e-3, "{}", gap(&standing, &posed, &name));
    assert_ne!(at(&posed, &Posed::at_rest(posed.skeleton()), Role::Head), Vec3A::new(0.0, 1.58, 0.0));
}

#[test]
fn a_source_with_no_skin_that_was_saved_in_a_pose_plays_as_one_that_stands() {
    let body = Body::new(&UNREAL).skinless();
    let turns =
        [("spine_01", Vec3::X * 0.5), ("head", Vec3::Y * 0.8), ("thigh_l", Vec3::X * -0.9), ("foot_l", Vec3::X * 0.5)]
            .map(|(bone, turn)| (body.find(bone), Quat::from_scaled_axis(turn)));
    let [standing, posed] = [false, true].map(|is_posed| {
        let (folder, mut file) = (Folder::new(), body.gltf());
        let channels =
            turns.map(|(node, turn)| (node, "rotation", [Quat::IDENTITY.to_array(), turn.to_array()].concat()));
        file.clip("bow", "LINEAR", &[0.0, 0.5], &channels);
        for (node, turn) in turns.into_iter().filter(|_| is_posed) {
            file.json["nodes"][node]["rotation"] = json!(turn.to_array());
        }
        let mut project = folder.project(&Body::new(&MIXAMO).gltf());
        let name = project.add_clip(&folder.write("bow.glb", &file.glb()), "bow").unwrap();
        let pose = pose_at(&project, &name, 0.3);
        [Role::Head, Role::Foot(SIDES[0]), Role::Toes(SIDES[0])].map(|role| at(&project, &pose, role))
    });
    assert!(standing[0].z > 0.1, "it bows");
    for (standing, posed) in standing.into_iter().zip(posed) {
        assert!(standing.distance(posed) < 2e-3, "{standing} and {posed}");
    }
}
