//! Splits a mesh into one glTF primitive for each material.

use glam::Vec3;
use serde_json::{Value, json};

use super::buffer::Usage;
use super::{Document, MorphTarget};
use crate::geometry::Mesh;
use crate::material::Material;

/// Morph offsets shorter than these are dropped: metres, and the length of a change in a unit normal.
const LEAST_MOVE: f32 = 2e-5;
const LEAST_TURN: f32 = 0.01;

/// What a morph target adds to each vertex of the whole mesh.
struct Offsets {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
}

impl Document {
    /// Adds a mesh on a node of its own. A skinned one needs [`Document::with_skeleton`].
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh, targets: &[MorphTarget]) {
        let normals = mesh.normals();
        let offsets = targets.iter().map(|target| Offsets {
            positions: differences(&mesh.positions, &target.shape.positions, LEAST_MOVE),
            normals: differences(&normals, &target.shape.normals(), LEAST_TURN),
        });
        let offsets: Vec<_> = offsets.collect();
        let mut materials = Vec::new();
        for (_, material) in &mesh.triangles {
            index_or_push(&mut materials, *material);
        }
        let primitives: Vec<_> =
            materials.into_iter().map(|paint| self.primitive(mesh, &normals, &offsets, paint)).collect();

        let mut entry = json!({ "name": name, "primitives": primitives });
        if !targets.is_empty() {
            entry["weights"] = json!(vec![0.0; targets.len()]);
            entry["extras"] = json!({ "targetNames": targets.iter().map(|target| target.name).collect::<Vec<_>>() });
        }
        let mut node = json!({ "name": name, "mesh": self.meshes.len() });
        if !mesh.weights.is_empty() {
            node["skin"] = json!(0);
        }
        self.meshes.push(entry);
        self.scene_roots.push(self.nodes.len());
        self.nodes.push(node);
    }

    fn primitive(&mut self, mesh: &Mesh, normals: &[Vec3], offsets: &[Offsets], material: Material) -> Value {
        let painted = mesh.triangles.iter().filter(|(_, paint)| *paint == material);
        let corners: Vec<_> = painted.flat_map(|(corners, _)| *corners).collect();
        let mut used = corners.clone();
        used.sort_unstable();
        used.dedup();
        let corners: Vec<_> = corners.iter().map(|corner| used.partition_point(|vertex| vertex < corner)).collect();
        let pick = |values: &[Vec3]| used.iter().map(|&vertex| values[vertex]).collect::<Vec<_>>();

        let buffer = &mut self.buffer;
        let mut attributes = json!({
            "POSITION": buffer.floats(pick(&mesh.positions).iter().map(Vec3::to_array), Usage::Vertices),
            "NORMAL": buffer.floats(pick(normals).iter().map(Vec3::to_array), Usage::Vertices),
        });
        if !mesh.weights.is_empty() {
            let bindings = used.iter().map(|&vertex| mesh.weights[vertex].0);
            attributes["JOINTS_0"] = json!(buffer.joints(bindings.clone().map(|four| four.map(|entry| entry.0))));
            attributes["WEIGHTS_0"] =
                json!(buffer.floats(bindings.map(|four| four.map(|entry| entry.1)), Usage::Vertices));
        }
        let mut primitive = json!({
            "attributes": attributes,
            "indices": buffer.indices(&corners),
            "material": index_or_push(&mut self.materials, material),
        });
        if !offsets.is_empty() {
            let target = |offsets: &Offsets| {
                let [positions, normals] = [&offsets.positions, &offsets.normals].map(|all| buffer.sparse(&pick(all)));
                json!({ "POSITION": positions, "NORMAL": normals })
            };
            primitive["targets"] = offsets.iter().map(target).collect();
        }
        primitive
    }
}

fn differences(from: &[Vec3], to: &[Vec3], least: f32) -> Vec<Vec3> {
    from.iter().zip(to).map(|(&from, &to)| if from.distance(to) < least { Vec3::ZERO } else { to - from }).collect()
}

fn index_or_push(list: &mut Vec<Material>, material: Material) -> usize {
    list.iter().position(|&known| known == material).unwrap_or_else(|| {
        list.push(material);
        list.len() - 1
    })
}
