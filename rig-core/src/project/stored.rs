//! The rig's own file: reading it, finding its model again, and saving it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Library, Model, Project, absolute, is_rig_path, resolve};
use crate::error::{InFile, Result, fault};
use crate::files::{self, folder_of};
use crate::rig::{BUILTIN, Problem, Rig, lines_of};
use crate::runtime::{Playable, read_clip_data};

/// A search for a moved model looks at this many names, so that a large project does not hold it up.
const MAX_SEARCHED: usize = 20_000;

/// What a project knows of its file.
#[derive(Clone, Default)]
pub(super) struct Stored {
    /// As it was last read or written.
    bytes: Option<Arc<[u8]>>,
    /// For an export, a rig with the keys that only an export has.
    export: Option<Arc<Rig>>,
    /// For an export, the clips beside it, and the model whose joints they move.
    exported_clips: Option<(Arc<Model>, Arc<[Playable]>)>,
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
        let bytes = files::read(path)?;
        let rig = Rig::from_json(&bytes);
        if bytes.starts_with(b"glTF") || !is_rig_path(path) && rig.is_err() {
            let mend = "Make a rig from the model with `rigsmith setup`, and give that.";
            return Err(fault("this is not a rig file", mend)).in_file(path);
        }
        let (mut rig, path) = (rig.in_file(path)?, absolute(path));
        rig.paths_mut().for_each(|source| *source = resolve(folder_of(&path), source));
        Ok(Self { path, rig, bytes: bytes.into() })
    }

    pub fn lacks_model(&self) -> bool {
        !self.rig.model.starts_with(BUILTIN) && !Path::new(&self.rig.model).exists()
    }

    /// The nearest file with the model's name: under the rig's folder, or else under the one above.
    pub fn search_for_model(&self) -> Option<PathBuf> {
        let (name, home) = (Path::new(&self.rig.model).file_name()?, folder_of(&self.path));
        home.ancestors().take(2).find_map(|top| {
            let (mut folders, mut searched) = (std::collections::VecDeque::from([top.to_owned()]), 0);
            while let Some(folder) = folders.pop_front().filter(|_| searched < MAX_SEARCHED) {
                for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
                    searched += 1;
                    if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                        folders.push_back(entry.path());
                    } else if entry.file_name().eq_ignore_ascii_case(name) {
                        return Some(entry.path());
                    }
                }
            }
            None
        })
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
            return Err(fault("it names no model", "Set \"model\" to the path of a glTF file.")).in_file(&self.path);
        }
        if self.lacks_model() {
            let mend = "Put the model back, or give the rig its new place with `rigsmith setup MODEL -o RIG`.";
            return Err(fault(format!("its model {} is missing", self.rig.model), mend)).in_file(&self.path);
        }
        // An export opens as the rig that it was made from.
        let (mut rig, mut export) = (self.rig, Rig::default());
        swap_export_keys(&mut rig, &mut export);
        let (has_unknown_keys, project) = (!rig.unknown_keys().is_empty(), Project::with(rig, library)?);
        // Without them it still opens, and each action that lacks a clip says so.
        let exported_clips = export.clip_data.as_ref().and_then(|name| {
            let bytes = files::read(&folder_of(&self.path).join(name)).ok()?;
            let clips = read_clip_data(&bytes, project.skeleton(), project.character().shapes.len()).ok()?;
            Some((project.model.clone(), clips.into()))
        });
        let export = export.clip_data.is_some().then(|| export.into());
        let stored = Stored { bytes: Some(self.bytes), export, exported_clips, has_unknown_keys };
        Ok(Project { path: Some(self.path), stored, ..project })
    }
}

fn swap_export_keys(a: &mut Rig, b: &mut Rig) {
    std::mem::swap(&mut a.clip_data, &mut b.clip_data);
    std::mem::swap(&mut a.shapes, &mut b.shapes);
    std::mem::swap(&mut a.materials, &mut b.materials);
}

impl Project {
    /// The text of the rig as a file at `path`.
    pub fn text_for(&self, path: &Path) -> String {
        let (mut rig, path) = (self.rig.clone(), absolute(path));
        for source in rig.paths_mut() {
            if let Some(relative) = pathdiff::diff_paths(&*source, folder_of(&path)) {
                *source = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            }
        }
        // An export that is saved in its place must still load in a game.
        if let Some(export) = self.stored.export.as_deref().filter(|_| self.path.as_ref() == Some(&path)) {
            swap_export_keys(&mut rig, &mut export.clone());
        }
        rig.to_json()
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.refuse_to_replace_a_source(path)?;
        let text = self.text_for(path);
        files::write(path, text.as_bytes())?;
        if self.path.replace(absolute(path)) != self.path {
            (self.stored.export, self.stored.exported_clips) = (None, None);
        }
        self.stored.bytes = Some(text.as_bytes().into());
        Ok(())
    }

    /// The clips beside an export that is open, borrowed ones among them.
    pub(super) fn exported_clips(&self) -> &[Playable] {
        let own = self.stored.exported_clips.as_ref().filter(|(model, _)| Arc::ptr_eq(model, &self.model));
        own.map_or(&[], |(_, clips)| clips)
    }

    /// The rig's file as it was last read or written.
    pub fn stored_bytes(&self) -> &[u8] {
        self.stored.bytes.as_deref().unwrap_or_default()
    }

    /// Whether something else has written the rig's file since. A missing file does not count.
    pub fn is_changed_on_disk(&self) -> bool {
        self.path.as_deref().and_then(|path| files::read(path).ok()).is_some_and(|now| now != self.stored_bytes())
    }

    /// Makes `path`, as it is now, the file that this rig stands in for.
    pub fn take_over(&mut self, path: Option<PathBuf>) {
        self.stored.bytes = path.as_deref().and_then(|path| files::read(path).ok()).map(Arc::from);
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

    /// An error if `path` is the model, a prop, a clip file, one of their companions, or a rig of a newer version.
    pub fn refuse_to_replace_a_source(&self, path: &Path) -> Result<()> {
        let target = absolute(path);
        let models = self.library.loaded();
        let is_used = self.rig.clone().paths_mut().any(|source| Path::new(source) == target)
            || models.iter().flat_map(|model| &model.document.companions).any(|file| absolute(file) == target);
        if is_used {
            return Err(fault("the rig uses this file, and it would be overwritten", "Choose another name."))
                .in_file(path);
        }
        let old = is_rig_path(path).then(|| files::read(path).ok()).flatten();
        old.map_or(Ok(()), |bytes| Rig::refuse_to_replace_newer(&bytes)).in_file(path)
    }
}
