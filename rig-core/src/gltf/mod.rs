//! Reading glTF, GLB and VRM files.
//!
//! The `gltf` crate supplies the JSON types only. Its importer refuses files that people really have and panics on
//! some damaged ones, so checking, accessor reading and URI resolving are done here.

mod accessor;
mod animation;
mod codecs;
mod constraints;
mod container;
mod document;
mod extensions;
mod finite;
mod licence;
pub mod limits;
mod look_at;
mod material;
mod material_binds;
mod mesh;
mod mtoon;
mod old_mtoon;
mod read;
mod springs;
mod uri;
mod vrm;
mod vrma;

pub use self::accessor::{Reader, typed};
pub use self::codecs::Draco;
pub use self::container::{ForeignFormat, join_glb, read_container, refuse_non_model};
pub use self::document::{Document, MESHOPT_NAMES, is_stand_in, meshopt};
pub use self::finite::{FLOAT, SHAPE, are_finite, mend};
pub use self::mesh::{Attribute, surface_attributes};
pub use self::read::{import, read_shapes, rest_of};
pub use self::uri::existing_path;
use crate::error::{Error, ErrorKind, Result, fault};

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

/// The default stands in for what is missing, or is no sane number.
fn float(value: &serde_json::Value, default: f32) -> f32 {
    value.as_f64().map(|number| number as f32).filter(|&number| limits::are_sane(&[number])).unwrap_or(default)
}

fn floats<const N: usize>(value: &serde_json::Value, default: f32) -> [f32; N] {
    std::array::from_fn(|index| float(&value[index], default))
}

pub fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
