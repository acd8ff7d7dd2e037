//! What Auto Setup writes into a rig, what it leaves alone, and the rig as a file.

use glam::{Affine3A, Vec3};
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::hold::{HoldSlot, HoldSource};
use rigsmith_core::internal::model::Role;
use rigsmith_core::{ErrorKind, Side};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::body::Body;
use super::builder::Gltf;
use super::conventions::{BIPED, DAZ, MIXAMO};
use super::folder::Folder;
use super::mapping::{creature, lone_hand};
use crate::support::{library, mannequin};

fn project_of(body: &Body) -> Project {
    Folder::new().project(&body.gltf())
}

#[test]
fn a_fresh_rig_is_filled_in_with_nothing_switched_on() {
    let project = project_of(&Body::new(&MIXAMO));
    let rig = &project.rig;
    assert!(!rig.hold.enabled && !rig.contact.feet.enabled && !rig.contact.hands.enabled);
    assert_eq!(rig.hold.left_hand.chain, ["LeftShoulder", "LeftArm", "LeftForeArm"]);
    assert_eq!(rig.hold.torso_reference.as_deref(), Some("Spine2"));
    assert!((rig.contact.feet.bottom - 0.085).abs() < 0.015, "{}", rig.contact.feet.bottom);
    assert_eq!(project.problems(&project.solver()), []);
}

#[test]
fn twist_bones_stay_out_of_the_chain() {
    assert_eq!(project_of(&Body::new(&DAZ)).rig.hold.right_hand.chain, ["rCollar", "rShldrBend", "rForearmBend"]);
}

#[test]
fn the_torso_reference_is_below_a_neck_that_carries_the_clavicles() {
    assert_eq!(project_of(&Body::new(&BIPED)).rig.hold.torso_reference.as_deref(), Some("Bip01_Spine2"));
}

#[test]
fn the_unit_is_guessed_from_the_height() {
    for (scale, unit) in [(1.0, 1.0), (100.0, 0.01), (1000.0, 0.001), (10.0, 0.1)] {
        let found = project_of(&Body::new(&MIXAMO).under(Affine3A::from_scale(Vec3::splat(scale)))).rig.metres_per_unit;
        assert!((found / unit - 1.0).abs() < 0.03, "{found} at scale {scale}");
    }
}

#[test]
fn the_report_names_only_what_the_body_could_have_had() {
    let missing = |file: Gltf| Folder::new().project(&file).auto_setup().unwrap().missing.concat();
    let legless =
        Body::new(&MIXAMO).keeping(|body, bone| !body.bones[bone].name.contains("Leg") && body.bones[bone].at.y > 0.5);
    assert_eq!(missing(Body::new(&MIXAMO).gltf()), "");
    assert_eq!(missing(lone_hand(&MIXAMO, Side::Left).gltf()), "This is a left hand with no body.");
    assert_eq!(missing(legless.gltf()), "Not found: legs.");
    assert!(missing(creature(2, 0.2).gltf()).contains("4 limbs"));
    assert!(missing(Gltf::triangle()).contains("by hand"));
}

#[test]
fn a_creatures_limbs_become_additional_effectors() {
    let project = project_of(&creature(2, 0.2));
    assert_eq!(project.rig.hold.additional.len(), 4);
    assert!(project.rig.hold.additional.iter().any(|effector| effector.chain == ["left 0 leg0", "left 0 leg1"]));
    assert_eq!(project.problems(&project.solver()), []);
}

#[test]
fn a_second_run_changes_nothing() {
    for mut project in [mannequin(), project_of(&creature(2, 0.2))] {
        let before = project.rig.clone();
        assert_eq!(project.auto_setup().unwrap().kept, [""; 0]);
        assert_eq!(project.rig, before);
    }
}

#[test]
fn edits_survive_auto_setup_and_reset_undoes_them() {
    let mut project = mannequin();
    let fresh = project.rig.clone();
    project.rig.contact.feet.bottom = 0.123;
    project.rig.humanoid.remove("leftEye");
    project.rig.hold.left_hand.chain.remove(0);
    let edited = project.rig.clone();
    let mut kept = project.auto_setup().unwrap().kept;
    kept.sort();
    assert_eq!(kept, ["contact.feet.bottom", "hold.leftHand.chain", "humanoid.leftEye"]);
    assert_eq!(project.rig, edited);
    for path in ["contact.feet.bottom", "hold.leftHand", "humanoid"] {
        project.rig.reset(path).unwrap();
    }
    assert_eq!(project.rig, fresh);
}

#[test]
fn reset_gives_the_default_where_auto_setup_has_no_value() {
    let mut rig = mannequin().rig;
    rig.hold.left_hand.weight = 0.7;
    rig.humanoid.insert("jaw".to_owned(), "neck".to_owned());
    rig.reset("hold.leftHand.weight").unwrap();
    rig.reset("humanoid.jaw").unwrap();
    assert_eq!(rig.hold.left_hand.weight, 0.0);
    assert_eq!(rig.humanoid, mannequin().rig.humanoid);
}

#[test]
fn a_new_model_moves_the_measurements_that_were_not_edited() {
    let (folder, body) = (Folder::new(), Body::new(&MIXAMO));
    let mut project = folder.project(&body.gltf());
    project.rig.contact.feet.back = 0.5;
    let mut grown = folder.reexport(&mut project, &body.under(Affine3A::from_scale(Vec3::splat(1.5))).gltf());
    grown.auto_setup().unwrap();
    assert_eq!(grown.rig.contact.feet.back, 0.5);
    assert!((grown.rig.contact.feet.bottom / project.rig.contact.feet.bottom - 1.5).abs() < 0.01);
}

#[test]
fn a_corrected_role_carries_through_to_the_chain() {
    let mut project = project_of(&Body::new(&DAZ));
    project.set_role(Role::LowerArm(Side::Left), project.skeleton().find("lForearmTwist")).unwrap();
    assert_eq!(project.rig.hold.left_hand.chain, ["lCollar", "lShldrBend", "lForearmTwist"]);
}

#[test]
fn a_manual_source_fills_the_chain_above_the_artists_bone() {
    let mut project = project_of(&creature(2, 0.2));
    project.rig.hold.source = HoldSource::Manual;
    project.rig.hold.left_hand.effector = Some(project.key_for(project.skeleton().find("left 1 leg2").unwrap()));
    let mut by_button = project.clone();
    by_button.fill_hold_chain(HoldSlot::Hand(Side::Left));
    project.auto_setup().unwrap();
    for hold in [project.rig.hold, by_button.rig.hold] {
        assert_eq!(hold.left_hand.chain, ["left 1 leg0", "left 1 leg1"]);
        assert_eq!(hold.right_hand.effector, None);
    }
}

#[test]
fn a_manual_source_does_not_follow_the_roles() {
    let mut project = mannequin();
    project.rig.hold.source = HoldSource::Manual;
    project.set_role(Role::Hand(Side::Left), None).unwrap();
    assert_eq!(project.rig.hold.left_hand.effector.as_deref(), Some("leftHand"));
}

#[test]
fn saving_is_byte_stable_and_keeps_unknown_keys() {
    let folder = Folder::new();
    let path = folder.path("rigs/hero.rig.json");
    let mut project = folder.project(&Body::new(&MIXAMO).with_random_axes(4).gltf());
    project.rig.hold.left_hand.weight = 0.1;
    let future = json!({ "z": [1, 2.5], "a": "text" });
    for place in ["future", "hold.leftHand.future", "bones.Hips.future"] {
        project.rig.set(place, future.clone()).unwrap();
    }
    project.save(&path).unwrap();
    let first = std::fs::read_to_string(&path).unwrap();
    let mut reopened = Project::open(&path, library()).unwrap();
    assert_eq!(reopened.rig, project.rig);
    reopened.auto_setup().unwrap();
    reopened.save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), first);

    let saved: Value = serde_json::from_str(&first).unwrap();
    assert_eq!(
        [&saved["future"], &saved["hold"]["leftHand"]["future"], &saved["bones"]["Hips"]["future"]],
        [&future; 3]
    );
    assert_eq!((&saved["model"], &saved["hold"]["leftHand"]["weight"]), (&json!("../hero.glb"), &json!(0.1)));
}

#[test]
fn a_faulty_rig_file_says_what_is_wrong() {
    let cases = [
        (r#"{ "format": "rigsmith", "version": 99 }"#, ErrorKind::Unsupported, "version 99"),
        (r#"{ "format": "rigsmith", "hold": { "solverMode": "magic" } }"#, ErrorKind::Damaged, "hold.solverMode"),
        (r#"{ "format": "rigsmith", "metresPerUnit": 1e60 }"#, ErrorKind::Damaged, "metresPerUnit"),
        (r#"{ "format": "rigsmith", "#, ErrorKind::Damaged, "line 1"),
        ("[]", ErrorKind::Unsupported, "not a Rigsmith rig"),
    ];
    for (text, kind, cause) in cases {
        let error = Rig::from_json(text.as_bytes()).expect_err(text);
        assert!(error.kind() == kind && error.cause().contains(cause), "{error:?}");
    }
}

#[test]
fn a_rig_is_never_saved_over_its_model() {
    let (folder, file) = (Folder::new(), Gltf::triangle());
    assert_eq!(folder.project(&file).save(&folder.path("hero.glb")).unwrap_err().kind(), ErrorKind::WouldOverwrite);
    assert_eq!(std::fs::read(folder.path("hero.glb")).unwrap(), file.glb());
}

#[test]
fn a_record_from_before_a_key_was_added_is_not_taken_for_an_edit() {
    let (mut project, path) = (mannequin(), "contact.feet.left.digits");
    let older = json!([{"bones": ["leftToes"]}]);
    project.rig.set(path, older.clone()).unwrap();
    project.rig.auto.insert(path.to_owned(), older);
    assert_eq!(project.auto_setup().unwrap().kept, [""; 0]);
    assert_eq!(project.rig.contact.feet.left.digits, mannequin().rig.contact.feet.left.digits);
}

#[test]
fn a_gaze_part_that_lacks_a_key_takes_its_own_default() {
    let text = json!({"format": "rigsmith", "motion": {"gaze": {"hips": {"share": 0.5, "_note": 1}}}});
    let hips = Rig::from_json(text.to_string().as_bytes()).unwrap().motion.gaze.hips;
    assert_eq!((hips.share, hips.max_yaw, hips.max_pitch, hips.unknown.len()), (0.5, 25.0, 4.0, 1));
}
