//! Keep Contacts: the mannequin's clips on bodies of other proportions.

use glam::{Vec3, Vec3A};
use rigsmith_core::internal::document::{BodyPart, ClipContact, ClipSource, MANNEQUIN, RetargetedLimb, Support};
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::internal::model::{Finger, Posed, Role, SIDES};
use rigsmith_core::{ProblemKind, Side};
use rigsmith_studio::project::Project;

use super::body::Body;
use super::borrow::pose_at;
use super::conventions::{BIPED, MIXAMO};
use super::folder::Folder;
use super::mapping::{flat_rigify, loose_feet};
use crate::support::{corpus, library, mannequin};

const MM: f32 = 1e-3;

/// With the legs and the arms this many times their usual length.
fn stretched(mut body: Body, legs: f32, arms: f32) -> Body {
    let stretch = |point: Vec3| {
        let x = point.x + (point.x.abs().min(0.72) - 0.18).max(0.0) * (arms - 1.0) * point.x.signum();
        Vec3::new(x, point.y + (point.y.min(0.92) - 0.1).max(0.0) * (legs - 1.0), point.z)
    };
    body.bones.iter_mut().for_each(|bone| (bone.at, bone.end) = (stretch(bone.at), stretch(bone.end)));
    body
}

fn bodies() -> [Body; 4] {
    [
        stretched(Body::new(&MIXAMO), 0.6, 1.2),
        stretched(Body::new(&BIPED), 1.2, 0.8).with_random_axes(3),
        stretched(flat_rigify(), 0.8, 0.85),
        stretched(loose_feet(), 1.15, 1.15),
    ]
}

/// The project, and the name of the clip in it.
pub fn borrowing(body: &Body, clip: &str, edit: impl FnOnce(&mut ClipSource)) -> (Project, String) {
    let mut project = Folder::new().project(&body.gltf());
    let name = project.add_clip(MANNEQUIN, clip).unwrap();
    edit(project.rig.clips.get_mut(&name).unwrap());
    (project, name)
}

fn keeping(body: &Body, clip: &str) -> (Project, String) {
    borrowing(body, clip, |source| source.keep_contacts = true)
}

pub fn at(project: &Project, pose: &Posed, role: Role) -> Vec3A {
    pose.position(project.roles().get(role).unwrap())
}

/// The height over the floor of the lowest skin under a role's bone, or of all the skin.
pub fn lowest(project: &Project, pose: &Posed, role: Option<Role>) -> f32 {
    let (character, top) = (project.character(), role.map(|role| project.roles().get(role).unwrap()));
    let points = character
        .surface(&pose.model, &[])
        .points_of(|owner| top.is_none_or(|top| character.skeleton.carries(top, owner)));
    points.iter().map(|point| point.y).fold(f32::MAX, f32::min) - character.rest_surface().bounds().unwrap().min.y
}

fn frames(project: &Project, name: &str) -> Vec<Posed> {
    let duration = project.fitted(name).unwrap().clip.duration;
    (0..=(duration * 30.0) as usize).map(|frame| pose_at(project, name, frame as f32 / 30.0)).collect()
}

#[test]
fn a_push_up_has_hands_and_feet_on_the_floor_and_they_stay_where_they_are() {
    for (index, body) in bodies().iter().enumerate() {
        let (project, name) = keeping(body, "push-up");
        let frames = frames(&project, &name);
        for (pose, role) in frames.iter().flat_map(|pose| {
            SIDES.into_iter().flat_map(move |side| [Role::Hand(side), Role::Foot(side)].map(|role| (pose, role)))
        }) {
            let height = lowest(&project, pose, Some(role));
            assert!(height.abs() < 12.0 * MM, "body {index}: the {} is at {height}", role.label());
            assert!(lowest(&project, pose, None) > -8.0 * MM, "body {index}");
        }
        for side in SIDES {
            let slip = |pose| {
                (at(&project, pose, Role::Hand(side)) - at(&project, &frames[0], Role::Hand(side))).with_y(0.0).length()
            };
            assert!(frames.iter().map(slip).all(|slip| slip < 5.0 * MM), "body {index}");
        }
    }
    let (plain, name) = borrowing(&bodies()[0], "push-up", |_| ());
    assert!(lowest(&plain, &pose_at(&plain, &name, 0.5), None).abs() > 30.0 * MM, "the case needs no contacts");
}

#[test]
fn no_limb_stretches_or_leaves_its_joint_and_no_knee_pops() {
    for (index, body) in bodies().iter().enumerate() {
        for clip in ["walk", "push-up"] {
            let [(plain, _), (kept, name)] = [borrowing(body, clip, |_| ()), keeping(body, clip)];
            let [before, after] = [&plain, &kept].map(|project| frames(project, &name));
            let rest = Posed::at_rest(kept.skeleton());
            let limbs =
                SIDES.into_iter().flat_map(|side| [Role::arm(side)[1..].to_vec(), Role::leg(side)[..3].to_vec()]);
            for limb in limbs {
                for ends in limb.windows(2) {
                    let length = |pose: &Posed| at(&kept, pose, ends[0]).distance(at(&kept, pose, ends[1]));
                    assert!(
                        after.iter().all(|pose| (length(pose) - length(&rest)).abs() < MM),
                        "body {index}, {clip}: {ends:?}"
                    );
                }
                let jolt = |frames: &[Posed]| {
                    let path: Vec<Vec3A> = frames.iter().map(|pose| at(&kept, pose, limb[1])).collect();
                    path.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).length()).fold(0.0, f32::max)
                };
                // An elbow rides on the hips, which on long straight legs dip as a heel strikes: 19 mm were measured for 4.
                let allowance = if matches!(limb[1], Role::LowerArm(_)) { 15.0 * MM } else { 12.0 * MM };
                assert!(
                    jolt(&after) < 1.5 * jolt(&before) + allowance,
                    "body {index}, {clip}, {:?}: {} for {}",
                    limb[1],
                    jolt(&after),
                    jolt(&before)
                );
            }
        }
    }
}

#[test]
fn on_corpus_characters_a_seated_foot_stays_planted_and_hands_stay_on_one_pistol() {
    let Some(clips) = corpus("humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf") else { return };
    let open = |path: &std::path::Path| Project::import(path.to_str().unwrap(), library()).unwrap().0;
    let source = open(&clips);
    for file in ["rocketbox_male_adult_17.glb", "m2m_sintel.glb"] {
        let mut project = open(&corpus(&format!("humanoids/{file}")).unwrap());
        let [sit, aim] =
            ["Sitting_Enter", "Pistol_Idle_Loop"].map(|clip| project.add_clip(clips.to_str().unwrap(), clip).unwrap());
        [&sit, &aim].into_iter().for_each(|name| project.fit_to_body(name).unwrap());
        let ours = frames(&project, &sit);
        for foot in SIDES.map(Role::Foot) {
            let theirs = |frame: usize| at(&source, &pose_at(&source, "Sitting_Enter", frame as f32 / 30.0), foot);
            let last = ours.len() - 1;
            for frame in (0..last).rev().take_while(|&frame| theirs(frame).distance(theirs(last)) < MM) {
                let slip = at(&project, &ours[frame], foot).distance(at(&project, &ours[last], foot));
                assert!(slip < 5.0 * MM, "{file}: {slip}");
            }
        }
        let apart = |project: &Project, clip: &str| {
            let pose = pose_at(project, clip, 0.4);
            let [left, right] = SIDES.map(|side| at(project, &pose, Role::Finger(side, Finger::Middle, 0)));
            let [first, _, last] = Role::finger(Side::Left, Finger::Middle)
                .map(|role| at(project, &Posed::at_rest(project.skeleton()), role));
            (left - right)
                / (first.distance(at(project, &Posed::at_rest(project.skeleton()), Role::Hand(Side::Left)))
                    + first.distance(last))
        };
        let error = apart(&project, &aim).distance(apart(&source, "Pistol_Idle_Loop"));
        assert!(error < 0.05, "{file}: {error} of a hand");
    }
}

#[test]
fn a_hand_that_is_told_to_rest_on_a_wider_hip_lies_on_its_skin() {
    let mut body = Body::new(&MIXAMO);
    let thigh = body.find("LeftUpLeg");
    body.bones[thigh].radius = 0.16;
    let contact =
        ClipContact { part: BodyPart::LeftHand, on: Support::LeftLeg, from: 0.0, to: 9.0, ..ClipContact::default() };
    let (project, name) =
        borrowing(&body, "idle", |source| (source.keep_contacts, source.contacts) = (true, Some(vec![contact])));
    let pose = pose_at(&project, &name, 0.5);
    let knuckle = at(&project, &pose, Role::Finger(Side::Left, Finger::Middle, 0));
    let [hip, knee] = [Role::UpperLeg, Role::LowerLeg].map(|role| at(&project, &pose, role(Side::Left)));
    let from_bone = (knuckle - hip).reject_from(knee - hip).length();
    assert!((0.16..0.28).contains(&from_bone), "{from_bone}");
}

#[test]
fn the_artists_contacts_replace_those_that_are_found() {
    let body = &bodies()[0];
    let (mut project, name) = keeping(body, "push-up");
    let found = project.fitted(&name).unwrap().contacts.contacts.clone();
    for part in [BodyPart::LeftHand, BodyPart::RightFoot] {
        assert!(found.iter().any(|contact| contact.part == part && contact.on == Support::Floor), "{found:?}");
    }
    let before = pose_at(&project, &name, 0.5);
    project.rig.clips.get_mut(&name).unwrap().contacts = Some(found);
    assert_eq!(pose_at(&project, &name, 0.5).local, before.local);
    project.rig.clips.get_mut(&name).unwrap().contacts = Some(Vec::new());
    let free = pose_at(&project, &name, 0.5);
    assert!(lowest(&project, &free, None) > -8.0 * MM, "the floor still holds");
    assert!(
        SIDES
            .into_iter()
            .flat_map(|side| [Role::Hand(side), Role::Foot(side)])
            .any(|role| at(&project, &free, role).distance(at(&project, &before, role)) > 20.0 * MM)
    );
}

#[test]
fn a_contact_that_is_out_of_reach_is_a_warning_and_breaks_no_limb() {
    let down = |part| ClipContact { part, from: 0.0, to: 9.0, ..ClipContact::default() };
    let on_face = ClipContact { on: Support::Face, ..down(BodyPart::LeftHand) };
    let contacts = vec![down(BodyPart::LeftFoot), down(BodyPart::RightFoot), down(BodyPart::LeftHand), on_face];
    let (project, name) = borrowing(&Body::new(&MIXAMO), "idle", |source| {
        (source.keep_contacts, source.contacts) = (true, Some(contacts))
    });
    let problems = project.problems(&project.solver());
    assert!(
        problems
            .iter()
            .any(|problem| problem.kind() == ProblemKind::Limit && problem.message().contains("Left hand on")),
        "{problems:?}"
    );
    assert!(problems.iter().all(|problem| !problem.is_error()));
    assert!(frames(&project, &name).iter().all(|pose| pose.model.iter().all(|matrix| matrix.is_finite())));
}

#[test]
fn a_limb_keeps_the_sources_reach_in_place_of_its_angles() {
    let mut body = Body::new(&MIXAMO);
    for bone in body.bones.iter_mut().filter(|bone| matches!(bone.role, Some(Role::LowerArm(_)))) {
        bone.at.x *= 0.75;
    }
    let span = |project: &Project, clip: &str| {
        let pose = pose_at(project, clip, 1.0);
        let [shoulder, elbow, wrist] =
            [Role::UpperArm, Role::LowerArm, Role::Hand].map(|role| at(project, &pose, role(Side::Left)));
        (wrist - shoulder) / (shoulder.distance(elbow) + elbow.distance(wrist))
    };
    let wanted = span(&mannequin(), "rifle-aim");
    let error = |reach: Vec<RetargetedLimb>| {
        let edit = |source: &mut ClipSource| {
            (source.keep_contacts, source.contacts, source.keep_reach) = (true, Some(Vec::new()), reach)
        };
        let (project, name) = borrowing(&body, "rifle-aim", edit);
        span(&project, &name).distance(wanted)
    };
    assert!(
        error(vec![RetargetedLimb::LeftArm]) < 0.03 && error(Vec::new()) > 0.1,
        "{}",
        error(vec![RetargetedLimb::LeftArm])
    );
}

#[test]
fn a_turn_of_the_reference_pose_turns_that_bone_all_through_the_clip() {
    let body = Body::new(&MIXAMO).with_random_axes(4);
    let looks = |degrees: f32| {
        let (project, name) = borrowing(&body, "walk", |source| {
            _ = source.reference_turns.insert("head".to_owned(), [degrees, 0.0, 0.0])
        });
        pose_at(&project, &name, 0.3).turn_from_rest(project.skeleton(), project.roles().get(Role::Head).unwrap())
            * Vec3A::Z
    };
    assert!((angle_between(looks(20.0), looks(0.0)).to_degrees() - 20.0).abs() < 0.1 && looks(20.0).y < looks(0.0).y);
}

#[test]
fn a_body_that_sits_cross_legged_has_its_seat_on_the_floor() {
    let Some(clips) = corpus("humanoids/m2m_mannequin_addon_clips.glb") else { return };
    for file in ["rocketbox_male_adult_17.glb", "m2m_zombie.glb"] {
        let path = corpus(&format!("humanoids/{file}")).unwrap();
        let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        let name = project.add_clip(clips.to_str().unwrap(), "Meditate").unwrap();
        project.fit_to_body(&name).unwrap();
        let pose = pose_at(&project, &name, 0.5);
        let character = project.character();
        let seat = project.roles().present([Role::Hips, Role::UpperLeg(Side::Left), Role::UpperLeg(Side::Right)]);
        let skin = character.surface(&pose.model, &[]).points_of(|owner| seat.contains(&owner));
        let height = skin.iter().map(|point| point.y).fold(f32::MAX, f32::min);
        assert!(height.abs() < 0.01 * project.body_size(), "{file}: {height}");
    }
}

#[test]
fn a_dance_whose_capture_drifts_upward_comes_down_on_the_floor_in_every_second() {
    let Some(dance) = corpus("sources/bvh/rokoko_jesse_dance.bvh") else { return };
    let mut project = mannequin();
    let name = project.add_clip(dance.to_str().unwrap(), "0").unwrap();
    project.fit_to_body(&name).unwrap();
    for (second, poses) in frames(&project, &name).chunks_exact(30).enumerate() {
        let least = poses.iter().map(|pose| lowest(&project, pose, None)).fold(f32::MAX, f32::min);
        assert!(least.abs() < 15.0 * MM, "second {second}: {least}");
    }
}
