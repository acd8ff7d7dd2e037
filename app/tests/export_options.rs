//! An export's options, on the command line and in the dialog.

use std::path::Path;

use eframe::egui::{Key, Modifiers};
use rigsmith_core::internal::gltf::{Document, join_glb};
use serde_json::json;

use crate::commands::{run, set_up, succeed};
use crate::driver::Driver;

const QUANTIZATION: &str = "KHR_mesh_quantization";

/// A folder whose `hero.glb` requires quantization.
fn with_compressed_model() -> tempfile::TempDir {
    let mut document = Document::parse(&rigsmith_assets::mannequin(), None).unwrap();
    document.json["extensionsUsed"] = json!([QUANTIZATION]);
    document.json["extensionsRequired"] = json!([QUANTIZATION]);
    let folder = tempfile::tempdir().unwrap();
    let glb = join_glb(document.json.to_string().as_bytes(), &document.buffers[0]);
    std::fs::write(folder.path().join("hero.glb"), glb).unwrap();
    folder
}

fn is_compressed(file: &Path) -> bool {
    Document::open(file).unwrap().json["extensionsRequired"] == json!([QUANTIZATION])
}

#[test]
fn the_baked_glb_takes_a_choice_of_clips_and_can_replace_them() {
    let folder = set_up();
    succeed(folder.path(), "export hero.rig.json -o game --baked-glb --replace-clips --clip walk --clip wave");
    let baked = rigsmith_core::Solver::from_gltf(folder.path().join("game/hero.baked.glb")).unwrap();
    assert_eq!(baked.clip_names().collect::<Vec<_>>(), ["walk", "wave"]);

    let (code, said) = run(folder.path(), "export hero.rig.json -o game --baked-glb --clip wlak");
    assert!(code == 1 && said.contains("hero.rig.json") && said.contains("no clip or action \"wlak\""), "{said}");
    for option in ["--replace-clips", "--clip walk"] {
        let (code, said) = run(folder.path(), &format!("export hero.rig.json -o game {option}"));
        assert!(code == 2 && said.contains("--baked-glb"), "{said}");
    }
}

#[test]
fn export_and_bake_decode_unless_told_to_keep_and_then_say_who_refuses() {
    let folder = with_compressed_model();
    succeed(folder.path(), "setup hero.glb");
    for (line, file) in
        [("export hero.rig.json -o game", "game/hero.glb"), ("bake hero.rig.json -o baked.glb", "baked.glb")]
    {
        assert!(!succeed(folder.path(), line).contains("refuse") && !is_compressed(&folder.path().join(file)));
        let said = succeed(folder.path(), &format!("{line} --keep-compression"));
        assert!(said.contains("Godot and Bevy refuse") && is_compressed(&folder.path().join(file)), "{said}");
    }
}

#[test]
fn the_dialog_chooses_clips_replaces_them_and_keeps_compression() {
    let folder = with_compressed_model();
    let mut editor = Driver::build(Some(folder.path().join("hero.glb")), None, folder);
    editor.press(Modifiers::COMMAND, Key::E);
    assert!(!editor.shows("Only some clips"));
    for option in
        ["Keep the compression", "Also a GLB that needs no runtime", "Replace the model's clips", "Only some clips"]
    {
        editor.click(option);
    }
    editor.node(eframe::egui::accesskit::Role::CheckBox, "walk", 0).click();
    editor.settle();
    editor.click("Export to Folder");
    editor.wait_for("Exported");
    let baked = editor.path("hero-export/hero.baked.glb");
    assert!(is_compressed(&baked));
    assert_eq!(rigsmith_core::Solver::from_gltf(baked).unwrap().clip_names().collect::<Vec<_>>(), ["walk"]);
}
