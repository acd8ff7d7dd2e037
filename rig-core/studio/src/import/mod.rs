//! The files that artists bring. Each becomes a glTF document in memory, so that all that follows knows one format.

mod builder;
mod bvh;
mod fbx;

use std::path::Path;

use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::{folder_of, read};
use rigsmith_core::internal::gltf::{Document, ForeignFormat, refuse_non_model};

/// A file as glTF.
pub struct Imported {
    pub document: Document,
    /// What was wrong with the file or was left out of it, and what was done about that.
    pub repairs: Vec<String>,
}

pub fn open(path: &Path) -> Result<Imported> {
    convert(&read(path)?, path).in_file(path)
}

fn convert(bytes: &[u8], path: &Path) -> Result<Imported> {
    refuse_non_model(bytes)?;
    match foreign_format(bytes, path) {
        Some(ForeignFormat::Fbx) => fbx::import(bytes, path),
        Some(ForeignFormat::Bvh) => bvh::import(bytes, path),
        None => Ok(Imported { document: Document::parse(bytes, Some(folder_of(path)))?, repairs: Vec::new() }),
    }
}

/// By a file's first bytes or, where those do not tell, by its name. `None` for glTF.
pub fn foreign_format(bytes: &[u8], path: &Path) -> Option<ForeignFormat> {
    if bytes.starts_with(b"glTF") {
        return None;
    }
    ForeignFormat::of(bytes)
        .or(has_extension(path, "fbx").then_some(ForeignFormat::Fbx))
        .or(has_extension(path, "bvh").then_some(ForeignFormat::Bvh))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether this is a BVH, a VRMA, or an FBX with no mesh. It costs far less than opening the file does.
pub fn is_motion_only(path: &Path) -> bool {
    if has_extension(path, "fbx") {
        return read(path).is_ok_and(|bytes| fbx::lacks_meshes(&bytes));
    }
    has_extension(path, "bvh") || has_extension(path, "vrma")
}

/// Whether a clip has the name that an exporter gives when nobody has chosen one.
pub fn is_default_clip_name(name: &str) -> bool {
    let is_numbered_take = |part: &str| part.strip_prefix("Take ").is_some_and(|number| number.parse::<u32>().is_ok());
    // Blender puts the armature's name before a take's, and the layer's after it.
    name.contains("mixamo.com")
        || name.starts_with("clip ")
        || name.split('|').any(|part| is_numbered_take(part) || ["Default Take", "Unreal Take"].contains(&part))
}
