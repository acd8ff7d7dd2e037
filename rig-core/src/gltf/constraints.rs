//! `VRMC_node_constraint`.

use glam::Vec3A;
use serde_json::Value;

use super::accessor::Reader;
use super::{float, number};
use crate::model::math::weight;
use crate::model::{DeclaredConstraint, DeclaredRule, JointId, NodeId, Skeleton};

pub fn read(reader: &Reader, skeleton: &Skeleton) -> Vec<DeclaredConstraint> {
    let mut constraints = Vec::new();
    for joint in skeleton.joints() {
        let node = &reader.document.json["nodes"][skeleton.node(joint).index()];
        let Some(extension) = node["extensions"].get("VRMC_node_constraint") else { continue };
        match read_one(skeleton, joint, &extension["constraint"]) {
            Ok(constraint) => constraints.push(constraint),
            Err(why) => {
                let name = skeleton.label(joint);
                reader.repair(format!("The VRMC_node_constraint of \"{name}\" {why}; it is left out."));
            }
        }
    }
    constraints
}

fn read_one(skeleton: &Skeleton, joint: JointId, json: &Value) -> Result<DeclaredConstraint, &'static str> {
    let (entry, rule) = if let Some(roll) = json.get("roll") {
        (roll, DeclaredRule::Roll(axis(&roll["rollAxis"])?))
    } else if let Some(aim) = json.get("aim") {
        (aim, DeclaredRule::Aim(axis(&aim["aimAxis"])?))
    } else if let Some(rotation) = json.get("rotation") {
        (rotation, DeclaredRule::Rotation)
    } else {
        return Err("is no roll, aim or rotation");
    };
    let source = number(&entry["source"]).and_then(|node| skeleton.joint_of_node(NodeId::new(node)));
    let source = source.ok_or("follows a node that is missing")?;
    Ok(DeclaredConstraint { joint, source, rule, weight: weight(float(&entry["weight"], 1.0)) })
}

fn axis(name: &Value) -> Result<Vec3A, &'static str> {
    match name.as_str().unwrap_or_default() {
        "X" | "PositiveX" => Ok(Vec3A::X),
        "Y" | "PositiveY" => Ok(Vec3A::Y),
        "Z" | "PositiveZ" => Ok(Vec3A::Z),
        "NegativeX" => Ok(Vec3A::NEG_X),
        "NegativeY" => Ok(Vec3A::NEG_Y),
        "NegativeZ" => Ok(Vec3A::NEG_Z),
        _ => Err("has an unknown axis"),
    }
}
