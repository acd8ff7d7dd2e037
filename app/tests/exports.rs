//! What an export may replace and remove in its folder.
#![cfg(unix)]

use std::path::Path;

use serde_json::{Value, json};

use crate::commands::{run, set_up, succeed};
use crate::overwrites::{assert_refused, snapshot};

fn read_rig(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

fn edit_rig(file: &Path, change: impl FnOnce(&mut Value)) {
    let mut rig = read_rig(file);
    change(&mut rig);
    std::fs::write(file, rig.to_string()).unwrap();
}

/// Gives a rig one posable, named `sword`.
fn arm(file: &Path, model: &str) {
    edit_rig(file, |rig| rig["posables"] = json!({ "sword": { "model": model } }));
}

/// Makes an export what the first release wrote.
fn forget_record(file: &Path) {
    edit_rig(file, |rig| _ = rig.as_object_mut().unwrap().shift_remove("exportOf").unwrap());
}

fn names_in(folder: &Path) -> Vec<String> {
    snapshot(folder).keys().map(|path| path.display().to_string()).collect()
}

const PLAIN_EXPORT: [&str; 4] = ["hero.clips.bin", "hero.glb", "hero.rig.json", "rig.schema.json"];

#[test]
fn an_export_replaces_no_authoring_rig_and_no_file_of_the_users() {
    let folder = set_up();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("v1")).unwrap();
    std::fs::write(path("v1/hero.glb"), rigsmith_assets::builtin("mug").unwrap()).unwrap();
    assert_refused(folder.path(), "export hero.rig.json -o v1", "no part of an earlier export");
    succeed(folder.path(), "setup v1/hero.glb");
    assert_refused(folder.path(), "export hero.rig.json -o v1", "this is a rig, not an export");

    succeed(folder.path(), "export hero.rig.json -o game");
    std::fs::remove_file(path("game/hero.glb")).unwrap();
    std::os::unix::fs::symlink("../v1/hero.glb", path("game/hero.glb")).unwrap();
    assert_refused(folder.path(), "export hero.rig.json -o game", "no part of an earlier export");
}

#[test]
fn an_export_replaces_an_earlier_one_after_a_move_a_new_model_or_a_build_step() {
    let folder = set_up();
    let path = |name: &str| folder.path().join(name);
    succeed(folder.path(), "export hero.rig.json -o out");
    std::fs::create_dir(path("assets")).unwrap();
    std::fs::rename(path("out"), path("assets/game")).unwrap();
    std::fs::write(path("assets/game/hero.glb"), b"compressed by a build step").unwrap();
    assert!(succeed(folder.path(), "export hero.rig.json -o assets/game").contains("in another place"));

    std::fs::write(path("hero.glb"), rigsmith_assets::builtin("mug").unwrap()).unwrap();
    std::fs::remove_file(path("hero.rig.json")).unwrap();
    succeed(folder.path(), "setup hero.glb");
    succeed(folder.path(), "export hero.rig.json -o assets/game");
    assert!(rigsmith_core::Solver::load(path("assets/game/hero.rig.json")).unwrap().bone_count() < 5);
}

#[test]
fn two_rigs_whose_files_would_have_one_name_do_not_replace_each_other() {
    let folder = set_up();
    for rig in ["hero.v1", "hero_v1"] {
        succeed(folder.path(), &format!("setup hero.glb -o {rig}.rig.json"));
    }
    succeed(folder.path(), "export hero.v1.rig.json -o game");
    assert_refused(folder.path(), "export hero_v1.rig.json -o game", "the export of another rig, \"hero.v1\"");
    succeed(folder.path(), "export hero.v1.rig.json -o game");

    // Downloads often have one name.
    succeed(folder.path(), "setup hero.glb -o knight/scene.rig.json");
    succeed(folder.path(), "setup builtin:mug -o lamp/scene.rig.json");
    succeed(folder.path(), "export knight/scene.rig.json -o game");
    assert_refused(folder.path(), "export lamp/scene.rig.json -o game", "the export of another rig");
}

#[test]
fn two_rigs_in_one_folder_keep_their_own_props() {
    for is_first_release in [false, true] {
        let folder = set_up();
        let path = |name: &str| folder.path().join(name);
        let prop_of = |rig: &str| {
            let file = read_rig(&path(&format!("game/{rig}.rig.json")))["posables"]["sword"]["model"].clone();
            let file = file.as_str().unwrap().to_owned();
            (std::fs::read(path("game").join(&file)).unwrap(), file)
        };
        let export = |rig: &str, prop: &str| {
            arm(&path(&format!("{rig}.rig.json")), prop);
            succeed(folder.path(), &format!("export {rig}.rig.json -o game"));
            prop_of(rig)
        };
        succeed(folder.path(), "setup hero.glb -o villain.rig.json");
        let heros = export("hero", "builtin:sword");
        if is_first_release {
            forget_record(&path("game/hero.rig.json"));
        }
        assert!(export("villain", "builtin:sword") == heros, "the same prop is shared");
        let villains = export("villain", "builtin:key");
        assert!(prop_of("hero") == heros && villains.0 != heros.0);
        assert_eq!([&heros.1, &villains.1], ["props/sword.glb", "props/sword 2.glb"]);
        assert_eq!(export("villain", "builtin:mug").1, villains.1, "a prop keeps its file");
    }
}

#[test]
fn a_second_export_clears_what_the_first_made_and_nothing_else() {
    for is_first_release in [false, true] {
        let folder = set_up();
        let path = |name: &str| folder.path().join(name);
        arm(&path("hero.rig.json"), "builtin:sword");
        succeed(folder.path(), "export hero.rig.json -o game --baked-glb --godot-bone-map");
        if is_first_release {
            forget_record(&path("game/hero.rig.json"));
        }
        let users = [".rigsmith-notes.txt", "hero.notes.txt", "props/axe.glb", "villain.baked.glb"];
        for file in users.into_iter().chain([".rigsmith-a1B2c3", ".rigsmith-lock", "props/.rigsmith-123"]) {
            std::fs::write(path("game").join(file), file).unwrap();
        }
        edit_rig(&path("hero.rig.json"), |rig| rig["posables"] = json!({}));
        let said = succeed(folder.path(), "export hero.rig.json -o game");
        let mut expected = [users, PLAIN_EXPORT].concat();
        expected.sort_unstable();
        assert_eq!(names_in(&path("game")), expected);
        assert!(
            said.contains("Removed game/hero.baked.glb") && said.contains("Removed game/props/sword.glb"),
            "{said}"
        );
    }
}

#[test]
fn a_stale_file_stays_if_it_was_changed_or_another_export_uses_it() {
    let folder = set_up();
    let path = |name: &str| folder.path().join(name);
    arm(&path("hero.rig.json"), "builtin:sword");
    std::fs::copy(path("hero.rig.json"), path("villain.rig.json")).unwrap();
    succeed(folder.path(), "export hero.rig.json -o game --godot-bone-map");
    succeed(folder.path(), "export villain.rig.json -o game");
    std::fs::write(path("game/hero.bone_map.tres"), b"corrected by hand").unwrap();
    // Nor can an edited record have something else deleted.
    std::fs::write(path("empty.glb"), b"").unwrap();
    edit_rig(&path("game/hero.rig.json"), |rig| rig["exportOf"]["files"]["../empty.glb"] = "00000000".into());

    for rig in ["hero", "villain"] {
        assert!(path("game/props/sword.glb").exists());
        edit_rig(&path(&format!("{rig}.rig.json")), |rig| rig["posables"] = json!({}));
        let said = succeed(folder.path(), &format!("export {rig}.rig.json -o game"));
        assert_eq!(said.contains("Left game/hero.bone_map.tres"), rig == "hero", "{said}");
    }
    assert!(path("game/hero.bone_map.tres").exists() && path("empty.glb").exists() && !path("game/props").exists());
}

#[test]
fn an_export_whose_clips_a_game_cannot_load_fails_its_check_and_is_not_exported_again() {
    let folder = set_up();
    succeed(folder.path(), "export hero.rig.json -o game");
    succeed(folder.path(), "check game/hero.rig.json");
    let file = folder.path().join("game/hero.clips.bin");
    let whole = std::fs::read(&file).unwrap();
    let of_version = |version: u8| Some([&whole[..4], &[version], &whole[5..]].concat());
    for damaged in [Some(whole[..whole.len() / 2].to_vec()), of_version(0), of_version(2), None] {
        match damaged {
            Some(bytes) => std::fs::write(&file, bytes).unwrap(),
            None => std::fs::remove_file(&file).unwrap(),
        }
        let (code, said) = run(folder.path(), "check game/hero.rig.json");
        assert!(code == 1 && said.contains("hero.clips.bin"), "{said}");
        assert_refused(folder.path(), "export game/hero.rig.json -o again", "hero.clips.bin");
        assert!(rigsmith_core::Solver::load(folder.path().join("game/hero.rig.json")).is_err());
    }
}

#[test]
fn lost_clip_data_is_named_before_the_errors_that_follow_from_it() {
    let folder = set_up();
    let rig = folder.path().join("hero.rig.json");
    let mut document: serde_json::Value = serde_json::from_slice(&std::fs::read(&rig).unwrap()).unwrap();
    document["motion"]["actions"] = serde_json::json!({"stroll": {"clip": "walk"}});
    std::fs::write(&rig, document.to_string()).unwrap();
    succeed(folder.path(), "export hero.rig.json -o game");
    std::fs::remove_file(folder.path().join("game/hero.clips.bin")).unwrap();
    let (_, said) = run(folder.path(), "check game/hero.rig.json");
    let first_error = said.lines().find(|line| line.contains("error:")).unwrap();
    assert!(first_error.contains("hero.clips.bin"), "{said}");
}

#[test]
fn work_that_was_saved_into_an_export_is_not_replaced() {
    for is_first_release in [false, true] {
        let folder = set_up();
        succeed(folder.path(), "export hero.rig.json -o game");
        if is_first_release {
            forget_record(&folder.path().join("game/hero.rig.json"));
        }
        succeed(folder.path(), "grip game/hero.rig.json builtin:ball");
        assert_refused(folder.path(), "export hero.rig.json -o game", "changes have been saved into this export");
        assert!(rigsmith_core::Solver::load(folder.path().join("game/hero.rig.json")).is_ok());
    }
}
