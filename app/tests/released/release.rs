//! A release's frozen files, and today's program run on a copy of them.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rigsmith_released::{Scenario, v0_1_0, v0_1_1};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Release {
    pub version: &'static str,
    pub scenarios: &'static [Scenario],
}

pub const RELEASE_0_1_0: Release = Release { version: "0.1.0", scenarios: v0_1_0::scenarios::SCENARIOS };
pub const RELEASES: [Release; 2] =
    [RELEASE_0_1_0, Release { version: "0.1.1", scenarios: v0_1_1::scenarios::SCENARIOS }];

/// New values for a rig file, by JSON pointer.
pub type Edits = Map<String, Value>;

impl Release {
    pub fn file(&self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../released").join(self.version).join(name)
    }

    pub fn workshop(&self) -> Workshop {
        let folder = tempfile::tempdir().unwrap();
        for entry in self.file("rigs").read_dir().unwrap() {
            let entry = entry.unwrap();
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        Workshop { folder }
    }
}

/// A temporary copy of a release's `rigs/`.
pub struct Workshop {
    folder: tempfile::TempDir,
}

impl Workshop {
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rigsmith"));
        command.args(line.split_whitespace()).current_dir(&self.folder);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap()
    }

    #[track_caller]
    pub fn succeed(&self, line: &str) {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }

    /// Exports `NAME.rig.json`, and gives the export's rig file.
    pub fn export(&self, name: &str) -> PathBuf {
        self.succeed(&format!("export {name}.rig.json -o export"));
        self.file(&format!("export/{name}.rig.json"))
    }

    /// Changes a rig as a user with a text editor would.
    pub fn edit(&self, rig: &str, edits: &Edits) {
        if edits.is_empty() {
            return;
        }
        let mut document: Value = read_json(&self.file(rig));
        for (pointer, value) in edits {
            let slot = pointer.split('/').skip(1).fold(&mut document, |parent, key| &mut parent[key]);
            *slot = value.clone();
        }
        std::fs::write(self.file(rig), format!("{document:#}")).unwrap();
    }
}

pub fn read_json<T: DeserializeOwned>(file: &Path) -> T {
    let bytes = std::fs::read(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    serde_json::from_slice(&bytes).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// Fails with every fault at once, since one change often has many.
#[track_caller]
pub fn assert_no_faults(release: &Release, faults: &[String]) {
    assert!(faults.is_empty(), "changed since {}:\n{}", release.version, faults.join("\n"));
}
