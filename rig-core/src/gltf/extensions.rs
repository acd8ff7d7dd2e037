//! Which extensions are read. Each of the others is a repair, by its name.

use std::collections::BTreeSet;

use serde_json::Value;

use super::accessor::Reader;
use super::list;

const READ: [&str; 21] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
    "VRMC_materials_hdr_emissiveMultiplier",
    "VRMC_materials_mtoon",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_vrm",
    "VRMC_vrm_animation",
    SPECULAR_GLOSSINESS,
];
const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";

pub fn list_unread(reader: &Reader) {
    let json = &reader.document.json;
    let mut names: BTreeSet<&str> = list(&json["extensionsUsed"]).iter().filter_map(Value::as_str).collect();
    // Not every exporter declares what it uses.
    gather_names(json, &mut names);
    for name in names {
        if name == SPECULAR_GLOSSINESS {
            reader.repair(format!("Of the extension {name} only the diffuse colour is drawn; a baked file keeps it."));
        } else if !READ.contains(&name) {
            reader.repair(format!("The extension {name} is not read; a baked file keeps it."));
        }
    }
}

fn gather_names<'a>(value: &'a Value, names: &mut BTreeSet<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather_names(item, names)),
        Value::Object(object) => {
            let extensions = object.get("extensions").and_then(Value::as_object);
            names.extend(extensions.into_iter().flatten().map(|(name, _)| name.as_str()));
            for (_, item) in object.iter().filter(|(key, _)| *key != "extras") {
                gather_names(item, names);
            }
        }
        _ => {}
    }
}
