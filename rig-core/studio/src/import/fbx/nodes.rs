//! The hierarchy, less the cameras and lights, which often lie far from the model and would count towards its size.

use serde_json::json;
use ufbx::{ElementType, Node, Scene};

use super::convert::number_of;
use super::rest::Rest;
use super::{Output, quoted};
use crate::glb::set_transform;

/// FBX's own name for the node above all others. It is kept, since glTF wants one root above a skin's joints.
const ROOT_NAME: &str = "RootNode";

/// For each FBX node by its number, its index in the document.
pub struct NodeIndices(Vec<Option<usize>>);

impl NodeIndices {
    pub fn of(scene: &Scene, rest: &Rest) -> Self {
        let mut indices = 0..;
        let is_kept = |node: &Node| rest.is_bone[number_of(node)] || !is_camera_or_light(node);
        Self(scene.nodes.iter().map(|node| if is_kept(node) { indices.next() } else { None }).collect())
    }

    /// `None` for a node that is left out.
    pub fn get(&self, number: usize) -> Option<usize> {
        self.0[number]
    }

    /// For a bone, or a node with a mesh.
    pub fn of_kept(&self, number: usize) -> usize {
        self.get(number).expect("bones and meshes are never left out")
    }
}

/// Whether it is a camera, a light or the point that one aims at, and carries nothing.
fn is_camera_or_light(node: &Node) -> bool {
    let kinds = [ElementType::Camera, ElementType::CameraSwitcher, ElementType::StereoCamera, ElementType::Light];
    let is_aimed_at = node.element.connections_src.iter().any(|connection| connection.dst_prop == "LookAtProperty");
    let carries_nothing = node.children.is_empty() && node.mesh.is_none();
    carries_nothing && !node.is_root && (kinds.contains(&node.attrib_type) || is_aimed_at)
}

pub fn add_nodes(scene: &Scene, rest: &Rest, output: &mut Output) {
    let mut left_out = Vec::new();
    for (node, local) in scene.nodes.iter().zip(&rest.local) {
        if output.nodes.get(number_of(node)).is_none() {
            left_out.push(name_of(node));
            continue;
        }
        let mut entry = json!({"name": name_of(node)});
        set_transform(&mut entry, local);
        let children: Vec<usize> =
            node.children.iter().filter_map(|child| output.nodes.get(number_of(child))).collect();
        if !children.is_empty() {
            entry["children"] = children.into();
        }
        output.gltf.push("nodes", entry);
    }
    let root = output.nodes.get(number_of(&scene.root_node));
    output.gltf.json["scene"] = output.gltf.push("scenes", json!({"nodes": [root]})).into();
    if !left_out.is_empty() {
        output.repairs.push(format!("Cameras and lights are left out: {}.", quoted(&left_out)));
    }
    if !rest.reset.is_empty() {
        let names: Vec<String> = rest.reset.iter().map(|&node| name_of(&scene.nodes[node])).collect();
        output.repairs.push(format!("The transform of {} is not a number, or absurd; it is reset.", quoted(&names)));
    }
}

/// The source's name. A node that ufbx has added gets one that Auto Setup cannot take for a bone's.
pub fn name_of(node: &Node) -> String {
    match node.parent.as_deref() {
        None => ROOT_NAME.to_owned(),
        Some(_) if node.is_scale_helper => format!("scale helper {}", number_of(node)),
        Some(parent) if node.is_geometry_transform_helper => format!("{} geometry", parent.element.name),
        Some(_) => node.element.name.to_string(),
    }
}

/// The node that the artist made: this one, or the one that ufbx added it to.
pub fn authored(node: &Node) -> &Node {
    match node.parent.as_deref() {
        Some(parent) if node.is_scale_helper || node.is_geometry_transform_helper => authored(parent),
        _ => node,
    }
}
