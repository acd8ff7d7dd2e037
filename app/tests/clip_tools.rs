//! The clip tools in the Setup workspace.

use eframe::egui::{Key, Modifiers, Role};
use rigsmith_core::internal::document::ClipTravel;

use crate::driver::Driver;

fn playing_wave() -> Driver {
    let mut editor = Driver::new();
    editor.choose("Clip", "wave");
    editor.click("Pause");
    editor
}

fn duration(editor: &Driver) -> f32 {
    editor.session().player.preview.duration()
}

#[test]
fn each_edit_of_the_models_clip_shows_and_is_one_step_of_undo() {
    let mut editor = playing_wave();
    editor.type_number("Start", 0, "0.5");
    editor.type_number("End", 0, "1.5");
    editor.type_number("Clip Speed", 0, "2");
    assert!((duration(&editor) - 0.5).abs() < 1e-4, "{}", duration(&editor));
    let heights = |editor: &Driver| ["leftHand", "rightHand"].map(|hand| editor.at(hand).y);
    let [left, right] = heights(&editor);
    editor.node(Role::CheckBox, "Mirror", 0).click();
    editor.settle();
    assert!((left - right).abs() > 0.3 && (heights(&editor)[0] - right).abs() < 1e-3, "{left}, {right}");
    editor.choose("Travel", "In Place");
    editor.type_number("Close Loop", 0, "0.2");
    let edit = editor.rig().clips["wave"].edit.clone();
    assert_eq!((edit.travel, edit.close_loop), (ClipTravel::InPlace, 0.2));

    for _ in 0..5 {
        editor.press(Modifiers::COMMAND, Key::Z);
    }
    assert!((duration(&editor) - 1.2).abs() < 1e-4, "{}", duration(&editor));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert!(editor.rig().clips.is_empty());
}

#[test]
fn a_drag_is_applied_once_when_it_ends() {
    let mut editor = playing_wave();
    let revision = editor.session().document.revision;
    let field = editor.node(Role::SpinButton, "Start", 0).rect().center();
    editor.drag(field, [40.0, 0.0]);
    assert!(editor.rig().clips["wave"].edit.start > 0.1);
    assert_eq!(editor.session().document.revision, revision + 1);
}

#[test]
fn a_start_at_the_playhead_leaves_its_pose_showing() {
    let mut editor = playing_wave();
    let middle = editor.node(Role::Slider, "Time", 0).rect().center();
    editor.drag(middle, [0.0; 2]);
    let hand = editor.at("rightHand");
    editor.click("Start at Playhead");
    assert!((duration(&editor) - 0.85).abs() < 0.02 && editor.session().player.preview.time == 0.0);
    assert!(editor.at("rightHand").distance(hand) < 1e-3);
}

#[test]
fn a_take_is_split_at_the_playhead_and_its_part_is_named() {
    let mut editor = playing_wave();
    let middle = editor.node(Role::Slider, "Time", 0).rect().center();
    editor.drag(middle, [0.0; 2]);
    editor.click("Split at Playhead");
    assert!((duration(&editor) - 0.85).abs() < 0.02, "{}", duration(&editor));
    for name in ["walk", "farewell"] {
        editor.node(Role::TextInput, "Clip Name", 0).click();
        editor.settle();
        editor.type_over(name);
        if name == "walk" {
            assert!(editor.shows("the name of another clip"));
            editor.click("OK");
        }
    }
    let rig = editor.rig();
    assert_eq!(rig.clips["wave"].edit.end, Some(rig.clips["farewell"].edit.start));
    assert_eq!((rig.clips.len(), rig.scene.clip.as_deref()), (2, Some("farewell")));
}

#[test]
fn only_the_chosen_clips_of_a_file_are_borrowed() {
    let mut editor = Driver::new();
    let pack = editor.path("pack.glb");
    std::fs::write(&pack, rigsmith_assets::mannequin()).unwrap();
    editor.click("Choose from a File…");
    editor.type_path(&pack);
    editor.click("walk (1.07 s)");
    editor.click("wave (1.70 s)");
    editor.click(&format!("Borrow 2 of {}", editor.session().document.project.character().clips.len()));
    assert_eq!(Vec::from_iter(editor.rig().clips.into_keys()), ["pack walk", "pack wave"]);
    assert!(!editor.shows("Clips in pack"));
}
