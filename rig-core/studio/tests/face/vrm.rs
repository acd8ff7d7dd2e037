//! The expressions that VRM files declare, and their override rules.

use rigsmith_core::internal::face::Scope;
use rigsmith_core::internal::model::Character;
use serde_json::{Value, json};

use super::stage::*;
use crate::support::mannequin;

fn place(name: &str) -> usize {
    mannequin().character().shapes.iter().position(|shape| shape.name == name).unwrap()
}

/// VRM 1.0, whose `happy` has these keys too.
fn vrm1(happy: Value) -> Character {
    rewritten(|json, node| {
        let binds = |name: &str, weight: f32| json!([{ "node": node, "index": place(name), "weight": weight }]);
        let mut happy = happy;
        happy["morphTargetBinds"] = binds("mouthSmileLeft", 1.0);
        json["extensions"]["VRMC_vrm"] = json!({ "lookAt": { "type": "expression" }, "expressions": {
            "preset": {
                "happy": happy,
                "aa": { "morphTargetBinds": binds("jawOpen", 0.5) },
                "oh": { "morphTargetBinds": [] },
                "sad": { "morphTargetBinds": [{ "node": node, "index": 99, "weight": 1 }] },
                "lookUp": { "morphTargetBinds": binds("browInnerUp", 1.0) },
            },
            "custom": {
                "Mr. Smug": { "morphTargetBinds": binds("mouthSmileRight", 1.0) },
                "CheekPuff": { "morphTargetBinds": binds("cheekPuff", 1.0) },
            },
        }});
    })
}

#[test]
fn vrm_1_expressions_come_before_names_and_an_empty_one_falls_back_to_them() {
    let character = vrm1(json!({}));
    let face = set_up(&character).0.face;
    assert_eq!(face.visemes["aa"], expression(&[("jawOpen", 0.5)]));
    assert_eq!(face.visemes["oh"], expression(&[("viseme_O", 1.0)]));
    assert_eq!(Vec::from_iter(face.emotions.keys()), ["Mr_ Smug", "angry", "happy", "relaxed", "sad", "surprised"]);
    assert!(face.look_with_shapes && character.repairs.concat().contains("\"sad\" uses a shape that is missing"));
}

#[test]
fn vrm_0_presets_are_renamed_and_their_weights_run_to_100() {
    let character = rewritten(|json, node| {
        let mesh = json["nodes"][node]["mesh"].clone();
        let group = |(preset, name, shape): (&str, &str, &str)| json!({ "presetName": preset, "name": name, "binds": [{ "mesh": mesh, "index": place(shape), "weight": 40 }] });
        let groups = [("joy", "Joy", "cheekPuff"), ("u", "U", "jawOpen"), ("unknown", "Surprised", "browInnerUp")];
        json["extensions"]["VRM"]["blendShapeMaster"]["blendShapeGroups"] = groups.map(group).into_iter().collect();
    });
    let face = set_up(&character).0.face;
    let found = [&face.emotions["happy"], &face.visemes["ou"], &face.emotions["surprised"]].map(Clone::clone);
    assert_eq!(found, ["cheekPuff", "jawOpen", "browInnerUp"].map(|shape| expression(&[(shape, 0.4)])));
}

#[test]
fn vrms_overrides_let_an_emotion_suppress_speech_and_blinks_only_as_an_option() {
    for (rule, honoured, left) in
        [("block", false, 1.0), ("none", true, 1.0), ("blend", true, 0.75), ("block", true, 0.0)]
    {
        let character = vrm1(json!({ "overrideMouth": rule, "overrideBlink": rule }));
        let mut head = Head::set_up(&character, |face| face.vrm_overrides = honoured);
        head.instance.blink();
        head = head.step(3).feeling("happy", 0.25).saying("aa", 1.0);
        near(head.weight("jawOpen"), 0.5 * left);
        near(head.weight("eyeBlinkLeft"), left);
    }
}

#[test]
fn an_emotion_that_blocks_speech_keeps_the_mouth_under_per_region() {
    let character = vrm1(json!({ "overrideMouth": "block" }));
    let head = Head::set_up(&character, |face| (face.vrm_overrides, face.lower_scope) = (true, Scope::PerRegion));
    near(head.feeling("happy", 1.0).saying("aa", 1.0).step(30).weight("mouthSmileLeft"), 1.0);
}

#[test]
fn a_binary_expression_is_all_or_nothing() {
    let head = Head::set_up(&vrm1(json!({ "isBinary": true })), |_| {});
    assert_eq!([0.5, 0.51].map(|weight| head.clone().feeling("happy", weight).weight("mouthSmileLeft")), [0.0, 1.0]);
}
