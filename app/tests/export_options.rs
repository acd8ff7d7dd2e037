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
    for option in [
        "Keep mesh and texture compression",
        "Also a GLB that needs no runtime",
        "Replace the model's clips",
        "Only some clips",
    ] {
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

#[test]
fn compress_reports_each_clip_in_text_and_in_json() {
    let folder = set_up();
    let size = || std::fs::metadata(folder.path().join("game/hero.clips.bin")).unwrap().len();
    let json_of = |options: &str| -> serde_json::Value {
        serde_json::from_str(&succeed(folder.path(), &format!("export hero.rig.json -o game --json {options}")))
            .unwrap()
    };
    let exact = json_of("");
    assert!(exact["clipCompression"].is_null() && exact["written"][0].as_str().unwrap().ends_with("hero.rig.json"));
    let exact_size = size();

    let said = succeed(folder.path(), "export hero.rig.json -o game --compress");
    assert!(said.contains(" mm  walk") && said.contains("of 0.5 mm allowed"), "{said}");
    let default_size = size();

    let report = &json_of("--compress --tolerance 2")["clipCompression"];
    assert!(size() < default_size && default_size < exact_size);
    assert!(report["bytes"] == size() && report["exactBytes"] == exact_size && report["toleranceMillimetres"] == 2.0);
    let walk = report["clips"].as_array().unwrap().iter().find(|clip| clip["name"] == "walk").unwrap();
    assert!((0.5..=2.0).contains(&walk["errorMillimetres"].as_f64().unwrap()) && walk["exact"] == false, "{walk}");
    assert!(walk["bytes"].as_u64() < walk["exactBytes"].as_u64());
}

#[test]
fn a_bad_tolerance_is_wrong_usage() {
    let folder = tempfile::tempdir().unwrap();
    for value in ["0", "-1", "nan", "1000", "fine"] {
        let (code, said) = run(folder.path(), &format!("export hero.rig.json -o game --compress --tolerance {value}"));
        assert!(code == 2 && said.contains("millimetres from 0.001 to 100"), "{said}");
    }
    let (code, said) = run(folder.path(), "export hero.rig.json -o game --tolerance 1");
    assert!(code == 2 && said.contains("--compress"), "{said}");
}

#[test]
fn the_dialog_compresses_clips_and_then_lists_them() {
    let folder = set_up();
    let mut editor = Driver::build(Some(folder.path().join("hero.rig.json")), None, folder);
    editor.press(Modifiers::COMMAND, Key::E);
    editor.click("Compress the clips");
    editor.type_number("Tolerance", 0, "2");
    editor.click("Export to Folder");
    editor.wait_for("of 2 mm allowed");
    assert!(editor.shows("worst error"));
    assert!(std::fs::read(editor.path("hero-export/hero.clips.bin")).unwrap().starts_with(b"RSCL\x02"));
    editor.click("Close");
    assert!(!editor.shows("worst error") && editor.shows("Exported"));
}
