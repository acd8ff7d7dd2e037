//! Reading glTF, GLB and VRM files.
//!
//! The `gltf` crate supplies the JSON types only. Its importer refuses files that people really have and panics on
//! some damaged ones, so checking, accessor reading and URI resolving are done here.

mod accessor;
mod animation;
mod codecs;
mod container;
mod document;
mod finite;
pub mod limits;
mod material;
mod mesh;
mod read;
mod uri;
mod vrm;
mod vrma;

pub use self::accessor::{Reader, typed};
pub use self::container::{ForeignFormat, join_glb, read_container, refuse_non_model};
pub use self::document::{Document, MESHOPT_NAMES, is_stand_in, meshopt};
pub use self::finite::{FLOAT, SHAPE, are_finite, mend};
pub use self::mesh::{Attribute, surface_attributes};
pub use self::read::{import, read_shapes, rest_of};
pub use self::uri::existing_path;
use crate::error::{Error, ErrorKind, Result, fault};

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

pub fn is_known_extension(name: &str) -> bool {
    KNOWN_EXTENSIONS.iter().any(|known| name.starts_with(known))
}

pub fn damaged(cause: impl Into<String>) -> Error {
    fault(ErrorKind::Damaged, cause, "Export the model again from the program that made it.")
}

/// An entry of one of the file's lists, or an error that says which is missing.
fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| damaged(format!("it refers to {kind} {index}, but has only {}", list.len())))
}

pub fn number(value: &serde_json::Value) -> Option<usize> {
    value.as_u64().and_then(|number| usize::try_from(number).ok())
}

pub fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
