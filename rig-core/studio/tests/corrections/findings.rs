//! What the check finds of a pose, whose fault it is, and what Fix does about it.

use glam::Quat;
use rigsmith_core::Side;
use rigsmith_core::internal::document::{CorrectedPart as Part, CorrectionKey};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::check::{Finding, Flaw};
use rigsmith_studio::project::Project;

use super::{MM, key, keyed, moved, with_sword};
use crate::files::body::Body;
use crate::files::conventions::MIXAMO;
use crate::files::folder::Folder;
use crate::support::{corpus, library, mannequin};

fn findings(project: &Project, clip: &str) -> Vec<Finding> {
    project.check_clip(&project.solver(), clip).unwrap()
}

#[track_caller]
fn of_kind(project: &Project, clip: &str, kind: Flaw) -> Finding {
    let all = findings(project, clip);
    all.iter().find(|finding| finding.kind == kind).unwrap_or_else(|| panic!("{all:#?}")).clone()
}

#[track_caller]
fn fixed(project: &Project, clip: &str) -> Project {
    let mut project = project.clone();
    project.fix(&findings(&project, clip), &|_| true).unwrap();
    assert_eq!(findings(&project, clip), []);
    project
}

fn slow(key: CorrectionKey) -> CorrectionKey {
    CorrectionKey { fade_in: 0.6, fade_out: 0.6, ..key }
}

/// A figure with one clip of two seconds, in which a bone is turned like this at even times.
fn turning(clip: &str, bone: &str, turns: &[Quat]) -> Project {
    let body = Body::new(&MIXAMO);
    let mut file = body.gltf();
    let times = Vec::from_iter((0..turns.len()).map(|index| 2.0 * index as f32 / (turns.len() - 1) as f32));
    file.clip(
        clip,
        "LINEAR",
        &times,
        &[(body.find(bone), "rotation", turns.iter().flat_map(Quat::to_array).collect())],
    );
    Folder::new().project(&file)
}

#[test]
fn a_forearm_in_the_chest_is_found_as_ours_and_fixed_within_its_frames() {
    let project = keyed(&mannequin(), "idle", [slow(key(Part::LeftHand, 2.0, [-0.25, 0.3, 0.0]))]);
    let finding = of_kind(&project, "idle", Flaw::LimbInBody);
    assert!(finding.subject == "The left arm" && (finding.from..finding.to).contains(&2.0), "{finding}");
    assert!(finding.strict_only && finding.fixable && !finding.in_source);
    let project = fixed(&project, "idle");
    assert!(moved(&project, "idle", 2.0, Role::Hand(Side::Left)).y > 0.15, "it is not simply undone");
    assert!(moved(&project, "idle", 0.5, Role::Hand(Side::Left)).length() < 0.1 * MM);
}

#[test]
fn a_foot_that_its_own_clip_turns_right_round_is_the_sources_fault_and_a_small_cheat_is_none() {
    let twisted = |degrees: f32| turning("stand", "LeftFoot", &[Quat::from_rotation_y(degrees.to_radians()); 2]);
    assert_eq!(findings(&twisted(80.0), "stand"), []);
    let finding = of_kind(&twisted(170.0), "stand", Flaw::PastRange);
    assert!(finding.in_source && (finding.degrees.unwrap() - 120.0).abs() < 5.0, "{finding}");
    fixed(&twisted(170.0), "stand");

    let mut borrower = mannequin();
    let folder = Folder::new();
    let body = Body::new(&MIXAMO);
    let mut file = body.gltf();
    let turn = Quat::from_rotation_y(170_f32.to_radians()).to_array();
    file.clip("stand", "LINEAR", &[0.0, 1.0], &[(body.find("LeftFoot"), "rotation", [turn, turn].concat())]);
    borrower.add_clip(&folder.write("stand.glb", &file.glb()), "stand").unwrap();
    assert!(of_kind(&borrower, "stand", Flaw::PastRange).in_source);
}

#[test]
fn a_body_in_the_floor_and_one_over_it_are_found_and_fixed() {
    let lifted = |height: f32| {
        let whole = |part| CorrectionKey { hold: 4.0, wrap: true, ..key(part, 0.0, [0.0, height, 0.0]) };
        [Part::Hips, Part::LeftFoot, Part::RightFoot].map(whole)
    };
    let hovering = keyed(&mannequin(), "idle", lifted(0.06));
    let finding = of_kind(&hovering, "idle", Flaw::FeetHover);
    assert!((finding.millimetres - 60.0).abs() < 15.0 && finding.to > 3.9, "{finding}");
    fixed(&hovering, "idle");

    let sunk = keyed(&mannequin(), "push-up", [slow(key(Part::Hips, 1.0, [0.0, -0.25, 0.0]))]);
    assert_eq!(of_kind(&sunk, "push-up", Flaw::ThroughFloor).path, "corrections.push-up");
    let mut mended = sunk.clone();
    mended.fix(&findings(&sunk, "push-up"), &|_| true).unwrap();
    assert!(findings(&mended, "push-up").iter().all(|finding| finding.kind != Flaw::ThroughFloor));
}

#[test]
fn a_loop_that_does_not_close_is_found_and_closed_and_a_clip_that_plays_once_is_not() {
    let lean = [0.0, 0.1, 0.2].map(Quat::from_rotation_x);
    assert_eq!(findings(&turning("Bow", "Spine", &lean), "Bow"), []);
    let open = turning("Idle_Loop", "Spine", &lean);
    assert!(of_kind(&open, "Idle_Loop", Flaw::LoopPops).in_source);
    let closed = fixed(&open, "Idle_Loop");
    assert!(moved(&closed, "Idle_Loop", 1.0, Role::Head).length() < 0.1 * MM);

    let unwrapped = keyed(&mannequin(), "idle", [slow(key(Part::Hips, 0.0, [0.0, -0.1, 0.0]))]);
    assert!(!of_kind(&unwrapped, "idle", Flaw::LoopPops).in_source);
    assert!(matches!(&fixed(&unwrapped, "idle").rig.corrections["idle"].keys[..], [CorrectionKey { wrap: true, .. }]));
}

#[test]
fn a_sword_in_the_leg_is_found_while_its_grip_is_open_and_fixed_on_its_carry() {
    let mut project = with_sword();
    project.rig.scene.grips.clear();
    project.rig.grips.get_mut("held").unwrap().carry.as_mut().unwrap().keep_clear = false;
    assert_eq!(findings(&project, "idle"), []);
    let inward = CorrectionKey { grip: Some("held".to_owned()), ..slow(key(Part::RightHand, 2.0, [0.16, 0.0, -0.15])) };
    let project = keyed(&project, "idle", [inward]);
    let all = findings(&project, "idle");
    assert!(all.iter().any(|finding| matches!(finding.kind, Flaw::PropInBody | Flaw::GripOverlaps)), "{all:#?}");
    assert!(all.iter().all(|finding| finding.strict_only && finding.grip.as_deref() == Some("held")), "{all:#?}");
    assert!(fixed(&project, "idle").rig.corrections["idle"].keys.iter().all(|key| key.grip.is_some()));

    let mut closed_since = project.clone();
    closed_since.rig.scene.grips = vec!["held".to_owned()];
    closed_since.fix(&all, &|_| true).unwrap();
    assert_eq!(findings(&closed_since, "idle"), []);
}

#[test]
fn an_aim_past_its_range_misses() {
    let mut project = crate::games::equipped();
    let misses = |project: &Project| findings(project, "idle").iter().any(|finding| finding.kind == Flaw::AimMisses);
    project.rig.scene = serde_json::from_str(r#"{"clip": "idle", "grips": ["held"], "aimAt": [1, 1.5, 5]}"#).unwrap();
    project.rig.hold.enabled = false;
    assert!(!misses(&project));
    project.rig.scene.aim_at = Some([1.0, 1.5, -5.0]);
    assert!(misses(&project));
}

#[test]
fn an_accepted_finding_is_quiet_until_it_gets_worse() {
    let hovering = |height: f32| {
        let whole = |part| CorrectionKey { hold: 4.0, wrap: true, ..key(part, 0.0, [0.0, height, 0.0]) };
        keyed(&mannequin(), "idle", [Part::Hips, Part::LeftFoot, Part::RightFoot].map(whole))
    };
    let finding = |height| of_kind(&hovering(height), "idle", Flaw::FeetHover);
    let accepted = [finding(0.06).acceptance()];
    assert_eq!([0.05, 0.06, 0.08].map(|height| finding(height).is_accepted(&accepted)), [true, true, false]);
    let mut project = hovering(0.06);
    assert_eq!(project.open_findings_note(&|_| true).as_deref(), Some("1 finding of the check is open."));
    project.rig.accepted = accepted.into();
    assert_eq!(project.open_findings_note(&|_| true), None);
}

#[test]
fn a_corpus_character_has_next_to_no_findings_in_its_own_clips() {
    for file in
        ["quaternius_ual/AnimationLibrary_Godot_Standard.gltf", "kaykit_knight.glb", "m2m_mannequin_addon_clips.glb"]
    {
        let Some(path) = corpus(&format!("humanoids/{file}")) else { return };
        let project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        let found = project.check(&project.solver(), &|_| true).unwrap();
        assert!(found.len() * 20 <= project.character().clips.len(), "{file}: {found:#?}");
    }
}

#[test]
fn fix_all_clears_nine_in_ten_of_a_rifles_findings_over_the_library() {
    let Some(clips) = corpus("humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf") else { return };
    let model = corpus("humanoids/rocketbox_male_adult_17.glb").unwrap();
    let mut project = Project::import(model.to_str().unwrap(), library()).unwrap().0;
    crate::poser::grips::take(
        &mut project,
        "builtin:rifle",
        Side::Right,
        rigsmith_core::internal::grip::HandPose::Power,
    );
    project.add_second_hand("held", &|_| true).unwrap();
    project.rig.scene.grips.clear();
    for name in project.add_clip_files(&[clips.to_str().unwrap().to_owned()]).0 {
        project.fit_to_body(&name).unwrap();
    }
    let check = |project: &Project| project.check(&project.solver(), &|_| true).unwrap();
    let before = check(&project);
    project.fix(&before, &|_| true).unwrap();
    let after = check(&project);
    assert!(before.len() >= 10 && after.len() * 10 <= before.len(), "{} and then {after:#?}", before.len());
    assert!(after.iter().all(|finding| finding.kind != Flaw::JointPops));
}

#[test]
fn a_fix_that_is_cancelled_changes_nothing() {
    let mut project = keyed(&mannequin(), "idle", [slow(key(Part::LeftHand, 2.0, [-0.25, 0.3, 0.0]))]);
    let before = project.rig.corrections.clone();
    assert!(project.fix(&findings(&project, "idle"), &|_| false).is_err());
    assert_eq!(project.rig.corrections, before);
}
