use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clips::ClipCache;
use super::{Library, Model, absolute, resolve};
use crate::error::{InFile, Result, fault};
use crate::files::{self, folder_of};
use crate::model::{Character, Humanoid, Skeleton};
use crate::rig::{Keys, Problem, Rebound, Rig, problem, rebind};
use crate::runtime::{Solver, Subject, bind};
use crate::setup::{SetupReport, auto_setup};

pub const RIG_SUFFIX: &str = ".rig.json";

/// A rig and its model. Paths in the rig are absolute while it is open, and relative in the file.
#[derive(Clone)]
pub struct Project {
    /// Where the rig is saved, once it has been.
    pub path: Option<PathBuf>,
    pub rig: Rig,
    pub keys: Keys,
    pub model: Arc<Model>,
    pub library: Library,
    /// What changed between the rig's bones and the model's, when they were last matched.
    pub changes: Vec<String>,
    pub(super) clips: ClipCache,
}

/// Whether a file is meant as a rig rather than a model.
pub fn is_rig_path(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

impl Project {
    /// A new rig for a model, fresh from Auto Setup.
    pub fn import(source: &str, library: Library) -> Result<(Self, SetupReport)> {
        let source = resolve(Path::new("."), source);
        let mut project = Self::with(Rig { model: source, ..Rig::default() }, None, library)?;
        let report = project.auto_setup()?;
        Ok((project, report))
    }

    pub fn open(path: &Path, library: Library) -> Result<Self> {
        Self::open_with_model(path, None, library)
    }

    /// Opens a rig, on another model than the one that it names if `model` is given.
    pub fn open_with_model(path: &Path, model: Option<&str>, library: Library) -> Result<Self> {
        let bytes = files::read(path)?;
        if bytes.starts_with(b"glTF") || !is_rig_path(path) && Rig::from_json(&bytes).is_err() {
            return Err(fault(
                "this is not a rig file",
                "Make a rig from the model with `rigsmith setup`, and give that.",
            ))
            .in_file(path);
        }
        let mut rig = Rig::from_json(&bytes).in_file(path)?;
        let path = absolute(path);
        rig.paths_mut().for_each(|source| *source = resolve(folder_of(&path), source));
        if let Some(model) = model {
            rig.model = resolve(Path::new("."), model);
        }
        if rig.model.is_empty() {
            return Err(fault("it names no model", "Set \"model\" to the path of a glTF file.")).in_file(&path);
        }
        if !rig.model.starts_with(crate::rig::BUILTIN) && !Path::new(&rig.model).exists() {
            let mend = "Put the model back, or give the rig its new place with `rigsmith setup MODEL -o RIG`.";
            return Err(fault(format!("its model {} is missing", rig.model), mend)).in_file(&path);
        }
        // An export opens as the rig that it was made from.
        (rig.clip_data, rig.shapes, rig.materials) = Default::default();
        Self::with(rig, Some(path), library)
    }

    fn with(rig: Rig, path: Option<PathBuf>, library: Library) -> Result<Self> {
        let model = library.get(&rig.model)?;
        let mut project =
            Self { path, rig, keys: Keys::default(), model, library, changes: Vec::new(), clips: ClipCache::default() };
        project.find_bones();
        Ok(project)
    }

    /// Matches the rig's bones to the model's: after opening, reloading the model, or undoing.
    pub fn find_bones(&mut self) {
        let Rebound { keys, moved, renumbered, gone } =
            rebind(&self.rig, self.skeleton(), || self.model.roles().clone());
        self.keys = keys;
        self.rig.refresh_bones(&mut self.keys, &self.model.character.skeleton);
        self.changes = gone.iter().map(|key| format!("\"{key}\" is gone.")).chain(moved).collect();
        if renumbered > 0 {
            self.changes.push(format!("{renumbered} bones have another node index."));
        }
    }

    /// Takes up the library's newest copy of the model.
    pub fn use_reloaded_model(&mut self) -> Result<()> {
        self.model = self.library.get(&self.rig.model)?;
        self.find_bones();
        Ok(())
    }

    pub fn character(&self) -> &Character {
        &self.model.character
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.model.character.skeleton
    }

    pub fn roles(&self) -> Humanoid {
        self.rig.roles(&self.keys, self.skeleton())
    }

    pub fn joint(&self, key: &str) -> Option<usize> {
        self.keys.find(&self.rig, self.skeleton(), key)
    }

    /// The key of a joint, which joins the rig's bones if it is new.
    pub fn key_for(&mut self, joint: usize) -> String {
        self.rig.mention(&mut self.keys, &self.model.character.skeleton, joint)
    }

    pub fn auto_setup(&mut self) -> Result<SetupReport> {
        auto_setup(&self.model.character, &mut self.rig, &mut self.keys).in_file(&self.rig.model)
    }

    pub fn solver(&self) -> Solver {
        let (character, clips) = (self.character(), self.playables().0);
        bind(
            &self.rig,
            &Subject {
                skeleton: &character.skeleton,
                keys: &self.keys,
                shapes: &character.shapes,
                materials: &character.material_values(),
                clips: &clips,
            },
        )
    }

    /// Everything that is wrong: what binding found, and the files that cannot be used.
    pub fn problems(&self, solver: &Solver) -> Vec<Problem> {
        let mut problems = [solver.problems(), &self.playables().1].concat();
        for (name, posable) in &self.rig.posables {
            if let Err(error) = self.library.get(&posable.model) {
                problems.push(problem(true, format!("posables.{name}.model"), error.to_string(), None));
            }
        }
        for (index, surface) in self.rig.scene.surfaces.iter().enumerate() {
            if let Some(Err(error)) = surface.model.as_deref().map(|model| self.library.get(model)) {
                problems.push(problem(false, format!("scene.surfaces.{index}.model"), error.to_string(), None));
            }
        }
        problems
    }

    /// The text of the rig as a file at `path`.
    pub fn text_for(&self, path: &Path) -> String {
        let (mut rig, path) = (self.rig.clone(), absolute(path));
        for source in rig.paths_mut() {
            if let Some(relative) = pathdiff::diff_paths(&*source, folder_of(&path)) {
                *source = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            }
        }
        rig.to_json()
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.refuse_to_replace_a_source(path)?;
        files::write(path, self.text_for(path).as_bytes())?;
        self.path = Some(absolute(path));
        Ok(())
    }

    /// An error if `path` is the model, a prop, a clip file or one of their companions.
    pub fn refuse_to_replace_a_source(&self, path: &Path) -> Result<()> {
        let target = absolute(path);
        let is_used = self.rig.clone().paths_mut().any(|source| Path::new(source) == target)
            || self
                .library
                .loaded()
                .iter()
                .flat_map(|model| &model.document.companions)
                .any(|file| absolute(file) == target);
        if is_used {
            Err(fault("the rig uses this file, and it would be overwritten", "Choose another name.")).in_file(path)
        } else {
            Ok(())
        }
    }

    /// The file that an error in the rig names: the rig's own or, until it is saved, its model.
    pub(super) fn file(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| self.rig.model.clone().into())
    }

    /// What the rig is called: its file's name, or else its model's.
    pub fn name(&self) -> String {
        self.path.as_ref().map_or_else(|| self.model.stem(), |path| super::stem_of(&path.to_string_lossy()))
    }

    /// A length in metres, in scene units.
    pub fn units(&self, metres: f32) -> f32 {
        metres / self.metres_per_unit()
    }

    pub fn metres_per_unit(&self) -> f32 {
        Some(self.rig.metres_per_unit).filter(|unit| *unit > 0.0 && unit.is_finite()).unwrap_or(1.0)
    }
}
