//! Taking animations out of a document, with the data that only they use.

use std::collections::BTreeSet;

use rigsmith_core::internal::gltf::{list, number};
use serde_json::Value;

use super::slots_of;
use super::usage::visit_unknown_extensions;

pub const POINTER: &str = "KHR_animation_pointer";
const NODE_PATHS: [&str; 4] = ["translation", "rotation", "scale", "weights"];

/// The node and the property of a channel's target, if it is one that plain glTF can name.
pub fn node_target(target: &Value) -> Option<(usize, &'static str)> {
    let (node, path) = match target["extensions"][POINTER]["pointer"].as_str() {
        Some(pointer) => {
            let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
            (node.parse().ok()?, path)
        }
        None => (number(&target["node"])?, target["path"].as_str()?),
    };
    Some((node, NODE_PATHS.into_iter().find(|known| *known == path)?))
}

/// Takes out the channels that move nodes and shapes. Those that drive materials and the like stay.
pub fn clear_motion(animation: &mut Value) {
    let is_motion = |channel: &Value| {
        let target = &channel["target"];
        let pointer = target["extensions"][POINTER]["pointer"].as_str().unwrap_or_default();
        node_target(target).is_some() || pointer.starts_with("/nodes/") && pointer.contains("/weights/")
    };
    let mut channels: Vec<Value> = list(&animation["channels"]).iter().filter(|old| !is_motion(old)).cloned().collect();
    let mut samplers = Vec::new();
    channels.retain_mut(|channel| {
        let Some(sampler) = number(&channel["sampler"]).and_then(|index| animation["samplers"].get(index)) else {
            return false;
        };
        channel["sampler"] = samplers.len().into();
        samplers.push(sampler.clone());
        true
    });
    let mut cleared = animation.as_object().cloned().unwrap_or_default();
    cleared.insert("channels".to_owned(), channels.into());
    cleared.insert("samplers".to_owned(), samplers.into());
    *animation = cleared.into();
}

/// Drops the accessors and the buffer views that nothing names, and numbers the rest again.
pub fn drop_unused_data(json: &mut Value) {
    // Any whole number in an extension that is not known may be one of them, so none up to it may move.
    let mut named = BTreeSet::new();
    visit_unknown_extensions(json, &mut |value| named.extend(number(value)));
    compact(json, "accessors", &named, visit_accessor_numbers);
    compact(json, "bufferViews", &named, visit_view_numbers);
}

type Visitor = fn(&mut Value, &mut dyn FnMut(&mut Value));

/// `visit` reaches each number that stands for an entry of the list.
fn compact(json: &mut Value, key: &str, named: &BTreeSet<usize>, visit: Visitor) {
    let count = list(&json[key]).len();
    let fixed = named.range(..count).next_back().map_or(0, |last| last + 1);
    let mut kept: BTreeSet<usize> = (0..fixed).collect();
    visit(json, &mut |slot| kept.extend(number(slot).filter(|&index| index < count)));
    let kept: Vec<usize> = kept.into_iter().collect();
    visit(json, &mut |slot| {
        if let Some(new) = number(slot).and_then(|old| kept.binary_search(&old).ok()) {
            *slot = new.into();
        }
    });
    if let Some(Value::Array(entries)) = json.get_mut(key) {
        *entries = kept.iter().map(|&index| entries[index].take()).collect();
    }
}

fn visit_accessor_numbers(json: &mut Value, each: &mut dyn FnMut(&mut Value)) {
    for primitive in slots_of(json, "meshes").flat_map(|mesh| slots_of(mesh, "primitives")) {
        primitive.get_mut("indices").into_iter().for_each(&mut *each);
        primitive.get_mut("attributes").into_iter().flat_map(values_of).for_each(&mut *each);
        slots_of(primitive, "targets").flat_map(values_of).for_each(&mut *each);
    }
    slots_of(json, "skins").filter_map(|skin| skin.get_mut("inverseBindMatrices")).for_each(&mut *each);
    for sampler in slots_of(json, "animations").flat_map(|animation| slots_of(animation, "samplers")) {
        for key in ["input", "output"] {
            sampler.get_mut(key).into_iter().for_each(&mut *each);
        }
    }
}

fn values_of(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(serde_json::Map::values_mut)
}

fn visit_view_numbers(value: &mut Value, each: &mut dyn FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit_view_numbers(item, each)),
        Value::Object(object) => {
            for (key, item) in object {
                if key == "bufferView" { each(item) } else { visit_view_numbers(item, each) }
            }
        }
        _ => {}
    }
}
