//! Reading and writing glTF, GLB and VRM files.
//!
//! The `gltf` crate supplies the JSON types only. Its importer refuses files that people really have and panics on
//! some damaged ones, so checking, accessor reading and URI resolving are done here.

mod accessor;
mod animation;
mod codecs;
mod container;
mod document;
mod finite;
mod image;
pub mod limits;
mod material;
mod mesh;
mod notes;
mod pack;
mod prop;
mod prop_material;
mod read;
mod uri;
mod usage;
mod vrm;
mod write;

#[cfg(feature = "internal")]
pub use self::container::read_container;
pub use self::document::Document;
#[cfg(feature = "internal")]
pub use self::notes::notes_on_writing;
#[cfg(feature = "internal")]
pub use self::notes::outside_buffer_files;
pub use self::read::import;
pub use self::write::Writer;
use crate::error::{Error, Result, fault};

/// Extensions that are read, or that change nothing that a rig depends on.
const KNOWN_EXTENSIONS: [&str; 11] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
    "KHR_lights_punctual",
];

fn is_known_extension(name: &str) -> bool {
    KNOWN_EXTENSIONS.iter().any(|known| name.starts_with(known))
}

fn damaged(cause: impl Into<String>) -> Error {
    fault(cause, "Export the model again from the program that made it.")
}

/// An entry of one of the file's lists, or an error that says which is missing.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| damaged(format!("it refers to {kind} {index}, but has only {}", list.len())))
}

fn number(value: &serde_json::Value) -> Option<usize> {
    value.as_u64().and_then(|number| usize::try_from(number).ok())
}

fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The entries of one of the file's lists, to change.
fn slots_of<'a>(
    json: &'a mut serde_json::Value,
    key: &str,
) -> impl Iterator<Item = &'a mut serde_json::Value> + use<'a> {
    json.get_mut(key).and_then(serde_json::Value::as_array_mut).into_iter().flatten()
}
