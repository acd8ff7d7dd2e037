//! A prop in a bake.

use rigsmith_core::internal::gltf::Document;
use rigsmith_studio::bake::bake;
use serde_json::{Value, json};

use super::builder::Gltf;
use super::embedding::{PNG, bounded, carrying};
use super::folder::Folder;
use super::peers::validator_errors;

const SECOND_UVS: [f32; 6] = [0.25, 0.5, 0.75, 0.5, 0.25, 1.0];

fn glass() -> Gltf {
    let mut file = bounded(Gltf::triangle());
    file.attribute("NORMAL", &[0.0_f32, 0.0, 1.0].repeat(3), 3);
    file.attribute("TANGENT", &[1.0_f32, 0.0, 0.0, 1.0].repeat(3), 4);
    file.attribute("TEXCOORD_0", &[0.0_f32; 6], 2);
    file.attribute("TEXCOORD_1", &SECOND_UVS, 2);
    let view = file.view(PNG);
    file.push("images", json!({ "name": "dirt", "bufferView": view, "mimeType": "image/png" }));
    file.push("samplers", json!({ "minFilter": 9987, "wrapS": 33071 }));
    file.json["textures"] = json!([{ "name": "unused" }, { "source": 0, "sampler": 0 }]);
    let moved = json!({ "KHR_texture_transform": { "offset": [0.5, 0.0] } });
    let material = json!({
        "name": "Glass",
        "emissiveFactor": [1.0, 0.5, 0.0],
        "normalTexture": { "index": 1, "scale": 0.25 },
        "occlusionTexture": { "index": 1, "texCoord": 1, "strength": 0.5 },
        "extensions": {
            "KHR_materials_transmission": {
                "transmissionFactor": 0.9,
                "transmissionTexture": { "index": 1, "extensions": moved },
            },
            "KHR_materials_emissive_strength": { "emissiveStrength": 8.0 },
            "KHR_materials_volume": { "thicknessFactor": 0.5 },
        },
        "extras": { "shop": "north" },
    });
    file.primitive()["material"] = file.push("materials", material).into();
    file
}

/// The bake, and the prop's primitive in it.
fn baked(prop: &Gltf) -> (Document, Value) {
    let folder = Folder::new();
    let project = carrying(&folder.write("prop.glb", &prop.glb()));
    let glb = bake(&project, &project.rig.scene, 5.0).unwrap();
    let document = Document::parse(&glb, None).unwrap();
    assert_eq!(validator_errors(&[glb]), [""; 0]);
    let primitive = document.json["meshes"].as_array().unwrap().last().unwrap()["primitives"][0].clone();
    (document, primitive)
}

fn entry<'a>(document: &'a Document, list: &str, index: &Value) -> &'a Value {
    &document.json[list][index.as_u64().unwrap() as usize]
}

fn floats(document: &Document, accessor: &Value) -> Vec<f32> {
    let view = entry(document, "bufferViews", &entry(document, "accessors", accessor)["bufferView"]);
    let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
    document.buffers[0][start..][..length].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

#[test]
fn a_props_material_is_baked_whole_with_every_uv_set() {
    let prop = glass();
    let (document, primitive) = baked(&prop);
    let material = entry(&document, "materials", &primitive["material"]);
    let index = &material["normalTexture"]["index"];
    let expected = prop.json["materials"][0].to_string().replace("\"index\":1", &format!("\"index\":{index}"));
    assert_eq!(material.to_string(), expected);
    let texture = entry(&document, "textures", index);
    assert_eq!(*entry(&document, "samplers", &texture["sampler"]), prop.json["samplers"][0]);
    assert_eq!(document.images[texture["source"].as_u64().unwrap() as usize].as_deref(), Ok(PNG));
    assert_eq!(floats(&document, &primitive["attributes"]["TEXCOORD_1"]), SECOND_UVS);
    let used = document.json["extensionsUsed"].as_array().unwrap();
    assert!(["KHR_materials_transmission", "KHR_texture_transform"].iter().all(|name| used.contains(&json!(name))));
}

#[test]
fn a_props_tangents_and_thickness_follow_its_nodes_scale() {
    let mut prop = glass();
    prop.json["nodes"][0]["scale"] = json!([-2, 2, 2]);
    let (document, primitive) = baked(&prop);
    assert_eq!(floats(&document, &primitive["attributes"]["TANGENT"])[..4], [-1.0, 0.0, 0.0, -1.0]);
    let material = entry(&document, "materials", &primitive["material"]);
    assert_eq!(material["extensions"]["KHR_materials_volume"]["thicknessFactor"], 1.0);
}
