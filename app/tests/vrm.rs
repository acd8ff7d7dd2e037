//! A VRM's licence, constraints, eye ranges and material expressions, in the commands and in the editor.

use eframe::egui::{Key, Modifiers};
use rigsmith_core::MaterialFactor;
use rigsmith_core::internal::constraints::ConstraintKind;
use rigsmith_core::internal::gltf::{join_glb, read_container};
use serde_json::{Value, json};

use crate::commands::succeed;
use crate::driver::Driver;

/// A folder with `hero.vrm`, whose licence forbids passing it on.
fn with_vrm() -> tempfile::TempDir {
    let (folder, mannequin) = (tempfile::tempdir().unwrap(), rigsmith_assets::mannequin());
    let (mut json, binary) = read_container(&mannequin).unwrap();
    json["extensions"]["VRM"]["meta"] = json!({ "author": "Ada Example", "licenseName": "Redistribution_Prohibited" });
    std::fs::write(folder.path().join("hero.vrm"), join_glb(json.to_string().as_bytes(), binary.unwrap())).unwrap();
    folder
}

#[test]
fn inspect_shows_the_licence_and_export_and_bake_warn_of_it() {
    let folder = with_vrm();
    let run = |line: &str| succeed(folder.path(), line);
    assert!(run("inspect hero.vrm").contains("Authors: Ada Example\n  Licence: Redistribution Prohibited"));
    let listed: Value = serde_json::from_str(&run("inspect hero.vrm --json")).unwrap();
    assert_eq!(listed["licence"]["forbidsRedistribution"], true);
    run("setup hero.vrm");
    for line in ["export hero.rig.json -o out --keep-vrm", "bake hero.rig.json -o baked.vrm"] {
        assert!(run(line).contains("the licence of hero.vrm forbids redistribution"), "{line}");
    }
    assert!(run("inspect out/hero.vrm").contains("Ada Example"));
}

#[test]
fn the_editor_shows_the_licence_and_exports_a_vrm() {
    let folder = with_vrm();
    let mut editor = Driver::build(Some(folder.path().join("hero.vrm")), None, folder);
    assert!(editor.shows("Ada Example") && editor.shows("licence forbids redistribution"));
    editor.press(Modifiers::COMMAND, Key::E);
    editor.click("Keep the .vrm suffix");
    assert!(editor.shows("Ask its author"));
    editor.click("Export to Folder");
    editor.wait_for("Exported");
    assert!(editor.path("hero-export/hero.vrm").is_file());
}

#[test]
fn a_constraint_is_added_given_a_source_and_removed() {
    let mut editor = Driver::new();
    editor.click("Constraints");
    editor.choose("Add Constraint", "leftUpperArm");
    assert!(editor.shows("It follows no bone yet"));
    let before = editor.at("leftIndexDistal");
    editor.choose("Source", "head");
    editor.choose("Follows By", "Aim");
    assert_eq!(editor.rig().constraints.bones["leftUpperArm"].kind, ConstraintKind::Aim);
    assert!(editor.at("leftIndexDistal").distance(before) > 0.05 && editor.session().document.problems.is_empty());
    editor.click("Remove Constraint");
    assert!(editor.rig().constraints.bones.is_empty());
}

#[test]
fn an_expression_is_given_a_material() {
    let mut editor = Driver::new();
    editor.click("Face");
    editor.click("Expression Editor");
    editor.choose("Expression", "happy");
    editor.click("Add Material");
    editor.choose("Changes", "Texture Offset");
    editor.type_number("To", 0, "0.25");
    let offset = editor.session().player.preview.instance.material_factor(0, MaterialFactor::UvOffset);
    assert_eq!(offset, Some([0.25, 0.0, 0.0, 0.0]));
    editor.click("Remove Material");
    assert!(editor.rig().face.emotions["happy"].materials.is_empty());
}

#[test]
fn eye_ranges_are_switched_on_and_tuned() {
    let mut editor = Driver::new();
    editor.click("Motion");
    if !editor.shows("Eye Ranges") {
        editor.click("Gaze");
    }
    editor.click("Eye Ranges");
    editor.type_number("Outward", 0, "40");
    assert_eq!(editor.rig().motion.gaze.bone_ranges.unwrap().outer.input, 40.0);
}
