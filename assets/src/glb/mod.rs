//! Writes meshes, the skeleton and clips as a glTF 2.0 binary.

mod buffer;
mod mesh;

use buffer::{Buffer, Usage};
use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use crate::geometry::Mesh;
use crate::material::Material;
use crate::skeleton::{HIPS, JOINT_COUNT, JOINTS, ROOT, offset};

/// The same mesh in another shape.
pub struct MorphTarget {
    pub name: &'static str,
    pub shape: Mesh,
}

/// An animation of the whole skeleton, with one value in each track for each time.
pub struct Clip {
    pub name: &'static str,
    pub seconds: Vec<f32>,
    pub hips_translations: Vec<Vec3>,
    /// A track for each joint.
    pub rotations: Vec<Vec<Quat>>,
}

#[derive(Default)]
pub struct Document {
    buffer: Buffer,
    nodes: Vec<Value>,
    scene_roots: Vec<usize>,
    meshes: Vec<Value>,
    materials: Vec<Material>,
    skins: Vec<Value>,
    animations: Vec<Value>,
}

impl Document {
    /// A document whose first nodes are the mannequin's joints, bound as skin 0.
    pub fn with_skeleton() -> Self {
        let mut document = Self { scene_roots: vec![ROOT], ..Self::default() };
        for (index, joint) in JOINTS.iter().enumerate() {
            let mut node = json!({ "name": joint.name, "translation": offset(index).to_array() });
            let children: Vec<_> = (0..JOINT_COUNT).filter(|&child| JOINTS[child].parent == Some(index)).collect();
            if !children.is_empty() {
                node["children"] = json!(children);
            }
            document.nodes.push(node);
        }
        let binds = JOINTS.iter().map(|joint| Mat4::from_translation(-joint.position).to_cols_array());
        let binds = document.buffer.floats(binds, Usage::Other);
        let joints: Vec<_> = (0..JOINT_COUNT).collect();
        document
            .skins
            .push(json!({ "name": "mannequin", "skeleton": ROOT, "joints": joints, "inverseBindMatrices": binds }));
        document
    }

    pub fn add_clip(&mut self, clip: &Clip) {
        let every_key = self.buffer.floats(clip.seconds.iter().map(|&time| [time]), Usage::Other);
        let ends = [clip.seconds.first(), clip.seconds.last()];
        let ends = self.buffer.floats(ends.into_iter().flatten().map(|&time| [time]), Usage::Other);
        let translations = self.buffer.floats(clip.hips_translations.iter().map(Vec3::to_array), Usage::Other);
        let mut samplers = vec![json!({ "input": every_key, "output": translations, "interpolation": "LINEAR" })];
        let mut channels = vec![json!({ "sampler": 0, "target": { "node": HIPS, "path": "translation" } })];
        for (joint, track) in clip.rotations.iter().enumerate().skip(HIPS) {
            // A still joint is keyed too, so that no player leaves it as the previous clip had it.
            let still = track.iter().all(|&rotation| rotation == track[0]);
            let (input, keys) = if still { (ends, &track[..2]) } else { (every_key, &track[..]) };
            let output = self.buffer.floats(keys.iter().map(|rotation| rotation.to_array()), Usage::Other);
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": joint, "path": "rotation" } }));
            samplers.push(json!({ "input": input, "output": output, "interpolation": "LINEAR" }));
        }
        self.animations.push(json!({ "name": clip.name, "samplers": samplers, "channels": channels }));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut root = json!({
            "asset": { "version": "2.0", "generator": "Rigsmith" },
            "scene": 0,
            "scenes": [{ "nodes": self.scene_roots }],
            "buffers": [{ "byteLength": self.buffer.bytes.len() }],
        });
        let lists = [
            ("nodes", self.nodes),
            ("meshes", self.meshes),
            ("materials", self.materials.into_iter().map(Material::to_json).collect()),
            ("skins", self.skins),
            ("animations", self.animations),
            ("accessors", self.buffer.accessors),
            ("bufferViews", self.buffer.views),
        ];
        // glTF forbids empty lists.
        for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            root[key] = Value::Array(list);
        }
        container(root.to_string().into_bytes(), &self.buffer.bytes)
    }
}

fn container(mut text: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    /// The file's header and those of its two chunks.
    const HEADER_BYTES: usize = 12 + 8 + 8;
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let total = word(HEADER_BYTES + text.len() + binary.len());
    [b"glTF", &word(2)[..], &total, &word(text.len()), b"JSON", &text, &word(binary.len()), b"BIN\0", binary].concat()
}
