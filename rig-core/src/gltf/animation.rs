//! Reading clips.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use serde_json::Value;

use super::accessor::Reader;
use super::limits::{MAX_CLIP_SECONDS, are_sane};
use super::{list, number};
use crate::error::Result;
use crate::model::{Channel, Clip, Interpolation, NodeId, Skeleton, Track};

/// Every clip, in the file's order, each with a name of its own. `shapes` has each node's range of shapes.
pub fn read_clips(reader: &Reader, skeleton: &Skeleton, shapes: &[Range<usize>]) -> Result<Vec<Arc<Clip>>> {
    let mut names = std::collections::HashSet::new();
    let mut clips = Vec::new();
    for (index, animation) in list(&reader.document.json["animations"]).iter().enumerate() {
        let given = animation["name"].as_str().filter(|name| !name.is_empty());
        let mut name = given.map_or_else(|| format!("clip {index}"), str::to_owned);
        while !names.insert(name.clone()) {
            name = format!("{name} ({index})");
        }
        let mut tracks = Vec::new();
        for channel in list(&animation["channels"]) {
            match read_channel(reader, skeleton, shapes, animation, channel)? {
                Ok(found) => tracks.extend(found),
                Err(why) => {
                    let named = pointer(&channel["target"]).map(|pointer| format!(" ({pointer})")).unwrap_or_default();
                    reader.repair(format!("Clip \"{name}\" has a channel that {why}{named}; it is ignored."));
                }
            }
        }
        clips.push(Arc::new(Clip::new(name, tracks)));
    }
    Ok(clips)
}

/// The outer error stops the import. The inner one only says why this channel cannot be played.
fn read_channel(
    reader: &Reader,
    skeleton: &Skeleton,
    shapes: &[Range<usize>],
    animation: &Value,
    channel: &Value,
) -> Result<Result<Vec<Track>, &'static str>> {
    let Some((node, path)) = target(&channel["target"]) else {
        return Ok(Err("drives something other than a node or a shape"));
    };
    let Some(joint) = skeleton.joint_of_node(node) else { return Ok(Err("drives a node that does not exist")) };
    let (channels, width) = match path {
        "translation" => (vec![Channel::Translation(joint)], 3),
        "rotation" => (vec![Channel::Rotation(joint)], 4),
        "scale" => (vec![Channel::Scale(joint)], 3),
        "weights" if !shapes[node].is_empty() => (shapes[node].clone().map(Channel::Weight).collect(), 1),
        _ if path.starts_with("extensions/") => return Ok(Err("drives an extension")),
        _ => {
            let place = path.strip_prefix("weights/").and_then(|place| place.parse().ok());
            let Some(shape) = place.and_then(|place| shapes[node].clone().nth(place)) else {
                return Ok(Err("drives something that its node does not have"));
            };
            (vec![Channel::Weight(shape)], 1)
        }
    };
    let sampler = number(&channel["sampler"]).map_or(&Value::Null, |index| &animation["samplers"][index]);
    let (Some(input), Some(output)) = (number(&sampler["input"]), number(&sampler["output"])) else {
        return Ok(Err("has no keys"));
    };
    let (interpolation, per_key) = match sampler["interpolation"].as_str() {
        Some("STEP") => (Interpolation::Step, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        _ => (Interpolation::Linear, 1),
    };
    let times = reader.floats(input)?;
    let numbers = reader.floats(output)?;
    if times.is_empty() {
        return Ok(Err("has no keys"));
    }
    if numbers.len() != times.len() * per_key * width * channels.len() {
        return Ok(Err("has more or fewer values than times"));
    }
    if !times.is_sorted() || !times.iter().all(|time| time.abs() <= MAX_CLIP_SECONDS) {
        return Ok(Err("has times out of order, or beyond four hours"));
    }
    if !are_sane(&numbers) {
        return Ok(Err("has values that are not numbers, or absurdly large"));
    }
    reader.budget.spend(numbers.len() / width, size_of::<Vec4>() + size_of::<f32>())?;
    let track = |(place, &channel): (usize, &Channel)| {
        let keys = numbers.chunks_exact(width).skip(place).step_by(channels.len());
        let values = keys.map(|value| Vec4::from_array(std::array::from_fn(|i| value.get(i).copied().unwrap_or(0.0))));
        Track { channel, interpolation, times: times.clone(), values: values.collect() }
    };
    Ok(Ok(channels.iter().enumerate().map(track).collect()))
}

fn pointer(target: &Value) -> Option<&str> {
    target["extensions"]["KHR_animation_pointer"]["pointer"].as_str()
}

/// The node and property, also where they are given as an animation pointer.
fn target(target: &Value) -> Option<(NodeId, &str)> {
    if let Some(pointer) = pointer(target) {
        let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
        return Some((NodeId::new(node.parse().ok()?), path));
    }
    Some((NodeId::new(number(&target["node"])?), target["path"].as_str()?))
}
