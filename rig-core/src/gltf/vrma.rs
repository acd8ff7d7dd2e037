//! The nodes of a VRM animation that stand for the face. Its bone table is read as a VRM's is.

use serde_json::Value;

use super::accessor::Reader;
use super::number;
use crate::model::{ExpressionJoint, FaceJoints, NodeId, Skeleton};

pub const EXTENSION: &str = "VRMC_vrm_animation";

/// `None` if the file is no VRM animation.
pub fn face_joints(reader: &Reader, skeleton: &Skeleton) -> Option<FaceJoints> {
    let extension = reader.document.json["extensions"].get(EXTENSION)?;
    let joint_of = |what: &str, entry: &Value| {
        let node = entry.get("node")?;
        let joint = number(node).and_then(|node| skeleton.joint_of_node(NodeId::new(node)));
        if joint.is_none() {
            reader.repair(format!("The VRM animation's \"{what}\" uses a node that is missing; it is left out."));
        }
        joint
    };
    let entries = ["preset", "custom"].into_iter().filter_map(|group| extension["expressions"][group].as_object());
    let expression =
        |(name, entry): (&String, &Value)| Some(ExpressionJoint { name: name.clone(), joint: joint_of(name, entry)? });
    Some(FaceJoints {
        expressions: entries.flatten().filter_map(expression).collect(),
        look: joint_of("lookAt", &extension["lookAt"]),
    })
}
