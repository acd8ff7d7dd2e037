//! What a VRM says besides its humanoid: constraints, the look, expressions, materials and the licence.

mod constraints;
mod expressions;
mod licence;
mod look;
mod reading;

use rigsmith_core::internal::gltf::read_container;
use rigsmith_core::internal::model::Role;
use serde_json::{Value, json};

use crate::files::builder::Gltf;

fn file_of(glb: &[u8]) -> Gltf {
    let (json, binary) = read_container(glb).unwrap();
    Gltf { json, binary: binary.unwrap().to_vec() }
}

/// The place of the node or the material with a name.
fn index_of(file: &Gltf, list: &str, name: &str) -> usize {
    file.json[list].as_array().unwrap().iter().position(|entry| entry["name"] == name).unwrap()
}

/// The mannequin as a VRM 1.0 that has these keys too.
fn mannequin_vrm(mut vrm: Value) -> Gltf {
    let mut file = file_of(&rigsmith_assets::mannequin());
    let nodes = file.json["nodes"].as_array().unwrap();
    for role in Role::all() {
        if let Some(node) = nodes.iter().position(|node| node["name"] == role.name()) {
            vrm["humanoid"]["humanBones"][role.name()] = json!({ "node": node });
        }
    }
    vrm["specVersion"] = "1.0".into();
    vrm["meta"]["licenseUrl"] = "https://vrm.dev/licenses/1.0/".into();
    file.json["extensionsUsed"] = json!(["VRMC_vrm"]);
    file.json["extensions"]["VRMC_vrm"] = vrm;
    file
}

/// In degrees. Unlike glam's, it is exact for small angles.
fn degrees_between(a: [f32; 4], b: [f32; 4]) -> f32 {
    let turn = glam::Quat::from_array(a).normalize() * glam::Quat::from_array(b).normalize().inverse();
    rigsmith_core::internal::math::angle_of(turn).to_degrees()
}
