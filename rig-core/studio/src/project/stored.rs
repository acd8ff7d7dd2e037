//! The rig's own file: reading it, and finding its model again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rigsmith_core::internal::document::{BUILTIN, Rig};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::files::folder_of;
use rigsmith_core::internal::json::lines_of;
use rigsmith_core::{ErrorKind, Problem};

use super::library::{Library, resolve};
use super::open::{Project, is_rig_path};
use super::opened_export::OpenedExport;
use super::unknown_keys::unknown_keys;
use crate::disk::{absolute, home_of, nearest_named};

/// What a project knows of its file.
#[derive(Clone, Default)]
pub struct Stored {
    /// As it was last read or written.
    pub bytes: Option<Arc<[u8]>>,
    pub export: Option<OpenedExport>,
    pub has_unknown_keys: bool,
}

/// A rig that has been read, before its model is. Its paths are absolute.
#[derive(Clone)]
pub struct RigFile {
    pub path: PathBuf,
    pub rig: Rig,
    bytes: Arc<[u8]>,
}

impl RigFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = rigsmith_core::internal::files::read(path)?;
        let rig = Rig::from_json(&bytes);
        if bytes.starts_with(b"glTF") || !is_rig_path(path) && rig.is_err() {
            let mend = "Make a rig from the model with `rigsmith setup`, and give that.";
            return Err(fault(ErrorKind::Unsupported, "this is not a rig file", mend)).in_file(path);
        }
        let mut rig = rig.in_file(path)?;
        let path = absolute(path);
        let home = home_of(&path);
        for source in rig.paths_mut() {
            // A rig that was saved through a link by the first release has its paths from the link.
            let [from_real, from_link] = [&home, folder_of(&path)].map(|folder| resolve(folder, source));
            let is_only_by_link = !Path::new(&from_real).exists() && Path::new(&from_link).exists();
            *source = if is_only_by_link { from_link } else { from_real };
        }
        Ok(Self { path, rig, bytes: bytes.into() })
    }

    pub fn lacks_model(&self) -> bool {
        !self.rig.model.is_empty() && !self.rig.model.starts_with(BUILTIN) && !Path::new(&self.rig.model).exists()
    }

    /// The nearest file with the model's name: under the rig's folder, or else under the one above.
    pub fn search_for_model(&self) -> Option<PathBuf> {
        let name = Path::new(&self.rig.model).file_name()?;
        let home = home_of(&self.path);
        home.ancestors().take(2).find_map(|top| nearest_named(top, name))
    }

    /// Names another model. Missing props and clips that have moved with it follow.
    pub fn move_model(&mut self, model: &str) {
        let (old, new) = (std::mem::take(&mut self.rig.model), resolve(Path::new("."), model));
        for source in self.rig.paths_mut().filter(|source| !Path::new(source).exists()) {
            let relative = pathdiff::diff_paths(&*source, folder_of(old.as_ref()));
            let moved = relative.map(|relative| resolve(folder_of(new.as_ref()), &relative.to_string_lossy()));
            if let Some(moved) = moved.filter(|moved| Path::new(moved).exists()) {
                *source = moved;
            }
        }
        self.rig.model = new;
    }

    pub fn open(self, library: Library) -> Result<Project> {
        if self.rig.model.is_empty() {
            return Err(fault(
                ErrorKind::Invalid,
                "it names no model",
                "Set \"model\" to the path of a model or, if this is a role map, apply it to an open character.",
            ))
            .in_file(&self.path);
        }
        if self.lacks_model() {
            let mend = match self.rig.clip_data {
                Some(_) => "Export the rig again, and copy the whole folder.",
                None => "Put the model back, or give the rig its new place with `rigsmith setup MODEL -o RIG`.",
            };
            return Err(fault(ErrorKind::NotFound, format!("its model {} is missing", self.rig.model), mend))
                .in_file(&self.path);
        }
        let mut rig = self.rig;
        let export = OpenedExport::take_from(&mut rig, &self.path);
        let stored = Stored { bytes: Some(self.bytes), export, has_unknown_keys: !unknown_keys(&rig).is_empty() };
        let mut project = Project { path: Some(self.path), stored, ..Project::with(rig, library)? };
        project.read_exported_clips();
        Ok(project)
    }
}

impl Project {
    /// The rig's file as it was last read or written.
    pub fn stored_bytes(&self) -> &[u8] {
        self.stored.bytes.as_deref().unwrap_or_default()
    }

    /// Whether something else has written the rig's file since. A missing file does not count.
    pub fn is_changed_on_disk(&self) -> bool {
        self.path
            .as_deref()
            .and_then(|path| rigsmith_core::internal::files::read(path).ok())
            .is_some_and(|now| now != self.stored_bytes())
    }

    /// Makes `path`, as it is now, the file that this rig stands in for.
    pub fn take_over(&mut self, path: Option<PathBuf>) {
        self.stored.bytes =
            path.as_deref().and_then(|path| rigsmith_core::internal::files::read(path).ok()).map(Arc::from);
        if let Some(mut file) = path.as_deref().and_then(|path| RigFile::read(path).ok()) {
            self.stored.export = OpenedExport::take_from(&mut file.rig, &file.path);
            self.read_exported_clips();
        }
        self.path = path;
    }

    /// Each problem as a sentence, with its line where the file has its key.
    pub fn with_lines(&self, problems: &[Problem]) -> Vec<String> {
        let sentence = |(problem, line): (&Problem, Option<usize>)| match line {
            Some(line) => format!("{} on line {line}: {}", problem.path(), problem.message()),
            None => problem.to_string(),
        };
        problems.iter().zip(self.lines_of_problems(problems)).map(sentence).collect()
    }

    pub fn lines_of_problems(&self, problems: &[Problem]) -> Vec<Option<usize>> {
        let lines = if problems.is_empty() { Default::default() } else { lines_of(self.stored_bytes()) };
        problems.iter().map(|problem| lines.get(problem.path()).copied()).collect()
    }
}
