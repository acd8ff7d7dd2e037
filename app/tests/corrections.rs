//! The Correct workspace, and the timeline's zoom and loop range.

use eframe::egui::{Key, Modifiers, PointerButton, Role, vec2};
use rigsmith_core::internal::document::{CorrectedPart, CorrectionKey, Cue, CueKind};

use crate::driver::Driver;

/// In the mannequin's idle, paused at a frame.
fn correcting(frame: f64) -> Driver {
    let mut editor = Driver::new();
    editor.choose("Clip", "idle");
    editor.node(Role::Button, "Correct", 0).click();
    editor.settle();
    editor.click("Pause");
    go_to(&mut editor, frame);
    editor
}

fn go_to(editor: &mut Driver, frame: f64) {
    editor.harness.state_mut().session.as_mut().unwrap().player.seek(frame / 30.0);
    editor.settle();
}

fn keys(editor: &Driver) -> Vec<CorrectionKey> {
    editor.rig().corrections.remove("idle").unwrap_or_default().keys
}

fn frames(editor: &Driver) -> Vec<f32> {
    keys(editor).iter().map(|key| (key.time * 30.0).round()).collect()
}

/// How wide a frame is on the timeline, while it shows the whole clip.
fn frame_width(editor: &Driver) -> f32 {
    (editor.node(Role::Slider, "Time", 0).rect().width() - 12.0) / (30.0 * editor.session().player.preview.duration())
}

#[test]
fn a_drag_shows_at_once_sets_one_key_and_is_one_step_of_undo() {
    let mut editor = correcting(30.0);
    let (hand, revision) = (editor.at("rightHand"), editor.session().document.revision);
    let dot = editor.node(Role::Button, "Right hand handle", 0).rect().center();
    editor.harness.hover_at(dot);
    editor.harness.step();
    editor.harness.drag_at(dot);
    for step in 1..=4 {
        editor.harness.step();
        editor.harness.hover_at(dot - vec2(0.0, 40.0) * step as f32);
    }
    editor.harness.step();
    let dragged = editor.at("rightHand");
    assert!(dragged.y > hand.y + 0.1, "{hand} and {dragged}");
    assert_eq!(editor.session().document.revision, revision, "nothing is baked or bound in mid drag");
    editor.harness.drop_at(dot - vec2(0.0, 160.0));
    editor.settle();
    assert!(editor.at("rightHand").distance(dragged) < 1e-3);

    editor.drag_widget("Right hand handle", [0.0, -30.0]);
    assert_eq!((frames(&editor), keys(&editor)[0].part), (vec![30.0], CorrectedPart::RightHand));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert!(editor.at("rightHand").distance(dragged) < 1e-3);
    editor.click("Mute All");
    assert!(editor.at("rightHand").distance(hand) < 1e-4);
    editor.press(Modifiers::COMMAND, Key::Z);
    editor.press(Modifiers::COMMAND, Key::Z);
    assert!(keys(&editor).is_empty() && editor.at("rightHand").distance(hand) < 1e-4);
}

#[test]
fn keys_are_moved_faded_copied_and_deleted_on_their_lane() {
    let mut editor = correcting(30.0);
    editor.drag_widget("Left foot handle", [0.0, -60.0]);
    let width = frame_width(&editor);
    editor.drag_widget("Left foot key at frame 30", [10.0 * width, 0.0]);
    editor.drag_widget("Fade in of Left foot key at frame 40", [-6.0 * width, 0.0]);
    assert_eq!((frames(&editor), (keys(&editor)[0].fade_in * 30.0).round()), (vec![40.0], 15.0));

    let diamond = editor.node(Role::Slider, "Left foot key at frame 40", 0).rect().center();
    editor.drag_with(PointerButton::Primary, Modifiers::ALT, diamond, [-30.0 * width, 0.0]);
    assert_eq!(frames(&editor), [10.0, 40.0]);
    editor.click("Copy Key");
    editor.press(Modifiers::NONE, Key::Delete);
    go_to(&mut editor, 20.0);
    editor.click("Paste Key Mirrored");
    assert_eq!((frames(&editor), keys(&editor)[1].part), (vec![40.0, 20.0], CorrectedPart::RightFoot));
    assert!(editor.at("rightFoot").y > editor.at("leftFoot").y + 0.03);
}

#[test]
fn a_hand_is_pinned_an_elbow_is_swung_and_a_bone_is_turned() {
    let mut editor = correcting(10.0);
    editor.drag_widget("Left hand handle", [0.0, -120.0]);
    editor.drag_widget("Left elbow handle", [60.0, 0.0]);
    assert!(keys(&editor)[1].swivel.abs() > 5.0, "{:?}", keys(&editor));
    editor.click("Left hand handle");
    editor.click("Pin");
    let pinned = editor.at("leftHand");
    editor.drag_widget("Hold of Left hand pin key at frame 10", [15.0 * frame_width(&editor), 0.0]);
    go_to(&mut editor, 38.0);
    assert!(editor.at("leftHand").distance(pinned) < 1e-3);

    editor.click("Turn a Bone");
    editor.click_point(editor.at("spine").midpoint(editor.at("chest")));
    editor.click("Set Key");
    let head = editor.at("head");
    editor.type_number("Turn", 0, "15");
    assert_eq!(keys(&editor)[3].bone.as_deref(), Some("spine"));
    assert!(editor.at("head").z > head.z + 0.05 && editor.at("leftHand").distance(pinned) < 1e-3);
}

#[test]
fn a_pose_is_saved_as_a_clip_and_pasted_mirrored() {
    let mut editor = correcting(10.0);
    editor.drag_widget("Left hand handle", [0.0, -200.0]);
    let raised = editor.at("leftHand").y;
    editor.click("Copy Pose");
    editor.click("Save Pose as Clip");
    go_to(&mut editor, 45.0);
    editor.click("Paste Pose Mirrored");
    assert!((editor.at("rightHand").y - raised).abs() < 2e-3 && editor.at("leftHand").y < raised - 0.1);
    editor.choose("Clip", "pose");
    assert!((editor.at("leftHand").y - raised).abs() < 2e-3);
}

#[test]
fn the_keys_of_a_clip_that_is_gone_are_given_to_another() {
    let mut editor = correcting(10.0);
    let key = CorrectionKey { time: 1.0, shift: [0.0, -0.1, 0.0], ..CorrectionKey::default() };
    editor.harness.state_mut().session.as_mut().unwrap().document.project.set_correction_keys("Idle_v1", vec![key]);
    editor.settle();
    assert!(editor.shows("There is no clip \"Idle_v1\""));
    editor.click("Give Them to idle");
    assert_eq!((frames(&editor), editor.rig().corrections.len()), (vec![30.0], 1));
}

#[test]
fn the_timeline_zooms_and_a_loop_range_plays_over_and_over() {
    let mut editor = correcting(30.0);
    let width = frame_width(&editor);
    editor.drag_widget("Hips handle", [0.0, 30.0]);
    editor.click("Zoom In");
    editor.drag_widget("Hips key at frame 30", [4.0 * width, 0.0]);
    assert_eq!(frames(&editor), [32.0]);

    editor.click("Zoom Out");
    editor.click("Loop Range");
    let range = |editor: &Driver| editor.session().player.loop_range.clone().unwrap();
    editor.drag_widget("End of the loop range", [(35.0 - 30.0 * range(&editor).end as f32) * width, 0.0]);
    assert!((range(&editor).end * 30.0 - 35.0).abs() < 1e-3);
    editor.click("Play");
    let times = Vec::from_iter((0..90).map(|_| {
        editor.harness.step();
        editor.session().player.preview.time
    }));
    let range = range(&editor);
    assert!(times.iter().all(|time| (range.start - 1e-6..range.end + 0.01).contains(time)), "{times:?}");
    assert!(times.windows(2).any(|pair| pair[1] < pair[0]));
}

#[test]
fn a_far_time_of_a_cued_scene_is_replayed_off_the_ui_thread_to_the_same_pose() {
    let mut editor = correcting(0.0);
    let session = editor.harness.state_mut().session.as_mut().unwrap();
    let scene = &mut session.document.project.rig.scene;
    scene.cues.push(Cue { kind: CueKind::Action, name: "walk".to_owned(), time: 20.0, ..Cue::default() });
    scene.seconds = 40.0;
    editor.settle();
    let player = &mut editor.harness.state_mut().session.as_mut().unwrap().player;
    let mut played = player.preview.clone();
    played.settle_at(30.0);
    let foot = played.pose().position(played.bound().skeleton.find("leftFoot").unwrap());
    player.seek(30.0);
    assert!(player.is_replaying());
    editor.settle();
    assert!(editor.at("leftFoot").distance(foot) < 1e-4);

    let session = editor.harness.state_mut().session.as_mut().unwrap();
    session.document.project.rig.scene.cues[0].time = 35.0;
    editor.settle();
    assert!(editor.at("leftFoot").distance(foot) > 0.02 && editor.session().player.preview.time == 30.0);
}
