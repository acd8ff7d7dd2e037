//! Writes small glTF files, with none of the code that is being tested.

use glam::{Affine3A, Mat4};
use rigsmith_core::Error;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::Character;
use serde_json::{Value, json};

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

/// A type of number that an accessor can hold.
pub trait Component: Copy {
    const CODE: u32;

    fn bytes(self) -> impl IntoIterator<Item = u8>;
}

macro_rules! components {
    ($($type:ty = $code:literal),*) => {
        $(impl Component for $type {
            const CODE: u32 = $code;

            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }
        })*
    };
}
components!(i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126);

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    pub fn with_nodes(nodes: Value) -> Self {
        Self { json: json!({ "asset": { "version": "2.0" }, "nodes": nodes }), binary: Vec::new() }
    }

    /// One triangle on node 0, `Body`. Its positions are accessor 0.
    pub fn triangle() -> Self {
        let mut file = Self::with_nodes(json!([{ "name": "Body", "mesh": 0 }]));
        file.push("meshes", json!({ "primitives": [{}] }));
        file.attribute("POSITION", &TRIANGLE, 3);
        file
    }

    /// The triangle, wholly on the first of `count` joints with no bind matrices. Joint `i` is node `i + 1`, at
    /// `z = i`.
    pub fn skinned_triangle(count: usize) -> Self {
        let mut file = Self::triangle();
        let joint = |z: usize| file.push("nodes", json!({ "name": format!("joint {z}"), "translation": [0, 0, z] }));
        let joints: Vec<usize> = (0..count).map(joint).collect();
        file.json["nodes"][0]["skin"] = file.push("skins", json!({ "joints": joints })).into();
        file.attribute("JOINTS_0", &[0_u8; 12], 4);
        file.attribute("WEIGHTS_0", &[1.0_f32, 0.0, 0.0, 0.0].repeat(3), 4);
        file
    }

    pub fn push(&mut self, key: &str, entry: Value) -> usize {
        if self.json[key].is_null() {
            self.json[key] = json!([]);
        }
        let list = self.json[key].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.binary.len();
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }))
    }

    pub fn accessor<T: Component>(&mut self, numbers: &[T], width: usize) -> usize {
        let view = self.view(&numbers.iter().flat_map(|number| number.bytes()).collect::<Vec<_>>());
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let count = numbers.len() / width;
        self.push("accessors", json!({ "bufferView": view, "componentType": T::CODE, "count": count, "type": kind }))
    }

    pub fn matrices(&mut self, matrices: impl IntoIterator<Item = Affine3A>) -> usize {
        let numbers: Vec<f32> = matrices.into_iter().flat_map(|matrix| Mat4::from(matrix).to_cols_array()).collect();
        self.accessor(&numbers, 16)
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Sets an attribute of the first primitive, and returns its accessor.
    pub fn attribute<T: Component>(&mut self, name: &str, numbers: &[T], width: usize) -> &mut Value {
        let accessor = self.accessor(numbers, width);
        self.primitive()["attributes"][name] = accessor.into();
        &mut self.json["accessors"][accessor]
    }

    /// Adds a clip. A channel is a node, a path and its values at `times`.
    pub fn clip(&mut self, name: &str, interpolation: &str, times: &[f32], channels: &[(usize, &str, Vec<f32>)]) {
        let input = self.accessor(times, 1);
        let (mut samplers, mut targets) = (Vec::new(), Vec::new());
        for (node, path, values) in channels {
            let width = match *path {
                "rotation" => 4,
                "weights" => 1,
                _ => 3,
            };
            targets.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
            let output = self.accessor(values, width);
            samplers.push(json!({ "input": input, "output": output, "interpolation": interpolation }));
        }
        self.push("animations", json!({ "name": name, "samplers": samplers, "channels": targets }));
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.binary.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    pub fn character(&self) -> Character {
        read(&self.glb()).unwrap()
    }
}

pub fn read(bytes: &[u8]) -> Result<Character, Error> {
    import(&Document::parse(bytes, None)?)
}
