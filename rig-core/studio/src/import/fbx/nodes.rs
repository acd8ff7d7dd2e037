//! The hierarchy. Cameras, lights and markers stay in it, as empty nodes.

use serde_json::json;
use ufbx::{Node, Scene};

use super::convert::number_of;
use super::rest::Rest;
use super::{Output, quoted};
use crate::glb::set_transform;

/// FBX's own name for the node above all others. It is kept, since glTF wants one root above a skin's joints.
const ROOT_NAME: &str = "RootNode";

pub fn add_nodes(scene: &Scene, rest: &Rest, output: &mut Output) {
    for (node, local) in scene.nodes.iter().zip(&rest.local) {
        let mut entry = json!({"name": name_of(node)});
        set_transform(&mut entry, local);
        if !node.children.is_empty() {
            entry["children"] = node.children.iter().map(|child| number_of(child)).collect();
        }
        output.gltf.push("nodes", entry);
    }
    output.gltf.json["scene"] = output.gltf.push("scenes", json!({"nodes": [number_of(&scene.root_node)]})).into();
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
