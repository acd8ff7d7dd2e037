//! What each workspace does under the pointer.

use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use glam::Vec3A;

use crate::driver::Driver;

fn undo(editor: &mut Driver) {
    editor.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    editor.settle();
}

#[test]
fn the_demo_moves_with_its_hands_held_and_a_foot_on_the_ramp() {
    let mut editor = Driver::demo();
    let (eye, hand) = (editor.at("leftEye"), editor.at("leftHand"));
    editor.harness.run_steps(100);
    assert!(editor.at("leftEye").distance(eye) > 0.02);
    assert!(editor.at("leftHand").distance(hand) < 1e-3);
    assert!(editor.at("rightFoot").y > editor.at("leftFoot").y + 0.05);
    assert!(editor.shows("Active, 2/2 pinned") && editor.shows("No problems"));
    assert_eq!(editor.rig().scene.grips, ["mug right"]);
}

#[test]
fn dragging_the_look_target_is_one_step_of_undo() {
    let mut editor = Driver::demo();
    editor.click("Sweep the Look");
    editor.click("Frame");
    let before = editor.rig();
    editor.drag_widget("Look target", [120.0, 0.0]);
    assert!(Vec3A::from(editor.rig().scene.look_at.unwrap()).distance(before.scene.look_at.unwrap().into()) > 0.05);
    undo(&mut editor);
    assert_eq!(editor.rig(), before);
}

#[test]
fn a_role_is_corrected_in_the_viewport_mirrored_and_kept_by_auto_setup() {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Role: left foot");
    assert!(editor.shows("The shin ends here"));
    editor.click("Side");
    editor.click_point(editor.at("leftToes"));
    let picked = editor.rig().humanoid["leftFoot"].clone();
    assert_eq!(picked, "leftToes");
    editor.click("Mirror to the Other Side");
    editor.click("Auto Setup");
    assert_eq!(editor.rig().humanoid["rightFoot"], "rightToes");
    assert_eq!(editor.rig().contact.feet.left.end, Some(picked));
    editor.click("Reset Left foot");
    assert_eq!(editor.rig().humanoid["leftFoot"], "leftFoot");
}

#[test]
fn a_warning_stands_beside_its_field_and_its_button_mends_it() {
    let mut editor = Driver::new();
    editor.click("IK Compensation");
    editor.click("Additional Effectors");
    editor.click("Add Effector");
    editor.click("leftLowerArm");
    assert!(editor.shows("at least two joints"));
    editor.click("Fill the Chain");
    assert_eq!(editor.rig().hold.additional[0].chain, ["leftShoulder", "leftUpperArm"]);
    editor.click("Turn Left Hand Off");
    assert!(editor.shows("No problems") && !editor.rig().hold.left_hand.enabled);
}

#[test]
fn dragging_the_prop_closes_the_hand_again_and_a_locked_finger_stays() {
    let mut editor = Driver::new();
    editor.click("Poser");
    editor.click("Grip a Sample Bottle");
    editor.click("Pause");
    editor.click("Lock ring");
    let before = editor.rig().grips["bottle right"].hold.clone();
    editor.drag_widget("Prop handle", [60.0, 60.0]);
    let after = editor.rig().grips["bottle right"].hold.clone();
    assert_ne!(after.socket, before.socket);
    let ring = rigsmith_core::internal::model::Finger::Ring;
    assert_ne!(after.angles, before.angles);
    assert_eq!(after.angles[&ring], before.angles[&ring]);
}

#[test]
fn a_batch_lists_every_prop_and_keeps_an_approved_grip() {
    let mut editor = Driver::new();
    editor.click("Poser");
    editor.click("Grip a Sample Bottle");
    editor.node(Role::CheckBox, "Approved", 0).click();
    editor.settle();
    editor.menu("Add a Sample", "ball");
    let approved = editor.rig().grips["bottle right"].clone();
    editor.menu("More", "Grip Every Prop");
    assert!(editor.shows("approved, so it was kept") && editor.shows("Show ball right"));
    assert_eq!(editor.rig().grips["bottle right"], approved);
}

#[test]
fn a_dimension_is_dragged_on_the_foot_and_fitted_again() {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Contact");
    editor.click("Flat");
    editor.click("Side");
    let (measured, ankle) = (editor.rig().contact.feet.bottom, editor.at("rightFoot").y);
    editor.drag_widget("Right foot Bottom", [0.0, 60.0]);
    let grown = editor.rig().contact.feet.bottom - measured;
    assert!(grown > 0.005);
    assert!((editor.at("rightFoot").y - ankle - grown).abs() < 0.002, "a thicker sole lifts the ankle by as much");
    editor.click("Fit to Mesh");
    assert_eq!(editor.rig().contact.feet.bottom, measured);
}

#[test]
fn a_hand_rests_where_a_table_is_clicked() {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Contact");
    editor.menu("Add Surface", "Table");
    editor.click("hips");
    editor.click("Top");
    let top = Vec3A::new(0.2, editor.rig().scene.surfaces[0].size[1], 0.3);
    editor.menu("Rest Hand Here", "Rest the left hand");
    editor.click_point(top);
    assert!(editor.at("leftMiddleProximal").distance(top) < 0.07);
    assert!(editor.at("leftHand").y > top.y);
}

#[test]
fn scrubbing_gives_the_pose_that_playing_gives() {
    let mut editor = Driver::new();
    editor.click("Contact");
    editor.click("Stairs");
    editor.harness.run_steps(150);
    editor.click("Pause");
    let (time, played) = (editor.session().player.preview.time, editor.at("leftFoot"));
    assert!(editor.session().player.preview.world_from_model().translation.y > 0.1, "it must be on the stairs");
    editor.drag_widget("Time", [0.0; 2]);
    assert_ne!(editor.session().player.preview.time, time);
    editor.harness.state_mut().session.as_mut().unwrap().player.seek(time);
    assert!(editor.at("leftFoot").distance(played) < 1e-4);
}

#[test]
fn the_gizmos_raise_and_tilt_the_floor_and_the_feet_follow() {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Contact");
    editor.click("Flat");
    editor.click("Front");
    let floor = |editor: &Driver| editor.rig().scene.surfaces[0].place.clone();
    let centre = |editor: &Driver| editor.harness.state().on_screen(floor(editor).position).unwrap();
    let ankle = editor.at("leftFoot").y;
    editor.drag(centre(&editor) + eframe::egui::vec2(0.0, -45.0), [0.0, -80.0]);
    let raised = floor(&editor).position[1];
    assert!(raised > 0.02 && (editor.at("leftFoot").y - ankle - raised).abs() < 0.002);

    editor.click("Rotate");
    editor.drag(centre(&editor) + eframe::egui::vec2(44.0, -44.0), [-12.0, -10.0]);
    assert!((floor(&editor).turn() * Vec3A::Y).x < -0.1);
    assert!(editor.at("leftFoot").y > editor.at("rightFoot").y + 0.01);
}

#[test]
fn a_paused_editor_stops_repainting() {
    let mut editor = Driver::new();
    assert!(editor.harness.try_run().is_err(), "it must keep drawing while it plays");
    editor.click("Pause");
    editor.harness.run_steps(60);
    assert!(editor.harness.try_run().is_ok());
}

#[test]
fn a_fitted_collider_is_resized_in_the_viewport_and_the_fingers_follow() {
    let mut editor = Driver::new();
    editor.click("Poser");
    editor.click("Grip a Sample Bottle");
    editor.click("Pause");
    editor.click("Colliders");
    editor.choose("Collider 1", "Cylinder");
    let before = editor.rig();
    let centre = editor.harness.get_by_label("Collider 1 handle").rect().center();
    let inward = (centre - editor.harness.get_by_label("Collider 1 size X").rect().center()) * 0.3;
    editor.drag_widget("Collider 1 size X", inward.into());
    let diameter = |rig: &rigsmith_core::internal::document::Rig| rig.posables["bottle"].colliders[0].size[0];
    assert!(diameter(&editor.rig()) < 0.9 * diameter(&before));
    assert_ne!(editor.rig().grips["bottle right"].hold.angles, before.grips["bottle right"].hold.angles);
}

#[test]
fn draw_lines_draws_one_from_the_palm_to_the_prop() {
    let mut editor = Driver::demo();
    editor.click("Pause");
    editor.click("Poser");
    editor.click("Control");
    let lines = |editor: &Driver| {
        let shapes = editor.harness.output().shapes.iter();
        shapes.filter(|clipped| matches!(clipped.shape, eframe::egui::Shape::LineSegment { stroke, .. } if stroke.width == 1.5)).count()
    };
    let before = lines(&editor);
    editor.node(Role::CheckBox, "Draw Lines", 0).click();
    editor.settle();
    assert_eq!(lines(&editor), before + 1);
}
