//! Turns at a folder, so that what a writer has found there is still true when it writes.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::folder_of;
use same_file::Handle;

use super::identity::real_path;
use super::write::unwritable;

pub const LOCK_FILE: &str = ".rigsmith-lock";
/// Windows denies access to a deleted file's name until each waiter has closed it, so a denial is doubted for a while.
const RETRIES: u32 = if cfg!(windows) { 100 } else { 0 };
const RETRY_PAUSE: Duration = Duration::from_millis(10);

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
            let file = open(&path)?;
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

fn open(path: &Path) -> std::io::Result<File> {
    let mut retries = 0..RETRIES;
    loop {
        match File::options().create(true).append(true).read(true).open(path) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied && retries.next().is_some() => {
                std::thread::sleep(RETRY_PAUSE);
            }
            opened => return opened,
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}
