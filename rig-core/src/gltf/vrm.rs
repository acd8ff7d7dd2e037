//! The humanoid table of a VRM file.

use serde_json::Value;

use super::{list, number};
use crate::model::{Humanoid, Role, Skeleton};

pub fn declared_roles(json: &Value, skeleton: &Skeleton) -> Humanoid {
    let extensions = &json["extensions"];
    let entries: Vec<(String, &Value)> = match extensions["VRMC_vrm"]["humanoid"]["humanBones"].as_object() {
        Some(bones) => bones.iter().map(|(name, bone)| (name.clone(), bone)).collect(),
        None => {
            let renamed = |bone: &Value| {
                // VRM 0.x calls the thumb's bones proximal, intermediate and distal.
                let name = bone["bone"].as_str().unwrap_or_default();
                name.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal")
            };
            list(&extensions["VRM"]["humanoid"]["humanBones"]).iter().map(|bone| (renamed(bone), bone)).collect()
        }
    };
    let role = |(name, bone): (String, &Value)| {
        Some((Role::from_name(&name)?, skeleton.joint_of_node(number(&bone["node"])?)?))
    };
    Humanoid(entries.into_iter().filter_map(role).collect())
}
