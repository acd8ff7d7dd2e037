use glam::Vec4;
use rigsmith_core::internal::model::{Alpha, Channel, Shading};
use rigsmith_core::{Inputs, Solver};
use rigsmith_studio::bake::bake;
use serde_json::json;

use crate::files::builder::{Gltf, TRIANGLE, read};
use crate::files::folder::Folder;

#[test]
fn each_extension_that_is_not_read_is_a_repair_by_name_even_if_it_is_not_declared() {
    let mut file = Gltf::triangle();
    file.json["extensionsUsed"] =
        json!(["VRMC_vrm_future", "KHR_materials_unlit", "VRMC_springBone", "KHR_lights_punctual"]);
    let toon = json!({ "uvAnimationScrollXSpeedFactor": 1 });
    let extras = json!({ "extensions": { "NOT_one": {} } });
    file.json["materials"] =
        json!([{ "extras": extras, "extensions": { "KHR_materials_sheen": {}, "VRMC_materials_mtoon": toon } }, {}]);
    file.json["extensions"]["VRM"]["materialProperties"] = json!([{}, { "shader": "lilToon" }]);
    let repairs = file.character().repairs;
    let names = ["KHR_lights_punctual", "KHR_materials_sheen", "VRMC_vrm_future", "UV animation", "\"lilToon\""];
    assert_eq!(repairs.len(), names.len(), "{repairs:?}");
    assert!(repairs.iter().zip(names).all(|(repair, name)| repair.contains(name)), "{repairs:?}");
}

#[test]
fn indices_of_minus_one_are_absent_and_a_bake_has_none() {
    let mut file = Gltf::triangle();
    let (rows, values) = (file.view(&[2, 0]), file.view(&[0_f32, 0.0, 5.0].map(f32::to_le_bytes).concat()));
    let sparse = json!({ "count": 1, "indices": { "bufferView": rows, "componentType": 5123 }, "values": { "bufferView": values } });
    let accessor = json!({ "bufferView": -1, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse });
    let target = file.push("accessors", accessor);
    file.primitive()["targets"] = json!([{ "POSITION": target, "NORMAL": -1, "TANGENT": -1 }]);
    file.primitive()["material"] = json!(-1);
    file.json["nodes"][0]["skin"] = json!(-1);
    let character = file.character();
    assert_eq!(character.surface(character.skeleton.rest_model(), &[1.0]).points[2].to_array(), [0.0, 1.0, 5.0]);
    assert!(character.repairs.len() == 1 && character.repairs[0].contains("-1"));
    let folder = Folder::new();
    let baked = bake(&folder.project(&file), &Default::default(), 30.0).unwrap();
    assert_eq!(read(&baked).unwrap().repairs, [""; 0]);
}

#[test]
fn a_pointer_to_one_weight_drives_that_shape_and_any_other_is_named() {
    let mut file = Gltf::triangle();
    let moved = file.accessor(&TRIANGLE, 3);
    file.primitive()["targets"] = json!([{ "POSITION": moved }, { "POSITION": moved }]);
    let pointers = ["/nodes/0/weights/1", "/nodes/0/weights/2", "/nodes/0/extensions/KHR_node_visibility/visible"];
    file.clip("smile", "LINEAR", &[0.0, 1.0], &pointers.map(|_| (0, "weights", vec![0.0, 0.5])));
    for (channel, pointer) in pointers.iter().enumerate() {
        file.json["animations"][0]["channels"][channel]["target"] =
            json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
    }
    let character = file.character();
    let [track] = character.clips[0].tracks() else { panic!("{:?}", character.clips) };
    assert_eq!((track.channel, track.at(0.5).x), (Channel::Weight(1), 0.25));
    assert_eq!(character.repairs.len(), 2);
    assert!(character.repairs.iter().zip(&pointers[1..]).all(|(repair, pointer)| repair.contains(pointer)));
}

#[test]
fn a_hidden_node_hides_what_it_carries_until_a_layer_shows_it() {
    let mut file = Gltf::triangle();
    file.push(
        "nodes",
        json!({ "name": "Hat", "children": [0], "extensions": { "KHR_node_visibility": { "visible": false } } }),
    );
    let folder = Folder::new();
    let mut project = folder.project(&file);
    project
        .rig
        .set("layers.entries", json!([{ "name": "Wear", "targets": [{ "object": "Hat", "value": true }] }]))
        .unwrap();
    let mut hero = Solver::load(&project.export(&folder.path("out")).unwrap()[0]).unwrap().instance();
    assert!(!hero.is_visible(0));
    for is_worn in [false, true, false] {
        assert!(hero.set_layer_parameter("Wear", f32::from(is_worn)));
        hero.settle(&Inputs::new());
        assert_eq!(hero.is_visible(0), is_worn);
    }
}

#[test]
fn vrm_0s_mtoon_is_read_in_the_terms_of_1() {
    let mut file = Gltf::triangle();
    file.json["materials"] = json!([{ "name": "Hair", "extensions": { "KHR_materials_unlit": {} } }]);
    file.json["extensions"]["VRM"]["materialProperties"] = json!([{
        "shader": "VRM/MToon",
        "renderQueue": 2998,
        "keywordMap": { "_ALPHABLEND_ON": true },
        "floatProperties": { "_ShadeShift": -0.5, "_ShadeToony": 0.8, "_OutlineWidthMode": 1, "_OutlineWidth": 0.3, "_CullMode": 0 },
        "vectorProperties": { "_Color": [0.5, 1, 0, 0.5], "_ShadeColor": [1, 0.5, 0, 1] },
    }]);
    let material = file.character().materials.remove(0);
    let Shading::Toon(toon) = &material.shading else { panic!("{material:?}") };
    assert!(material.color.abs_diff_eq(Vec4::new(0.214, 1.0, 0.0, 0.5), 1e-3) && (toon.shade.y - 0.214).abs() < 1e-3);
    assert_eq!((material.alpha, material.double_sided, toon.queue_offset), (Alpha::Blend, true, -2));
    // The shade ends between cosines of -0.5 and -0.2.
    let found = Vec4::new(toon.shift, toon.toony, toon.outline.width, toon.outline.lighting_mix);
    assert!(found.abs_diff_eq(Vec4::new(0.35, 0.85, 0.003, 0.0), 1e-5), "{found}");
}
