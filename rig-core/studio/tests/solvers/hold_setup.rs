//! The hold's status, warnings and runtime calls.

use rigsmith_core::Side;
use rigsmith_core::internal::api::state;
use rigsmith_core::internal::document::Rig;

use super::stage::*;
use crate::support::mannequin;

#[track_caller]
pub fn warns_and_mends(path: &str, words: &str, edit: impl FnOnce(&mut Rig)) {
    let mut project = mannequin();
    edit(&mut project.rig);
    let problem = project.solver().problems()[0].clone();
    assert!(problem.path() == path && problem.message().contains(words), "{problem}");
    project.mend(&problem).unwrap();
    assert_eq!(project.solver().problems(), []);
}

#[test]
fn the_status_counts_what_is_held() {
    let status = |edit: fn(&mut Rig)| Actor::new("sit-at-desk", edit).looking(40.0).instance.hold_status().to_string();
    assert_eq!(status(|rig| rig.hold.enabled = true), "Idle, 0 active");
    assert_eq!(status(|rig| rig.hold.left_hand.weight = 1.0), "Idle, 0 active");
    assert_eq!(status(hold_hands), "Active, 2/2 pinned");
    let one = |rig: &mut Rig| {
        hold_hands(rig);
        rig.hold.left_hand.enabled = false;
    };
    assert_eq!(status(one), "Active, 1/1 pinned");
}

#[test]
fn a_short_chain_is_mended() {
    warns_and_mends("hold.leftHand.chain", "at least two", |rig| rig.hold.left_hand.chain.truncate(1));
}

#[test]
fn a_joint_that_gaze_turns_is_mended() {
    warns_and_mends("hold.leftHand.chain", "gaze turns", |rig| rig.hold.left_hand.chain.insert(0, "chest".into()));
}

#[test]
fn two_holds_on_the_same_bones_are_mended() {
    warns_and_mends("hold.additional.0.effector", "also bends", |rig| {
        rig.hold.additional.push(rig.hold.left_hand.clone())
    });
}

#[test]
fn a_weight_ramps_steadily_even_if_asked_for_every_frame() {
    let mut actor = Actor::new("idle", |rig| rig.hold.enabled = true);
    for frame in 1..=40 {
        actor.instance.set_hand_weight(Side::Left, 1.0, 0.5);
        actor.step(1);
        below((state(&actor.instance).hold[0].weight.value - (frame as f32 / 30.0).min(1.0)).abs(), 1e-4);
    }
}

#[test]
fn an_effector_is_declared_once_and_then_only_weighted() {
    let plain = Actor::new("sit-at-desk", |rig| rig.hold.enabled = true);
    let (mut actor, bone) = (plain.clone(), plain.solver.find_bone("leftLowerArm").unwrap());
    assert!(!actor.instance.set_effector_weight(bone, 1.0, 0.0) && !actor.instance.add_effector(usize::MAX, 1.0));
    assert!(actor.instance.add_effector(bone, 0.2) && actor.instance.add_effector(bone, 1.0));
    let mut actor = actor.looking(40.0);
    assert_eq!(actor.instance.hold_status().active(), 1);
    below(actor.gap(&plain, "leftLowerArm"), 0.1 * MM);
    assert!(actor.instance.set_effector_weight(bone, 0.0, 0.0));
    assert_eq!(actor.settled().instance.hold_status().active(), 0);
}
