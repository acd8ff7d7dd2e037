//! The one place that saves a rig.

use std::path::Path;

use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::files::read;

use super::open::Project;
use super::overwrite::Writing;
use crate::disk::{FolderLock, absolute, home_of, write_all};

#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Written,
    /// The file holds something that this project has not seen, and is left as it is.
    ChangedOnDisk,
}

impl Project {
    /// Saves over whatever rig is at `path`. Ask the user first.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let turn = FolderLock::for_file(path)?;
        self.write_rig(path, &turn)
    }

    /// Saves if `path` is free, or is still as this project read or wrote it.
    pub fn save_unless_changed(&mut self, path: &Path) -> Result<Saved> {
        let turn = FolderLock::for_file(path)?;
        if read(&absolute(path)).is_ok_and(|now| now != self.stored_bytes()) {
            return Ok(Saved::ChangedOnDisk);
        }
        self.write_rig(path, &turn).map(|()| Saved::Written)
    }

    fn write_rig(&mut self, path: &Path, _turn: &FolderLock) -> Result<()> {
        self.may_replace(path, Writing::Rig)?;
        let is_in_place = self.is_own_file(path);
        let clip_file = if is_in_place { None } else { self.borrowed_clip_file(path)? };
        let mut rig = self.rig.clone();
        rig.clips.extend(clip_file.iter().flat_map(|file| file.entries.clone()));
        let text = self.text_of(rig.clone(), path);

        let clips = clip_file.iter().map(|file| (file.path.as_path(), &file.bytes[..]));
        write_all(clips.chain([(path, text.as_bytes())]))?;
        if !is_in_place {
            self.stored.export = None;
        }
        self.rig = rig;
        self.path = Some(absolute(path));
        self.stored.bytes = Some(text.as_bytes().into());
        Ok(())
    }

    /// The text of a rig as a file at `path`.
    fn text_of(&self, mut rig: Rig, path: &Path) -> String {
        let home = home_of(path);
        for source in rig.paths_mut() {
            if let Some(relative) = pathdiff::diff_paths(&*source, &home) {
                *source = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            }
        }
        if let Some(export) = &self.stored.export
            && self.is_own_file(path)
        {
            export.restore_to(&mut rig);
        }
        rig.to_json()
    }
}
