//! The mannequin with a ponytail, a tail and a skirt, each on bones of its own.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3, vec3};
use rigsmith_studio::glb::Writer;
use serde_json::{Value, json};

use crate::files::builder::Gltf;
use crate::support::mannequin;

/// Columns of the skirt's mesh between two chains, and rows along one bone.
const FINENESS: usize = 3;
const TUBE_SIDES: usize = 6;
const WAIST: Vec3 = vec3(0.19, 0.98, 0.145);

#[derive(Clone, Copy, Debug)]
pub struct Skirt {
    pub chains: usize,
    pub bones: usize,
    pub length: f32,
    /// How much wider the hem's radius is than the waist's.
    pub flare: f32,
}

pub const KNEE_LENGTH: Skirt = Skirt { chains: 8, bones: 3, length: 0.48, flare: 0.1 };

/// A mesh that is being sewn, with its own skin.
#[derive(Default)]
struct Garment {
    nodes: Vec<usize>,
    places: Vec<Vec3>,
    positions: Vec<f32>,
    slots: Vec<u16>,
    weights: Vec<f32>,
    indices: Vec<u32>,
}

impl Garment {
    /// On two of its bones, with `share` on the second.
    fn vertex(&mut self, point: Vec3, [first, second]: [usize; 2], share: f32) {
        self.positions.extend(point.to_array());
        self.slots.extend([first as u16, if share > 0.0 { second as u16 } else { 0 }, 0, 0]);
        self.weights.extend([1.0 - share, share, 0.0, 0.0]);
    }

    /// Joins all of its vertices as rings of this many.
    fn join_rings(&mut self, round: usize) {
        for corner in 0..self.positions.len() / 3 - round {
            let next = corner - corner % round + (corner + 1) % round;
            self.indices.extend([corner, corner + round, next, next, corner + round, next + round].map(|i| i as u32));
        }
    }
}

fn list_node(nodes: &mut Value, node: usize) {
    *nodes = nodes.as_array().into_iter().flatten().cloned().chain([node.into()]).collect();
}

struct Tailor {
    file: Gltf,
    has_names: bool,
}

impl Tailor {
    /// Adds a bone at each point but the last, and returns the first one's slot.
    fn chain(&mut self, garment: &mut Garment, name: &str, holder: &str, points: &[Vec3]) -> usize {
        let project = mannequin();
        let joint = project.joint(holder).unwrap();
        let mut parent = project.skeleton().node(joint).index();
        let mut above = Vec3::from(project.skeleton().position(joint));
        for (index, &point) in points[..points.len() - 1].iter().enumerate() {
            let count = self.file.json["nodes"].as_array().unwrap().len();
            let name = if self.has_names { format!("{name}_{index}") } else { format!("Bone.{count}") };
            let node = self.file.push("nodes", json!({ "name": name, "translation": (point - above).to_array() }));
            list_node(&mut self.file.json["nodes"][parent]["children"], node);
            garment.nodes.push(node);
            garment.places.push(point);
            (parent, above) = (node, point);
        }
        garment.nodes.len() + 1 - points.len()
    }

    fn tube(&mut self, name: &str, holder: &str, points: &[Vec3], radius: f32) {
        let mut garment = Garment::default();
        self.chain(&mut garment, name, holder, points);
        for ring in 0..=(points.len() - 1) * FINENESS {
            let bone = ring.saturating_sub(1) / FINENESS;
            let (start, end) = (points[bone], points[bone + 1]);
            let middle = start.lerp(end, ring as f32 / FINENESS as f32 - bone as f32);
            for side in 0..TUBE_SIDES {
                let (sin, cos) = (TAU * side as f32 / TUBE_SIDES as f32).sin_cos();
                let outward = Vec3::X * cos + (end - start).normalize().cross(Vec3::X) * sin;
                garment.vertex(middle + outward * radius, [bone; 2], 0.0);
            }
        }
        garment.join_rings(TUBE_SIDES);
        self.put_on(garment, &format!("{name} mesh"));
    }

    fn skirt(&mut self, Skirt { chains, bones, length, flare }: Skirt) {
        let at = |turns: f32, down: f32| {
            let (sin, cos) = (TAU * turns).sin_cos();
            vec3(sin * (WAIST.x + flare * down), WAIST.y - length * down, cos * (WAIST.z + flare * down))
        };
        let mut garment = Garment::default();
        for chain in 0..chains {
            let points =
                Vec::from_iter((0..=bones).map(|row| at(chain as f32 / chains as f32, row as f32 / bones as f32)));
            self.chain(&mut garment, &format!("skirt{chain}"), "hips", &points);
        }
        let (round, rows) = (chains * FINENESS, bones * FINENESS);
        for row in 0..=rows {
            let bone = row.saturating_sub(1) / FINENESS;
            for column in 0..round {
                let slots = [0, 1].map(|step| (column / FINENESS + step) % chains * bones + bone);
                let point = at(column as f32 / round as f32, row as f32 / rows as f32);
                garment.vertex(point, slots, (column % FINENESS) as f32 / FINENESS as f32);
            }
        }
        garment.join_rings(round);
        self.put_on(garment, "skirt mesh");
    }

    fn put_on(&mut self, garment: Garment, name: &str) {
        let file = &mut self.file;
        let attributes = json!({
            "POSITION": file.accessor(&garment.positions, 3),
            "JOINTS_0": file.accessor(&garment.slots, 4),
            "WEIGHTS_0": file.accessor(&garment.weights, 4),
        });
        let indices = file.accessor(&garment.indices, 1);
        let binds = file.matrices(garment.places.iter().map(|&place| Affine3A::from_translation(-place)));
        let skin = file.push("skins", json!({ "joints": garment.nodes, "inverseBindMatrices": binds }));
        let primitive = json!({ "attributes": attributes, "indices": indices });
        let mesh = file.push("meshes", json!({ "primitives": [primitive] }));
        let node = file.push("nodes", json!({ "name": name, "mesh": mesh, "skin": skin }));
        list_node(&mut file.json["scenes"][0]["nodes"], node);
    }
}

/// With names, the chains start at `ponytail_0`, `tail_0` and `skirt0_0`.
pub fn outfit(skirt: Skirt, has_names: bool) -> Gltf {
    let glb = Writer::new(&mannequin().model.document).unwrap().finish();
    let text_end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let file = Gltf { json: serde_json::from_slice(&glb[20..text_end]).unwrap(), binary: glb[text_end + 8..].to_vec() };
    let mut tailor = Tailor { file, has_names };
    let ponytail = [(1.71, -0.1), (1.67, -0.17), (1.56, -0.19), (1.45, -0.19), (1.34, -0.19)];
    tailor.tube("ponytail", "head", &ponytail.map(|(y, z)| vec3(0.0, y, z)), 0.025);
    let tail = Vec::from_iter((0..=5).map(|bone| vec3(0.0, 1.0 - 0.03 * bone as f32, -0.12 - 0.13 * bone as f32)));
    tailor.tube("tail", "hips", &tail, 0.03);
    tailor.skirt(skirt);
    tailor.file
}
