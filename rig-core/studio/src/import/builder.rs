//! A glTF document, put together piece by piece.

use glam::Vec3;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{Document, FLOAT, join_glb};
use serde_json::{Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;

/// An accessor's `type`.
#[derive(Clone, Copy)]
pub enum Element {
    Scalar,
    Vec2,
    Vec3,
    Vec4,
    Mat4,
}

impl Element {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "SCALAR",
            Self::Vec2 => "VEC2",
            Self::Vec3 => "VEC3",
            Self::Vec4 => "VEC4",
            Self::Mat4 => "MAT4",
        }
    }

    pub fn components(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 => 4,
            Self::Mat4 => 16,
        }
    }
}

pub struct Builder {
    pub json: Value,
    binary: Vec<u8>,
}

impl Builder {
    pub fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0", "generator": "Rigsmith"}}), binary: Vec::new() }
    }

    /// Adds an entry to a list at the root, such as `nodes`, and returns its index.
    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        match self.json[list].as_array_mut() {
            Some(entries) => {
                entries.push(entry);
                entries.len() - 1
            }
            None => {
                self.json[list] = Value::Array(vec![entry]);
                0
            }
        }
    }

    pub fn add_view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let offset = self.binary.len().next_multiple_of(4);
        self.binary.resize(offset, 0);
        self.binary.extend(bytes);
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": self.binary.len() - offset}))
    }

    pub fn add_floats(&mut self, numbers: &[f32], element: Element) -> usize {
        let view = self.add_view(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let count = numbers.len() / element.components();
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": element.name()}),
        )
    }

    /// As [`Self::add_floats`], with the `min` and `max` that glTF asks of positions and key times.
    pub fn add_bounded_floats(&mut self, numbers: &[f32], element: Element) -> usize {
        let accessor = self.add_floats(numbers, element);
        let width = element.components();
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..width).filter_map(|first| numbers.iter().skip(first).step_by(width).copied().reduce(pick)).collect()
        };
        self.json["accessors"][accessor]["min"] = json!(bound(f32::min));
        self.json["accessors"][accessor]["max"] = json!(bound(f32::max));
        accessor
    }

    pub fn add_shorts(&mut self, numbers: &[u16], element: Element) -> usize {
        let view = self.add_view(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let count = numbers.len() / element.components();
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": UNSIGNED_SHORT, "count": count, "type": element.name()}),
        )
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view = self.add_view(indices.iter().flat_map(|index| index.to_le_bytes()));
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"}),
        )
    }

    /// A morph target's offsets, of which only those that are not zero are stored.
    pub fn add_offsets(&mut self, offsets: impl ExactSizeIterator<Item = Vec3>) -> usize {
        let count = offsets.len();
        let (rows, moved): (Vec<u32>, Vec<Vec3>) =
            (0..).zip(offsets).filter(|(_, offset)| *offset != Vec3::ZERO).unzip();
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
            let unmoved = (moved.len() < count).then_some(Vec3::ZERO);
            moved.iter().copied().chain(unmoved).reduce(pick).unwrap_or_default().to_array()
        };
        let (min, max) = (bound(Vec3::min), bound(Vec3::max));
        let mut accessor = json!({"componentType": FLOAT, "count": count, "type": "VEC3", "min": min, "max": max});
        if !rows.is_empty() {
            let indices = self.add_view(rows.iter().flat_map(|row| row.to_le_bytes()));
            let values = self.add_view(moved.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
            accessor["sparse"] = json!({
                "count": rows.len(),
                "indices": {"bufferView": indices, "componentType": UNSIGNED_INT},
                "values": {"bufferView": values},
            });
        }
        self.push("accessors", accessor)
    }

    pub fn finish(mut self) -> Result<Document> {
        if !self.binary.is_empty() {
            self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        }
        Document::parse(&join_glb(self.json.to_string().as_bytes(), &self.binary), None)
    }
}
