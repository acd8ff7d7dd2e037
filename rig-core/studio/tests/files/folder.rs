//! A temporary folder of models and rigs.

use std::path::PathBuf;

use rigsmith_studio::project::Project;

use super::builder::Gltf;
use crate::support::library;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Returns the file's path.
    pub fn write(&self, name: &str, bytes: &[u8]) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// Writes `hero.glb` and sets it up.
    pub fn project(&self, model: &Gltf) -> Project {
        Project::import(&self.write("hero.glb", &model.glb()), library()).unwrap().0
    }

    /// Saves the rig, replaces its model, and opens the rig again.
    pub fn reexport(&self, project: &mut Project, model: &Gltf) -> Project {
        project.save(&self.path("hero.rig.json")).unwrap();
        self.write("hero.glb", &model.glb());
        Project::open(&self.path("hero.rig.json"), library()).unwrap()
    }
}
