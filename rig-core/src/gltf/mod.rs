//! Reading and writing glTF, GLB and VRM files.
//!
//! The `gltf` crate supplies the JSON types only. Its importer refuses files that people really have and panics on
//! some damaged ones, so checking, accessor reading and URI resolving are done here.

mod accessor;
mod animation;
mod codecs;
mod container;
mod document;
pub mod limits;
mod material;
mod mesh;
mod prop;
mod read;
mod uri;
mod vrm;
mod write;

pub use container::read as read_container;
pub use document::Document;
pub use read::import;
pub use write::Writer;

use crate::error::{Error, fault};

fn damaged(cause: impl Into<String>) -> Error {
    fault(cause, "Export the model again from the program that made it.")
}

/// An entry of one of the file's lists, or an error that says which is missing.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> crate::error::Result<&'a T> {
    list.get(index).ok_or_else(|| damaged(format!("it refers to {kind} {index}, but has only {}", list.len())))
}

fn number(value: &serde_json::Value) -> Option<usize> {
    value.as_u64().and_then(|number| usize::try_from(number).ok())
}

fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
