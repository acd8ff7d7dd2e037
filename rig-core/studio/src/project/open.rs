use std::path::{Path, PathBuf};
use std::sync::Arc;

use rigsmith_core::internal::api::bind;
use rigsmith_core::internal::document::{Keys, Rebound, Rig, rebind, rig_error, rig_warning};
use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::frame::Subject;
use rigsmith_core::internal::model::{Character, Humanoid, JointId, Skeleton};
use rigsmith_core::internal::setup::{SetupReport, auto_setup};
use rigsmith_core::{Problem, ProblemKind, Solver};

use super::clips::ClipCache;
use super::corrections::CorrectionCache;
use super::library::{Library, Model, resolve, stem_of};
use super::stored::{RigFile, Stored};
use super::unknown_keys::unknown_keys;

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
    pub clips: ClipCache,
    pub corrected: CorrectionCache,
    pub stored: Stored,
}

/// Whether a file is meant as a rig rather than a model.
pub fn is_rig_path(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

impl Project {
    /// A new rig for a model, fresh from Auto Setup.
    pub fn import(source: &str, library: Library) -> Result<(Self, SetupReport)> {
        let source = resolve(Path::new("."), source);
        let mut project = Self::with(Rig { model: source, ..Rig::default() }, library)?;
        let report = project.auto_setup()?;
        Ok((project, report))
    }

    pub fn open(path: &Path, library: Library) -> Result<Self> {
        RigFile::read(path)?.open(library)
    }

    pub fn with(rig: Rig, library: Library) -> Result<Self> {
        let model = library.get(&rig.model)?;
        let (path, keys, changes, clips, corrected, stored) = Default::default();
        let mut project = Self { path, rig, keys, model, library, changes, clips, corrected, stored };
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
        self.read_exported_clips();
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

    pub fn body_size(&self) -> f32 {
        Humanoid { size: self.rig.body_size, ..Humanoid::default() }.body_size(self.skeleton())
    }

    pub fn joint(&self, key: &str) -> Option<JointId> {
        self.keys.find(&self.rig, self.skeleton(), key)
    }

    /// The key of a joint, which joins the rig's bones if it is new.
    pub fn key_for(&mut self, joint: JointId) -> String {
        self.rig.mention(&mut self.keys, &self.model.character.skeleton, joint)
    }

    pub fn auto_setup(&mut self) -> Result<SetupReport> {
        auto_setup(&self.model.character, &mut self.rig, &mut self.keys).in_file(&self.rig.model)
    }

    pub fn solver(&self) -> Solver {
        let character = self.character();
        let (clips, _) = self.playables();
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
        // Lost clip data comes first, since it is the cause of others.
        let mut problems = [self.clip_data_problem().as_slice(), solver.problems(), &self.playables().1].concat();
        for (name, posable) in &self.rig.posables {
            if let Err(error) = self.library.get(&posable.model) {
                problems.push(rig_error(ProblemKind::File, format!("posables.{name}.model"), error.to_string(), None));
            }
        }
        for (index, surface) in self.rig.scene.surfaces.iter().enumerate() {
            if let Some(Err(error)) = surface.model.as_deref().map(|model| self.library.get(model)) {
                problems.push(rig_warning(
                    ProblemKind::File,
                    format!("scene.surfaces.{index}.model"),
                    error.to_string(),
                    None,
                ));
            }
        }
        problems.extend(self.problems_of_correcting());
        problems.extend(self.problems_of_doubt());
        problems.extend(self.omissions(solver));
        // Only a file brings them in, and looking for them costs more than binding does.
        if self.stored.has_unknown_keys {
            problems.extend(unknown_keys(&self.rig));
        }
        problems
    }

    /// The file that an error in the rig names: the rig's own or, until it is saved, its model.
    pub fn file(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| self.rig.model.clone().into())
    }

    /// What the rig is called: its file's name, or else its model's.
    pub fn name(&self) -> String {
        self.path.as_ref().map_or_else(|| self.model.stem(), |path| stem_of(&path.to_string_lossy()))
    }

    /// A length in metres, in scene units.
    pub fn units(&self, metres: f32) -> f32 {
        metres / self.metres_per_unit()
    }

    pub fn metres_per_unit(&self) -> f32 {
        Some(self.rig.metres_per_unit).filter(|unit| *unit > 0.0 && unit.is_finite()).unwrap_or(1.0)
    }
}
