//! A VRM's springs: `secondaryAnimation` of 0.x, and `VRMC_springBone` with its extended colliders.

use std::collections::BTreeSet;

use glam::Vec3A;
use serde_json::Value;

use super::accessor::Reader;
use super::{limits, list, number};
use crate::model::{
    ChainEnd, DeclaredChain, DeclaredCollider, DeclaredLink, DeclaredShape, DeclaredSprings, JointId, NodeId, Skeleton,
};

/// Many times what an avatar has. Each chain may list every one.
const MAX_COLLIDERS: usize = 1024;
/// How long VRM 0.x takes a bone with no child to be, in its own space.
const LEAF_LENGTH: f32 = 0.07;
/// VRM 0.x writes its vectors in Unity's axes.
const FROM_UNITY: Vec3A = Vec3A::new(1.0, 1.0, -1.0);
/// The specification's defaults.
const STIFFNESS: f32 = 1.0;
const DRAG: f32 = 0.5;

struct SpringReader<'a, 'file> {
    reader: &'a Reader<'file>,
    skeleton: &'a Skeleton,
    springs: DeclaredSprings,
    /// The colliders of each of the file's groups.
    groups: Vec<BTreeSet<usize>>,
    is_swung: Vec<bool>,
}

pub fn declared(reader: &Reader, skeleton: &Skeleton) -> DeclaredSprings {
    let extensions = &reader.document.json["extensions"];
    let is_swung = vec![false; skeleton.len()];
    let mut springs = SpringReader { reader, skeleton, springs: Default::default(), groups: Vec::new(), is_swung };
    match &extensions["VRMC_springBone"] {
        Value::Null => springs.read_old(&extensions["VRM"]["secondaryAnimation"]),
        extension => springs.read_new(extension),
    }
    springs.springs
}

impl SpringReader<'_, '_> {
    fn joint(&self, node: &Value) -> Option<JointId> {
        let joint = number(node).and_then(|index| self.skeleton.joint_of_node(NodeId::new(index)));
        if joint.is_none() {
            self.reader.repair("A VRM spring or its collider is on a node that is missing; that part is left out.");
        }
        joint
    }

    /// VRM 0.x writes -1 for none.
    fn centre(&self, node: &Value) -> Option<JointId> {
        number(node).and_then(|_| self.joint(node))
    }

    fn float(&self, value: &Value, default: f32) -> f32 {
        let read = value.as_f64().map(|number| number as f32).filter(|&number| limits::are_sane(&[number]));
        if read.is_none() && !value.is_null() {
            self.reader.repair("A VRM spring has a value that is no usable number; the default is used.");
        }
        read.unwrap_or(default)
    }

    fn vector(&self, value: &Value, default: Vec3A) -> Vec3A {
        let parts =
            if value.is_object() { [&value["x"], &value["y"], &value["z"]] } else { [&value[0], &value[1], &value[2]] };
        Vec3A::from_array(std::array::from_fn(|axis| self.float(parts[axis], default[axis])))
    }

    fn in_model(&self, joint: JointId, offset: Vec3A) -> Vec3A {
        self.skeleton.rest_model()[joint].transform_vector3a(offset)
    }

    fn add_collider(&mut self, collider: DeclaredCollider) -> Option<usize> {
        if self.springs.colliders.len() == MAX_COLLIDERS {
            self.reader.repair(format!("Only the first {MAX_COLLIDERS} colliders of the VRM's springs are read."));
            return None;
        }
        self.springs.colliders.push(collider);
        Some(self.springs.colliders.len() - 1)
    }

    /// The entries that a list of indices names, each once.
    fn listed<'list, T>(&self, indices: &Value, entries: &'list [T]) -> Vec<&'list T> {
        let indices: BTreeSet<Option<usize>> = list(indices).iter().map(number).collect();
        let found: Vec<&T> = indices.iter().filter_map(|&index| entries.get(index?)).collect();
        if found.len() < indices.len() {
            self.reader.repair("A VRM spring lists a collider that is missing; it is left out.");
        }
        found
    }

    fn colliders_of(&self, spring: &Value) -> Vec<usize> {
        let groups = self.listed(&spring["colliderGroups"], &self.groups);
        Vec::from_iter(BTreeSet::from_iter(groups.into_iter().flatten().copied()))
    }

    /// False, with a repair, when another spring has the joint.
    fn claim(&mut self, joint: JointId) -> bool {
        let is_taken = std::mem::replace(&mut self.is_swung[joint], true);
        if is_taken {
            let bone = self.skeleton.label(joint);
            self.reader.repair(format!("\"{bone}\" is in two VRM springs; only the first swings it."));
        }
        !is_taken
    }

    fn link(&self, joint: JointId, values: &Value, stiffness_key: &str) -> DeclaredLink {
        DeclaredLink {
            joint,
            stiffness: self.float(&values[stiffness_key], STIFFNESS),
            drag: self.float(&values["dragForce"], DRAG),
            gravity: self.float(&values["gravityPower"], 0.0),
            radius: self.float(&values["hitRadius"], 0.0),
        }
    }

    fn read_new(&mut self, extension: &Value) {
        let mut indices = Vec::new();
        for entry in list(&extension["colliders"]) {
            indices.push(self.new_collider(entry).and_then(|collider| self.add_collider(collider)));
        }
        for group in list(&extension["colliderGroups"]) {
            let members = self.listed(&group["colliders"], &indices).into_iter().flatten().copied().collect();
            self.groups.push(members);
        }
        for spring in list(&extension["springs"]) {
            self.new_spring(spring);
        }
    }

    fn new_collider(&self, entry: &Value) -> Option<DeclaredCollider> {
        let joint = self.joint(&entry["node"])?;
        let extended = &entry["extensions"]["VRMC_springBone_extended_collider"]["shape"];
        let mut shapes = [extended, &entry["shape"]]
            .into_iter()
            .flat_map(|shapes| ["sphere", "capsule", "plane"].map(|kind| (kind, &shapes[kind])));
        let Some((kind, values)) = shapes.find(|(_, values)| values.is_object()) else {
            self.reader.repair("A collider of the VRM's springs has no shape that is known; it is left out.");
            return None;
        };
        let vector = |key: &str, default: Vec3A| self.in_model(joint, self.vector(&values[key], default));
        Some(DeclaredCollider {
            joint,
            offset: vector("offset", Vec3A::ZERO),
            radius: self.float(&values["radius"], 0.0),
            is_inside: values["inside"] == true,
            shape: match kind {
                "capsule" => DeclaredShape::Capsule { end: vector("tail", Vec3A::ZERO) },
                "plane" => DeclaredShape::Plane { normal: vector("normal", Vec3A::Z).normalize_or(Vec3A::Z) },
                _ => DeclaredShape::Sphere,
            },
        })
    }

    /// Each joint points at the next. The chain ends where that cannot be.
    fn new_spring(&mut self, spring: &Value) {
        let entries = list(&spring["joints"]);
        let mut links = Vec::new();
        let mut end = None;
        let mut directions = Vec::new();
        for pair in entries.windows(2) {
            let Some((joint, next)) = self.joint(&pair[0]["node"]).zip(self.joint(&pair[1]["node"])) else { break };
            if !self.skeleton.descendants(joint).contains(next) {
                let [above, below] = [joint, next].map(|joint| self.skeleton.label(joint));
                self.reader.repair(format!("In a VRM spring, \"{below}\" is not under \"{above}\"; it ends there."));
                break;
            }
            if !self.claim(joint) {
                break;
            }
            let link = self.link(joint, &pair[0], "stiffness");
            if link.gravity != 0.0 {
                directions.push(self.vector(&pair[0]["gravityDir"], Vec3A::NEG_Y));
            }
            links.push(link);
            end = Some(next);
        }
        let Some(end) = end else { return };
        if directions.iter().any(|direction| *direction != directions[0]) {
            let top = self.skeleton.label(links[0].joint);
            self.reader
                .repair(format!("Gravity has several directions in the VRM spring \"{top}\"; the first is used."));
        }
        self.springs.chains.push(DeclaredChain {
            name: spring["name"].as_str().unwrap_or_default().to_owned(),
            links,
            end: ChainEnd::Joint(end),
            gravity_direction: directions.first().copied().unwrap_or(Vec3A::NEG_Y),
            centre: self.centre(&spring["center"]),
            colliders: self.colliders_of(spring),
        });
    }

    fn read_old(&mut self, animation: &Value) {
        for group in list(&animation["colliderGroups"]) {
            let mut members = BTreeSet::new();
            for entry in list(&group["colliders"]) {
                let Some(joint) = self.joint(&group["node"]) else { break };
                members.extend(self.add_collider(DeclaredCollider {
                    joint,
                    offset: self.in_model(joint, self.vector(&entry["offset"], Vec3A::ZERO) * FROM_UNITY),
                    radius: self.float(&entry["radius"], 0.0),
                    is_inside: false,
                    shape: DeclaredShape::Sphere,
                }));
            }
            self.groups.push(members);
        }
        for group in list(&animation["boneGroups"]) {
            for root in list(&group["bones"]) {
                if let Some(root) = self.joint(root) {
                    self.old_spring(group, root);
                }
            }
        }
    }

    /// Everything under the root swings, and points at its first child. Each other child starts a chain of its own.
    fn old_spring(&mut self, group: &Value, root: JointId) {
        let skeleton = self.skeleton;
        let nodes = &self.reader.document.json["nodes"];
        let first_child = |joint: JointId| {
            skeleton.joint_of_node(NodeId::new(number(&nodes[skeleton.node(joint).index()]["children"][0])?))
        };
        let mut tops = vec![root];
        while let Some(top) = tops.pop() {
            let mut links = Vec::new();
            let mut next = Some(top);
            while let Some(joint) = next
                && self.claim(joint)
            {
                // The specification spells it so.
                links.push(self.link(joint, group, "stiffiness"));
                next = first_child(joint);
                tops.extend(skeleton.children(joint).filter(|&child| Some(child) != next));
            }
            let Some(last) = links.last().map(|link| link.joint) else { continue };
            let leaf = skeleton.rest().translation(last).normalize_or_zero() * LEAF_LENGTH;
            if next.is_none() && leaf == Vec3A::ZERO && links.len() == 1 {
                continue;
            }
            self.springs.chains.push(DeclaredChain {
                name: group["comment"].as_str().unwrap_or_default().to_owned(),
                links,
                end: next.map_or(ChainEnd::Tip(self.in_model(last, leaf)), ChainEnd::Joint),
                gravity_direction: self.vector(&group["gravityDir"], Vec3A::NEG_Y) * FROM_UNITY,
                centre: self.centre(&group["center"]),
                colliders: self.colliders_of(group),
            });
        }
    }
}
