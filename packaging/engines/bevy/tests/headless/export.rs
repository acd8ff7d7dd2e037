//! Rigs, exports and bakes, made by the `rigsmith` command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const RIG: &str = "hero.rig.json";
pub const CLIP_DATA: &str = "hero.clips.bin";
pub const MODEL: &str = "hero.glb";
pub const BAKE: &str = "bake.glb";
pub const FPS: f32 = 60.0;

/// One test's files. They are in `assets/NAME`, so that the log's lines about them can be told from other tests'.
pub struct Export {
    pub name: String,
    folder: PathBuf,
}

impl Export {
    /// The mannequin with the rig that the other engines' tests play, and then these changes.
    pub fn mannequin(name: &str, changes: Value) -> Self {
        let export = Self::empty(name);
        fs::write(export.source(), include_str!("../../../sample.rig.json")).unwrap();
        export.set_up("builtin:mannequin", changes)
    }

    pub fn of_model(name: &str, model: &Path, changes: Value) -> Self {
        Self::empty(name).set_up(model.to_str().unwrap(), changes)
    }

    fn empty(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        fs::create_dir_all(&folder).unwrap();
        Self { name: name.to_owned(), folder }
    }

    fn set_up(self, model: &str, changes: Value) -> Self {
        self.run(&["setup", model, "-o", RIG]);
        self.export_with(changes);
        self
    }

    /// Changes the rig, as an artist would, and exports it.
    pub fn export_with(&self, changes: Value) {
        edit(&self.source(), changes);
        self.run(&["export", RIG, "-o", &format!("assets/{}", self.name)]);
    }

    pub fn bake(&self, options: &[&str]) {
        let (file, fps) = (self.file(BAKE), FPS.to_string());
        self.run(&[&["bake", RIG, "-o", file.to_str().unwrap(), "--fps", &fps], options].concat());
    }

    pub fn run(&self, arguments: &[&str]) -> Vec<u8> {
        let command = std::env::var_os("RIGSMITH").expect("RIGSMITH names the rigsmith command");
        let output = Command::new(command).args(arguments).current_dir(&self.folder).output().unwrap();
        assert!(output.status.success(), "rigsmith {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn source(&self) -> PathBuf {
        self.folder.join(RIG)
    }

    pub fn assets(&self) -> PathBuf {
        self.folder.join("assets")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.assets().join(self.asset(name))
    }

    pub fn asset(&self, name: &str) -> String {
        format!("{}/{name}", self.name)
    }
}

/// Merges `changes` into a JSON file.
pub fn edit(file: &Path, changes: Value) {
    let mut json = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    merge(&mut json, changes);
    fs::write(file, json.to_string()).unwrap();
}

fn merge(json: &mut Value, changes: Value) {
    match changes {
        Value::Object(keys) => keys.into_iter().for_each(|(key, value)| merge(&mut json[key], value)),
        value => *json = value,
    }
}

pub fn corpus() -> Option<PathBuf> {
    let corpus = std::env::var_os("RIGSMITH_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        assert!(std::env::var_os("RIGSMITH_SKIP_NOTHING").is_none(), "RIGSMITH_CORPUS is not set");
        eprintln!("skipped: RIGSMITH_CORPUS is not set");
    }
    corpus
}
