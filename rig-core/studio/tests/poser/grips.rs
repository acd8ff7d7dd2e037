//! Finding, changing and moving grips.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::gltf::Document;
use rigsmith_core::internal::grip::{
    Ball, GripHand, HandPose, Place, Poses, Tweak, finger_gap, tip_gap, within_limits,
};
use rigsmith_core::internal::model::{FINGERS, Finger, SIDES};
use rigsmith_studio::grip_search::{Fit, Fitter, Region, TOUCH, Triangle};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::shapes::{ball, bar};
use super::solids::block;
use crate::support::{corpus, library, mannequin};

pub fn write(folder: &TempDir, name: &str, mut json: Value, buffer: &[u8]) -> String {
    json["buffers"] = json!([{ "uri": format!("{name}.bin"), "byteLength": buffer.len() }]);
    let path = folder.path().join(format!("{name}.gltf"));
    std::fs::write(path.with_extension("bin"), buffer).unwrap();
    std::fs::write(&path, json.to_string()).unwrap();
    path.to_str().unwrap().to_owned()
}

pub fn prop_file(folder: &TempDir, mesh: &[Triangle]) -> String {
    let bytes: Vec<u8> = mesh.iter().flatten().flat_map(Vec3A::to_array).flat_map(f32::to_le_bytes).collect();
    let json = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3 * mesh.len(), "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
    });
    write(folder, "prop", json, &bytes)
}

/// The mannequin with its file changed.
pub fn variant(change: impl FnOnce(&mut Value)) -> Project {
    let (folder, mut document) =
        (TempDir::new().unwrap(), Document::parse(&rigsmith_assets::mannequin(), None).unwrap());
    change(&mut document.json);
    Project::import(&write(&folder, "variant", document.json, &document.buffers[0]), library()).unwrap().0
}

pub fn resized(scale: f32) -> Project {
    variant(|json| {
        let root = json!({ "children": json["scenes"][0]["nodes"], "scale": [scale, scale, scale] });
        json["scenes"][0]["nodes"] = json!([json["nodes"].as_array().unwrap().len()]);
        json["nodes"].as_array_mut().unwrap().push(root);
    })
}

/// Stores the best grip under the name "held".
pub fn take(project: &mut Project, source: &str, side: Side, gesture: HandPose) -> (Fitter, Fit) {
    let posable = project.add_posable(source).unwrap();
    let fitter = project.fitter(&posable, side, gesture, None).unwrap();
    let fits = project.find_grips(&posable, &fitter, Region::Anywhere, &|_| true).unwrap();
    let fit = project.store_grip("held", &posable, &fitter, &fits[0]);
    (fitter, fit)
}

pub fn take_mesh(project: &mut Project, mesh: &[Triangle], side: Side, gesture: HandPose) -> (Fitter, Fit) {
    take(project, &prop_file(&TempDir::new().unwrap(), mesh), side, gesture)
}

pub fn take_bar(project: &mut Project) -> (Fitter, Fit) {
    take_mesh(project, &bar(0.03, 0.2, 32), Side::Right, HandPose::Power)
}

/// The palm of a stored grip, in the prop's own coordinates.
pub fn palm_on_prop(project: &Project, name: &str) -> Affine3A {
    let grip = &project.rig.grips[name];
    let hand = project.hand(grip.hand).unwrap();
    let palm = hand.socket_of(&grip.hold).inverse() * hand.palm_frame();
    Affine3A { translation: palm.translation / grip.prop_scale, ..palm }
}

fn is_sound(project: &Project, name: &str) -> bool {
    let grip = &project.rig.grips[name];
    let fitter = project.fitter(&grip.posable, grip.hand, grip.gesture, None).unwrap();
    let hand = &fitter.hand;
    fitter.judge(&hand.socket_of(&grip.hold), &hand.shape_of(&grip.hold.angles, &hand.rest_shape())).is_sound(hand)
}

#[test]
fn the_poses_are_within_human_limits_and_pinching_tips_meet() {
    let files =
        ["humanoids/valid_black_f_1_casual.glb", "hands/webxr_generic_right.glb"].into_iter().filter_map(corpus);
    for project in files.map(|path| Project::import(path.to_str().unwrap(), library()).unwrap().0).chain([mannequin()])
    {
        let hand = project.hand(Side::Right).unwrap();
        let poses = Poses::generate(&hand);
        for (pose, finger) in [(HandPose::IndexPinch, 1), (HandPose::FullPinch, 1), (HandPose::FullPinch, 2)] {
            let gap = tip_gap(poses.get(pose), &hand.fingers[0], &hand.fingers[finger]) / hand.millimetre();
            assert!(gap.abs() < TOUCH, "{} {pose:?} {finger}: {gap} mm", project.name());
        }
        for (&pose, finger) in HandPose::ALL.iter().flat_map(|pose| FINGERS.map(|finger| (pose, finger))) {
            let angles = poses.get(pose)[finger as usize];
            assert_eq!(within_limits(finger, angles), angles);
        }
    }
}

#[test]
fn either_hand_at_any_size_holds_a_bar_without_crossing_itself() {
    for (scale, side) in [(1.0, Side::Left), (1.0, Side::Right), (0.5, Side::Left), (2.0, Side::Right)] {
        let (fitter, fit) = take_mesh(&mut resized(scale), &bar(0.03 * scale, 0.2 * scale, 32), side, HandPose::Power);
        let hand = &fitter.hand;
        assert!((hand.length / mannequin().hand(side).unwrap().length - scale).abs() < 0.01);
        assert!(fit.is_sound(hand), "{scale} {side:?}: {fit:?}");
        assert!(fit.socket.y_axis.dot(hand.across).abs() > 0.8);
        for (index, finger) in hand.fingers.iter().enumerate() {
            let Ball { centre: tip, radius } = finger.tip(&finger.pose(&fit.shape[index]));
            assert!((tip - hand.origin).dot(hand.palm) > hand.palm_depth + 0.5 * radius, "{index} is in the palm");
            for other in &hand.fingers[..index] {
                assert!(finger_gap(&fit.shape, finger, other) > -1.5 * hand.millimetre(), "{index} crosses");
            }
        }
    }
}

#[test]
fn a_thin_plate_and_a_die_are_pinched_from_both_sides() {
    for size in [[0.05, 0.002, 0.05], [0.016; 3]] {
        let (fitter, fit) = take_mesh(&mut mannequin(), &block(size), Side::Right, HandPose::IndexPinch);
        assert!(fit.is_sound(&fitter.hand), "{size:?}: {fit:?}");
        let tip =
            |index: usize| fitter.hand.fingers[index].tip(&fitter.hand.fingers[index].pose(&fit.shape[index])).centre;
        let [thumb, index] = [0, 1].map(|finger| fit.socket.inverse().transform_point3a(tip(finger)));
        let axis = if size[1] < size[0] { 1 } else { (thumb - index).abs().max_position() };
        assert!(thumb[axis] * index[axis] < 0.0);
    }
}

#[test]
fn a_ball_too_big_to_wrap_is_touched_and_not_called_held() {
    let (fitter, fit) = take_mesh(&mut mannequin(), &ball(0.25, 24), Side::Left, HandPose::Power);
    assert!(!fit.is_opposed && fit.sink < 0.002 && fit.missed.len() < 3, "{fit:?}");
    let lifted = Affine3A::from_translation((fitter.hand.palm * 0.2).into()) * fit.socket;
    assert_eq!(fitter.close(&lifted, &GripHand::default()).missed, FINGERS);
}

#[test]
fn a_pose_point_is_taken_instead_of_a_search() {
    let mut project = mannequin();
    take_bar(&mut project);
    let turn = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let point = Place::new(Vec3A::new(-0.015, 0.04, 0.0), turn);
    project.rig.posables.get_mut("prop").unwrap().pose_point = Some(point);
    for side in SIDES {
        let fitter = project.fitter("prop", side, HandPose::Power, None).unwrap();
        let fits = project.find_grips("prop", &fitter, Region::Anywhere, &|_| true).unwrap();
        let palm = fits[0].socket.inverse() * fitter.hand.palm_frame();
        assert!(fits.len() == 1 && fits[0].sink < 0.002 && palm.x_axis.y > 0.999);
        assert!(palm.translation.distance(Vec3A::new(-0.015, 0.04, 0.0)) < 0.012, "{palm}");
    }
}

#[test]
fn tweaks_and_locks_survive_a_new_solve() {
    let mut project = mannequin();
    let (fitter, first) = take_bar(&mut project);
    let tweaks = &mut project.rig.grips.get_mut("held").unwrap().hold.tweaks;
    tweaks.insert(Finger::Index, Tweak { locked: true, ..Tweak::default() });
    tweaks.insert(Finger::Little, Tweak { curl: -20.0, spread: -8.0, ..Tweak::default() });
    let moved = Affine3A::from_translation((fitter.hand.along * 0.01).into()) * first.socket;
    let plain = fitter.close(&moved, &GripHand::default());
    let again = project.store_grip("held", "prop", &fitter, &plain);
    assert!(
        (plain.shape[Finger::Index].base - first.shape[Finger::Index].base).abs() > 0.02
            && (again.shape[Finger::Index].base - first.shape[Finger::Index].base).abs() < 1e-3
    );
    assert!(
        again.shape[Finger::Little].spread < plain.shape[Finger::Little].spread - 0.08
            && again.lifted.contains(&Finger::Little)
    );
    assert_eq!(project.rig.grips["held"].hold.tweaks.len(), 2);
}

#[test]
fn a_small_drag_makes_a_small_change() {
    let mut project = mannequin();
    let (fitter, start) = take_bar(&mut project);
    let (hand, hold) = (&fitter.hand, &project.rig.grips["held"].hold);
    let tips = |step: i32| {
        let slide = (hand.along + hand.across * 0.5) * 0.00025 * step as f32;
        let fit = fitter.place(&(Affine3A::from_translation(slide.into()) * start.socket), hold).unwrap();
        hand.fingers.iter().map(|finger| finger.pose(&fit.shape[finger.finger]).points[3]).collect::<Vec<_>>()
    };
    let path: Vec<_> = (-20..=20).map(tips).collect();
    let jump = path.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(a, b)| a.distance(*b)));
    let jump = jump.fold(0.0, f32::max);
    assert!(jump > 0.0 && jump < 0.004, "{jump}");
}

#[test]
fn a_grip_is_mirrored_to_the_other_hand() {
    let mut project = mannequin();
    take(&mut project, "builtin:pistol", Side::Right, HandPose::Power);
    let name = project.bring_grip(&project.clone(), "held", Side::Left, &|_| true).unwrap().unwrap();
    let (right, left, flip) =
        (palm_on_prop(&project, "held"), palm_on_prop(&project, &name), Vec3A::new(-1.0, 1.0, 1.0));
    assert!(name == "held left" && is_sound(&project, &name));
    assert!(left.translation.distance(right.translation * flip) < 0.012 && left.x_axis.dot(right.x_axis * flip) > 0.95);
}

#[test]
fn a_grip_from_another_rig_is_solved_again_for_this_hand() {
    let (mut theirs, mut ours) = (mannequin(), resized(1.2));
    take(&mut theirs, "builtin:bottle", Side::Right, HandPose::Power);
    let name = ours.bring_grip(&theirs, "held", Side::Right, &|_| true).unwrap().unwrap();
    assert!(is_sound(&ours, &name));
    assert_ne!(ours.rig.grips[&name].hold.angles, theirs.rig.grips["held"].hold.angles);
    assert!(palm_on_prop(&ours, &name).translation.distance(palm_on_prop(&theirs, "held").translation) < 0.025);
}

#[test]
fn bad_input_says_what_is_wrong_and_leaves_the_rig_alone() {
    let mut project = mannequin();
    let (folder, before) = (TempDir::new().unwrap(), project.rig.clone());
    let empty = project.add_posable(&prop_file(&folder, &[[Vec3A::ZERO; 3]]));
    assert!(empty.unwrap_err().to_string().contains("empty") && project.rig == before);

    let (fitter, fit) = take(&mut project, "builtin:ball", Side::Right, HandPose::Power);
    let far = fitter.place(&(Affine3A::from_translation(Vec3::Y * 5.0) * fit.socket), &GripHand::default());
    assert!(project.too_far(&project.rig.posables["ball"], far.unwrap_err()).to_string().contains("too distant"));
    let refusal =
        |project: &Project| project.fitter("ball", Side::Right, HandPose::Power, None).err().unwrap().to_string();
    for (size, cause) in [(40.0, "too big"), (0.0005, "too small")] {
        project.rig.posables.get_mut("ball").unwrap().size = Some(size);
        assert!(refusal(&project).contains(cause));
        assert!(project.better_size(&project.rig.posables["ball"], &fitter.hand).is_some());
    }
    project.rig.poser.right.fingers.clear();
    assert!(refusal(&project).contains("no fingers"));
}

#[test]
fn a_grip_that_cannot_be_brought_leaves_no_posable_behind() {
    let (mut theirs, mut ours) = (mannequin(), mannequin());
    take(&mut theirs, "builtin:ball", Side::Right, HandPose::Power);
    ours.rig.poser.left.fingers.clear();
    let before = ours.rig.clone();
    assert!(ours.bring_grip(&theirs, "held", Side::Left, &|_| true).is_err() && ours.rig == before);
    assert!(ours.bring_grip(&theirs, "held", Side::Right, &|_| false).unwrap().is_none() && ours.rig == before);
}
