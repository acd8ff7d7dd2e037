//! Turns at a folder, so that what a writer has found there is still true when it writes.

use std::fs::File;
use std::path::{Path, PathBuf};

use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::folder_of;
use same_file::Handle;

use super::identity::real_path;
use super::write::unwritable;

pub const LOCK_FILE: &str = ".rigsmith-lock";

/// While it lives, no other Rigsmith writes a rig or an output into the folder. Hold it only to look and to write.
pub struct FolderLock {
    path: PathBuf,
    _held: Handle,
}

impl FolderLock {
    /// Waits for the folder that `file` is to be written into, and makes it if need be.
    pub fn for_file(file: &Path) -> Result<Self> {
        Self::wait(folder_of(&real_path(file))).map_err(|error| unwritable(&error)).in_file(file)
    }

    pub fn for_folder(folder: &Path) -> Result<Self> {
        Self::wait(&real_path(folder)).map_err(|error| unwritable(&error)).in_file(folder)
    }

    fn wait(folder: &Path) -> std::io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let path = folder.join(LOCK_FILE);
        loop {
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            // Some network drives have no locks, and saving there must still work.
            let has_locks = file.lock().is_ok();
            let held = Handle::from_file(file)?;
            // The last holder deletes the file, and a lock on a deleted file keeps nobody out.
            if !has_locks || Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}
