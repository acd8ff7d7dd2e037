//! The system's file dialog comes first, and a typed path only where there is none.

use std::path::Path;

use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use rigsmith::editor::{Browsed, FileQuestion};

use crate::driver::Driver;

fn with_browser(browser: fn(&FileQuestion, &Path) -> Browsed) -> Driver {
    let mut editor = Driver::new();
    editor.harness.state_mut().file_browser = Some(browser);
    editor
}

fn has_path_field(editor: &Driver) -> bool {
    editor.harness.query_by_role_and_label(Role::TextInput, "Path").is_some()
}

/// Presses a shortcut that asks for a path, and waits for the system's dialog to answer.
fn ask(editor: &mut Driver, modifiers: Modifiers, key: Key) {
    editor.press(modifiers, key);
    editor.wait_until("the file dialog's answer", |editor| !editor.shows("Choose in the system's file dialog"));
    editor.settle();
}

#[test]
fn a_chosen_rig_is_saved_at_once_unless_its_suffix_makes_it_replace_a_file() {
    let mut editor = with_browser(|_, start| Browsed::Chosen(vec![start.with_file_name("chosen")]));
    ask(&mut editor, Modifiers::COMMAND, Key::S);
    let rig = editor.path("chosen.rig.json");
    assert!(rig.is_file() && !editor.shows("Save the rig"));

    ask(&mut editor, Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    assert!(editor.shows("A file of this name exists") && !has_path_field(&editor));
    editor.click("Replace");
    assert!(!editor.shows("Save the rig"));
}

#[test]
fn cancel_brings_up_no_typed_path() {
    let mut editor = with_browser(|_, _| Browsed::Cancelled);
    ask(&mut editor, Modifiers::COMMAND, Key::O);
    assert!(!editor.shows("Open a character or a rig") && !has_path_field(&editor));
}

#[test]
fn the_path_is_typed_where_the_system_has_no_dialog() {
    let mut editor = with_browser(|_, _| Browsed::Unavailable);
    ask(&mut editor, Modifiers::COMMAND, Key::S);
    assert!(has_path_field(&editor) && !editor.shows("Browse"));
    editor.type_path(&editor.path("typed"));
    assert!(editor.path("typed.rig.json").is_file());
}

#[test]
fn an_export_offers_its_options_after_the_folder_is_chosen() {
    let mut editor = with_browser(|_, start| Browsed::Chosen(vec![start.with_file_name("out")]));
    ask(&mut editor, Modifiers::COMMAND, Key::E);
    assert!(!has_path_field(&editor) && !editor.path("out").exists());
    editor.click("Also a Godot BoneMap");
    editor.click("Export to Folder");
    assert!(editor.path("out/hero.bone_map.tres").is_file());
}

#[test]
fn a_missing_model_is_explained_before_any_browsing() {
    let mut editor = with_browser(|_, start| Browsed::Chosen(vec![start.with_file_name("moved.glb")]));
    let other = Driver::on_saved_rig();
    // The dialog starts at the file of the same name, and the one beside it is chosen.
    std::fs::create_dir(other.path("art")).unwrap();
    std::fs::rename(other.path("hero.glb"), other.path("art/hero.glb")).unwrap();
    std::fs::copy(other.path("art/hero.glb"), other.path("art/moved.glb")).unwrap();
    editor.drop_file(&other.path("hero.rig.json"));
    assert!(editor.shows("hero.glb is missing"));
    editor.click("Browse…");
    editor.wait_for("Found the model");
    assert!(editor.rig().model.ends_with("moved.glb"));
}
