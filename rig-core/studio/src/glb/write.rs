//! Writing a GLB: a source document with clips and nodes added. Nothing of the source is decoded or renumbered here,
//! so its extensions keep working. [`Compression`](super::Compression) decodes a source beforehand.

use std::collections::BTreeSet;

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::gltf::{Document, FLOAT, are_finite, join_glb, list, read_shapes, typed};
use rigsmith_core::internal::model::{
    Channel, ChannelRows, Clip, Interpolation, JointId, NodeId, Skeleton, Track, Trs,
};
use serde_json::{Value, json};

use super::mend::{Mended, mend_accessors};
use super::pack::ALIGNMENT;
use super::still_keys::StillKeys;

struct SourceNode {
    rest: Trs,
    shapes: std::ops::Range<usize>,
}

/// The keys of one channel of an animation.
struct Output {
    node: NodeId,
    path: &'static str,
    numbers: Vec<f32>,
    /// Numbers to an element.
    width: usize,
}

pub struct Writer {
    pub json: Value,
    pub binary: Vec<u8>,
    nodes: Vec<SourceNode>,
    rest_weights: Vec<f32>,
    /// With `None`, a channel that stands still has every key like the others.
    pub(super) still_keys: Option<StillKeys>,
}

impl Writer {
    /// Gathers the document's images, and the parts of its buffers that are in use, into one binary chunk.
    /// `notes_on_writing` says what that leaves out.
    pub fn new(source: &Document) -> Result<Self> {
        let nodes: Vec<gltf::json::Node> = typed(source, "nodes")?;
        let (shapes, ranges) = read_shapes(source, &nodes)?;
        // As on import, a transform that is not a number is reset.
        let rest_of =
            |node| Some(rigsmith_core::internal::gltf::rest_of(node)).filter(Trs::is_finite).unwrap_or(Trs::IDENTITY);
        let mut writer = Self {
            json: source.json.clone(),
            binary: Vec::new(),
            nodes: nodes.iter().map(rest_of).zip(ranges).map(|(rest, shapes)| SourceNode { rest, shapes }).collect(),
            rest_weights: shapes.iter().map(|shape| shape.weight).collect(),
            still_keys: None,
        };
        let mended = mend_accessors(source)?;
        for Mended { accessor, .. } in &mended {
            if let Some(accessor) = writer.json["accessors"][accessor].as_object_mut() {
                accessor.retain(|key, _| !["bufferView", "byteOffset", "sparse"].contains(&key.as_str()));
            }
        }
        writer.pack_buffers(source);
        writer.pack_images(source);
        for Mended { accessor, numbers, .. } in &mended {
            writer.refill(*accessor, numbers);
        }
        Ok(writer)
    }

    /// Gives an accessor that has no data these numbers.
    fn refill(&mut self, accessor: usize, numbers: &[f32]) {
        let view = self.view(&bytes_of(numbers));
        let accessor = &mut self.json["accessors"][accessor];
        accessor["bufferView"] = view.into();
        if let Some(width) = accessor["min"].as_array().map(Vec::len).filter(|&width| width > 0) {
            set_bounds(accessor, numbers, width);
        }
    }

    pub fn append(&mut self, bytes: &[u8]) -> usize {
        self.binary.resize(self.binary.len().next_multiple_of(ALIGNMENT), 0);
        self.binary.extend(bytes);
        self.binary.len() - bytes.len()
    }

    /// Names an extension in `extensionsUsed` or `extensionsRequired`.
    pub fn declare(&mut self, key: &str, extension: &str) {
        if !list(&self.json[key]).iter().any(|name| name == extension) {
            self.push(key, extension.into());
        }
    }

    /// Adds an entry to a top-level list and returns its index.
    pub fn push(&mut self, key: &str, entry: Value) -> usize {
        push_to(&mut self.json[key], entry)
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.append(bytes);
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }))
    }

    /// Adds an accessor of floats, `width` to an element, with its bounds. `what` names them in the error.
    pub fn floats(&mut self, numbers: &[f32], width: usize, what: &str) -> Result<usize> {
        if !are_finite(numbers) {
            let cause = format!("{what} has numbers that are not finite, which glTF cannot hold");
            return Err(fault(ErrorKind::Invalid, cause, "Look for a size, a place or a speed that is far too large."));
        }
        let mut accessor = json!({
            "bufferView": self.view(&bytes_of(numbers)),
            "componentType": FLOAT,
            "count": numbers.len() / width,
            "type": if width == 1 { "SCALAR".to_owned() } else { format!("VEC{width}") },
        });
        set_bounds(&mut accessor, numbers, width);
        Ok(self.push("accessors", accessor))
    }

    /// Adds a clip as the last animation, with linear keys at `times`. `also` are channels to write even though the
    /// clip leaves them at rest.
    pub fn add_clip(&mut self, skeleton: &Skeleton, clip: &Clip, times: &[f32], also: &[Channel]) -> Result<()> {
        let mut channels: BTreeSet<Channel> = clip.tracks().iter().map(|track| track.channel).collect();
        channels.extend(also);
        if channels.is_empty() && !skeleton.is_empty() {
            // glTF allows no animation without a channel.
            channels.insert(Channel::Rotation(JointId::new(0)));
        }
        let rest_weights = self.rest_weights.clone();
        let keys = |channel: Channel| -> Vec<glam::Vec4> {
            let rest = || Track {
                channel,
                interpolation: Interpolation::Step,
                times: vec![0.0],
                values: vec![channel.read(skeleton.rest(), &rest_weights)],
            };
            let track = clip.tracks().iter().find(|track| track.channel == channel).cloned().unwrap_or_else(rest);
            times.iter().map(|&time| track.at(time)).collect()
        };
        let mut outputs = Vec::new();
        for &channel in &channels {
            let Some(ChannelRows { joint, count: width, .. }) = channel.rows() else { continue };
            let path = path_of(channel);
            let numbers = keys(channel).iter().flat_map(|key| key.to_array().into_iter().take(width)).collect();
            outputs.push(Output { node: skeleton.node(joint), path, numbers, width });
        }
        for (node, SourceNode { shapes, .. }) in self.nodes.iter().enumerate() {
            if shapes.clone().any(|shape| channels.contains(&Channel::Weight(shape))) {
                let columns: Vec<_> = shapes.clone().map(|shape| keys(Channel::Weight(shape))).collect();
                let numbers: Vec<f32> = (0..times.len()).flat_map(|k| columns.iter().map(move |c| c[k].x)).collect();
                outputs.push(Output { node: NodeId::new(node), path: "weights", numbers, width: 1 });
            }
        }
        if outputs.is_empty() {
            return Ok(());
        }
        let what = format!("the clip \"{}\"", clip.name);
        let input = self.floats(times, 1, &what)?;
        let mut animation = json!({ "name": clip.name });
        for Output { node, path, numbers, width } in outputs {
            self.spell_out(node);
            let sampler = match self.still_sampler(times, &numbers, width, &what)? {
                Some(sampler) => sampler,
                None => json!({ "input": input, "output": self.floats(&numbers, width, &what)? }),
            };
            let sampler = push_to(&mut animation["samplers"], sampler);
            push_to(
                &mut animation["channels"],
                json!({ "sampler": sampler, "target": { "node": node.index(), "path": path } }),
            );
        }
        self.push("animations", animation);
        Ok(())
    }

    /// glTF allows no `matrix` on an animated node.
    pub(super) fn spell_out(&mut self, node: NodeId) {
        let object = &mut self.json["nodes"][node.index()];
        if object.as_object_mut().and_then(|object| object.shift_remove("matrix")).is_some() {
            set_transform(object, &self.nodes[node].rest);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        if self.binary.is_empty()
            && let Some(root) = self.json.as_object_mut()
        {
            root.shift_remove("buffers");
        }
        join_glb(self.json.to_string().as_bytes(), &self.binary)
    }
}

pub(super) fn path_of(channel: Channel) -> &'static str {
    match channel {
        Channel::Translation(_) => "translation",
        Channel::Rotation(_) => "rotation",
        Channel::Scale(_) => "scale",
        Channel::Weight(_) => "weights",
    }
}

pub(super) fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub(super) fn set_bounds(accessor: &mut Value, numbers: &[f32], width: usize) {
    let bound = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
        (0..width).map(|i| numbers.iter().skip(i).step_by(width).copied().reduce(pick).unwrap_or(0.0)).collect()
    };
    accessor["min"] = json!(bound(f32::min));
    accessor["max"] = json!(bound(f32::max));
}

pub fn set_transform(node: &mut Value, transform: &Trs) {
    node["translation"] = json!(transform.translation.to_array());
    node["rotation"] = json!(transform.rotation.to_array());
    node["scale"] = json!(transform.scale.to_array());
}

pub fn push_to(list: &mut Value, entry: Value) -> usize {
    match list {
        Value::Array(entries) => {
            entries.push(entry);
            entries.len() - 1
        }
        _ => {
            *list = json!([entry]);
            0
        }
    }
}
