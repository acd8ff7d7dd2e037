//! A call that returns true has done what it says.

use rigsmith_core::Transform;
use rigsmith_core::internal::grip::{Grip, Posable};

use super::stage::*;
use crate::support::mannequin;

#[test]
fn an_effector_added_on_a_hand_that_is_switched_off_holds_it() {
    let plain = Actor::new("sit-at-desk", |rig| {
        rig.hold.enabled = true;
        rig.hold.left_hand.enabled = false;
    });
    let (mut actor, hand) = (plain.clone(), plain.solver.find_bone("leftHand").unwrap());
    assert!(!actor.instance.set_effector_weight(hand, 1.0, 0.0));
    assert!(actor.instance.add_effector(hand, 0.2) && actor.instance.add_effector(hand, 1.0));
    let mut actor = actor.looking(25.0);
    assert_eq!(actor.instance.hold_status().active(), 1);
    above(plain.clone().looking(25.0).gap(&plain, "leftHand"), 5.0 * MM);
    below(actor.gap(&plain, "leftHand"), 0.1 * MM);
    assert!(actor.instance.set_effector_weight(hand, 0.0, 0.0));
    assert_eq!(actor.settled().instance.hold_status().active(), 0);
}

#[test]
fn with_the_hold_off_no_effector_is_added_or_weighted() {
    let mut actor = Actor::new("sit-at-desk", |rig| rig.hold.enabled = false);
    for name in ["leftHand", "leftLowerArm"] {
        let bone = actor.solver.find_bone(name).unwrap();
        assert!(!actor.instance.add_effector(bone, 1.0) && !actor.instance.set_effector_weight(bone, 1.0, 0.0));
    }
}

#[test]
fn a_character_with_no_head_neither_nods_nor_shakes() {
    let mut project = mannequin();
    project.rig.humanoid.clear();
    let mut instance = project.solver().instance();
    assert!(!instance.nod(1, 10.0, 1.0) && !instance.shake(1, 10.0, 1.0));
}

#[test]
fn a_hand_with_no_arm_reaches_to_no_prop() {
    let mut project = mannequin();
    project.rig.posables.insert("mug".to_owned(), Posable::default());
    project.rig.grips.insert("held".to_owned(), Grip { posable: "mug".to_owned(), ..Grip::default() });
    assert!(project.solver().instance().place_prop("held", Some(Transform::IDENTITY)));
    project.rig.contact.hands.right.end = None;
    let mut instance = project.solver().instance();
    assert!(!instance.place_prop("held", Some(Transform::IDENTITY)) && instance.place_prop("held", None));
}
