//! An FBX file at each way in: a drop, a dialog, a folder, the command line, and a change on disk.

#[allow(dead_code, unused_imports, reason = "only a part of the writer is needed here")]
#[path = "../../rig-core/studio/tests/files/fbx/writer/mod.rs"]
mod writer;

use std::path::Path;

use rigsmith_assets::Prop;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::Character;

use self::writer::{Fbx, ROOT};
use crate::commands::{run, succeed};
use crate::driver::Driver;

fn character(glb: &[u8]) -> Character {
    import(&Document::parse(glb, None).unwrap()).unwrap()
}

fn hero() -> Fbx {
    Fbx::of(&Character { clips: Vec::new(), ..character(&rigsmith_assets::mannequin()) })
}

/// Writes `hero.fbx`, `flask.fbx`, and two clips in `downloads`.
fn write_files(folder: &Path) {
    let mannequin = character(&rigsmith_assets::mannequin());
    std::fs::create_dir(folder.join("downloads")).unwrap();
    for (name, file) in [
        ("hero.fbx", hero()),
        ("flask.fbx", Fbx::of(&character(&Prop::Bottle.glb()))),
        ("downloads/Walking.fbx", Fbx::download_of(&mannequin, "walk")),
        ("downloads/Waving.fbx", Fbx::download_of(&mannequin, "wave")),
    ] {
        std::fs::write(folder.join(name), file.binary()).unwrap();
    }
}

#[test]
fn dropped_fbx_files_become_a_character_clips_and_a_prop() {
    let mut editor = Driver::demo();
    write_files(editor.folder.path());
    editor.drop_file(&editor.path("hero.fbx"));
    assert!(editor.rig().model.ends_with("hero.fbx"));
    editor.drop_file(&editor.path("downloads"));
    assert_eq!(Vec::from_iter(editor.rig().clips.keys()), ["Walking", "Waving"]);
    editor.drop_file(&editor.path("flask.fbx"));
    assert_eq!(editor.rig().scene.grips, ["flask right"]);
}

#[test]
fn an_fbx_from_the_dialog_becomes_a_level() {
    let mut editor = Driver::new();
    write_files(editor.folder.path());
    editor.click("Contact");
    editor.click("Add Surface");
    editor.click("Imported mesh");
    editor.type_path(&editor.path("flask.fbx"));
    let triangles = character(&Prop::Bottle.glb()).rest_surface().triangles.len();
    assert_eq!(editor.session().player.preview.terrain.meshes.last().unwrap().triangles().len(), triangles);
}

#[test]
fn a_changed_fbx_reloads_and_a_half_written_one_does_not() {
    let (folder, mut file) = (tempfile::tempdir().unwrap(), hero());
    let path = folder.path().join("hero.fbx");
    std::fs::write(&path, file.text()).unwrap();
    let mut editor = Driver::build(Some(path.clone()), None, folder);
    file.bone("tail", ROOT, [0.0, 90.0, -20.0]);
    let text = file.text();
    std::fs::write(&path, &text[..text.len() - 100]).unwrap();
    editor.wait_for("cut short");
    std::fs::write(&path, &text).unwrap();
    editor.wait_for("Reloaded hero");
    assert!(editor.session().document.project.skeleton().find("tail").is_some());
}

#[test]
fn the_commands_take_fbx_files_and_never_write_over_one() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    write_files(folder);
    assert!(succeed(folder, "setup .").contains("and 1 more are passed over, as motion with no mesh"));
    assert!(succeed(folder, "inspect downloads/Waving.fbx").contains("mixamo.com"));
    succeed(folder, "grip hero.rig.json flask.fbx --name drink");
    succeed(folder, "bake hero.rig.json -o out.glb --from downloads --clip Waving --grip drink");
    let baked = character(&std::fs::read(folder.join("out.glb")).unwrap());
    assert_eq!(baked.clips.last().unwrap().name, "Waving (solved)");
    assert!(baked.skeleton.find("drink").is_some());

    succeed(folder, "export hero.rig.json -o game");
    assert!(!character(&std::fs::read(folder.join("game/props/flask.glb")).unwrap()).meshes.is_empty());

    std::fs::copy(folder.join("flask.fbx"), folder.join("misnamed.glb")).unwrap();
    assert_eq!(run(folder, "bake hero.rig.json -o misnamed.glb").0, 1);
    assert_eq!(std::fs::read(folder.join("misnamed.glb")).unwrap(), std::fs::read(folder.join("flask.fbx")).unwrap());
}
