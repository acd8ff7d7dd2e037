//! A grip's carry and aim in the Poser.

use eframe::egui::{Key, Modifiers, Role};
use rigsmith_core::internal::carry::{Carry, CarryStyle};

use crate::driver::Driver;

fn holding(sample: &str) -> Driver {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Poser");
    editor.menu("Add a Sample", sample);
    editor.click("Grip");
    editor
}

fn carry(editor: &Driver) -> Carry {
    editor.rig().grips.into_values().next().unwrap().carry.unwrap()
}

#[test]
fn a_carry_is_proposed_dragged_typed_restyled_and_proposed_again() {
    let mut editor = holding("mug");
    let (proposed, hand) = (carry(&editor), editor.at("rightHand"));
    assert!(proposed.style == CarryStyle::Upright && proposed.proposed);
    editor.click("Carry");
    editor.drag_widget("Carry handle", [0.0, -60.0]);
    assert!(
        editor.at("rightHand").y > hand.y + 0.04 && !carry(&editor).proposed,
        "{hand} {} {:?}",
        editor.at("rightHand"),
        carry(&editor).place
    );
    let elbow = editor.at("rightLowerArm");
    editor.type_number("Elbow", 0, "70");
    assert!(editor.at("rightLowerArm").x < elbow.x - 0.05);
    editor.drag_widget("Elbow handle", [10.0, 40.0]);
    assert!(carry(&editor).elbows.lead < 60.0);
    editor.choose("Style", "At the Side");
    assert!(editor.at("rightHand").y < hand.y - 0.1);
    editor.click("Propose Carry");
    assert_eq!(carry(&editor), proposed);
}

#[test]
fn the_camera_goes_with_a_hand_that_a_second_hand_or_an_undo_has_moved() {
    let mut editor = holding("rifle");
    editor.click("Grip");
    let off_centre = |editor: &Driver| editor.harness.state().camera().target.distance(editor.at("rightHand"));
    let hanging = editor.at("rightHand");
    editor.click("Add Second Hand");
    assert!(editor.at("rightHand").distance(hanging) > 0.25 && off_centre(&editor) < 0.15, "{}", off_centre(&editor));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert!(editor.at("rightHand").distance(hanging) < 0.01 && off_centre(&editor) < 0.15, "{}", off_centre(&editor));
}

#[test]
fn a_muzzle_is_dragged_and_the_barrel_follows_a_target() {
    let mut editor = holding("pistol");
    editor.click("Barrel Aim");
    let found = editor.rig().posables["pistol"].muzzle.clone().unwrap();
    let fingers = editor.rig().grips["pistol right"].hold.clone();
    editor.drag_widget("Muzzle handle", [0.0, 8.0]);
    let set = editor.rig().posables["pistol"].muzzle.clone().unwrap();
    assert!(found.proposed && !set.proposed && set.place.position != found.place.position);
    assert_eq!(editor.rig().grips["pistol right"].hold, fingers);
    editor.node(Role::CheckBox, "Aim Target", 0).click();
    editor.settle();
    editor.wait_until("the pistol is raised", |editor| editor.at("rightHand").y > 1.35);
}

#[test]
fn walk_and_aim_keeps_the_prop_and_leaves_a_free_arm_to_the_walk() {
    let mut editor = holding("pistol");
    editor.click("Motion");
    editor.click("Walk and Aim");
    assert_eq!(editor.rig().scene.grips, ["pistol right"]);
    assert!(editor.at("rightHand").y > 1.35 && editor.at("leftHand").y < 1.1);
}
