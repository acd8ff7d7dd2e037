//! The humanoid table and the expressions of a VRM file.

use std::ops::Range;

use serde_json::Value;

use super::accessor::Reader;
use super::{constraints, licence, list, look_at, material_binds, number, vrma};
use crate::model::math::weight;
use crate::model::{Declared, DeclaredExpression, Humanoid, JointId, NodeId, Role, Skeleton};

/// The presets of VRM 0.x, and what VRM 1.0 calls them.
const OLD_PRESETS: &str = "neutral=neutral joy=happy angry=angry sorrow=sad fun=relaxed a=aa i=ih u=ou e=ee o=oh \
    blink=blink blink_l=blinkLeft blink_r=blinkRight lookleft=lookLeft lookright=lookRight lookup=lookUp \
    lookdown=lookDown";

/// `shapes` has the range of the character's shapes for each node.
pub fn declared(reader: &Reader, skeleton: &Skeleton, shapes: &[Range<usize>]) -> Declared {
    let json = &reader.document.json;
    let (new, old) = (&json["extensions"]["VRMC_vrm"], &json["extensions"]["VRM"]);
    let read = |name: &str, is_preset: bool, entry: &Value| {
        let new_binds = list(&entry["morphTargetBinds"]).iter();
        let new_binds = new_binds.map(|bind| (bind, Vec::from_iter(number(&bind["node"]).map(NodeId::new)), 1.0));
        // VRM 0.x binds a mesh, on whichever nodes have it, with weights to 100.
        let old_binds = list(&entry["binds"]).iter().map(|bind| {
            let nodes = list(&json["nodes"]).iter().enumerate().filter(|(_, node)| node["mesh"] == bind["mesh"]);
            (bind, nodes.map(|(index, _)| NodeId::new(index)).collect(), 100.0)
        });
        let mut bound = Vec::new();
        for (bind, nodes, full) in new_binds.chain(old_binds) {
            let amount = weight((bind["weight"].as_f64().unwrap_or(full) / full) as f32);
            let before = bound.len();
            let shape = |node: &NodeId| Some((shapes.get(node.index())?.clone().nth(number(&bind["index"])?)?, amount));
            bound.extend(nodes.iter().filter_map(shape));
            if bound.len() == before {
                reader.repair(format!("The VRM expression \"{name}\" uses a shape that is missing; it is left out."));
            }
        }
        DeclaredExpression {
            name: name.to_owned(),
            is_preset,
            shapes: bound,
            materials: material_binds::read(reader, name, entry),
            binary: entry["isBinary"] == true,
            override_mouth: entry["overrideMouth"].as_str().unwrap_or_default().to_owned(),
            override_blink: entry["overrideBlink"].as_str().unwrap_or_default().to_owned(),
            override_look_at: entry["overrideLookAt"].as_str().unwrap_or_default().to_owned(),
        }
    };
    let mut expressions = Vec::new();
    for group in ["preset", "custom"] {
        let entries = new["expressions"][group].as_object().into_iter().flatten();
        expressions.extend(entries.map(|(name, entry)| read(name, group == "preset", entry)));
    }
    let old_groups = if new.is_null() { list(&old["blendShapeMaster"]["blendShapeGroups"]) } else { &[] };
    for entry in old_groups {
        let old_name = entry["presetName"].as_str().unwrap_or_default();
        let mut presets = OLD_PRESETS.split(' ').filter_map(|pair| pair.split_once('='));
        let preset = presets.find(|pair| pair.0.eq_ignore_ascii_case(old_name)).map(|pair| pair.1);
        expressions.push(read(preset.or(entry["name"].as_str()).unwrap_or_default(), preset.is_some(), entry));
    }
    let is_hidden = |&joint: &JointId| {
        json["nodes"][skeleton.node(joint).index()]["extensions"]["KHR_node_visibility"]["visible"] == false
    };
    Declared {
        roles: roles(json, skeleton),
        springs: super::springs::declared(reader, skeleton),
        expressions,
        looks_with_shapes: look_at::is_by_expression(json),
        look: look_at::read(reader),
        constraints: constraints::read(reader, skeleton),
        licence: licence::read(json),
        hidden: skeleton.joints().filter(is_hidden).collect(),
        vrm_animation: vrma::face_joints(reader, skeleton),
    }
}

fn roles(json: &Value, skeleton: &Skeleton) -> Humanoid {
    let extensions = &json["extensions"];
    let table =
        ["VRMC_vrm", vrma::EXTENSION].iter().find_map(|name| extensions[name]["humanoid"]["humanBones"].as_object());
    let entries: Vec<(&str, &Value)> = match table {
        Some(bones) => bones.iter().map(|(name, bone)| (name.as_str(), bone)).collect(),
        None => {
            let bones = list(&extensions["VRM"]["humanoid"]["humanBones"]).iter();
            bones.map(|bone| (bone["bone"].as_str().unwrap_or_default(), bone)).collect()
        }
    };
    // VRM 0.x calls the thumb's bones proximal, intermediate and distal, and so do animations made from it.
    let is_animation = extensions["VRMC_vrm"].is_null();
    let has_old_thumbs =
        table.is_none() || (is_animation && entries.iter().any(|(name, _)| name.ends_with("ThumbIntermediate")));
    let renamed =
        |name: &str| name.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
    let role = |(name, bone): (&str, &Value)| {
        let name = if has_old_thumbs { renamed(name) } else { name.to_owned() };
        Some((Role::from_name(&name)?, skeleton.joint_of_node(NodeId::new(number(&bone["node"])?))?))
    };
    entries.into_iter().filter_map(role).collect()
}
