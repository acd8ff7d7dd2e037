//! Reading and writing whole files, with errors that a user can act on.

use std::io::ErrorKind;
use std::path::Path;

use crate::error::{Error, InFile, Result, fault};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Reads a regular file. A pipe or a device could block for ever, so it is refused.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path).map_err(|error| unreadable(&error)).in_file(path)?;
    if !metadata.is_file() {
        return Err(fault("this is not a regular file", "Give the path of a file, not a folder or a device."))
            .in_file(path);
    }
    if metadata.len() > MAX_FILE_BYTES {
        let cause = format!("it holds {} MiB and the limit is {} MiB", metadata.len() >> 20, MAX_FILE_BYTES >> 20);
        return Err(fault(cause, "Export it with smaller textures or fewer clips.")).in_file(path);
    }
    std::fs::read(path).map_err(|error| unreadable(&error)).in_file(path)
}

fn unreadable(error: &std::io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => fault("there is no such file", "Check the path."),
        _ => fault(format!("it cannot be read ({error})"), "Check the file's permissions."),
    }
}

/// Replaces a file in one step, so that a failure part of the way leaves the old one whole.
#[cfg(feature = "gltf")]
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all([(path, bytes)])
}

/// Writes files that belong together. None is replaced until all are on the disk, so a full disk leaves the old set.
#[cfg(feature = "gltf")]
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    use std::io::Write;

    let stage = |path: &Path, bytes: &[u8]| -> std::io::Result<_> {
        // Through a symbolic link, the file to replace is the one that it points to.
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let (folder, old) = (folder_of(&target), std::fs::metadata(&target).ok());
        // Renaming would get round the lock that a version control system puts on a file.
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(std::io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(std::io::Error::other("it is not a regular file"));
        }
        std::fs::create_dir_all(folder)?;
        let mut file =
            tempfile::Builder::new().prefix(".rigsmith-").make_in(folder, |name| std::fs::File::create_new(name))?;
        file.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        Ok((file.into_temp_path(), target))
    };
    let staged =
        files.into_iter().map(|(path, bytes)| stage(path, bytes).map_err(|error| unwritable(&error)).in_file(path));
    for (file, target) in staged.collect::<Result<Vec<_>>>()? {
        file.persist(&target).map_err(|failure| unwritable(&failure.error)).in_file(&target)?;
    }
    Ok(())
}

fn unwritable(error: &std::io::Error) -> Error {
    let mend = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "Free some space,",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "Make it and its folder writable,",
        _ => "Check the path,",
    };
    fault(
        format!("it cannot be written ({error})"),
        format!("Any earlier file is unchanged. {mend} or choose another place."),
    )
}

/// The folder that holds a file: `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The files of a folder that have one of these extensions, in order of name, and those of the folders down to `depth`
/// levels below it. What is no folder is returned as it is, so that reading it can say what is wrong.
pub fn walk(source: &str, depth: usize, extensions: &[&str]) -> Vec<String> {
    let Ok(entries) = std::fs::read_dir(source) else { return vec![source.to_owned()] };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let is_wanted = |path: &Path| match path.is_dir() {
        true => depth > 0,
        false => path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known))),
    };
    let wanted = paths.iter().filter(|path| is_wanted(path));
    wanted.flat_map(|path| walk(&path.to_string_lossy(), depth.saturating_sub(1), extensions)).collect()
}

/// Drops a UTF-8 byte order mark.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}
