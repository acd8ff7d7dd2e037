//! Giving an accessor plain data of its own.

use rigsmith_core::internal::gltf::{FLOAT, SHAPE, number};
use serde_json::{Value, json};

use super::{Draft, remove_key};
use crate::glb::pack::ALIGNMENT;
use crate::glb::write::{bytes_of, set_bounds};

pub const UNSIGNED_BYTE: usize = 5121;
pub const UNSIGNED_SHORT: usize = 5123;
pub const UNSIGNED_INT: usize = 5125;

/// What an accessor is to its mesh: `NORMAL`, `TEXCOORD_1` or [`SHAPE`]. Empty for indices, keys and the like.
#[derive(Clone, Copy, Default)]
pub struct Semantic<'a>(pub &'a str);

impl<'a> Semantic<'a> {
    /// Without the number of its set.
    pub fn kind(self) -> &'a str {
        self.0.split('_').next().unwrap_or_default()
    }

    /// Whether the accessor's type needs `KHR_mesh_quantization`.
    pub fn is_quantized(self, accessor: &Value) -> bool {
        match self.kind() {
            _ if accessor["componentType"] == FLOAT => false,
            "POSITION" | "NORMAL" | "TANGENT" | SHAPE => true,
            "TEXCOORD" => accessor["normalized"] != true || !is_unsigned(accessor),
            _ => false,
        }
    }

    /// Whether the accessor has numbers that must stay whole, such as indices and joints.
    pub fn is_whole(self, accessor: &Value) -> bool {
        is_unsigned(accessor) && accessor["normalized"] != true && !self.is_quantized(accessor)
    }
}

fn is_unsigned(accessor: &Value) -> bool {
    matches!(number(&accessor["componentType"]), Some(UNSIGNED_BYTE | UNSIGNED_SHORT | UNSIGNED_INT))
}

impl Draft {
    /// The accessor's JSON, with no data and this count.
    fn emptied(&mut self, accessor: usize, count: usize) -> &mut Value {
        let json = &mut self.json()["accessors"][accessor];
        for key in ["bufferView", "byteOffset", "sparse", "normalized"] {
            remove_key(json, key);
        }
        json["count"] = count.into();
        json
    }

    /// `width` numbers make an element.
    pub(super) fn fill_floats(&mut self, accessor: usize, semantic: Semantic, mut numbers: Vec<f32>, width: usize) {
        if matches!(semantic.kind(), "NORMAL" | "TANGENT") && width >= 3 {
            // Rounding has changed their lengths, which glTF allows only of integers.
            for direction in numbers.chunks_exact_mut(width) {
                if let Some(unit) = glam::Vec3::from_slice(direction).try_normalize() {
                    unit.write_to_slice(direction);
                }
            }
        }
        let json = self.emptied(accessor, numbers.len() / width);
        json["componentType"] = FLOAT.into();
        if json.get("min").is_some() || json.get("max").is_some() || semantic.kind() == "POSITION" {
            set_bounds(json, &numbers, width);
        }
        if semantic.kind() == SHAPE && self.fill_sparse(accessor, &numbers, width) {
            return;
        }
        let view = self.view(&bytes_of(&numbers));
        self.json()["accessors"][accessor]["bufferView"] = view.into();
    }

    /// Stores only the elements that are not zero. False where that would take more room.
    fn fill_sparse(&mut self, accessor: usize, numbers: &[f32], width: usize) -> bool {
        let (mut rows, mut values) = (Vec::new(), Vec::new());
        for (row, element) in (0_u32..).zip(numbers.chunks_exact(width)) {
            if element.iter().any(|&number| number != 0.0) {
                rows.push(row);
                values.extend(element);
            }
        }
        if rows.is_empty() {
            self.fill_zeros(accessor, width);
        } else if rows.len() + values.len() < numbers.len() {
            self.set_sparse(accessor, &rows, &values);
        } else {
            return false;
        }
        true
    }

    /// glTF needs no data for that, but Bevy does.
    pub(super) fn fill_zeros(&mut self, accessor: usize, width: usize) {
        self.set_sparse(accessor, &[0], &vec![0.0; width]);
    }

    fn set_sparse(&mut self, accessor: usize, rows: &[u32], values: &[f32]) {
        let indices = self.view(&rows.iter().flat_map(|row| row.to_le_bytes()).collect::<Vec<_>>());
        let values = self.view(&bytes_of(values));
        self.json()["accessors"][accessor]["sparse"] = json!({
            "count": rows.len(),
            "indices": { "bufferView": indices, "componentType": UNSIGNED_INT },
            "values": { "bufferView": values },
        });
    }

    /// They keep the accessor's type where they fit in it.
    pub(super) fn fill_whole(&mut self, accessor: usize, semantic: Semantic, numbers: &[u32], width: usize) {
        let is_attribute = !semantic.0.is_empty();
        // Among indices, a type's greatest number restarts a strip.
        let greatest = numbers.iter().max().map_or(0, |&most| most.saturating_add(u32::from(!is_attribute)));
        let json = self.emptied(accessor, numbers.len() / width);
        let (component, size) = match number(&json["componentType"]) {
            Some(UNSIGNED_BYTE) if greatest <= u8::MAX.into() => (UNSIGNED_BYTE, size_of::<u8>()),
            Some(UNSIGNED_BYTE | UNSIGNED_SHORT) if greatest <= u16::MAX.into() => (UNSIGNED_SHORT, size_of::<u16>()),
            _ => (UNSIGNED_INT, size_of::<u32>()),
        };
        json["componentType"] = component.into();
        remove_key(json, "min");
        remove_key(json, "max");

        let stride = if is_attribute { (width * size).next_multiple_of(ALIGNMENT) } else { width * size };
        let mut bytes = Vec::new();
        for element in numbers.chunks_exact(width) {
            bytes.extend(element.iter().flat_map(|number| number.to_le_bytes().into_iter().take(size)));
            bytes.resize(bytes.len().next_multiple_of(stride), 0);
        }
        let view = self.view(&bytes);
        if stride != width * size {
            self.json()["bufferViews"][view]["byteStride"] = stride.into();
        }
        self.json()["accessors"][accessor]["bufferView"] = view.into();
    }
}
