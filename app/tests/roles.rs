//! Doubtful roles and role maps, on the command line and in the editor.

use std::path::Path;

use rigsmith_core::internal::gltf::{Document, join_glb};
use serde_json::Value;

use crate::commands::{run, succeed};
use crate::driver::Driver;

/// The mannequin with no table of roles, and with its sides' names swapped.
fn write_mirrored(path: &Path) {
    let mut document = Document::parse(&rigsmith_assets::mannequin(), None).unwrap();
    document.json.as_object_mut().unwrap().remove("extensions");
    for node in document.json["nodes"].as_array_mut().unwrap() {
        let name = node["name"].as_str().unwrap_or_default();
        node["name"] =
            if name.contains("left") { name.replace("left", "right") } else { name.replace("right", "left") }.into();
    }
    std::fs::write(path, join_glb(document.json.to_string().as_bytes(), &document.buffers[0])).unwrap();
}

#[test]
fn setup_lists_its_doubts_and_succeeds_and_a_map_settles_them() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["hero.glb", "guard.glb"] {
        write_mirrored(&folder.join(name));
    }
    assert!(succeed(folder, "setup hero.glb --save-roles crowd.roles.json").contains("Doubtful: left upper arm"));
    let doubts =
        |line: &str| serde_json::from_str::<Value>(&succeed(folder, line)).unwrap()["files"][0]["doubts"].clone();
    let first = &doubts("setup guard.glb --json")[0];
    assert_eq!((&first["role"], &first["bone"]), (&"leftUpperArm".into(), &"rightUpperArm".into()));
    assert!(first["reason"].as_str().unwrap().contains("left and right"));

    let mut hero: Value = serde_json::from_slice(&std::fs::read(folder.join("hero.rig.json")).unwrap()).unwrap();
    hero["confirmedRoles"] = hero["humanoid"].clone();
    std::fs::write(folder.join("hero.rig.json"), hero.to_string()).unwrap();
    succeed(folder, "setup hero.glb --save-roles crowd.roles.json");
    assert_eq!(doubts("setup guard.glb --roles crowd.roles.json --json"), Value::Array(Vec::new()));
    assert!(run(folder, "setup guard.glb --roles hero.glb").1.contains("not a role map"));
    assert!(run(folder, "check crowd.roles.json").1.contains("role map"));

    let (code, said) = run(folder, "setup guard.glb --roles lost.roles.json");
    assert!(code == 1 && said.contains("lost.roles.json"), "{said}");
    assert_eq!(run(folder, "setup hero.glb guard.glb --save-roles both.roles.json").0, 2);
}

#[test]
fn a_doubt_is_confirmed_in_the_editor_and_a_dropped_map_is_applied() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("hero.glb");
    write_mirrored(&model);
    let mut editor = Driver::build(Some(model), None, folder);
    editor.wait_for("1 problem");
    editor.click("Role: left hand");
    editor.click("Confirm This Bone");
    assert_eq!(Vec::from_iter(editor.rig().confirmed_roles.into_keys()), ["leftHand"]);
    let roles = editor.rig().humanoid;
    editor.click_point(editor.at("head"));
    assert_eq!(editor.rig().humanoid, roles, "confirming has ended the pick");

    editor.click("Save Role Map…");
    let map = editor.path("crowd.roles.json");
    editor.type_path(&map);
    editor.wait_until("the map is saved", |_| map.exists());
    editor.settle();
    editor.drop_file(&map);
    editor.wait_for("Roles that the map changed: 0");
}
