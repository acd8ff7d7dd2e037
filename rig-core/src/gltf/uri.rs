//! What a glTF URI may point to: `data:`, or a regular file by a relative path. Nothing is fetched.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use crate::error::ErrorKind;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A file that a URI led to.
#[derive(Clone, Debug)]
pub struct Linked {
    pub path: PathBuf,
    uri: String,
    /// With every symbolic link followed.
    real_path: PathBuf,
    /// Whether that is outside the model's folder.
    pub is_outside: bool,
}

/// Why a URI gave no data.
pub struct Unloaded {
    pub kind: ErrorKind,
    /// A phrase that follows "buffer 0" or "texture 2".
    pub why: String,
}

impl Unloaded {
    fn new(kind: ErrorKind, why: impl Into<String>) -> Self {
        Self { kind, why: why.into() }
    }
}

impl Linked {
    fn new(uri: &str, path: PathBuf, folder: &Path) -> std::io::Result<Self> {
        let real_path = path.canonicalize()?;
        let is_outside = !real_path.starts_with(folder.canonicalize()?);
        Ok(Self { path, uri: uri.to_owned(), real_path, is_outside })
    }
}

impl std::fmt::Display for Linked {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "\"{}\"", self.uri)?;
        if self.is_outside {
            write!(out, " ({})", self.real_path.display())?;
        }
        Ok(())
    }
}

/// The bytes, with the file that they came from.
pub fn load(uri: &str, folder: Option<&Path>) -> Result<(Vec<u8>, Option<Linked>), Unloaded> {
    if let Some(rest) = uri.strip_prefix("data:") {
        let (header, data) =
            rest.split_once(',').ok_or_else(|| Unloaded::new(ErrorKind::Damaged, "has a data URI with no comma"))?;
        let bytes = if header.ends_with("base64") {
            BASE64
                .decode(data)
                .map_err(|error| Unloaded::new(ErrorKind::Damaged, format!("has damaged base64 data ({error})")))?
        } else {
            percent_decode_str(data).collect()
        };
        return Ok((bytes, None));
    }
    // Exporters differ on whether they escape a name, so both readings are tried.
    let readings = [percent_decode_str(uri).decode_utf8_lossy().into_owned(), uri.to_owned()];
    let readings = readings.map(|reading| reading.replace('\\', "/"));
    let is_absolute = |path: &String| path.starts_with('/') || path.split('/').next().is_some_and(|s| s.contains(':'));
    if readings.iter().any(is_absolute) {
        return Err(Unloaded::new(
            ErrorKind::Unsupported,
            format!("is at \"{uri}\", and only relative paths are read"),
        ));
    }
    let missing = || Unloaded::new(ErrorKind::NotFound, format!("is in \"{}\", which is missing", readings[0]));
    let folder = folder.ok_or_else(missing)?;
    let path = readings.iter().find_map(|reading| existing_path(folder, reading)).ok_or_else(missing)?;
    let bytes = crate::files::read(&path)
        .map_err(|error| Unloaded::new(error.kind(), format!("is in \"{uri}\", but {}", error.cause())))?;
    let file = Linked::new(uri, path, folder).map_err(|error| {
        Unloaded::new(ErrorKind::NotFound, format!("is in \"{uri}\", which cannot be found ({error})"))
    })?;
    Ok((bytes, Some(file)))
}

/// The path if it exists, allowing for the letter case that Windows and macOS let differ.
pub fn existing_path(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative.split('/').try_fold(folder.to_owned(), |folder, name| {
        let exact = folder.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let mut entries = std::fs::read_dir(folder).ok()?.flatten();
        entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path())
    })
}
