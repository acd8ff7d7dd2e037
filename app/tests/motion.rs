//! The Motion workspace.

use eframe::egui::Role;
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

fn in_motion() -> Driver {
    let mut driver = Driver::new();
    driver.click("Motion");
    driver
}

#[test]
fn a_greeting_is_staged_as_cues_that_can_be_dragged_and_undone() {
    let mut driver = in_motion();
    driver.click("Stage a Greeting");
    let before = driver.rig().scene.cues;
    assert!(before.iter().any(|cue| cue.name == "wave") && driver.session().document.problems.is_empty());
    driver.drag_widget("Cue 2", [80.0, 0.0]);
    assert!(driver.rig().scene.cues[1].time > before[1].time + 0.5);
    driver.menu("Edit", "Undo");
    assert_eq!(driver.rig().scene.cues, before);
}

#[test]
fn the_ring_of_a_blend_space_sets_the_parameter_and_the_pace() {
    let mut driver = in_motion();
    driver.click("Walk to Run");
    let slow = driver.session().player.preview.duration();
    driver.drag_widget("Blend Place", [200.0, 0.0]);
    assert_eq!(driver.rig().scene.parameters["speed"], 1.0);
    assert!(driver.session().player.preview.duration() < slow - 0.05);
}

#[test]
fn resting_the_pointer_on_a_blend_space_shows_its_tip() {
    let mut driver = in_motion();
    driver.click("Walk to Run");
    driver.harness.get_by_label("Blend Place").hover();
    driver.wait_for("Drag the ring");
}

#[test]
fn a_new_2d_blend_plays_and_its_inputs_can_be_dragged() {
    let mut driver = in_motion();
    driver.click("Action and Aim");
    driver.menu("New", "2D Blend");
    assert_eq!(driver.session().player.preview.instance.action(), Some("2d blend"));
    driver.drag_widget("Place of Input 4", [-40.0, -50.0]);
    let [x, y] = driver.rig().motion.actions["2d blend"].inputs[3].at;
    assert!(x < 0.9 && y > 0.2 && driver.session().document.problems.is_empty(), "{x} {y}");
}

#[test]
fn muting_the_gaze_or_cutting_it_off_shows_the_pose_without_it() {
    let mut driver = Driver::demo();
    driver.click("Motion");
    driver.click("Pause");
    let looking = driver.at("leftEye");
    for button in ["Mute Gaze", "Up to Here Action and Aim", "Solo Gestures"] {
        driver.click(button);
        assert!(driver.at("leftEye").distance(looking) > 0.01, "{button}");
        driver.click(button);
        assert!(driver.at("leftEye").distance(looking) < 1e-4, "{button}");
    }
}

#[test]
fn a_level_of_detail_shows_until_the_workspace_is_left_and_is_no_edit() {
    let mut driver = Driver::demo();
    driver.click("Motion");
    driver.click("Pause");
    let (looking, rig) = (driver.at("leftEye"), driver.rig());
    driver.click("Distant");
    assert!(driver.at("leftEye").distance(looking) > 0.01 && driver.rig() == rig);
    driver.click("Face");
    assert_eq!(driver.session().player.preview.instance.detail(), rigsmith_core::Detail::Full);
}

#[test]
fn an_ik_step_is_moved_by_its_menu_or_by_a_drag() {
    let mut driver = in_motion();
    driver.menu("Hold Step", "After 2: Pointing");
    assert_eq!(driver.rig().hold.after_stage, 2);
    let by = driver.node(Role::Button, "Eyes", 0).rect().center()
        - driver.node(Role::Button, "Reach Step", 0).rect().center();
    driver.drag_widget("Reach Step", by.into());
    assert_eq!(driver.rig().reach.after_stage, 7);
}

#[test]
fn a_button_fires_a_gesture_and_a_clip_becomes_one() {
    let mut driver = in_motion();
    driver.click("Gestures");
    driver.click("chop");
    assert!(driver.session().player.preview.instance.gesture_stage("chop").is_some());
    driver.click("New Gesture from a Clip");
    assert!(driver.session().document.solver.gesture_names().any(|name| name == "gesture"));
}

#[test]
fn turning_a_bone_with_the_gizmo_saves_an_override() {
    let mut driver = in_motion();
    driver.click("Pose Overrides");
    let (elbow, hand) = (driver.at("leftLowerArm"), driver.at("leftHand"));
    driver.click_point(elbow);
    // An eighth of a turn of the outer ring, which turns about the line of sight. It is taken on a diagonal, because
    // straight beside the centre the pointer takes a ring that is seen edge-on.
    let centre = driver.harness.state().on_screen(elbow.to_array()).unwrap();
    driver.drag(centre + eframe::egui::vec2(47.0, -47.0), [-47.0, -20.0]);
    let pose = &driver.rig().motion.overrides["pose"];
    assert_eq!(pose.bones.keys().collect::<Vec<_>>(), ["leftLowerArm"]);
    let moved = [driver.at("leftHand").distance(hand), driver.at("leftLowerArm").distance(elbow)];
    assert!(moved[0] > 0.08 && moved[1] < 1e-3, "{moved:?}");
}

#[test]
fn an_emotion_and_a_line_are_cued_from_the_menu_and_switch_the_face_on() {
    let mut driver = in_motion();
    driver.click("Cues on the Timeline (0)");
    driver.menu("Add a Cue at the Playhead", "Emotion");
    driver.choose("Emotion", "surprised");
    driver.menu("Add a Cue at the Playhead", "Spoken Line");
    driver.node(Role::TextInput, "Line", 0).click();
    driver.settle();
    driver.type_over("Oh no, oh no, oh no");
    let rig = driver.rig();
    assert_eq!(rig.scene.cues[0].emotion.as_deref(), Some("surprised"));
    assert_eq!(rig.scene.cues[1].line.as_deref(), Some("Oh no, oh no, oh no"));
    assert!(rig.face.enabled && driver.session().document.problems.is_empty());
    driver.wait_until("speech", |driver| driver.session().player.preview.instance.is_speaking());
}

#[test]
fn a_marker_is_added_dragged_and_deleted_on_the_timeline() {
    let mut driver = in_motion();
    driver.choose("Clip", "wave");
    driver.click("Step back");
    driver.click("Add Marker");
    let time = |driver: &Driver| driver.rig().events.markers["wave"][0].time;
    let before = time(&driver);
    driver.drag_widget("Marker: marker", [if before > 1.0 { -100.0 } else { 100.0 }, 0.0]);
    assert!((time(&driver) - before).abs() > 0.1 && driver.session().document.problems.is_empty());
    driver.click("Marker: marker");
    driver.click("Delete Marker");
    assert!(driver.rig().events.markers.is_empty());
}
