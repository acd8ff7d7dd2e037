//! Mirroring.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::model::{Channel, Posed, Role, SIDES};
use rigsmith_studio::project::Project;

use super::{edit, place, pose_at, problem_paths};
use crate::files::body::Body;
use crate::files::conventions::{BIPED, DAZ, MIXAMO, RIGIFY, UNREAL};
use crate::files::folder::Folder;
use crate::support::mannequin;

/// The furthest that a role's joint is from the reflection of its opposite in the unmirrored clip, in body sizes.
pub fn mirror_error(plain: &Project, clip: &str, times: &[f32]) -> f32 {
    let mut mirrored = plain.clone();
    edit(&mut mirrored, clip, |edit| edit.mirror = true);
    let (roles, rest) = (plain.roles(), Posed::at_rest(plain.skeleton()));
    let left = roles.body_frame(plain.skeleton()) * Vec3A::X;
    let middle = SIDES.map(|side| place(plain, &rest, Role::UpperLeg(side))).iter().sum::<Vec3A>() / 2.0;
    let mut worst = 0.0_f32;
    for &time in times {
        let (before, after) = (pose_at(plain, clip, time), pose_at(&mirrored, clip, time));
        for (role, &joint) in &roles.joints {
            let Some(opposite) = roles.get(role.mirrored()) else { continue };
            let wanted = middle + (before.position(opposite) - middle).reflect(left);
            worst = worst.max(after.position(joint).distance(wanted));
        }
    }
    worst / plain.body_size()
}

#[track_caller]
fn assert_mirrors(body: &Body) {
    let mut project = Folder::new().project(&body.gltf());
    for clip in ["wave", "rifle-aim", "run"] {
        project.add_clip(MANNEQUIN, clip).unwrap();
        let error = mirror_error(&project, clip, &[0.1, 0.6]);
        assert!(error < 1e-3, "{clip} is {error} off");
    }
}

#[test]
fn on_any_bone_axes_facing_and_size() {
    let turned = Affine3A::from_translation(Vec3::X * 40.0)
        * Affine3A::from_rotation_y(1.0)
        * Affine3A::from_scale(Vec3::splat(100.0));
    assert_mirrors(&Body::new(&MIXAMO).with_random_axes(3).under(turned));
    assert_mirrors(&Body::new(&MIXAMO).with_random_axes(4).under(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))));
    for convention in [UNREAL, BIPED, DAZ, RIGIFY] {
        assert_mirrors(&Body::new(&convention).with_random_axes(5));
    }
}

#[test]
fn on_a_body_that_rests_with_one_arm_down() {
    let mut body = Body::new(&MIXAMO).with_random_axes(6);
    let arm = body.find("LeftArm");
    let (pivot, turn) = (body.bones[arm].at, Quat::from_rotation_z(-0.9));
    for index in Vec::from_iter((0..body.bones.len()).filter(|&bone| body.carries(arm, bone))) {
        let bone = &mut body.bones[index];
        (bone.at, bone.end) = (pivot + turn * (bone.at - pivot), pivot + turn * (bone.end - pivot));
    }
    assert_mirrors(&body);
}

#[test]
fn the_waving_hand_changes_sides() {
    let mut project = mannequin();
    let rise = |project: &Project| {
        let pose = pose_at(project, "wave", 0.8);
        place(project, &pose, Role::Hand(Side::Left)).y - place(project, &pose, Role::Hand(Side::Right)).y
    };
    let before = rise(&project);
    edit(&mut project, "wave", |edit| edit.mirror = true);
    assert!(before.abs() > 0.4 && (rise(&project) + before).abs() < 1e-3, "{before} and {}", rise(&project));
}

#[test]
fn bones_with_no_role_pair_by_name_or_place_and_a_lone_one_is_named() {
    let mut body = Body::new(&MIXAMO);
    let hips = body.find("Hips");
    let at = |x: f32, z: f32| Vec3::new(x, 1.0, z);
    let mut add = |name: &str, at: Vec3| body.add(name, Some(hips), at, at, 0.0);
    let [named, _, placed, _, lone] = [
        add("pouch.L", at(0.2, 0.1)),
        add("pouch.R", at(-0.1, 0.3)),
        add("one", at(0.15, -0.2)),
        add("two", at(-0.15, -0.2)),
        add("holster", at(0.3, 0.0)),
    ];
    let mut file = body.with_random_axes(7).gltf();
    let swell = [[1.0; 3], [2.0; 3]].concat();
    file.clip("swell", "LINEAR", &[0.0, 1.0], &[named, placed, lone].map(|bone| (bone, "scale", swell.clone())));
    let mut project = Folder::new().project(&file);
    edit(&mut project, "swell", |edit| edit.mirror = true);
    let pose = pose_at(&project, "swell", 1.0);
    let size = |name| pose.local.get(project.skeleton().find(name).unwrap()).scale.min_element().round();
    assert_eq!(["pouch.L", "pouch.R", "one", "two", "holster"].map(size), [1.0, 2.0, 1.0, 2.0, 2.0]);
    assert_eq!(problem_paths(&project), ["clips.swell.edit.mirror"]);
    assert!(project.problems(&project.solver()).iter().any(|problem| problem.message().ends_with(": holster.")));
}

#[test]
fn a_wink_changes_eyes() {
    let body = Body::new(&MIXAMO);
    let mut file = body.gltf();
    let positions = file.primitive()["attributes"]["POSITION"].as_u64().unwrap() as usize;
    let count = file.json["accessors"][positions]["count"].as_u64().unwrap();
    let offsets = file.accessor(&vec![0.01_f32; 3 * count as usize], 3);
    file.primitive()["targets"] = serde_json::json!(vec![serde_json::json!({ "POSITION": offsets }); 3]);
    file.json["meshes"][0]["extras"] = serde_json::json!({ "targetNames": ["blinkLeft", "smile", "blinkRight"] });
    let mesh = body.bones.len() + 1;
    file.clip("wink", "LINEAR", &[0.0, 1.0], &[(mesh, "weights", vec![0.0, 0.0, 0.0, 1.0, 0.5, 0.0])]);
    let mut project = Folder::new().project(&file);
    edit(&mut project, "wink", |edit| edit.mirror = true);
    let clip = project.playables().0[0].clip.clone();
    let weights: Vec<(Channel, f32)> = clip.tracks().iter().map(|track| (track.channel, track.at(1.0).x)).collect();
    assert_eq!(weights, [(Channel::Weight(0), 0.0), (Channel::Weight(1), 0.5), (Channel::Weight(2), 1.0)]);
}
