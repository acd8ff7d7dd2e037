//! Replacing files in one step, so that a failure part of the way leaves the old ones whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::files::folder_of;
use rigsmith_core::{Error, ErrorKind};
use tempfile::TempPath;

use super::identity::real_path;
use super::lock::{FolderLock, LOCK_FILE};

/// A file is first written under this prefix and some random letters.
pub(super) const STAGING_PREFIX: &str = ".rigsmith-";
/// Windows' `ERROR_SHARING_VIOLATION`, which has no `ErrorKind`.
const IN_USE: i32 = 32;

/// A file that is on the disk in full, and has yet to be given its name.
struct Staged {
    file: TempPath,
    target: PathBuf,
}

/// Writes a file with no question of what it replaces. That is for Rigsmith's own settings and autosaves.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all([(path, bytes)])
}

/// Writes files that belong together. None is replaced until all are on the disk, so a full disk leaves the old set.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    let staged =
        files.into_iter().map(|(path, bytes)| stage(path, bytes).map_err(|error| unwritable(&error)).in_file(path));
    for Staged { file, target } in staged.collect::<Result<Vec<_>>>()? {
        file.persist(&target).map_err(|failure| unwritable(&failure.error)).in_file(&target)?;
    }
    Ok(())
}

/// The file that is at a path now, if any, or why it cannot be replaced.
pub(super) fn replaced_file(target: &Path) -> io::Result<Option<std::fs::Metadata>> {
    let old = std::fs::metadata(target).ok();
    // Renaming would get round the lock that a version control system puts on a file.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok(old)
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
    // Through a symbolic link, the file to replace is the one that it points to.
    let target = real_path(path);
    let old = replaced_file(&target)?;
    let folder = folder_of(&target);
    std::fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(STAGING_PREFIX).make_in(folder, |name| std::fs::File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    Ok(Staged { file: file.into_temp_path(), target })
}

/// Deletes the half-written files that a killed run left in a folder, and returns them. The lock shows that they are
/// not those of a run that is still going.
pub fn remove_leftovers(folder: &Path, _turn: &FolderLock) -> Vec<PathBuf> {
    let is_staged = |entry: &std::fs::DirEntry| {
        let name = entry.file_name();
        let ending = name.to_str().and_then(|name| name.strip_prefix(STAGING_PREFIX));
        // Ours have no extension.
        ending.is_some_and(|ending| !ending.contains('.')) && name != LOCK_FILE
    };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(is_staged).map(|entry| entry.path()).filter(|path| std::fs::remove_file(path).is_ok()).collect()
}

pub fn unwritable(error: &io::Error) -> Error {
    let mend = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => "Free some space,",
        // Windows gives either for a file that another program has open.
        kind if cfg!(windows) && (kind == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(IN_USE)) => {
            "Close it in other programs, make it and its folder writable,"
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => "Make it and its folder writable,",
        _ => "Check the path,",
    };
    fault(
        ErrorKind::Io,
        format!("it cannot be written ({error})"),
        format!("Any earlier file is unchanged. {mend} or choose another place."),
    )
}
