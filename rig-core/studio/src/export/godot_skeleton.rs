//! Which of a model's nodes Godot makes bones of, and what it calls them. This is the rule of Godot 4.6.

use std::collections::{HashMap, HashSet};

use rigsmith_core::internal::api::godot_bone_name;
use rigsmith_core::internal::model::{Character, JointId, NodeId, Skeleton};
use serde_json::Value;

/// Godot keeps it for the node that it adds.
const SKELETON_NODE: &str = "Skeleton3D";
/// What may not be in the name of a node that is no bone.
const RESERVED: [char; 6] = ['.', ':', '@', '/', '"', '%'];

/// For each joint, its name in Godot if it is a bone there. `json` is the character's file.
pub fn bone_names(character: &Character, json: &Value) -> Vec<Option<String>> {
    let skeleton = &*character.skeleton;
    let is_bone = bones(character);
    let mut node_names = HashSet::from([SKELETON_NODE.to_owned()]);
    for joint in (0..skeleton.len()).filter_map(|node| skeleton.joint_of_node(NodeId::new(node))) {
        if !is_bone[joint] {
            let stem = node_name(skeleton.name(joint), &json["nodes"][skeleton.node(joint).index()]);
            claim(&mut node_names, &stem, "");
        }
    }
    // A bone's name differs from every node's and from those in its own skeleton, which is all the bones under one node.
    let mut skeletons = HashMap::<Option<JointId>, HashSet<String>>::new();
    let name = |joint: JointId| {
        is_bone[joint].then(|| {
            let holder = skeleton.ancestors(joint).find(|&above| !is_bone[above]);
            let taken = skeletons.entry(holder).or_insert_with(|| node_names.clone());
            claim(taken, &godot_bone_name(skeleton.name(joint)), "_")
        })
    };
    skeleton.joints().map(name).collect()
}

fn node_name(given: &str, node: &Value) -> String {
    match given {
        "" if !node["mesh"].is_null() => "Mesh".to_owned(),
        "" if !node["camera"].is_null() => "Camera".to_owned(),
        "" => "Node".to_owned(),
        _ => given.replace(RESERVED, "_"),
    }
}

/// Takes the name itself or, failing that, the name with the first free number from two.
fn claim(taken: &mut HashSet<String>, stem: &str, separator: &str) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{stem}{separator}{number}");
    }
    name
}

/// The skins' joints, and the nodes that join them into trees with one parent.
fn bones(character: &Character) -> Vec<bool> {
    let skeleton = &*character.skeleton;
    let mut is_bone = vec![false; skeleton.len()];
    for skin in &character.skins {
        let shared = shared_ancestor(skeleton, &skin.joints);
        for &joint in &skin.joints {
            is_bone[joint] = true;
            if Some(joint) != shared {
                skeleton
                    .ancestors(joint)
                    .take_while(|&above| Some(above) != shared)
                    .for_each(|above| is_bone[above] = true);
            }
        }
    }
    // What lies between the bones of two skins.
    for joint in skeleton.joints().rev() {
        if let Some(parent) = skeleton.parent(joint).filter(|&parent| is_bone[joint] && !is_bone[parent]) {
            is_bone[parent] = skeleton.ancestors(parent).any(|above| is_bone[above]);
        }
    }
    is_bone
}

/// The lowest joint that is or carries each of these.
fn shared_ancestor(skeleton: &Skeleton, joints: &[JointId]) -> Option<JointId> {
    joints.iter().try_fold(*joints.first()?, |shared, &joint| skeleton.common_ancestor(shared, joint))
}
