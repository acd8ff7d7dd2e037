//! The Springs workspace. The mannequin has nothing that dangles, so its arms stand in.

use eframe::egui::Role;
use egui_kittest::kittest::Queryable;
use rigsmith_core::internal::springs::SpringShape;

use crate::driver::Driver;

/// Also where the panel or a list would have to be scrolled to it.
fn press(editor: &mut Driver, label: &str) {
    editor.harness.query_all_by_label(label).last().unwrap().click_accesskit();
    editor.settle();
}

fn pick(editor: &mut Driver, field: &str, bone: &str) {
    editor.node(Role::ComboBox, field, 0).click_accesskit();
    editor.settle();
    press(editor, bone);
}

fn with_arms() -> Driver {
    let mut editor = Driver::new();
    editor.click("Springs");
    assert!(editor.shows("There are no chains"));
    pick(&mut editor, "Add a Chain", "leftUpperArm");
    pick(&mut editor, "Add a Chain", "rightUpperArm");
    editor
}

#[test]
fn a_chain_is_added_picked_in_the_viewport_tuned_and_removed() {
    let mut editor = with_arms();
    assert!(editor.rig().springs.enabled && editor.session().document.problems.is_empty());
    pick(&mut editor, "Add a Chain", "leftLowerArm");
    assert!(editor.shows("is in the chain"));
    editor.click("OK");
    editor.click_point(editor.at("leftLowerArm").midpoint(editor.at("leftHand")));
    editor.type_number("Stiffness", 0, "7");
    let chains = editor.rig().springs.chains;
    assert!(chains["leftUpperArm"].stiffness == 7.0 && chains["rightUpperArm"].stiffness != 7.0);
    editor.click("Copy to Its Kind");
    editor.click("Remove Chain");
    assert_eq!(Vec::from_iter(editor.rig().springs.chains.values().map(|chain| chain.stiffness)), [7.0]);
}

#[test]
fn a_collider_is_added_dragged_and_removed() {
    let mut editor = with_arms();
    editor.click("Chains");
    pick(&mut editor, "Add a Collider", "leftShoulder");
    let added = editor.rig().springs.colliders["leftShoulder"].clone();
    assert_eq!(added.shape, SpringShape::Sphere);
    editor.drag_widget("Collider's radius", [15.0, 0.0]);
    editor.drag_widget("Collider's middle", [0.0, -30.0]);
    let springs = editor.rig().springs;
    let dragged = &springs.colliders["leftShoulder"];
    assert!(dragged.offset[1] > 0.02 && dragged.radius > added.radius + 0.01, "{dragged:?}");
    assert!(springs.chains["rightUpperArm"].colliders.contains(&"leftShoulder".to_owned()));
    press(&mut editor, "Remove Collider");
    assert!(!editor.rig().springs.colliders.contains_key("leftShoulder"));
    assert!(editor.session().document.problems.is_empty());
}

#[test]
fn a_shake_moves_the_character_puts_it_back_and_is_no_edit() {
    let mut editor = with_arms();
    let rig = editor.rig();
    let aside = |editor: &Driver| editor.session().player.preview.world_from_model().translation.length();
    editor.click("Shake the Character");
    editor.wait_until("it moves", |editor| aside(editor) > 0.02);
    editor.wait_until("it is back", |editor| aside(editor) == 0.0);
    assert_eq!(editor.rig(), rig);
}
