//! A take as a glTF document: a node for each joint, a skin that marks the bones, and one animation.

use glam::{Mat4, Quat, Vec3A, Vec4};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::Document;
use rigsmith_core::internal::model::{JointId, Posed, keep_signs_continuous};
use serde_json::{Value, json};

use super::placement::Placement;
use super::rest::Rest;
use super::take::Take;
use crate::import::builder::{Builder, Element};

pub fn document(name: &str, take: &Take, rest: &Rest, placement: &Placement) -> Result<Document> {
    let placed = Placed { take, placement };
    let rest_pose = placed.rest_pose(rest);
    let mut builder = Builder::new();
    add_nodes(&mut builder, take, &rest_pose);
    add_skin(&mut builder, take, &rest_pose);
    if take.frame_count() > 0 {
        add_animation(&mut builder, name, placed, &rest_pose, rest.first_frame);
    }
    builder.finish()
}

/// A take in glTF's space.
#[derive(Clone, Copy)]
struct Placed<'a> {
    take: &'a Take,
    placement: &'a Placement,
}

impl Placed<'_> {
    fn is_root(self, joint: JointId) -> bool {
        self.take.skeleton.parent(joint).is_none()
    }

    fn translation(self, joint: JointId, in_file: Vec3A) -> Vec3A {
        let Placement { turn, shift, metres_per_unit, .. } = *self.placement;
        metres_per_unit * if self.is_root(joint) { turn * in_file + shift } else { in_file }
    }

    fn rotation(self, joint: JointId, in_file: Quat) -> Quat {
        if self.is_root(joint) { self.placement.turn * in_file } else { in_file }
    }

    /// In metres. Joints under the other roots rest as the motion starts.
    fn rest_pose(self, rest: &Rest) -> Posed {
        let (skeleton, first) = (&self.take.skeleton, &self.take.samples[0].local);
        let mut pose = rest.pose.clone();
        for joint in skeleton.joints() {
            if skeleton.carries(self.take.root, joint) {
                pose.local.set_translation(joint, pose.local.translation(joint) * self.placement.metres_per_unit);
            } else {
                pose.local.set_translation(joint, self.translation(joint, first.translation(joint)));
                pose.local.set_rotation(joint, self.rotation(joint, first.rotation(joint)));
            }
        }
        pose.refresh_all(skeleton);
        pose
    }
}

fn add_nodes(builder: &mut Builder, take: &Take, rest: &Posed) {
    let skeleton = &take.skeleton;
    for joint in skeleton.joints() {
        let mut node = json!({
            "name": skeleton.name(joint),
            "translation": rest.local.translation(joint).to_array(),
            "rotation": rest.local.rotation(joint).to_array(),
        });
        if skeleton.subtree(joint).len() > 1 {
            node["children"] = skeleton.children(joint).map(JointId::index).collect();
        }
        builder.push("nodes", node);
    }
    let roots: Value =
        skeleton.joints().filter(|&joint| skeleton.parent(joint).is_none()).map(JointId::index).collect();
    builder.json["scene"] = builder.push("scenes", json!({ "nodes": roots })).into();
}

/// Only the character's joints are in it, so that Auto Setup does not mix them with a partner's or a prop's.
fn add_skin(builder: &mut Builder, take: &Take, rest: &Posed) {
    let joints = take.skeleton.subtree(take.root);
    let inverse_binds: Vec<f32> =
        joints.clone().flat_map(|joint| Mat4::from(rest.model[joint].inverse()).to_cols_array()).collect();
    let inverse_binds = builder.add_floats(&inverse_binds, Element::Mat4);
    let joints: Value = joints.map(JointId::index).collect();
    builder.push("skins", json!({ "joints": joints, "inverseBindMatrices": inverse_binds }));
}

/// The keys of one channel.
struct Keys {
    path: &'static str,
    element: Element,
    values: Vec<Vec4>,
    at_rest: Vec4,
}

/// Frames keep their times, so that they are where other programs show them. Until `first_frame`, its pose is held.
fn add_animation(builder: &mut Builder, name: &str, placed: Placed, rest: &Posed, first_frame: usize) {
    let take = placed.take;
    let frames = first_frame..take.frame_count();
    let times: Vec<f32> = frames.clone().map(|frame| take.seconds_at(frame)).collect();
    let input = builder.add_bounded_floats(&times, Element::Scalar);
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for joint in take.skeleton.joints() {
        let translation = |frame| placed.translation(joint, take.translation(joint, frame)).extend(0.0);
        let rotation = |frame| Vec4::from(placed.rotation(joint, take.rotation(joint, frame)));
        let translations = Keys {
            path: "translation",
            element: Element::Vec3,
            values: frames.clone().map(translation).collect(),
            at_rest: rest.local.translation(joint).extend(0.0),
        };
        let mut rotations = Keys {
            path: "rotation",
            element: Element::Vec4,
            values: frames.clone().map(rotation).collect(),
            at_rest: rest.local.rotation(joint).into(),
        };
        keep_signs_continuous(&mut rotations.values);
        for Keys { path, element, values, at_rest } in [translations, rotations] {
            // The root is always keyed, so that a take in which nothing moves still has its length.
            if joint == take.root || values.iter().any(|&value| value != at_rest) {
                let numbers = values.iter().flat_map(|value| value.to_array().into_iter().take(element.components()));
                let output = builder.add_floats(&numbers.collect::<Vec<f32>>(), element);
                channels.push(json!({ "sampler": samplers.len(), "target": { "node": joint.index(), "path": path } }));
                samplers.push(json!({ "input": input, "output": output }));
            }
        }
    }
    builder.push("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
}
