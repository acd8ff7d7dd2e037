//! Playing in place, travel on the root, and a source's root motion.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Vec3, Vec3A};
use rigsmith_core::internal::document::ClipTravel;
use rigsmith_core::internal::math::twist_about;
use rigsmith_core::internal::model::{Posed, Role};
use rigsmith_studio::project::Project;

use super::{WALK_SECONDS, edit, gap, going, place, pose_at, problem_paths};
use crate::files::body::Body;
use crate::files::builder::Gltf;
use crate::files::conventions::{BIPED, MIXAMO, UNREAL};
use crate::files::folder::Folder;

const TIMES: [f32; 5] = [0.0, 0.7, 2.1, 3.3, WALK_SECONDS];
const SWAY: f32 = 0.04;

/// Ahead at a metre a second from two metres aside, with a sway and a bob.
fn straight(time: f32) -> (Vec3, f32) {
    (Vec3::new(2.0 + SWAY * (TAU * time).sin(), 0.03 * (2.0 * TAU * time).sin(), time), 0.0)
}

/// A quarter of a circle to the left, with a radius of three metres.
fn bend(time: f32) -> (Vec3, f32) {
    let yaw = FRAC_PI_2 * time / WALK_SECONDS;
    (3.0 * Vec3::new(1.0 - yaw.cos(), 0.0, yaw.sin()), yaw)
}

fn root_of(project: &Project, pose: &Posed) -> (Vec3A, f32) {
    let (skeleton, root) = (project.skeleton(), project.skeleton().find("root").unwrap());
    (pose.position(root) - skeleton.position(root), twist_about(Vec3A::Y, pose.turn_from_rest(skeleton, root)))
}

fn with_travel(project: &Project, travel: ClipTravel) -> Project {
    let mut project = project.clone();
    edit(&mut project, "go", |edit| edit.travel = travel);
    project
}

#[test]
fn in_place_keeps_the_sway_and_the_bob() {
    for (convention, bone) in [(MIXAMO, "Hips"), (UNREAL, "pelvis"), (BIPED, "Bip01")] {
        let project = Folder::new().project(&going(&Body::new(&convention), bone, straight));
        let project = with_travel(&project, ClipTravel::InPlace);
        for time in TIMES {
            let sway = Vec3A::from(straight(time).0 - Vec3::new(2.0, 0.0, time));
            let off = gap(&project, &Posed::at_rest(project.skeleton()), sway, &pose_at(&project, "go", time));
            assert!(off < 1e-3, "{bone} is {off} off at {time}");
        }
    }
}

#[test]
fn in_place_follows_a_bend_whether_the_hips_or_the_root_make_it() {
    for (bone, allowed) in [("pelvis", 0.04), ("root", 1e-4)] {
        let project = Folder::new().project(&going(&Body::new(&UNREAL), bone, bend));
        let project = with_travel(&project, ClipTravel::InPlace);
        for time in TIMES {
            let pose = pose_at(&project, "go", time);
            let off = place(&project, &pose, Role::Hips).with_y(0.0).length();
            assert!(off < allowed && root_of(&project, &pose).0.length() < 1e-4, "{bone} is {off} off at {time}");
        }
    }
}

#[test]
fn on_the_root_the_body_moves_as_before_and_the_root_does_not_sway() {
    let plain = Folder::new().project(&going(&Body::new(&UNREAL), "pelvis", straight));
    let project = with_travel(&plain, ClipTravel::Root);
    for time in TIMES {
        let pose = pose_at(&project, "go", time);
        assert!(gap(&project, &pose_at(&plain, "go", time), Vec3A::X * -2.0, &pose) < 1e-3);
        let (shift, yaw) = root_of(&project, &pose);
        assert!(shift.distance(Vec3A::Z * time) < 1e-3 && yaw == 0.0, "{shift} and {yaw} at {time}");
    }
}

#[test]
fn on_the_root_a_turn_is_the_roots_too() {
    let plain = Folder::new().project(&going(&Body::new(&UNREAL), "pelvis", bend));
    let project = with_travel(&plain, ClipTravel::Root);
    for time in TIMES {
        let pose = pose_at(&project, "go", time);
        assert!(gap(&project, &pose_at(&plain, "go", time), Vec3A::ZERO, &pose) < 1e-3);
        let (shift, yaw) = root_of(&project, &pose);
        assert!(shift.distance(bend(time).0.into()) < 0.04 && (yaw - bend(time).1).abs() < 0.01, "{shift}, {yaw}");
    }
}

#[test]
fn with_no_node_above_the_hips_the_travel_stays_and_a_warning_says_so() {
    let body = Body::new(&MIXAMO);
    let mut file = going(&body, "Hips", straight);
    file.json["nodes"][body.bones.len()]["children"] = serde_json::json!([]);
    let plain = Folder::new().project(&file);
    let project = with_travel(&plain, ClipTravel::Root);
    assert_eq!(gap(&project, &pose_at(&plain, "go", 2.0), Vec3A::ZERO, &pose_at(&project, "go", 2.0)), 0.0);
    assert_eq!(problem_paths(&project), ["clips.go.edit.travel"]);
}

#[test]
fn closing_a_loop_keeps_the_travel() {
    let mut project = Folder::new().project(&going(&Body::new(&UNREAL), "pelvis", straight));
    edit(&mut project, "go", |edit| (edit.end, edit.close_loop) = (Some(3.1), 0.5));
    for travel in [ClipTravel::Keep, ClipTravel::Root] {
        let project = with_travel(&project, travel);
        let (first, last) = (pose_at(&project, "go", 0.0), pose_at(&project, "go", 3.1));
        let way = Vec3A::from(straight(3.1).0 - straight(0.0).0).with_y(0.0);
        assert!(gap(&project, &first, way, &last) < 1e-3, "{travel:?}");
    }
}

fn borrowing(body: &Body, source: &Gltf) -> Project {
    let folder = Folder::new();
    let mut project = folder.project(&body.gltf());
    project.add_clip(&folder.write("source.glb", &source.glb()), "go").unwrap();
    project
}

#[test]
fn a_sources_root_motion_goes_on_the_root_of_a_new_borrow_and_not_of_an_old_one() {
    let half = Affine3A::from_rotation_y(FRAC_PI_2) * Affine3A::from_scale(Vec3::splat(0.5));
    let target = Body::new(&UNREAL).with_random_axes(8).under(half);
    let new = borrowing(&target, &going(&Body::new(&UNREAL), "root", bend));
    let mut old = new.clone();
    old.rig.clips.get_mut("go").unwrap().root_motion = false;
    for time in TIMES {
        let (now, then) = (pose_at(&new, "go", time), pose_at(&old, "go", time));
        assert!(gap(&new, &then, Vec3A::ZERO, &now) < 5e-4);
        let (shift, yaw) = root_of(&new, &now);
        let wanted = half.transform_vector3a(bend(time).0.into());
        assert!(shift.distance(wanted) < 1e-3 && (yaw - bend(time).1).abs() < 1e-3, "{shift} and {yaw} at {time}");
        assert!(root_of(&old, &then).0.length() < 1e-6);
    }
}

#[test]
fn a_root_that_the_source_leaves_still_stays_still() {
    let project = borrowing(&Body::new(&UNREAL).with_random_axes(9), &going(&Body::new(&UNREAL), "pelvis", bend));
    let pose = pose_at(&project, "go", WALK_SECONDS);
    assert!(root_of(&project, &pose).0.length() < 1e-6 && place(&project, &pose, Role::Hips).x > 2.9);
}
