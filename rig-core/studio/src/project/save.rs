//! The one place that saves a rig.

use std::path::Path;

use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::files::read;

use super::open::Project;
use super::opened_export::Belongings;
use super::overwrite::Writing;
use crate::disk::{FolderLock, absolute, home_of, relative_path, write_all};

#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    Written,
    /// The file holds something that this project has not seen, and is left as it is.
    ChangedOnDisk,
}

impl Project {
    /// Saves over whatever rig is at `path`. Ask the user first.
    pub fn save(&mut self, path: &Path) -> Result<Belongings> {
        let turn = FolderLock::for_file(path)?;
        self.write_rig(path, &turn)
    }

    /// Saves if `path` is free, or is still as this project read or wrote it.
    pub fn save_unless_changed(&mut self, path: &Path) -> Result<Saved> {
        let turn = FolderLock::for_file(path)?;
        if read(&absolute(path)).is_ok_and(|now| now != self.stored_bytes()) {
            return Ok(Saved::ChangedOnDisk);
        }
        self.write_rig(path, &turn).map(|_| Saved::Written)
    }

    fn write_rig(&mut self, path: &Path, _turn: &FolderLock) -> Result<Belongings> {
        self.may_replace(path, Writing::Rig)?;
        let belongings = self.belongings(path)?;
        let mut rig = self.rig.clone();
        belongings.give_to(&mut rig);

        let mut in_file = with_paths_from(&home_of(path), rig.clone());
        let mut export = if self.is_own_file(path) { self.stored.export.clone() } else { None };
        if let Some(export) = &mut export {
            export.restore_to(&mut in_file, self.stored_bytes());
        }
        let text = in_file.to_json();
        let others = belongings.files.iter().map(|(file, bytes)| (file.as_path(), &bytes[..]));
        write_all(others.chain([(path, text.as_bytes())]))?;

        self.rig = rig;
        self.path = Some(absolute(path));
        self.stored.export = export;
        self.stored.bytes = Some(text.as_bytes().into());
        Ok(belongings)
    }
}

fn with_paths_from(folder: &Path, mut rig: Rig) -> Rig {
    for source in rig.paths_mut() {
        if let Some(relative) = relative_path(source.as_ref(), folder) {
            *source = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        }
    }
    rig
}
