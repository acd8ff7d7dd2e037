//! Finding the bad frames.

use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::hold::{OverReach, SolverMode};
use rigsmith_studio::check::{Finding, Flaw};
use rigsmith_studio::project::Project;
use serde_json::json;

use crate::motion::hold_hands;
use crate::support::mannequin;

fn staged(mut project: Project, scene: serde_json::Value) -> Project {
    project.rig.scene = serde_json::from_value::<Scene>(scene).unwrap();
    project
}

/// Those of the scene's own clip.
fn findings(project: &Project) -> Vec<Finding> {
    let solver = project.solver();
    let scene = project.scene_for_check(&solver, project.rig.scene.clip.as_deref(), None);
    project.trace(&solver, &scene, &|_| true).unwrap().findings
}

#[track_caller]
fn of_kind(project: &Project, kind: Flaw) -> Finding {
    let all = findings(project);
    all.iter().find(|finding| finding.kind == kind).unwrap_or_else(|| panic!("{all:#?}")).clone()
}

#[test]
fn the_mannequin_passes_with_the_hold_and_planted_feet() {
    let mut project = mannequin();
    hold_hands(&mut project.rig);
    let feet = &mut project.rig.contact.feet;
    (feet.enabled, feet.plant, feet.follow_ground) = (true, true, true);
    assert_eq!(project.check(&project.solver(), &|_| true).unwrap(), []);
}

#[test]
fn a_hold_that_is_pulled_out_of_reach_is_found_at_its_time_and_a_release_also_pops() {
    let cues = json!([{"time": 1, "kind": "look", "target": [5, 1.5, 0.5]}, {"time": 2, "kind": "look"}]);
    let mut project = staged(mannequin(), json!({"clip": "rifle-aim", "cues": cues}));
    hold_hands(&mut project.rig);
    project.rig.hold.solver_mode = SolverMode::Swivel;
    for part in project.rig.motion.gaze.parts_mut().into_iter().take(3) {
        (part.share, part.max_yaw) = (1.0, 60.0);
    }
    let finding = of_kind(&project, Flaw::HoldLetsGo);
    assert!(finding.from > 1.0 && finding.to < 2.6 && finding.millimetres > 30.0, "{finding}");
    assert_eq!((&*finding.subject, &*finding.path), ("Left Hand", "hold.overReach"));
    project.rig.hold.over_reach = OverReach::Release;
    assert!((1.0..2.6).contains(&of_kind(&project, Flaw::JointPops).worst));
}

#[test]
fn held_hands_that_sink_with_the_pelvis_have_not_let_go() {
    let mut project = staged(mannequin(), json!({"clip": "idle", "surfaces": [{"place": {"position": [0, -0.1, 0]}}]}));
    hold_hands(&mut project.rig);
    (project.rig.contact.feet.enabled, project.rig.contact.feet.follow_ground) = (true, true);
    assert_eq!(findings(&project), []);
}

#[test]
fn a_limb_that_cannot_get_out_of_the_floor_sinks() {
    let mut project = staged(mannequin(), json!({"clip": "idle", "surfaces": [{"place": {"position": [0, 1.3, 0]}}]}));
    project.rig.contact.feet.enabled = true;
    let finding = of_kind(&project, Flaw::LimbSinks);
    assert!(finding.millimetres > 500.0 && finding.path == "contact.feet.left.end" && finding.to > 3.9, "{finding}");
}

#[test]
fn a_planted_foot_that_the_clip_drags_too_far_slides() {
    let mut project = staged(mannequin(), json!({"clip": "stroll", "surfaces": [{}]}));
    project
        .rig
        .set("motion.actions.stroll", json!({"kind": "speed", "amount": 0.25, "inputs": [{"source": "walk"}]}))
        .unwrap();
    (project.rig.contact.feet.enabled, project.rig.contact.feet.plant) = (true, true);
    assert_eq!(of_kind(&project, Flaw::FootSlides).path, "contact.feet.plant");
}

#[test]
fn a_prop_through_the_body_or_grown_into_the_fingers_overlaps() {
    let mut project = staged(super::equipped(), json!({"clip": "idle", "grips": ["held"]}));
    let place = json!({"position": [0, 1.1, 0]});
    let mut standing = project.clone();
    standing.rig.set("posables.rifle.place", place).unwrap();
    standing.rig.set("grips.held.mode", json!("reach")).unwrap();
    assert_eq!(of_kind(&standing, Flaw::GripOverlaps).path, "grips.held");

    project.rig.scene.grips.clear();
    let lasting = |project: &Project| project.check(&project.solver(), &|_| false).unwrap();
    assert_eq!(lasting(&project), []);
    project.rig.grips.get_mut("held").unwrap().hold.socket.position[1] += 0.012;
    assert!(matches!(
        &lasting(&project)[..],
        [Finding { kind: Flaw::GripOverlaps, clip: None, .. }, Finding { kind: Flaw::Doubtful, strict_only: true, .. }]
    ));
}
