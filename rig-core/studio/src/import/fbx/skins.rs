//! Skins: one for each skinned mesh, and one that marks the remaining bones as joints.

use std::collections::{HashMap, HashSet};

use glam::{Affine3A, Mat4};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{list, number};
use rigsmith_core::internal::limits::{MAX_WEIGHTS, are_sane};
use rigsmith_core::internal::math::inverse;
use serde_json::{Value, json};
use ufbx::{Mesh, Node, Scene, SkinningMethod};

use super::Output;
use super::convert::{affine, number_of};
use super::nodes::name_of;
use super::rest::Rest;
use crate::import::builder::{Builder, Element};

/// Weights to one of glTF's `WEIGHTS_n`.
const SET_SIZE: usize = 4;
/// A smaller weight is rounding.
const LEAST_WEIGHT: f64 = 1e-6;

struct Joint {
    node: usize,
    inverse_bind: Affine3A,
}

#[derive(Clone, Copy, Default)]
struct Influence {
    /// A place among the skin's joints.
    slot: u16,
    weight: f64,
}

/// All of a mesh's skin deformers, as one.
#[derive(Default)]
pub struct Skin {
    joints: Vec<Joint>,
    slots_by_node: HashMap<usize, u16>,
    /// For each vertex of the FBX mesh: strongest first, summing to one.
    influences: Vec<Vec<Influence>>,
}

impl Skin {
    /// `None` for a mesh that no bone moves.
    pub fn of(node: &Node, mesh: &Mesh, output: &mut Output) -> Result<Option<Self>> {
        if mesh.skin_deformers.iter().all(|deformer| deformer.weights.is_empty()) {
            return Ok(None);
        }
        let mut skin = Self { influences: vec![Vec::new(); mesh.num_vertices], ..Self::default() };
        for cluster in mesh.skin_deformers.iter().flat_map(|deformer| &deformer.clusters) {
            let Some(bone) = cluster.bone_node.as_deref() else { continue };
            output.budget.spend(cluster.weights.len(), size_of::<Influence>())?;
            let slot = skin.slot_for(number_of(bone), affine(&cluster.geometry_to_bone));
            for (&vertex, &weight) in cluster.vertices.iter().zip(&cluster.weights) {
                let is_usable = weight >= LEAST_WEIGHT && are_sane(&[weight as f32]);
                if let Some(influences) = skin.influences.get_mut(vertex as usize).filter(|_| is_usable) {
                    influences.push(Influence { slot, weight });
                }
            }
        }

        let label = format!("Mesh \"{}\"", name_of(node));
        let crowded = skin.influences.iter_mut().map(normalize).filter(|&is_crowded| is_crowded).count();
        if crowded > 0 {
            let cause = format!("{label} has {crowded} vertices with over {MAX_WEIGHTS} weights");
            output.repairs.push(format!("{cause}; the smallest are left out."));
        }
        let is_loose = |vertex: &usize| {
            let is_drawn = mesh.vertex_first_index.get(*vertex).is_some_and(|&corner| corner != u32::MAX);
            is_drawn && skin.influences[*vertex].is_empty()
        };
        let loose: Vec<usize> = (0..mesh.num_vertices).filter(is_loose).collect();
        if !loose.is_empty() {
            let slot = skin.slot_for(number_of(node), Affine3A::IDENTITY);
            loose.iter().for_each(|&vertex| skin.influences[vertex].push(Influence { slot, weight: 1.0 }));
            let count = loose.len();
            output.repairs.push(format!("{label} has {count} vertices with no weights; they stay with its node."));
        }
        let methods = [SkinningMethod::DualQuaternion, SkinningMethod::BlendedDqLinear];
        if mesh.skin_deformers.iter().any(|deformer| methods.contains(&deformer.skinning_method)) {
            output.repairs.push(format!("{label} is skinned with dual quaternions; linear skinning is used."));
        }
        Ok(Some(skin))
    }

    /// glTF lets a skin name a node once, so the first bind matrix for it counts.
    fn slot_for(&mut self, node: usize, inverse_bind: Affine3A) -> u16 {
        *self.slots_by_node.entry(node).or_insert_with(|| {
            self.joints.push(Joint { node, inverse_bind });
            // A slot is a node, and the limit on nodes is below this type's.
            (self.joints.len() - 1) as u16
        })
    }

    /// Adds the joints and weights of these vertices of the FBX mesh to a primitive's attributes.
    pub fn add_attributes(&self, vertices: &[usize], attributes: &mut Value, gltf: &mut Builder) {
        let most = vertices.iter().map(|&vertex| self.influences[vertex].len()).max().unwrap_or_default();
        for set in 0..most.div_ceil(SET_SIZE) {
            let places = set * SET_SIZE..(set + 1) * SET_SIZE;
            let influences = vertices.iter().flat_map(|&vertex| {
                places.clone().map(move |place| self.influences[vertex].get(place).copied().unwrap_or_default())
            });
            let (slots, weights): (Vec<u16>, Vec<f32>) = influences.map(|one| (one.slot, one.weight as f32)).unzip();
            attributes[format!("JOINTS_{set}")] = gltf.add_shorts(&slots, Element::Vec4).into();
            attributes[format!("WEIGHTS_{set}")] = gltf.add_floats(&weights, Element::Vec4).into();
        }
    }

    /// Returns its index among the document's skins.
    pub fn add(mut self, node: &Node, rest: &Rest, output: &mut Output) -> usize {
        let mut is_mended = false;
        for joint in self.joints.iter_mut().filter(|joint| !are_sane(&joint.inverse_bind.to_cols_array())) {
            joint.inverse_bind = bound_at_rest(joint.node, rest, &rest.world[number_of(node)]);
            is_mended = true;
        }
        if is_mended {
            let cause = format!("Mesh \"{}\" has bind matrices that are not numbers", name_of(node));
            output.repairs.push(format!("{cause}; those bones are bound as they rest."));
        }
        add_skin(&self.joints, &mut output.gltf)
    }
}

/// Merges, sorts and scales a vertex's influences. True if there were too many to keep.
fn normalize(influences: &mut Vec<Influence>) -> bool {
    influences.sort_by_key(|influence| influence.slot);
    influences.dedup_by(|later, kept| {
        let is_same = later.slot == kept.slot;
        if is_same {
            kept.weight += later.weight;
        }
        is_same
    });
    influences.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let is_crowded = influences.len() > MAX_WEIGHTS;
    influences.truncate(MAX_WEIGHTS);
    let sum: f64 = influences.iter().map(|influence| influence.weight).sum();
    influences.iter_mut().for_each(|influence| influence.weight /= sum);
    is_crowded
}

fn bound_at_rest(node: usize, rest: &Rest, world_from_mesh: &Affine3A) -> Affine3A {
    let inverse_bind = inverse(&rest.world[node]).map(|bone_from_world| bone_from_world * *world_from_mesh);
    inverse_bind.filter(|matrix| are_sane(&matrix.to_cols_array())).unwrap_or_default()
}

fn add_skin(joints: &[Joint], gltf: &mut Builder) -> usize {
    let matrices: Vec<f32> = joints.iter().flat_map(|joint| Mat4::from(joint.inverse_bind).to_cols_array()).collect();
    let nodes: Vec<usize> = joints.iter().map(|joint| joint.node).collect();
    let skin = json!({"joints": nodes, "inverseBindMatrices": gltf.add_floats(&matrices, Element::Mat4)});
    gltf.push("skins", skin)
}

/// A skin is glTF's only way to say that a node is a bone, so the bones that move no mesh get one too.
pub fn add_loose_bones(scene: &Scene, rest: &Rest, output: &mut Output) {
    let skins = list(&output.gltf.json["skins"]);
    let marked: HashSet<usize> = skins.iter().flat_map(|skin| list(&skin["joints"])).filter_map(number).collect();
    let loose = (0..scene.nodes.len()).filter(|node| rest.is_bone[*node] && !marked.contains(node));
    let joints: Vec<Joint> =
        loose.map(|node| Joint { node, inverse_bind: bound_at_rest(node, rest, &Affine3A::IDENTITY) }).collect();
    if !joints.is_empty() {
        add_skin(&joints, &mut output.gltf);
    }
}
