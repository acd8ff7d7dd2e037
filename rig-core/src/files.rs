//! Reading whole files, with errors that a user can act on.

use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, InFile, Result, fault};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Reads a regular file. A pipe or a device could block for ever, so it is refused.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = std::fs::metadata(path).map_err(|error| unreadable(&error)).in_file(path)?;
    if !metadata.is_file() {
        return Err(fault(
            ErrorKind::Invalid,
            "this is not a regular file",
            "Give the path of a file, not a folder or a device.",
        ))
        .in_file(path);
    }
    if metadata.len() > MAX_FILE_BYTES {
        let cause = format!("it holds {} MiB and the limit is {} MiB", metadata.len() >> 20, MAX_FILE_BYTES >> 20);
        return Err(fault(ErrorKind::TooLarge, cause, "Export it with smaller textures or fewer clips.")).in_file(path);
    }
    std::fs::read(path).map_err(|error| unreadable(&error)).in_file(path)
}

fn unreadable(error: &std::io::Error) -> Error {
    match error.kind() {
        std::io::ErrorKind::NotFound => fault(ErrorKind::NotFound, "there is no such file", "Check the path."),
        _ => fault(ErrorKind::Io, format!("it cannot be read ({error})"), "Check the file's permissions."),
    }
}

/// The folder that holds a file: `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a rig names as lying beside it. Through a link that is beside the real rig, or else beside the link.
pub fn beside(rig: &Path, name: &str) -> PathBuf {
    let real = if rig.is_symlink() { std::fs::canonicalize(rig).ok() } else { None };
    let beside_real = real.map(|real| folder_of(&real).join(name)).filter(|file| file.exists());
    beside_real.unwrap_or_else(|| folder_of(rig).join(name))
}

/// Drops a UTF-8 byte order mark.
#[cfg(feature = "gltf")]
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}
