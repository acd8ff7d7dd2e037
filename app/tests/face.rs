//! The Face workspace.

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use rigsmith_core::internal::face::{Region, Scope};

use crate::driver::Driver;

fn in_the_workspace() -> Driver {
    let mut editor = Driver::new();
    editor.click("Face");
    editor
}

/// A shape's weight in the viewport.
fn weight(editor: &Driver, shape: &str) -> f32 {
    let preview = &editor.session().player.preview;
    preview.instance.shape_weights()[preview.solver.shape_names().position(|(_, name)| name == shape).unwrap()]
}

/// The least and the most that a shape weighs over the next frames.
fn range(editor: &mut Driver, shape: &str, frames: usize) -> [f32; 2] {
    (0..frames).fold([1.0, 0.0], |[least, most], _| {
        editor.harness.step();
        [weight(editor, shape).min(least), weight(editor, shape).max(most)]
    })
}

/// Drags a slider's knob to its far end.
fn raise(editor: &mut Driver, label: &str) {
    let slider = editor.node(Role::Slider, label, 0).rect();
    editor.drag(slider.left_center() + [4.0, 0.0].into(), [slider.width(), 0.0]);
}

#[test]
fn one_click_stages_a_smiling_speaking_blinking_face() {
    let mut editor = in_the_workspace();
    assert!(editor.shows("The face is off"));
    editor.click("Stage a Smile and a Line");
    assert!(editor.shows("approximate") && editor.shows("No problems"));
    assert!(range(&mut editor, "viseme_O", 40)[1] > 0.9);
    assert!(range(&mut editor, "mouthSmileLeft", 20)[0] > 0.7);
    editor.choose("Lower Scope", "Per Region");
    assert_eq!(editor.rig().face.lower_scope, Scope::PerRegion);
    assert_eq!(weight(&editor, "mouthSmileLeft"), 0.0);
    assert!(range(&mut editor, "eyeBlinkLeft", 300)[1] > 0.7);
}

#[test]
fn a_slider_switches_the_face_on_in_one_step_of_undo_and_the_bars_say_who_asked() {
    let mut editor = in_the_workspace();
    let before = editor.rig();
    editor.click("Visemes");
    editor.click("Shapes");
    raise(&mut editor, "surprised");
    raise(&mut editor, "pp");
    assert!(editor.shows("jawOpen: emotion 0.40, given 0.08") && editor.shows("viseme_PP: speech 1.00, given 1.00"));
    for _ in 0..2 {
        editor.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        editor.settle();
    }
    assert_eq!(editor.rig(), before);
}

#[test]
fn a_shape_is_tried_as_a_game_would_and_given_another_region() {
    let mut editor = in_the_workspace();
    editor.click("Shapes");
    editor.click("cheekPuff: given 0.00");
    raise(&mut editor, "Game Asks");
    editor.choose("Region", "Lower");
    assert!(editor.shows("cheekPuff: game 1.00, given 1.00"));
    assert_eq!(editor.rig().face.shapes["cheekPuff"].region, Region::Lower);
}

#[test]
fn an_emotion_is_made_of_a_shape_and_a_bone_and_named() {
    let mut editor = in_the_workspace();
    editor.click("Expression Editor");
    editor.choose("Expression", "New Emotion");
    editor.choose("Add Shape", "face: cheekPuff");
    editor.type_number("Weight of cheekPuff", 0, "0.6");
    assert_eq!(weight(&editor, "cheekPuff"), 0.6);
    editor.click("Add Bone");
    editor.choose("Bone", "spine");
    editor.node(Role::TextInput, "Name", 0).click();
    editor.settle();
    editor.type_path("full".as_ref());
    let face = editor.rig().face;
    assert!(!face.emotions.contains_key("emotion") && weight(&editor, "cheekPuff") == 0.6);
    assert_eq!(face.emotions["full"].bones[0].bone.as_deref(), Some("spine"));
    editor.click("Remove");
    assert_eq!((editor.rig().face.emotions.len(), weight(&editor, "cheekPuff")), (5, 0.0));
}

#[test]
fn an_edited_expression_goes_back_to_automatic() {
    let mut editor = in_the_workspace();
    let before = editor.rig().face.visemes;
    editor.click("Expression Editor");
    editor.choose("Expression", "pp");
    editor.click("Remove viseme_PP");
    assert_eq!(weight(&editor, "viseme_PP"), 0.0);
    editor.click("Back to Automatic");
    assert_eq!((editor.rig().face.visemes, weight(&editor, "viseme_PP")), (before, 1.0));
}

#[test]
fn an_automatic_emotion_that_was_removed_can_be_brought_back() {
    let mut editor = in_the_workspace();
    let before = editor.rig().face.emotions;
    editor.click("Expression Editor");
    editor.choose("Expression", "sad");
    editor.click("Remove");
    editor.click("Auto Setup");
    assert!(!editor.rig().face.emotions.contains_key("sad"));
    editor.click("Back to Automatic");
    assert_eq!(editor.rig().face.emotions, before);
}

#[test]
fn a_shape_that_is_gone_is_named_in_the_panel() {
    let mut editor = in_the_workspace();
    let rig = editor.harness.state_mut().session.as_mut().unwrap().document.rig();
    rig.face.emotions.get_mut("happy").unwrap().shapes[0].shape = "grin".into();
    editor.settle();
    assert!(editor.shows("has no shape \"grin\""));
    editor.click("Expression Editor");
    editor.choose("Expression", "happy");
    editor.click("Remove grin");
    assert!(editor.shows("No problems") && weight(&editor, "mouthSmileRight") == 0.9);
}

#[test]
fn a_typed_line_and_a_rhubarb_track_are_spoken_and_a_bad_track_changes_nothing() {
    let mut editor = in_the_workspace();
    editor.harness.get_by_role(Role::MultilineTextInput).click();
    editor.settle();
    editor.harness.event(Event::Text("moo".to_owned()));
    assert!(range(&mut editor, "viseme_U", 90)[1] > 0.9);
    for (value, is_sound) in [("Q", false), ("D", true)] {
        let (path, before) = (editor.path("line.json"), editor.rig());
        std::fs::write(&path, format!(r#"{{ "mouthCues": [{{ "start": 0, "end": 1, "value": "{value}" }}] }}"#))
            .unwrap();
        editor.click("Open Viseme Track…");
        editor.type_path(&path);
        assert_eq!(editor.rig() != before, is_sound);
        if !is_sound {
            assert!(editor.shows("line.json: mouthCues[0] has no"));
            editor.harness.key_press(Key::Escape);
            editor.settle();
        }
    }
    assert_eq!(editor.rig().scene.face.track.len(), 2);
    assert_eq!(range(&mut editor, "viseme_aa", 100), [0.0, 1.0]);
}

#[test]
fn a_model_with_no_shapes_is_explained_in_place() {
    let mut editor = in_the_workspace();
    let path = editor.path("mug.glb");
    std::fs::write(&path, rigsmith_assets::Prop::ALL[0].glb()).unwrap();
    editor.harness.key_press_modifiers(Modifiers::COMMAND, Key::O);
    editor.settle();
    editor.type_path(&path);
    editor.click("Face");
    editor.click("Stage a Smile and a Line");
    assert!(editor.shows("This model has no shapes") && editor.shows("No viseme moves anything"));
}
