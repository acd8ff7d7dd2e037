//! What people expect of any desktop tool.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

const RIG: &str = "hero.rig.json";
const TABS: [&str; 7] = ["Setup", "IK Compensation", "Poser", "Contact", "Motion", "Face", "Layers"];

#[test]
fn recent_files_outlast_the_run() {
    let mut editor = Driver::on_saved_rig().restart("hero.glb");
    editor.menu("File", "Open Recent");
    editor.click(RIG);
    assert!(editor.session().document.project.path.as_ref().is_some_and(|path| path.ends_with(RIG)));
    editor.menu("File", "Open Recent");
    editor.click("Clear the List");
    let mut editor = editor.restart("hero.glb");
    editor.menu("File", "Open Recent");
    assert!(editor.shows("Clear the List") && !editor.shows(RIG));
}

#[test]
fn panels_folds_scale_and_workspace_are_remembered() {
    let mut editor = Driver::on_saved_rig();
    let viewport = |editor: &Driver| editor.harness.get_by_label("Viewport").rect();
    let first = viewport(&editor);
    editor.click("Contact");
    editor.click("Skeleton");
    editor.drag(first.left_center() - vec2(1.0, 0.0), [60.0, 0.0]);
    editor.drag(first.right_center() + vec2(1.0, 0.0), [-50.0, 0.0]);
    let dragged = viewport(&editor);
    assert!(dragged.left() > first.left() + 50.0 && dragged.right() < first.right() - 40.0);
    let mut editor = editor.restart(RIG);
    assert_eq!(viewport(&editor), dragged);
    assert!(editor.shows("Bottom") && !editor.shows("Fold hips"));

    editor.press(Modifiers::COMMAND, Key::B);
    editor.press(Modifiers::COMMAND, Key::Plus);
    editor.press(Modifiers::COMMAND, Key::Plus);
    let mut editor = editor.restart(RIG);
    assert_eq!((viewport(&editor).left() < 10.0, editor.harness.ctx.zoom_factor()), (true, 1.25));
    editor.press(Modifiers::COMMAND, Key::Num0);
    assert_eq!(editor.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn damaged_settings_do_not_stop_the_editor() {
    for text in ["{ \"scale\": ", r#"{ "scale": 0, "outlinerWidth": -5, "settingsWidth": 1e30, "workspace": "?" }"#] {
        let folder = tempfile::tempdir().unwrap();
        let home = rigsmith::editor::Home::at(folder.path());
        std::fs::write(&home.settings, text).unwrap();
        let editor = Driver::build(None, Some(home), folder);
        assert!(editor.harness.get_by_label("Viewport").rect().width() > 500.0, "{text}");
    }
}

#[test]
fn the_palette_finds_commands_and_clips() {
    let mut editor = Driver::new();
    let ask = |editor: &mut Driver, text: &str| {
        editor.press(Modifiers::COMMAND, Key::P);
        editor.harness.event(Event::Text(text.to_owned()));
        editor.settle();
    };
    for text in ["go con", "play wav"] {
        ask(&mut editor, text);
        editor.press(Modifiers::NONE, Key::Enter);
    }
    assert!(editor.shows("Bottom") && editor.rig().scene.clip.as_deref() == Some("wave"));
    ask(&mut editor, "interface");
    editor.press(Modifiers::NONE, Key::ArrowDown);
    editor.press(Modifiers::NONE, Key::Enter);
    assert_eq!(editor.harness.ctx.zoom_factor(), 0.9);
    ask(&mut editor, "qqq");
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(editor.shows("Nothing matches"));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(!editor.shows("Nothing matches"));
}

#[test]
fn save_works_from_a_text_field_and_plain_keys_do_not() {
    let mut editor = Driver::on_saved_rig();
    editor.node(Role::TextInput, "Search", 0).click();
    editor.settle();
    editor.press(Modifiers::NONE, Key::Space);
    assert!(editor.session().player.is_playing);
    editor.press(Modifiers::COMMAND, Key::S);
    assert!(editor.shows("Saved"));
    editor.press(Modifiers::NONE, Key::F1);
    assert!(editor.shows("As in Maya") && editor.shows("Ctrl+Shift+Z or Ctrl+Y"));
}

#[test]
fn blender_and_maya_buttons_move_the_camera_and_no_handle() {
    use PointerButton::{Middle, Primary, Secondary};
    let mut editor = Driver::demo();
    editor.click("Pause");
    let (rig, [orbit, pan, zoom]) = (editor.rig(), [[true, false, false], [false, true, false], [false, false, true]]);
    for (button, keys, expected) in [
        (Middle, Modifiers::NONE, orbit),
        (Middle, Modifiers::SHIFT, pan),
        (Middle, Modifiers::COMMAND, zoom),
        (Primary, Modifiers::ALT, orbit),
        (Middle, Modifiers::ALT, pan),
        (Secondary, Modifiers::ALT, zoom),
    ] {
        editor.press(Modifiers::NONE, Key::F);
        let (before, target) = (editor.harness.state().camera(), editor.session().player.look_target().unwrap());
        let handle = editor.harness.state().on_screen(target.to_array()).unwrap();
        assert!(editor.harness.get_by_label("Viewport").rect().contains(handle));
        editor.drag_with(button, keys, handle, [-12.0, -20.0]);
        let after = editor.harness.state().camera();
        let moved = [after.yaw != before.yaw, after.target != before.target, after.distance != before.distance];
        assert!(moved == expected && editor.rig() == rig, "{button:?} with {keys:?}: {moved:?}");
    }
}

#[test]
fn the_top_bar_fits_at_every_size() {
    let mut editor = Driver::new();
    for size in [vec2(1280.0, 720.0), vec2(960.0, 560.0)] {
        editor.harness.set_size(size);
        editor.settle();
        let export = editor.node(Role::Button, "Export", 0).rect();
        let mut edge = editor.node(Role::Button, "Help", 0).rect().right();
        for tab in TABS.map(|title| editor.node(Role::Button, title, 0).rect()).into_iter().chain([export]) {
            assert!(tab.left() >= edge, "at {size}");
            edge = tab.right();
        }
        assert!(edge <= size.x);
    }
    // The smallest window at twice the scale.
    editor.harness.set_size(vec2(480.0, 280.0));
    editor.settle();
    let list = editor.node(Role::ComboBox, "Workspace", 0).rect();
    assert!(list.right() <= editor.node(Role::Button, "Export", 0).rect().left());
    editor.choose("Workspace", "Contact");
    assert!(editor.shows("Bottom"));
}

#[test]
fn japanese_bone_names_are_drawn_with_a_system_font() {
    assert!(rigsmith::editor::native_options(None).system_font_fallback);
    let listed = std::process::Command::new("fc-list").arg(":lang=ja").output();
    if cfg!(target_os = "linux") && !listed.is_ok_and(|fonts| !fonts.stdout.is_empty()) {
        assert!(std::env::var_os("RIGSMITH_SKIP_NOTHING").is_none(), "this system has no Japanese font");
        // Not through `eprintln!`, which the test runner hides when a test passes.
        _ = std::io::Write::write_all(&mut std::io::stderr(), b"skipped: this system has no Japanese font\n");
        return;
    }
    let (editor, mut model) = (Driver::on_saved_rig(), rigsmith_assets::mannequin());
    let at = model.windows(14).position(|text| text == b"\"leftLowerArm\"").unwrap();
    model[at..at + 14].copy_from_slice("\"左ひじボ\"".as_bytes());
    std::fs::write(editor.path("miku.glb"), model).unwrap();
    // The harness panics on a letter that no font has.
    assert!(editor.restart("miku.glb").shows("左ひじボ"));
}

#[test]
fn a_paused_editor_asks_for_no_frames() {
    let mut editor = Driver::demo();
    editor.click("Pause");
    for tab in TABS {
        editor.node(Role::Button, tab, 0).click();
        editor.settle();
        editor.harness.remove_cursor();
        editor.harness.run_steps(120);
        editor.settle();
        assert!(!editor.harness.ctx.has_requested_repaint(), "{tab}: {:?}", editor.harness.ctx.repaint_causes());
    }
}

#[test]
fn the_bone_tree_folds_and_is_searched() {
    let mut editor = Driver::new();
    assert!(!editor.shows("leftIndexDistal"), "fingers start folded");
    editor.click("Fold leftHand");
    editor.click("leftIndexDistal");
    editor.click("Fold hips");
    assert!(!editor.shows("Fold leftHand") && editor.shows("leftIndexDistal"), "the viewport names the selected bone");
    editor.node(Role::TextInput, "Search", 0).click();
    editor.settle();
    editor.type_over("TOES");
    assert!(editor.shows("rightToes") && !editor.shows("Fold hips"));
}
