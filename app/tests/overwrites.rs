//! No command replaces a user's file, however its path is spelled.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::commands::{run, set_up, succeed};

/// Every regular file in and under a folder, by its path from there.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            files.extend(snapshot(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)));
        } else if entry.file_type().unwrap().is_file() {
            files.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// The command fails, says `why`, and changes no file.
#[track_caller]
pub fn assert_refused(folder: &Path, line: &str, why: &str) {
    let before = snapshot(folder);
    let (code, said) = run(folder, line);
    assert!(code == 1 && said.contains(why), "{line}: {said}");
    assert!(snapshot(folder) == before, "{line} changed a file");
}

#[test]
fn another_spelling_of_the_model_is_still_the_model() {
    let folder = set_up();
    let path = |name: &str| folder.path().join(name);
    symlink("hero.glb", path("link.glb")).unwrap();
    symlink("hero.glb", path("link.png")).unwrap();
    symlink(".", path("here")).unwrap();
    // A second name of one file, as another letter case is on Windows and macOS.
    std::fs::hard_link(path("hero.glb"), path("HERO.glb")).unwrap();
    for output in ["link.glb", "here/hero.glb", "build/../hero.glb", "a/b/../../link.glb", "HERO.glb"] {
        assert_refused(folder.path(), &format!("bake hero.rig.json -o {output}"), "the rig uses this file");
    }
    assert_refused(folder.path(), "render hero.rig.json -o link.png --size 16x16", "the rig uses this file");
    assert_refused(folder.path(), "export hero.rig.json -o build/..", "Export to another folder");
    assert_refused(folder.path(), "export hero.rig.json -o here", "Export to another folder");
}

#[test]
fn a_model_that_the_rig_reaches_through_a_link_is_kept() {
    let folder = set_up();
    symlink("hero.glb", folder.path().join("current.glb")).unwrap();
    succeed(folder.path(), "setup current.glb");
    assert_refused(folder.path(), "bake current.rig.json -o hero.glb", "the rig uses this file");
}

#[test]
fn an_output_replaces_no_rig_and_no_other_model() {
    let folder = set_up();
    std::fs::copy(folder.path().join("hero.glb"), folder.path().join("villain.glb")).unwrap();
    succeed(folder.path(), "setup villain.glb");
    symlink("hero.rig.json", folder.path().join("ours.glb")).unwrap();
    symlink("villain.rig.json", folder.path().join("theirs.glb")).unwrap();
    assert_refused(folder.path(), "bake hero.rig.json -o ours.glb", "the rig itself");
    assert_refused(folder.path(), "bake hero.rig.json -o theirs.glb", "this is a rig");
    assert_refused(folder.path(), "bake hero.rig.json -o villain.glb", "did not bake");
}

#[test]
fn bake_and_render_replace_an_earlier_output() {
    let folder = set_up();
    for (command, file) in [("bake", "out.glb"), ("render --size 64x64", "out.png")] {
        // As a script that first makes a temporary file leaves it.
        std::fs::write(folder.path().join(file), b"").unwrap();
        let [first, second] = ["wave", "walk"].map(|clip| {
            succeed(folder.path(), &format!("{command} hero.rig.json -o {file} --clip {clip}"));
            std::fs::read(folder.path().join(file)).unwrap()
        });
        assert!(!first.is_empty() && first != second, "{command}");
    }
}

#[test]
fn setup_leaves_exports_alone() {
    let folder = set_up();
    succeed(folder.path(), "grip hero.rig.json builtin:ball");
    succeed(folder.path(), "export hero.rig.json -o game --baked-glb");
    let before = snapshot(folder.path());
    let said = succeed(folder.path(), "setup .");
    assert_eq!((said.matches("Wrote").count(), said.matches("passed over").count()), (1, 3), "{said}");
    assert!(snapshot(folder.path()) == before);
    assert_refused(folder.path(), "setup game", "only exports");
    assert_refused(folder.path(), "setup game/hero.glb", "this is an export");
    assert_refused(folder.path(), "setup hero.glb -o game/hero.rig.json", "this is an export");
}

#[test]
fn a_search_visits_each_folder_once_and_at_any_depth() {
    let (folder, outside) = (set_up(), set_up());
    let deep = folder.path().join("a/".repeat(20));
    std::fs::create_dir_all(&deep).unwrap();
    std::fs::write(deep.join("deep.glb"), rigsmith_assets::mannequin()).unwrap();
    for (target, link) in [(".", "loop"), (".", "again"), ("..", "a/up"), ("a", "0-shortcut"), ("ring", "ring")] {
        symlink(target, folder.path().join(link)).unwrap();
    }
    symlink(outside.path(), folder.path().join("shared")).unwrap();
    symlink(outside.path(), folder.path().join("shared-too")).unwrap();
    let said = succeed(folder.path(), "setup . ./hero.glb hero.glb");
    assert_eq!(said.matches("Wrote").count(), 3, "{said}");
    assert!(said.contains("Wrote ./a/a/") && said.contains("Wrote ./shared/hero.rig.json"), "{said}");
}

#[test]
fn a_rig_reached_through_a_link_has_its_paths_from_the_real_file() {
    let folder = set_up();
    std::fs::create_dir(folder.path().join("links")).unwrap();
    symlink("../hero.rig.json", folder.path().join("links/hero.rig.json")).unwrap();
    let before = snapshot(folder.path());
    succeed(folder.path(), "setup hero.glb -o links/hero.rig.json");
    assert!(snapshot(folder.path()) == before, "the real file's path to its model has changed");
    succeed(folder.path(), "export links/hero.rig.json -o game");

    symlink("../game/hero.rig.json", folder.path().join("links/game.rig.json")).unwrap();
    assert!(rigsmith_core::Solver::load(folder.path().join("links/game.rig.json")).is_ok());
    succeed(folder.path(), "bake links/game.rig.json -o out.glb --clip walk");
}

#[test]
fn a_link_into_a_store_still_finds_the_files_beside_the_link() {
    let folder = set_up();
    std::fs::create_dir(folder.path().join("store")).unwrap();
    std::fs::rename(folder.path().join("hero.rig.json"), folder.path().join("store/1f3a")).unwrap();
    symlink("store/1f3a", folder.path().join("hero.rig.json")).unwrap();
    succeed(folder.path(), "bake hero.rig.json -o out.glb");
}
