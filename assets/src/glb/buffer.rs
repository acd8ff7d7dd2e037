//! The binary chunk and the accessors into it. Each method returns the index of the accessor that it adds.

use glam::Vec3;
use serde_json::{Value, json};

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Clone, Copy)]
pub enum Usage {
    Vertices,
    Indices,
    Other,
}

#[derive(Default)]
pub struct Buffer {
    /// Always padded to a multiple of four.
    pub bytes: Vec<u8>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
}

impl Buffer {
    pub fn floats<const N: usize>(&mut self, rows: impl Iterator<Item = [f32; N]>, usage: Usage) -> usize {
        let rows: Vec<_> = rows.collect();
        let view = self.view(rows.iter().flatten().flat_map(|value| value.to_le_bytes()), usage);
        let mut accessor = float_accessor(&rows);
        accessor["bufferView"] = json!(view);
        self.add(accessor)
    }

    /// Stores only the offsets that are not zero.
    pub fn sparse(&mut self, offsets: &[Vec3]) -> usize {
        let mut moved: Vec<_> = (0..offsets.len()).filter(|&vertex| offsets[vertex] != Vec3::ZERO).collect();
        if moved.is_empty() {
            // An accessor with no data at all is legal, but many importers reject it.
            moved.push(0);
        }
        let indices = self.view(shorts(&moved), Usage::Other);
        let values = moved.iter().flat_map(|&vertex| offsets[vertex].to_array()).flat_map(f32::to_le_bytes);
        let values = self.view(values, Usage::Other);
        let mut accessor = float_accessor(&offsets.iter().map(Vec3::to_array).collect::<Vec<_>>());
        accessor["sparse"] = json!({
            "count": moved.len(),
            "indices": { "bufferView": indices, "componentType": UNSIGNED_SHORT },
            "values": { "bufferView": values },
        });
        self.add(accessor)
    }

    pub fn indices(&mut self, corners: &[usize]) -> usize {
        let view = self.view(shorts(corners), Usage::Indices);
        self.add(
            json!({ "bufferView": view, "componentType": UNSIGNED_SHORT, "count": corners.len(), "type": "SCALAR" }),
        )
    }

    pub fn joints(&mut self, rows: impl ExactSizeIterator<Item = [usize; 4]>) -> usize {
        let count = rows.len();
        let view = self.view(rows.flatten().map(|joint| joint as u8), Usage::Vertices);
        self.add(json!({ "bufferView": view, "componentType": UNSIGNED_BYTE, "count": count, "type": "VEC4" }))
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, usage: Usage) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        match usage {
            Usage::Vertices => view["target"] = json!(ARRAY_BUFFER),
            Usage::Indices => view["target"] = json!(ELEMENT_ARRAY_BUFFER),
            Usage::Other => {}
        }
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.push(view);
        self.views.len() - 1
    }

    fn add(&mut self, accessor: Value) -> usize {
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}

/// The triangle budget keeps every primitive far below 65,535 vertices.
fn shorts(indices: &[usize]) -> impl Iterator<Item = u8> {
    indices.iter().flat_map(|&index| (index as u16).to_le_bytes())
}

fn float_accessor<const N: usize>(rows: &[[f32; N]]) -> Value {
    let kind = match N {
        1 => "SCALAR",
        3 => "VEC3",
        4 => "VEC4",
        _ => "MAT4",
    };
    let mut accessor = json!({ "componentType": FLOAT, "count": rows.len(), "type": kind });
    // Key times and positions must state their bounds.
    if N <= 3 {
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N).filter_map(|column| rows.iter().map(|row| row[column]).reduce(pick)).collect()
        };
        accessor["min"] = json!(bound(f32::min));
        accessor["max"] = json!(bound(f32::max));
    }
    accessor
}
