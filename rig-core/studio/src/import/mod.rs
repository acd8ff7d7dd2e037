//! The files that artists bring. Each becomes a glTF document in memory, so that all that follows knows one format.

mod builder;
mod bvh;
mod fbx;

use std::path::Path;

use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::files::read;
use rigsmith_core::internal::gltf::Document;

/// A file as glTF.
pub struct Imported {
    pub document: Document,
    /// What was wrong with the file or was left out of it, and what was done about that.
    pub repairs: Vec<String>,
}

pub fn open(path: &Path) -> Result<Imported> {
    let is = |extension: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    if is("fbx") {
        fbx::import(&read(path)?, path).in_file(path)
    } else if is("bvh") {
        bvh::import(&read(path)?, path).in_file(path)
    } else {
        Ok(Imported { document: Document::open(path)?, repairs: Vec::new() })
    }
}
