//! Writing a GLB: a source document with clips and nodes added. Nothing of the source is decoded or renumbered, so
//! its compression and its extensions keep working.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::accessor::typed;
use super::document::{MESHOPT_NAMES, is_stand_in};
use super::{Document, container, list, number, read};
use crate::error::Result;
use crate::model::{Channel, Clip, Interpolation, Skeleton, Track, Trs};

const FLOAT: u32 = 5126;

pub struct Writer {
    pub(super) json: Value,
    binary: Vec<u8>,
    /// Each source node's rest transform and range of shapes.
    nodes: Vec<(Trs, std::ops::Range<usize>)>,
    rest_weights: Vec<f32>,
}

impl Writer {
    /// Gathers the document's buffers and images into one binary chunk.
    pub fn new(source: &Document) -> Result<Self> {
        let nodes: Vec<gltf::json::Node> = typed(source, "nodes")?;
        let (shapes, ranges) = read::read_shapes(source, &nodes)?;
        let mut writer = Self {
            json: source.json.clone(),
            binary: Vec::new(),
            nodes: nodes.iter().map(read::rest_of).zip(ranges).collect(),
            rest_weights: shapes.iter().map(|shape| shape.weight).collect(),
        };
        let (mut buffers, mut places) = (vec![json!({})], Vec::new());
        for (buffer, data) in list(&source.json["buffers"]).iter().zip(&source.buffers) {
            if is_stand_in(buffer) {
                places.push((buffers.len(), 0));
                buffers.push(json!({ "byteLength": buffer["byteLength"], "extensions": buffer["extensions"] }));
            } else {
                places.push((0, writer.append(data)));
            }
        }
        writer.json["buffers"] = buffers.into();
        let relocate = |view: &mut Value| {
            if let Some(&(buffer, start)) = number(&view["buffer"]).and_then(|old| places.get(old)) {
                view["byteOffset"] = number(&view["byteOffset"]).unwrap_or(0).saturating_add(start).into();
                view["buffer"] = buffer.into();
            }
        };
        for view in writer.json.get_mut("bufferViews").and_then(Value::as_array_mut).into_iter().flatten() {
            relocate(view);
            for name in MESHOPT_NAMES {
                view.pointer_mut(&format!("/extensions/{name}")).map(relocate);
            }
        }
        for (index, bytes) in source.images.iter().enumerate() {
            if let (Ok(bytes), true) = (bytes, source.json["images"][index]["uri"].is_string()) {
                let image = writer.image(bytes);
                if let Some(old) = writer.json["images"][index].as_object_mut() {
                    old.shift_remove("uri");
                    old.extend(image.as_object().cloned().unwrap_or_default());
                }
            }
        }
        Ok(writer)
    }

    fn append(&mut self, bytes: &[u8]) -> usize {
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.binary.extend(bytes);
        self.binary.len() - bytes.len()
    }

    /// Adds an entry to a top-level list and returns its index.
    pub(super) fn push(&mut self, key: &str, entry: Value) -> usize {
        push_to(&mut self.json[key], entry)
    }

    pub(super) fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.append(bytes);
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": offset, "byteLength": bytes.len() }))
    }

    /// The JSON of an image that is stored in the binary chunk.
    pub(super) fn image(&mut self, bytes: &[u8]) -> Value {
        let mime = match imagesize::image_type(bytes) {
            Ok(imagesize::ImageType::Jpeg) => "image/jpeg",
            Ok(imagesize::ImageType::Webp) => "image/webp",
            Ok(imagesize::ImageType::Ktx2) => "image/ktx2",
            _ => "image/png",
        };
        json!({ "bufferView": self.view(bytes), "mimeType": mime })
    }

    /// Adds an accessor of floats, `width` to an element, with its bounds.
    pub(super) fn floats(&mut self, numbers: &[f32], width: usize) -> usize {
        let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..width).map(|i| numbers.iter().skip(i).step_by(width).copied().reduce(pick).unwrap_or(0.0)).collect()
        };
        let accessor = json!({
            "bufferView": self.view(&bytes),
            "componentType": FLOAT,
            "count": numbers.len() / width,
            "type": if width == 1 { "SCALAR".to_owned() } else { format!("VEC{width}") },
            "min": bound(f32::min),
            "max": bound(f32::max),
        });
        self.push("accessors", accessor)
    }

    /// Adds a clip as the last animation, with linear keys at `times`. `also` are channels to write even though the
    /// clip leaves them at rest.
    pub fn add_clip(&mut self, skeleton: &Skeleton, clip: &Clip, times: &[f32], also: &[Channel]) {
        let mut channels: BTreeSet<Channel> = clip.tracks().iter().map(|track| track.channel).collect();
        channels.extend(also);
        if channels.is_empty() && !skeleton.is_empty() {
            // glTF allows no animation without a channel.
            channels.insert(Channel::Rotation(0));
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
            let Some((joint, _, width)) = channel.rows() else { continue };
            let path = match channel {
                Channel::Translation(_) => "translation",
                Channel::Rotation(_) => "rotation",
                _ => "scale",
            };
            let numbers = keys(channel).iter().flat_map(|key| key.to_array().into_iter().take(width)).collect();
            outputs.push((skeleton.node(joint), path, numbers, width));
        }
        for (node, (_, shapes)) in self.nodes.iter().enumerate() {
            if shapes.clone().any(|shape| channels.contains(&Channel::Weight(shape))) {
                let columns: Vec<_> = shapes.clone().map(|shape| keys(Channel::Weight(shape))).collect();
                let numbers: Vec<f32> = (0..times.len()).flat_map(|k| columns.iter().map(move |c| c[k].x)).collect();
                outputs.push((node, "weights", numbers, 1));
            }
        }
        if outputs.is_empty() {
            return;
        }
        let input = self.floats(times, 1);
        let mut animation = json!({ "name": clip.name });
        for (node, path, numbers, width) in outputs {
            self.spell_out(node);
            let output = self.floats(&numbers, width);
            let sampler = push_to(&mut animation["samplers"], json!({ "input": input, "output": output }));
            push_to(
                &mut animation["channels"],
                json!({ "sampler": sampler, "target": { "node": node, "path": path } }),
            );
        }
        self.push("animations", animation);
    }

    /// glTF allows no `matrix` on an animated node.
    fn spell_out(&mut self, node: usize) {
        let object = &mut self.json["nodes"][node];
        if object.as_object_mut().and_then(|object| object.shift_remove("matrix")).is_some() {
            set_transform(object, &self.nodes[node].0);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        if let (true, Some(root)) = (self.binary.is_empty(), self.json.as_object_mut()) {
            root.shift_remove("buffers");
        }
        container::join(self.json.to_string().as_bytes(), &self.binary)
    }
}

pub(super) fn set_transform(node: &mut Value, transform: &Trs) {
    node["translation"] = json!(transform.translation.to_array());
    node["rotation"] = json!(transform.rotation.to_array());
    node["scale"] = json!(transform.scale.to_array());
}

pub(super) fn push_to(list: &mut Value, entry: Value) -> usize {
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
