//! The mannequin as a VRM, with an outline, a blush that moves a texture, a hidden node under a constraint, and a spring.

use std::path::PathBuf;

use rigsmith_core::internal::gltf::{join_glb, list, read_container};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::{Library, Project};
use serde_json::{Value, json};

use crate::support::output;

/// A PNG of one pixel.
const PIXEL: &str = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC";

fn model() -> Vec<u8> {
    let mannequin = rigsmith_assets::mannequin();
    let (mut json, binary) = read_container(&mannequin).unwrap();
    let find = |key: &str, name: &str| list(&json[key]).iter().position(|entry| entry["name"] == name);
    let bone = |role: Role| Some((role.name(), json!({ "node": find("nodes", &role.name())? })));
    let bones: Value = Role::all().filter_map(bone).collect();
    let (face, body) = (find("nodes", "face").unwrap(), find("materials", "body").unwrap());
    let mesh = &json["meshes"][json["nodes"][face]["mesh"].as_u64().unwrap() as usize];
    let smile = list(&mesh["extras"]["targetNames"]).iter().position(|name| name == "mouthSmileLeft");
    let follower = json!({ "name": "follower", "extensions": {
        "KHR_node_visibility": { "visible": false },
        "VRMC_node_constraint": {
            "specVersion": "1.0",
            "constraint": { "rotation": { "source": find("nodes", "head"), "weight": 0.5 } },
        },
    }});
    let count = list(&json["nodes"]).len();
    let (tuft, tip) = (count + 1, count + 2);
    json["nodes"].as_array_mut().unwrap().extend([
        follower,
        json!({ "name": "tuft", "translation": [0, 1.8, 0], "children": [tip] }),
        json!({ "name": "tuft_tip", "translation": [0, 0, -0.2] }),
    ]);
    json["scenes"][0]["nodes"].as_array_mut().unwrap().extend([count, tuft].map(Value::from));
    json["extensions"]["VRMC_springBone"] = json!({
        "specVersion": "1.0",
        "springs": [{ "joints": [{ "node": tuft, "stiffness": 1, "gravityPower": 1 }, { "node": tip }] }],
    });
    json["images"] = json!([{ "uri": PIXEL }]);
    json["textures"] = json!([{ "source": 0 }]);
    json["materials"][body]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    json["materials"][body]["extensions"]["VRMC_materials_mtoon"] = json!({
        "specVersion": "1.0",
        "shadeColorFactor": [0.2, 0.2, 0.4],
        "outlineWidthMode": "worldCoordinates",
        "outlineWidthFactor": 0.005,
    });
    json["extensionsUsed"] =
        json!(["VRMC_vrm", "VRMC_materials_mtoon", "VRMC_node_constraint", "VRMC_springBone", "KHR_node_visibility"]);
    json["extensions"]["VRMC_vrm"] = json!({
        "specVersion": "1.0",
        "meta": { "name": "Mannequin", "authors": ["Rigsmith"], "licenseUrl": "https://vrm.dev/licenses/1.0/" },
        "humanoid": { "humanBones": bones },
        "lookAt": { "type": "bone" },
        "expressions": { "preset": { "happy": {
            "morphTargetBinds": [{ "node": face, "index": smile, "weight": 1 }],
            "materialColorBinds": [
                { "material": body, "type": "color", "targetValue": [1, 0.2, 0.2, 1] },
                { "material": body, "type": "shadeColor", "targetValue": [0.6, 0, 0, 1] },
            ],
            "textureTransformBinds": [{ "material": body, "scale": [2, 1], "offset": [0.5, 0.25] }],
        }}},
    });
    join_glb(json.to_string().as_bytes(), binary.unwrap())
}

/// The rig file of its export, which keeps the suffix.
pub fn export() -> PathBuf {
    let file = output("toon.vrm");
    std::fs::write(&file, model()).unwrap();
    let mut project = Project::import(file.to_str().unwrap(), Library::new(rigsmith_assets::builtin)).unwrap().0;
    project.rig.face.enabled = true;
    let extras = Extras { keep_vrm: true, ..Extras::default() };
    project.export_with(&output("toon"), extras, &|_| true).unwrap().written.remove(0)
}
