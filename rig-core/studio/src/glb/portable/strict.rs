//! Other ways to say the same thing, where Godot or Bevy reads only one.

use std::collections::BTreeSet;

use rigsmith_core::internal::gltf::{Reader, list, number};
use serde_json::{Value, json};

use super::accessors::{UNSIGNED_BYTE, UNSIGNED_SHORT};
use super::{Draft, remove_extension, remove_key};
use crate::glb::animations::{POINTER, node_target};
use crate::glb::mend::attributes_of_accessors;
use crate::glb::slots_of;
use crate::glb::write::set_bounds;

pub fn satisfy(draft: &mut Draft, reader: &Reader) {
    complete_accessors(draft, reader);
    separate_sparse_indices(draft);
    spell_out_pointers(draft);
    add_scene(draft);
}

/// Bevy refuses positions with no bounds, and an accessor with no data, which Blender writes for an empty shape.
fn complete_accessors(draft: &mut Draft, reader: &Reader) {
    let source = &reader.document.json;
    let attributes = attributes_of_accessors(source);
    for index in 0..list(&source["accessors"]).len() {
        let Ok(layout) = reader.layout(index) else { continue };
        let accessor = &mut draft.json()["accessors"][index];
        let has_bounds = accessor["min"].is_array() && accessor["max"].is_array();
        if !has_bounds
            && attributes.get(&index) == Some(&"POSITION")
            && let Ok(numbers) = reader.floats(index)
        {
            set_bounds(accessor, &numbers, layout.width);
        }
        if layout.count > 0 && accessor["bufferView"].is_null() && accessor["sparse"].is_null() {
            draft.fill_zeros(index, layout.width);
        }
    }
}

/// Godot logs an error for each sparse accessor whose indices do not end where their view does.
fn separate_sparse_indices(draft: &mut Draft) {
    for accessor in 0..list(&draft.document.json["accessors"]).len() {
        let sparse = &draft.document.json["accessors"][accessor]["sparse"];
        let Some(bytes) = indices_in_longer_view(draft, sparse) else { continue };
        let view = draft.view(&bytes);
        let indices = &mut draft.json()["accessors"][accessor]["sparse"]["indices"];
        indices["bufferView"] = view.into();
        remove_key(indices, "byteOffset");
    }
}

fn indices_in_longer_view(draft: &Draft, sparse: &Value) -> Option<Vec<u8>> {
    let indices = &sparse["indices"];
    let view = &draft.document.json["bufferViews"][number(&indices["bufferView"])?];
    let size = match number(&indices["componentType"])? {
        UNSIGNED_BYTE => size_of::<u8>(),
        UNSIGNED_SHORT => size_of::<u16>(),
        _ => size_of::<u32>(),
    };
    let offset = |holder: &Value| number(&holder["byteOffset"]).unwrap_or(0);
    let buffer = draft.document.buffers.get(number(&view["buffer"])?)?;
    let in_view = buffer.get(offset(view)..)?.get(..number(&view["byteLength"])?)?;
    let rest = in_view.get(offset(indices)..)?;
    let length = number(&sparse["count"])?.checked_mul(size)?;
    (length < rest.len()).then(|| rest[..length].to_vec())
}

/// Bevy refuses a file with any animation pointer. One to a node's transform or weights can be an ordinary channel.
fn spell_out_pointers(draft: &mut Draft) {
    let mut has_others = false;
    for channel in slots_of(draft.json(), "animations").flat_map(|animation| slots_of(animation, "channels")) {
        let Some(target) = channel.get_mut("target") else { continue };
        if target["extensions"][POINTER].is_null() {
            continue;
        }
        let Some((node, path)) = node_target(target) else {
            has_others = true;
            continue;
        };
        remove_extension(target, POINTER);
        target["node"] = node.into();
        target["path"] = path.into();
    }
    if !has_others {
        draft.undeclare(POINTER);
    }
}

/// With no scene we show every node, and engines show none.
fn add_scene(draft: &mut Draft) {
    let json = draft.json();
    let nodes = list(&json["nodes"]);
    if nodes.is_empty() || !list(&json["scenes"]).is_empty() {
        return;
    }
    let children: BTreeSet<usize> = nodes.iter().flat_map(|node| list(&node["children"])).filter_map(number).collect();
    let roots: Vec<usize> = (0..nodes.len()).filter(|node| !children.contains(node)).collect();
    json["scenes"] = json!([{ "nodes": roots }]);
    json["scene"] = 0.into();
}
