//! `grip` on many props, and on a rig that others write too.

use std::path::Path;

use rigsmith::builtin::library;
use rigsmith_studio::project::{Project, Saved};

use crate::commands::{run, set_up, succeed};

fn open(folder: &Path) -> Project {
    Project::open(&folder.join("hero.rig.json"), library()).unwrap()
}

fn grips(folder: &Path) -> Vec<String> {
    open(folder).rig.grips.into_keys().collect()
}

#[test]
fn every_grip_of_runs_at_the_same_time_survives() {
    let folder = set_up();
    std::thread::scope(|scope| {
        for prop in ["ball", "bottle", "ball --hand left"] {
            let folder = folder.path();
            scope.spawn(move || succeed(folder, &format!("grip hero.rig.json builtin:{prop}")));
        }
    });
    assert_eq!(grips(folder.path()), ["ball left", "ball right", "bottle right"]);
}

#[test]
fn a_save_does_not_go_over_what_was_written_since_the_rig_was_read() {
    let folder = set_up();
    let path = folder.path().join("hero.rig.json");
    let [mut first, mut second] = [open(folder.path()), open(folder.path())];
    first.rig.contact.feet.back = 0.5;
    second.rig.contact.feet.front = 0.5;
    assert_eq!(first.save_unless_changed(&path), Ok(Saved::Written));
    assert_eq!(second.save_unless_changed(&path), Ok(Saved::ChangedOnDisk));
    assert_eq!(open(folder.path()).rig, first.rig);
}

#[test]
fn no_two_grips_of_a_batch_get_one_name() {
    let folder = set_up();
    let (code, said) = run(folder.path(), "grip hero.rig.json builtin:ball builtin:mug --name held --name held");
    assert!(code == 2 && said.contains("\"held\"") && grips(folder.path()).is_empty(), "{said}");
    for _ in 0..2 {
        succeed(folder.path(), "grip hero.rig.json builtin:ball builtin:ball --gesture power --gesture precision");
        assert_eq!(grips(folder.path()), ["ball right", "ball right 2"]);
    }
}

#[test]
fn grip_takes_a_folder_and_goes_on_past_a_bad_file() {
    let folder = set_up();
    let path = |name: &str| folder.path().join(name);
    for name in ["props/drinks", "empty"] {
        std::fs::create_dir_all(path(name)).unwrap();
    }
    for (file, prop) in [("props/ball.glb", "ball"), ("props/drinks/bottle.GLB", "bottle")] {
        std::fs::write(path(file), rigsmith_assets::builtin(prop).unwrap()).unwrap();
    }
    std::fs::write(path("props/bad.glb"), b"glTF").unwrap();
    assert_eq!(run(folder.path(), "grip hero.rig.json props --name held").0, 2);
    let (code, said) = run(folder.path(), "grip hero.rig.json empty props");
    assert!(code == 1 && said.contains("bad.glb") && said.contains("empty: it holds no"), "{said}");
    assert_eq!(grips(folder.path()), ["ball right", "bottle right"]);
}

#[test]
fn a_command_that_drops_comments_says_so() {
    let folder = set_up();
    let path = folder.path().join("hero.rig.json");
    std::fs::write(&path, format!("// Ask before changing.\n{}", std::fs::read_to_string(&path).unwrap())).unwrap();
    assert!(succeed(folder.path(), "setup hero.glb").contains("dropped its comments"));
}
