//! Reading a VRM's own springs.

use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::springs::{SpringKind, SpringShape};
use serde_json::{Value, json};

use crate::files::builder::Gltf;
use crate::files::folder::Folder;

/// Node 0 is turned a quarter about Y. Under it hangs the line 1, 2, 3, and 4 branches from 1.
pub fn model(extension: &str, contents: Value) -> Gltf {
    let half = 0.5_f32.sqrt();
    let mut file = Gltf::with_nodes(json!([
        { "name": "base", "translation": [0, 1, 0], "rotation": [0, half, 0, half], "children": [1] },
        { "name": "a", "translation": [0.1, 0, 0], "children": [2, 4] },
        { "name": "b", "translation": [0, -0.2, 0], "children": [3] },
        { "name": "c", "translation": [0, -0.2, 0] },
        { "name": "fork", "translation": [0.1, 0, 0] },
    ]));
    file.json["scene"] = 0.into();
    file.json["scenes"] = json!([{ "nodes": [0] }]);
    file.json["extensionsUsed"] = json!([extension]);
    file.json["extensions"] = json!({ extension: contents });
    file
}

/// With every kind of collider, and values that differ from joint to joint.
pub fn new_springs(centre: Value) -> Gltf {
    let extended = |shape: Value| {
        let extension = json!({ "VRMC_springBone_extended_collider": { "specVersion": "1.0", "shape": shape } });
        json!({ "node": 0, "shape": { "sphere": { "offset": [0, -99, 0], "radius": 0 } }, "extensions": extension })
    };
    let joint = |node: usize, stiffness: f32| json!({ "node": node, "stiffness": stiffness, "dragForce": 0.3, "gravityPower": 0.2, "hitRadius": 0.02 });
    let mut spring =
        json!({ "name": "Back hair", "joints": [joint(1, 2.0), joint(2, 0.5), { "node": 3 }], "colliderGroups": [0] });
    if !centre.is_null() {
        spring["center"] = centre;
    }
    let springs = json!({
        "specVersion": "1.0",
        "colliders": [
            { "node": 0, "shape": { "capsule": { "offset": [0, -0.2, -1], "tail": [0, -0.2, 1], "radius": 0.05 } } },
            extended(json!({ "plane": { "offset": [0, 0, -0.1], "normal": [0, 0, 1] } })),
            extended(json!({ "sphere": { "offset": [0.1, -0.3, 0], "radius": 0.22, "inside": true } })),
        ],
        "colliderGroups": [{ "colliders": [0, 1, 2] }],
        "springs": [spring],
    });
    model("VRMC_springBone", springs)
}

#[track_caller]
fn near(found: [f32; 3], expected: [f32; 3]) {
    assert!(glam::Vec3::from(found).abs_diff_eq(expected.into(), 1e-5), "{found:?}");
}

#[test]
fn version_1_comes_whole_and_switched_on() {
    let project = Folder::new().project(&new_springs(0.into()));
    let springs = &project.rig.springs;
    let chain = &springs.chains["a"];
    assert!(springs.enabled && project.character().repairs.is_empty() && project.solver().problems().is_empty());
    assert_eq!((chain.bones.join(" ").as_str(), chain.tip, chain.kind), ("a b c", None, SpringKind::Hair));
    assert_eq!((chain.stiffness, &chain.profile.stiffness[..], chain.drag), (2.0, &[1.0, 0.25][..], 0.3));
    assert_eq!((chain.centre.as_deref(), chain.carried, chain.colliders.len()), (Some("base"), 1.0, 3));
    let [capsule, plane, hollow] = [0, 1, 2].map(|index| &springs.colliders[&chain.colliders[index]]);
    assert_eq!((capsule.shape, plane.shape, hollow.inside), (SpringShape::Capsule, SpringShape::Plane, true));
    near(capsule.end, [1.0, -0.2, 0.0]);
    near(plane.normal, [1.0, 0.0, 0.0]);
}

#[test]
fn version_0_swings_every_branch_and_leaf() {
    let animation = json!({
        "colliderGroups": [{ "node": 0, "colliders": [{ "offset": { "x": 0, "y": 0, "z": 0.3 }, "radius": 0.1 }] }],
        "boneGroups": [{ "bones": [1], "center": -1, "stiffiness": 3, "colliderGroups": [0] }],
    });
    let project = Folder::new().project(&model("VRM", json!({ "secondaryAnimation": animation })));
    let springs = &project.rig.springs;
    assert_eq!(Vec::from_iter(springs.chains.values().map(|chain| chain.bones.join(" "))), ["a b c", "fork"]);
    assert_eq!((springs.chains["fork"].stiffness, springs.chains["fork"].carried), (3.0, 0.0));
    near(springs.chains["a"].tip.unwrap(), [0.0, -0.07, 0.0]);
    near(springs.colliders["base"].offset, [-0.3, 0.0, 0.0]);
}

#[test]
fn a_rig_from_before_springs_keeps_its_poses_even_through_auto_setup() {
    let mut project = Folder::new().project(&new_springs(Value::Null));
    project.auto_setup().unwrap();
    assert!(project.rig.springs.enabled);
    project.rig.springs = Default::default();
    project.rig.auto.retain(|path, _| !path.starts_with("springs."));
    project.rig.auto.insert("metresPerUnit".to_owned(), 1.0.into());
    project.auto_setup().unwrap();
    assert!(project.rig.springs.chains.len() == 1 && bound(&project.solver()).springs.links.is_empty());
}

#[test]
fn what_is_damaged_is_listed_and_the_rest_is_read() {
    let good = json!({ "joints": [{ "node": 2 }, { "node": 3 }] });
    let cases = [
        (json!({ "joints": [{ "node": 1 }, { "node": 99 }] }), "node that is missing"),
        (json!({ "joints": [{ "node": 4 }, { "node": 0 }] }), "is not under"),
        (good.clone(), "in two VRM springs"),
        (json!({ "joints": [{ "node": 1, "stiffness": "firm" }, { "node": 2 }] }), "no usable number"),
        (json!({ "joints": [{ "node": 1 }, { "node": 2 }], "colliderGroups": [7] }), "collider that is missing"),
    ];
    for (spring, words) in cases {
        let project = Folder::new().project(&model("VRMC_springBone", json!({ "springs": [good, spring] })));
        let repairs = &project.character().repairs;
        assert!(repairs.len() == 1 && repairs[0].contains(words), "{repairs:?}");
        assert!(project.rig.springs.chains.contains_key("b") && project.solver().problems().is_empty());
    }
}
