//! Writes that fail or are cut off, through the real binary. Each leaves every old file as it was.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::commands::{run, set_up, succeed};

const WRITERS: [&str; 3] =
    ["setup hero.glb", "bake hero.rig.json -o baked.glb --clip walk", "export hero.rig.json -o game"];

/// A folder in which each of the writers has a file to replace.
fn written() -> tempfile::TempDir {
    let folder = set_up();
    WRITERS.iter().for_each(|line| _ = succeed(folder.path(), line));
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = [folder.to_owned(), folder.join("game")].map(|folder| std::fs::read_dir(folder).unwrap());
    let files = paths.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

/// Runs a command that can write only the first few hundred bytes of any file. The system then kills it, unless
/// `prelude` has it refuse the write instead, as a full disk does.
fn run_out_of_room(folder: &Path, prelude: &str, line: &str) -> Output {
    let script = format!("{prelude} ulimit -c 0; ulimit -f 1; exec \"$0\" {line}");
    Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_rigsmith")]).current_dir(folder).output().unwrap()
}

#[track_caller]
fn assert_says_so(output: &Output) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains("cannot be written") && said.contains("unchanged"),
        "{said}"
    );
}

#[test]
fn a_full_disk() {
    let folder = written();
    let before = contents(folder.path());
    for line in WRITERS {
        assert_says_so(&run_out_of_room(folder.path(), "trap '' XFSZ;", line));
        assert!(contents(folder.path()) == before, "{line}");
    }
}

#[test]
fn a_kill_in_the_middle_of_a_write() {
    let folder = written();
    let before = contents(folder.path());
    for line in WRITERS {
        assert!(run_out_of_room(folder.path(), "", line).status.signal().is_some(), "{line} was not killed");
        let after = contents(folder.path());
        assert!(before.iter().all(|(path, bytes)| after[path] == *bytes), "{line}");
    }
}

#[test]
fn a_read_only_folder() {
    const NOBODY: u32 = 65534;
    let (folder, elsewhere) = (written(), tempfile::tempdir().unwrap());
    let before = contents(folder.path());
    let set_mode = |mode| {
        for path in [folder.path().join("game"), folder.path().to_owned(), elsewhere.path().to_owned()] {
            std::fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        }
    };
    // No folder is read-only to root, so root runs a copy of the program as another user. `cp` makes it, since a
    // file that this process had open for writing could be busy in another test's child.
    let program = elsewhere.path().join("rigsmith");
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_rigsmith")).arg(&program).status().unwrap().success());
    set_mode(0o555);
    let outputs = WRITERS.map(|line| {
        let mut command = Command::new(&program);
        if program.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(line.split(' ')).current_dir(folder.path()).output().unwrap()
    });
    set_mode(0o755);
    outputs.iter().for_each(assert_says_so);
    assert!(contents(folder.path()) == before);
}

#[test]
fn no_command_overwrites_a_newer_version() {
    let folder = written();
    let newer = r#"{ "format": "rigsmith", "version": 2, "model": "hero.glb" }"#;
    ["new.rig.json", "game/hero.rig.json"]
        .iter()
        .for_each(|file| std::fs::write(folder.path().join(file), newer).unwrap());
    let before = contents(folder.path());
    for line in ["setup hero.glb -o new.rig.json", "grip new.rig.json builtin:ball", "export hero.rig.json -o game"] {
        let (code, said) = run(folder.path(), line);
        assert!(code == 1 && (said.contains("format version 2") || line.starts_with("export")), "{line}: {said}");
        assert!(contents(folder.path()) == before, "{line}");
    }
}
