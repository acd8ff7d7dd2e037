//! What in a written GLB makes Godot 4.6 or Bevy 0.19 refuse it.

use std::collections::BTreeSet;

use rigsmith_core::internal::gltf::{list, read_container};
use serde_json::Value;

use super::animations::POINTER;
use super::portable::{Compression, is_compression};

/// The extensions that a file may require of each.
const GODOT_READS: [&str; 13] = [
    "EXT_texture_webp",
    "GODOT_single_root",
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "OMI_collider",
    "OMI_physics_body",
    "OMI_physics_shape",
];
const BEVY_READS: [&str; 6] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_texture_transform",
];
/// Of the joints of one skin, and of the shapes of one mesh.
const BEVY_LIMIT: usize = 256;

/// A sentence for each reason. `file` is what to call the GLB, and `compression` is how it was written.
pub fn engine_warnings(file: &str, glb: &[u8], compression: Compression) -> Vec<String> {
    let Ok((json, _)) = read_container(glb) else { return Vec::new() };
    let mut warnings = required_extensions(file, &json, compression);
    warnings.extend(pointers(file, &json));
    let joints = list(&json["skins"]).iter().map(|skin| list(&skin["joints"]).len());
    let primitives = list(&json["meshes"]).iter().flat_map(|mesh| list(&mesh["primitives"]));
    let shapes = primitives.map(|primitive| list(&primitive["targets"]).len());
    for (most, what) in [(joints.max(), "joints in one skin"), (shapes.max(), "shapes on one mesh")] {
        warnings.extend(most.filter(|&most| most > BEVY_LIMIT).map(|most| {
            format!("Warning: {file} has {most} {what}, and Bevy draws up to {BEVY_LIMIT}. For Bevy, split the mesh.")
        }));
    }
    warnings
}

fn required_extensions(file: &str, json: &Value, compression: Compression) -> Vec<String> {
    let warning = |extension: &str| {
        let engines = match (GODOT_READS.contains(&extension), BEVY_READS.contains(&extension)) {
            // The channels that use it are named instead.
            _ if extension == POINTER => return None,
            (true, true) => return None,
            (true, false) => "Bevy refuses",
            (false, true) => "Godot refuses",
            (false, false) => "Godot and Bevy refuse",
        };
        let mend = match compression {
            _ if !is_compression(extension) => "Save the model without that extension.",
            Compression::Keep => "It is decoded unless you keep the compression.",
            Compression::Decode => "One of its images cannot be decoded: give the model a PNG or a JPEG there.",
        };
        Some(format!("Warning: {engines} {file}, which requires {extension}. {mend}"))
    };
    list(&json["extensionsRequired"]).iter().filter_map(Value::as_str).filter_map(warning).collect()
}

fn pointers(file: &str, json: &Value) -> Option<String> {
    let channels = list(&json["animations"]).iter().flat_map(|animation| list(&animation["channels"]));
    let pointers: BTreeSet<&str> =
        channels.filter_map(|channel| channel["target"]["extensions"][POINTER]["pointer"].as_str()).collect();
    let first = pointers.first()?;
    let others = if pointers.len() > 1 { format!(" and {} more", pointers.len() - 1) } else { String::new() };
    Some(format!(
        "Warning: Bevy refuses {file}, whose clips drive {first}{others} by {POINTER}. For Bevy, save the model \
         without those tracks."
    ))
}
