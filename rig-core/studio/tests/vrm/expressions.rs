use rigsmith_core::MaterialFactor::{self, Color, Emissive, Shade, UvOffset, UvScale};
use rigsmith_core::internal::document::Rig;
use rigsmith_core::{Inputs, Instance, Side, Solver};
use serde_json::{Value, json};

use super::{file_of, index_of, mannequin_vrm};
use crate::files::builder::Gltf;
use crate::files::folder::Folder;
use crate::support::mannequin;

/// The mannequin with these presets. Its first material is grey MToon, and the second has the same name.
fn with_presets(presets: Value) -> Gltf {
    let mut file = mannequin_vrm(json!({ "lookAt": { "type": "expression" }, "expressions": { "preset": presets } }));
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.5, 0.5, 0.5, 1]);
    file.json["materials"][0]["extensions"]["VRMC_materials_mtoon"] = json!({ "shadeColorFactor": [0.2, 0.2, 0.2] });
    file.json["materials"][1]["name"] = file.json["materials"][0]["name"].clone();
    file
}

/// As a game has it, from an export with its face on.
fn exported(file: &Gltf, edit: impl FnOnce(&mut Rig)) -> Instance {
    let folder = Folder::new();
    let mut project = folder.project(file);
    (project.rig.face.enabled, project.rig.face.blink.enabled) = (true, false);
    edit(&mut project.rig);
    Solver::load(&project.export(&folder.path("out")).unwrap()[0]).unwrap().instance()
}

fn feel(instance: &mut Instance, emotion: &str, weight: f32) {
    assert!(instance.set_emotion(emotion, weight, 0.0));
    instance.update(0.01, &Inputs::new());
}

#[track_caller]
fn assert_factor(instance: &Instance, factor: MaterialFactor, wanted: [f32; 4]) {
    let found = instance.material_factor(0, factor).unwrap();
    assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-3), "{factor:?}: {found:?}");
}

fn color_bind(kind: &str, value: [f32; 4]) -> Value {
    json!({ "material": 0, "type": kind, "targetValue": value })
}

fn sliding(offset: [f32; 2], is_binary: bool) -> Value {
    json!({ "isBinary": is_binary, "textureTransformBinds": [{ "material": 0, "offset": offset }] })
}

#[test]
fn each_expression_adds_its_weight_of_the_way_from_the_models_value() {
    let file = with_presets(json!({
        "happy": {
            "materialColorBinds": [color_bind("color", [1.0, 0.5, 0.5, 0.5]), color_bind("shadeColor", [1.0; 4])],
            "textureTransformBinds": [{ "material": 0, "scale": [3, 1], "offset": [0.5, -0.25] }],
        },
        "sad": { "materialColorBinds": [color_bind("color", [0.5, 0.5, 0.9, 1.0]), color_bind("emissionColor", [4.0; 4])] },
    }));
    let mut hero = exported(&file, |_| {});
    let namesake = hero.material(1);
    feel(&mut hero, "happy", 0.5);
    feel(&mut hero, "sad", 0.25);
    assert_factor(&hero, Color, [0.75, 0.5, 0.6, 0.75]);
    assert_factor(&hero, Shade, [0.6, 0.6, 0.6, 0.0]);
    assert_factor(&hero, Emissive, [1.0, 1.0, 1.0, 0.0]);
    assert_factor(&hero, UvScale, [2.0, 1.0, 0.0, 0.0]);
    assert_factor(&hero, UvOffset, [0.25, -0.125, 0.0, 0.0]);
    assert_eq!(hero.material(0).map(|material| material.color()), hero.material_factor(0, Color));
    assert_eq!((hero.material(1), hero.material_factor(99, Shade)), (namesake, None));
}

#[test]
fn vrm_0_names_its_materials_and_has_unitys_colours_and_axes() {
    let mut file = file_of(&rigsmith_assets::mannequin());
    let name = file.json["materials"][0]["name"].clone();
    let value = |property: &str, value: [f32; 4]| json!({ "materialName": name, "propertyName": property, "targetValue": value });
    let values = [
        value("_Color", [0.5, 0.0, 1.0, 0.5]),
        value("_MainTex_ST", [1.0, 0.5, 0.25, 0.125]),
        value("_Gloss", [0.0; 4]),
    ];
    file.json["extensions"]["VRM"]["blendShapeMaster"]["blendShapeGroups"] =
        json!([{ "name": "Blush", "presetName": "unknown", "materialValues": values }]);
    assert_eq!(
        file.character().repairs,
        ["The VRM expression \"Blush\" sets \"_Gloss\" of a material, which is not read."]
    );
    let mut hero = exported(&file, |_| {});
    feel(&mut hero, "Blush", 1.0);
    assert_factor(&hero, Color, [0.214, 0.0, 1.0, 0.5]);
    assert_factor(&hero, UvOffset, [0.25, 0.375, 0.0, 0.0]);
}

#[test]
fn eyes_that_are_drawn_in_a_texture_follow_the_look() {
    let file =
        with_presets(json!({ "lookLeft": sliding([0.2, 0.0], false), "lookRight": sliding([-0.2, 0.0], false) }));
    let mut hero = exported(&file, |rig| rig.face.enabled = false);
    let mut inputs = Inputs::new();
    hero.set_gaze_extent(rigsmith_core::GazeExtent::Eyes, false);
    assert!(inputs.set_look_at(Some([-1e4, 0.0, 1e4]), 1.0));
    hero.settle(&inputs);
    assert_factor(&hero, UvOffset, [-0.1, 0.0, 0.0, 0.0]);
}

#[test]
fn a_binary_expression_under_any_override_is_fully_off_unless_the_rig_lacks_the_key() {
    let happy = json!({ "overrideMouth": "blend", "materialColorBinds": [color_bind("shadeColor", [1.0; 4])] });
    let file = with_presets(json!({ "happy": happy, "aa": sliding([0.5, 0.0], true) }));
    for (has_key, emotion, wanted) in [(true, 0.0, 0.5), (true, 0.1, 0.0), (false, 0.1, 0.45)] {
        let mut hero = exported(&file, |rig| {
            rig.face.vrm_overrides = true;
            rig.face.strict_binary &= has_key;
        });
        assert!(hero.set_viseme("aa", 0.8));
        feel(&mut hero, "happy", emotion);
        assert_factor(&hero, UvOffset, [wanted, 0.0, 0.0, 0.0]);
    }
}

#[test]
fn a_binary_mouth_is_never_shown_in_part_by_the_visemes_that_borrow_it() {
    let file = with_presets(json!({ "aa": sliding([0.5, 0.0], true) }));
    let mut hero = exported(&file, |rig| rig.face.visemes.retain(|name, _| name == "aa"));
    assert!(hero.speak(&rigsmith_core::Speech::from_text("What a fine morning for a walk"), 0.0));
    let mut offsets: Vec<f32> = (0..150)
        .map(|_| {
            hero.update(1.0 / 60.0, &Inputs::new());
            hero.material_factor(0, UvOffset).unwrap()[0]
        })
        .collect();
    offsets.sort_by(f32::total_cmp);
    offsets.dedup();
    assert_eq!(offsets, [0.0, 0.5]);
}

#[test]
fn each_eye_winks_beside_the_blink_and_never_past_shut() {
    let shapes = mannequin().character().shapes.clone();
    let eyes =
        ["eyeBlinkLeft", "eyeBlinkRight"].map(|name| shapes.iter().position(|shape| shape.name == name).unwrap());
    let node = index_of(&with_presets(json!({})), "nodes", "face");
    let shutting = |eyes: &[usize]| {
        let binds: Vec<Value> =
            eyes.iter().map(|index| json!({ "node": node, "index": index, "weight": 0.8 })).collect();
        json!({ "morphTargetBinds": binds })
    };
    let happy = json!({ "overrideBlink": "block", "materialColorBinds": [color_bind("shadeColor", [1.0; 4])] });
    let presets = json!({ "blink": shutting(&eyes), "blinkLeft": shutting(&eyes[..1]), "blinkRight": shutting(&eyes[1..]), "happy": happy });
    let mut hero = exported(&with_presets(presets), |rig| rig.face.vrm_overrides = true);
    let lids = |hero: &Instance| eyes.map(|shape| hero.shape_weights()[shape]);
    assert!(hero.set_wink(Side::Right, 1.0, 0.0));
    hero.update(0.01, &Inputs::new());
    assert_eq!(lids(&hero), [0.0, 0.8]);
    hero.blink();
    hero.update(0.09, &Inputs::new());
    assert_eq!(lids(&hero), [0.8, 0.8]);
    feel(&mut hero, "happy", 0.1);
    assert_eq!(lids(&hero), [0.0, 0.0]);
}

#[test]
fn a_missing_material_is_an_error_and_too_many_numbers_a_warning() {
    let mut project = mannequin();
    let changes = json!([{ "material": "gone" }, { "material": "body", "factor": "uvScale", "value": [1, 2, 3] }]);
    project.rig.set("face.emotions.happy.materials", changes).unwrap();
    project.rig.face.enabled = true;
    let solver = project.solver();
    let found: Vec<_> = solver.problems().iter().map(|problem| (problem.path(), problem.is_error())).collect();
    assert_eq!(found, [("face.emotions.happy.materials.0", true), ("face.emotions.happy.materials.1.value", false)]);
}
