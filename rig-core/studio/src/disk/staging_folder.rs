//! Room for outputs that take long to make, or that another program makes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::folder_of;
use tempfile::TempDir;

use super::identity::real_path;
use super::write::{STAGING_PREFIX, replaced_file, unwritable};

/// A hidden folder beside the outputs, where they are written in full before any is given its name. Dropping it
/// deletes all that is still in it.
pub struct StagingFolder(TempDir);

impl StagingFolder {
    pub fn beside(target: &Path) -> Result<Self> {
        let make = || {
            let target = real_path(target);
            replaced_file(&target)?;
            std::fs::create_dir_all(folder_of(&target))?;
            tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(folder_of(&target))
        };
        make().map(Self).map_err(|error| unwritable(&error)).in_file(target)
    }

    /// Where to write what is to become `target`.
    pub fn path_for(&self, target: &Path) -> PathBuf {
        self.0.path().join(target.file_name().unwrap_or_default())
    }

    /// Moves the files into place. None is moved until all are on the disk and may be replaced.
    pub(crate) fn finish(self, targets: &[PathBuf]) -> Result<()> {
        for target in targets {
            self.flush(target).map_err(|error| unwritable(&error)).in_file(target)?;
        }
        for target in targets {
            let moved = std::fs::rename(self.path_for(target), real_path(target));
            moved.map_err(|error| unwritable(&error)).in_file(target)?;
        }
        Ok(())
    }

    fn flush(&self, target: &Path) -> io::Result<()> {
        let file = File::options().write(true).open(self.path_for(target))?;
        if let Some(old) = replaced_file(&real_path(target))? {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()
    }
}
