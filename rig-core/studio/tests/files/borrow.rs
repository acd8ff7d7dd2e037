//! One character's clips on another.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::math::{angle_between, twist_about};
use rigsmith_core::internal::model::{FINGERS, JointId, Posed, Role, SIDES};
use rigsmith_core::{ErrorKind, Side};
use rigsmith_studio::project::Project;
use rigsmith_studio::retarget::STANDING;

use super::body::Body;
use super::builder::Gltf;
use super::conventions::{BIPED, CHARACTER_CREATOR, DAZ, MIXAMO, UNREAL};
use super::folder::Folder;
use super::mapping::{creature, loose_feet};
use crate::support::{library, mannequin};

pub fn pose_at(project: &Project, clip: &str, time: f32) -> Posed {
    let (skeleton, clips) = (project.skeleton(), project.playables().0);
    let clip = &clips.iter().find(|playable| playable.clip.name == clip).unwrap().clip;
    let (mut pose, mut weights) = (Posed::at_rest(skeleton), project.character().rest_weights());
    clip.compiled(skeleton.rest(), &weights).sample(time, &mut pose.local, &mut weights);
    pose.refresh_all(skeleton);
    pose
}

/// The direction of each limb bone and of each finger's first two, as the body itself sees them.
fn directions(project: &Project, pose: &Posed) -> Vec<(Role, Vec3A)> {
    let roles = project.roles();
    let chains = SIDES.into_iter().flat_map(|side| {
        let fingers = FINGERS.map(|finger| Role::finger(side, finger).to_vec());
        fingers.into_iter().chain([Role::arm(side)[1..].to_vec(), Role::leg(side)[..3].to_vec()])
    });
    let at = |role: Role| roles.body_frame(project.skeleton()).inverse() * pose.position(roles.get(role).unwrap());
    chains.flat_map(|chain| [0, 1].map(|bone| (chain[bone], at(chain[bone + 1]) - at(chain[bone])))).collect()
}

#[track_caller]
fn assert_plays_the_mannequins_clips(body: &Body) {
    let (source, mut target) = (mannequin(), Folder::new().project(&body.gltf()));
    for (clip, time) in [("run", 0.2), ("wave", 0.8), ("rifle-aim", 1.0), ("push-up", 0.5)] {
        let name = target.add_clip(MANNEQUIN, clip).unwrap();
        let theirs = directions(&source, &pose_at(&source, clip, time));
        for ((role, ours), (_, theirs)) in directions(&target, &pose_at(&target, &name, time)).into_iter().zip(theirs) {
            let degrees = angle_between(ours, theirs).to_degrees();
            assert!(degrees < 0.5, "{clip}: the {} is {degrees} degrees off", role.label());
        }
    }
}

#[test]
fn across_t_pose_and_a_pose() {
    assert_plays_the_mannequins_clips(&Body::new(&MIXAMO));
    assert_plays_the_mannequins_clips(
        &Body::new(&MIXAMO).posed(Role::LowerArm, Quat::from_rotation_y(-0.7)).arms_lowered(50.0),
    );
}

#[test]
fn across_bone_axes_facing_and_size() {
    let turned = Affine3A::from_rotation_y(PI) * Affine3A::from_scale(Vec3::splat(100.0));
    assert_plays_the_mannequins_clips(&Body::new(&MIXAMO).with_random_axes(1).under(turned));
    assert_plays_the_mannequins_clips(&Body::new(&MIXAMO).under(Affine3A::from_rotation_x(PI / 2.0)).applied());
}

#[test]
fn across_conventions() {
    for convention in [UNREAL, BIPED, DAZ, CHARACTER_CREATOR] {
        assert_plays_the_mannequins_clips(&Body::new(&convention));
    }
}

#[test]
fn loose_feet_stay_on_their_legs() {
    assert_plays_the_mannequins_clips(&loose_feet());
}

/// A Mixamo figure with no mesh and one clip: in a second it walks a metre and rolls its left hand by `roll`.
fn animation_file(name: &str, roll: f32) -> Gltf {
    let body = Body::new(&MIXAMO).skinless();
    let (hips, hand) = (body.bones[0].at, body.find("LeftHand"));
    let forearm = (body.bones[hand].at - body.bones[body.find("LeftForeArm")].at).normalize();
    let turns = [Quat::IDENTITY, Quat::from_axis_angle(forearm, roll)].map(|turn| turn.to_array()).concat();
    let mut file = body.gltf();
    let travel = [hips.to_array(), (hips + Vec3::Z).to_array()].concat();
    file.clip(name, "LINEAR", &[0.0, 1.0], &[(0, "translation", travel), (hand, "rotation", turns)]);
    file
}

fn borrowing(body: &Body, source: &Gltf) -> Project {
    let folder = Folder::new();
    let mut project = folder.project(&body.gltf());
    project.add_clip(&folder.write("source.glb", &source.glb()), "0").unwrap();
    project
}

#[test]
fn hip_travel_is_scaled_to_the_legs_and_follows_the_facing() {
    let half = Affine3A::from_rotation_y(PI / 2.0) * Affine3A::from_scale(Vec3::splat(0.5));
    let project = borrowing(&Body::new(&UNREAL).under(half), &animation_file("go", 0.0));
    let hips = project.roles().get(Role::Hips).unwrap();
    let travel = pose_at(&project, "go", 1.0).position(hips) - project.skeleton().position(hips);
    assert!(travel.distance(Vec3A::X * 0.5) < 1e-3, "{travel}");
}

#[test]
fn a_wrists_roll_is_shared_along_the_forearm() {
    let cases = [
        (Body::new(&UNREAL), "lowerarm_twist_01_l"),
        (Body::new(&DAZ), "lForearmTwist"),
        (Body::new(&CHARACTER_CREATOR), "L_ForearmTwist02"),
        (Body::new(&BIPED), "Bip01_L_ForeTwist1"),
        (Body::new(&MIXAMO).with_random_axes(2), "LeftForeArm"),
    ];
    for (body, halfway) in cases {
        let project = borrowing(&body, &animation_file("roll", 2.0));
        let (skeleton, pose) = (project.skeleton(), pose_at(&project, "roll", 1.0));
        let roll = |joint: Option<JointId>| twist_about(Vec3A::X, pose.turn_from_rest(skeleton, joint.unwrap()));
        let rolls = [roll(skeleton.find(halfway)), roll(project.roles().get(Role::Hand(Side::Left)))];
        assert!((rolls[0] - 1.0).abs() < 0.02 && (rolls[1] - 2.0).abs() < 0.02, "{halfway}: {rolls:?}");
    }
}

#[test]
fn a_roll_through_half_a_turn_does_not_flip_the_twist_bone() {
    let mut source = animation_file("roll", 0.0);
    let turns = [0.0, 2.0, 4.0].map(|angle| Quat::from_rotation_x(angle).to_array()).concat();
    source.json["animations"] = serde_json::Value::Null;
    source.clip("roll", "LINEAR", &[0.0, 0.5, 1.0], &[(Body::new(&MIXAMO).find("LeftHand"), "rotation", turns)]);
    let project = borrowing(&Body::new(&UNREAL), &source);
    let twist = project.skeleton().find("lowerarm_twist_01_l").unwrap();
    let turn = |frame: usize| pose_at(&project, "roll", frame as f32 / 30.0).local.rotation(twist);
    let fastest = (0..30).map(|frame| turn(frame).angle_between(turn(frame + 1))).fold(0.0, f32::max);
    assert!(fastest < 0.1, "{fastest} radians in one frame");
}

#[test]
fn a_matching_skeleton_plays_the_keys_unchanged() {
    let source = animation_file("go", 1.0);
    let project = borrowing(&Body::new(&MIXAMO).renamed(|name| format!("mixamorig:{name}")).shuffled(1), &source);
    let keys = |clip: &rigsmith_core::internal::model::Clip| {
        Vec::from_iter(clip.tracks().iter().map(|track| (track.times.clone(), track.values.clone())))
    };
    assert_eq!(keys(&project.playables().0[0].clip), keys(&source.character().clips[0]));
}

#[test]
fn a_folders_clips_join_the_rig_and_clashing_names_take_their_files() {
    let folder = Folder::new();
    let mut project = folder.project(&Body::new(&UNREAL).gltf());
    let files = [("Jump", "mixamo.com"), ("more/Kick", "mixamo.com"), ("a", "idle"), ("b", "idle"), ("c", "wave")];
    for (file, clip) in files {
        folder.write(&format!("clips/{file}.glb"), &animation_file(clip, 1.0).glb());
    }
    folder.write("clips/notes.txt", b"not a model");
    let broken = folder.write("clips/broken.glb", b"glTF");
    let clips = [folder.path("clips").to_str().unwrap().to_owned()];
    let (names, errors) = project.add_clip_files(&clips);
    assert_eq!(names, ["Jump", "a", "b", "wave", "Kick"]);
    assert_eq!(Vec::from_iter(errors.iter().map(|error| error.file())), [broken]);
    assert_eq!(project.add_clip_files(&clips).0, names, "a second drop adds nothing");

    project.save(&folder.path("hero.rig.json")).unwrap();
    let solver = Project::open(&folder.path("hero.rig.json"), library()).unwrap().solver();
    assert_eq!(Vec::from_iter(solver.clip_names()), ["Jump", "Kick", "a", "b", "wave", STANDING]);
}

#[test]
fn a_clip_file_that_is_gone_is_a_problem_and_the_rest_still_plays() {
    let mut project = borrowing(&Body::new(&UNREAL), &animation_file("go", 0.0));
    project.library = library();
    let (clips, problems) = project.playables();
    assert_eq!((&*clips[0].clip.name, problems[0].path()), (STANDING, "clips.go"));
}

#[test]
fn a_creature_refuses_a_humans_clip() {
    let mut project = Folder::new().project(&creature(2, 0.2).gltf());
    let error = project.add_clip(MANNEQUIN, "walk").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mismatch);
    assert!(error.cause().contains("not both humanoids"), "{error}");
    assert!(project.rig.clips.is_empty());
}

#[test]
fn a_character_with_no_clips_stands_with_its_arms_down_and_bent() {
    let project = Folder::new().project(&Body::new(&MIXAMO).gltf());
    let hand = pose_at(&project, STANDING, 0.0).position(project.roles().get(Role::Hand(Side::Left)).unwrap());
    assert!(hand.y < 1.15 && hand.z > 0.15, "{hand}");
}

#[test]
fn arm_space_swings_a_hanging_arm_out_and_leaves_an_aiming_one() {
    let mut project = Folder::new().project(&Body::new(&MIXAMO).gltf());
    let hands = SIDES.map(|side| project.roles().get(Role::Hand(side)).unwrap());
    let [idle, aiming] = ["idle", "rifle-aim"].map(|clip| {
        let name = project.add_clip(MANNEQUIN, clip).unwrap();
        let [without, with] = [0.0, 10.0].map(|degrees| {
            project.rig.clips.get_mut(&name).unwrap().arm_space = degrees;
            let pose = pose_at(&project, &name, 0.3);
            pose.position(hands[0]).distance(pose.position(hands[1]))
        });
        with - without
    });
    assert!((0.13..0.22).contains(&idle) && aiming.abs() < 0.02, "{idle} and {aiming}");
}

#[test]
fn arms_that_start_nearer_the_body_are_measured_to_need_more_space() {
    let [usual, narrow] = [1.0, 0.3].map(|width| {
        let mut project = crate::poser::grips::variant(|json| {
            let is_arm =
                |node: &&mut serde_json::Value| node["name"].as_str().is_some_and(|name| name.ends_with("UpperArm"));
            for arm in json["nodes"].as_array_mut().unwrap().iter_mut().filter(is_arm) {
                arm["translation"][0] = (0.95 * width * arm["translation"][0].as_f64().unwrap()).into();
            }
        });
        let name = project.add_clip(MANNEQUIN, "idle").unwrap();
        project.fit_arm_space(&name).unwrap();
        project.rig.clips[&name].arm_space
    });
    assert!(usual <= 3.0 && narrow >= usual + 4.0, "{usual} and {narrow}");
}
