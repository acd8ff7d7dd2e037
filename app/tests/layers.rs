//! The Layers workspace.

use std::path::{Path, PathBuf};

use eframe::egui::{Key, Modifiers, Role};
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::layers::EntryKind;

use crate::driver::Driver;

fn open() -> Driver {
    let mut editor = Driver::new();
    editor.click("Layers");
    editor
}

fn staged() -> Driver {
    let mut editor = open();
    editor.click("Stage Examples");
    editor
}

fn press(editor: &mut Driver, role: Role, label: &str) {
    editor.node(role, label, 0).click();
    editor.settle();
}

fn weight(editor: &Driver, shape: &str) -> f32 {
    let preview = &editor.session().player.preview;
    preview.instance.shape_weights()[preview.solver.shape_names().position(|named| named.1 == shape).unwrap()]
}

fn is_visible(editor: &Driver, object: &str) -> bool {
    let preview = &editor.session().player.preview;
    preview.instance.is_visible(preview.solver.find_bone(object).unwrap())
}

fn rename(editor: &mut Driver, field: &str, name: &str) {
    press(editor, Role::TextInput, field);
    editor.type_path(Path::new(name));
}

/// A rig file beside the model, with these layers.
fn write_rig(folder: &Path, name: &str, layers: &str) -> PathBuf {
    let path = folder.join(name);
    let text = format!(r#"{{"format": "rigsmith", "model": "hero.glb", "layers": {layers}}}"#);
    std::fs::write(&path, text).unwrap();
    path
}

#[test]
fn one_click_stages_entries_that_work_and_flip_live() {
    let mut editor = staged();
    assert!(editor.shows("No problems") && editor.shows("decided by Expression (pin): Smile"));
    assert_eq!(["mouthSmileLeft", "cheekSquintLeft"].map(|shape| weight(&editor, shape)), [1.0, 0.4]);
    press(&mut editor, Role::RadioButton, "Frown");
    let shapes = ["mouthSmileLeft", "cheekSquintLeft", "mouthFrownRight"];
    assert_eq!(shapes.map(|shape| weight(&editor, shape)), [0.0, 0.0, 1.0]);
    editor.click("Back to Start");
    assert!(weight(&editor, "mouthFrownRight") == 0.0 && editor.shows("decided by The model"));
    editor.click("Apply Other Look");
    assert_eq!(editor.rig().scene.layers.values["Tint"], 1.0);
    let before = editor.rig().layers;
    editor.click("Stage Examples");
    assert_eq!(editor.rig().layers, before);
}

#[test]
fn dragging_the_touch_point_into_the_ball_fires_it() {
    let mut editor = staged();
    let glow = |editor: &Driver| editor.session().player.preview.instance.layer_parameter("Glow").unwrap();
    assert_eq!(glow(&editor), 0.0);
    editor.drag_widget("Touch point", [-120.0, 0.0]);
    assert!(glow(&editor) > 0.1);
    editor.click("Back to Start");
    assert_eq!(glow(&editor), 0.0);
}

#[test]
fn a_toggle_is_authored_renamed_and_removed_and_undo_brings_it_back() {
    let mut editor = open();
    editor.menu("Add…", "Toggle");
    rename(&mut editor, "Name", "Mask");
    editor.click("Add Object");
    editor.click("face");
    assert!(!is_visible(&editor, "face") && is_visible(&editor, "body"));
    editor.click("Add Shape");
    editor.click("face: cheekPuff");
    editor.click("Hold the Rest");
    assert!(editor.shows(" of 23 other shapes"));
    press(&mut editor, Role::CheckBox, "Mask");
    assert!(is_visible(&editor, "face") && weight(&editor, "cheekPuff") == 1.0);
    let before = editor.rig();
    editor.click("Remove");
    assert!(editor.rig().layers.entries.is_empty() && weight(&editor, "cheekPuff") == 0.0);
    editor.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    editor.settle();
    assert_eq!(editor.rig(), before);
}

#[test]
fn every_kind_of_entry_can_be_added_and_has_no_error() {
    let mut editor = open();
    for kind in EntryKind::ALL {
        editor.menu("Add…", kind.label());
        assert_eq!(editor.rig().layers.entries.last().unwrap().kind, *kind);
    }
    assert!(editor.session().document.problems.iter().all(|problem| !problem.is_error()));
}

#[test]
fn an_own_layer_is_written_as_states_and_sets_the_entries_write_defaults() {
    let mut editor = open();
    editor.menu("Add…", "Parameter");
    editor.menu("Add…", "Own Layer");
    press(&mut editor, Role::CheckBox, "Write Defaults");
    editor.click("Add State");
    editor.click("Add Shape");
    editor.click("face: eyeBlinkLeft");
    press(&mut editor, Role::Button, "Add Transition");
    editor.click("Add Condition");
    editor.type_number("parameter", 0, "1");
    editor.click("Pause");
    editor.type_number("parameter", 0, "2");
    assert_eq!(weight(&editor, "eyeBlinkLeft"), 1.0);
    editor.click("Order");
    assert!(editor.shows("Off, as in the own layers") && editor.shows("decided by Layer: State"));
}

#[test]
fn another_rigs_layers_are_copied_in_and_a_target_that_is_gone_is_explained_in_place() {
    let mut editor = open();
    let targets = r#"[{"shape": "wag"}, {"shape": "cheekPuff"}]"#;
    let path = write_rig(
        editor.folder.path(),
        "tail.rig.json",
        &format!(r#"{{"entries": [{{"name": "Wag", "default": 1, "targets": {targets}}}]}}"#),
    );
    editor.menu("Add…", "Merge from Another Rig…");
    editor.type_path(&path);
    std::fs::remove_file(path).unwrap();
    assert!(editor.rig().layers.merged[0].name == "tail" && editor.shows("Match Write Defaults"));
    press(&mut editor, Role::Button, "Wag");
    assert!(editor.shows("The model has no shape \"wag\"") && weight(&editor, "cheekPuff") == 1.0);
    press(&mut editor, Role::Button, "Remove Target");
    assert!(editor.shows("No problems"));

    let (before, empty) = (editor.rig(), write_rig(editor.folder.path(), "empty.rig.json", "{}"));
    editor.menu("Add…", "Merge from Another Rig…");
    editor.type_path(&empty);
    assert!(editor.shows("it has no layers") && editor.rig() == before);
}

#[test]
fn render_shows_visibility_colour_and_opacity() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.glb"), rigsmith_assets::mannequin()).unwrap();
    // How many pixels are as pale and warm as the mannequin, and how many are green.
    let pixels = |target: &str| {
        let layers = format!(r#"{{"entries": [{{"name": "On", "default": 1, "targets": [{target}]}}]}}"#);
        let (rig, out) = (write_rig(folder.path(), "hero.rig.json", &layers), folder.path().join("out.png"));
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rigsmith"));
        command.arg("render").arg(rig).arg("-o").arg(&out).args(["--size", "200x150"]);
        assert!(command.output().unwrap().status.success());
        let picture = image::open(out).unwrap().into_rgb8();
        let count = |test: fn(&[u8; 3]) -> bool| picture.pixels().filter(|pixel| test(&pixel.0)).count();
        (count(|[red, _, blue]| *red > 140 && red > blue), count(|[red, green, _]| green / 2 > *red))
    };
    let (plain, green) = (pixels(""), pixels(r#"{"material": "body", "value": [0, 1, 0]}"#));
    assert!(plain.0 > 500 && plain.1 == 0 && green.1 > 500, "{plain:?} and {green:?}");
    let hidden = pixels(r#"{"object": "body", "value": false}"#).0;
    assert!(hidden > 0 && hidden < plain.0 / 5, "{hidden}");
    assert!(pixels(r#"{"material": "body", "property": "opacity", "value": 0.1}"#).0 < plain.0 / 5);
}

#[test]
fn a_touch_that_flips_stays_on_when_the_point_leaves_and_its_box_sets_it() {
    let mut editor = staged();
    let glow = |editor: &Driver| editor.session().player.preview.instance.layer_parameter("Glow").unwrap();
    press(&mut editor, Role::Button, "Glow");
    editor.choose("Mode", "Hold");
    press(&mut editor, Role::CheckBox, "Flip");
    for expected in [1.0, 0.0, 1.0] {
        for by in [-120.0, 120.0] {
            editor.drag_widget("Touch point", [by, 0.0]);
            assert_eq!(glow(&editor), expected);
        }
    }
    for expected in [0.0, 1.0] {
        press(&mut editor, Role::CheckBox, "Glow");
        assert_eq!(glow(&editor), expected);
    }
    editor.click("Back to Start");
    assert_eq!(glow(&editor), 0.0);
}
