//! The commands and the editor say what a bake or an export cuts, leaves out or takes from elsewhere.

use std::path::Path;

use rigsmith_core::internal::gltf::Document;
use serde_json::{Value, json};

use crate::commands::{set_up, succeed};
use crate::driver::Driver;

/// A model in `models/` whose buffer is outside that folder, and its rig.
fn with_outside_buffer() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut document = Document::parse(&rigsmith_assets::mannequin(), None).unwrap();
    document.json["buffers"][0]["uri"] = "../shared.bin".into();
    std::fs::create_dir(folder.path().join("models")).unwrap();
    std::fs::write(folder.path().join("shared.bin"), &document.buffers[0]).unwrap();
    std::fs::write(folder.path().join("models/hero.gltf"), document.json.to_string()).unwrap();
    succeed(folder.path(), "setup models/hero.gltf");
    folder
}

fn set_scene(folder: &Path, scene: Value) {
    let path = folder.join("hero.rig.json");
    let mut rig: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    rig["scene"] = scene;
    std::fs::write(path, rig.to_string()).unwrap();
}

#[test]
fn export_bake_and_the_editor_name_a_file_from_outside_the_models_folder() {
    let folder = with_outside_buffer();
    for line in ["export models/hero.rig.json -o out", "bake models/hero.rig.json -o out.glb --clip wave"] {
        assert!(succeed(folder.path(), line).contains("\"../shared.bin\""), "{line}");
    }
    let mut editor = Driver::build(Some(folder.path().join("models/hero.rig.json")), None, folder);
    editor.click("1 problem");
    assert!(editor.shows("\"../shared.bin\""));
}

#[test]
fn bake_warns_of_a_walk_that_only_its_options_make_too_long() {
    let folder = set_up();
    set_scene(folder.path(), json!({ "clip": "idle", "travel": 500 }));
    assert!(!succeed(folder.path(), "bake hero.rig.json -o out.glb --fps 1").contains("warning"));
    assert!(succeed(folder.path(), "bake hero.rig.json -o out.glb --fps 1 --clip walk").contains("120 s at most"));
}
