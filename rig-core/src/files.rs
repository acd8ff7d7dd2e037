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
    use std::io::Write;

    let attempt = || -> std::io::Result<()> {
        // Through a symbolic link, the file to replace is the one that it points to.
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = folder_of(&target);
        std::fs::create_dir_all(folder)?;
        let mut file =
            tempfile::Builder::new().prefix(".rigsmith-").make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        if let Ok(old) = std::fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&target)?;
        Ok(())
    };
    attempt()
        .map_err(|error| {
            fault(
                format!("it cannot be written ({error})"),
                "Any earlier file is unchanged. Free some space or choose another folder.",
            )
        })
        .in_file(path)
}

/// The folder that holds a file: `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Drops a UTF-8 byte order mark.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}
