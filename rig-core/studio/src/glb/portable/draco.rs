//! Draco primitives as plain ones.

use std::collections::BTreeSet;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{Draco, Reader, damaged, list, number};
use serde_json::{Value, json};

use super::accessors::{Semantic, UNSIGNED_SHORT};
use super::{DRACO, Draft, remove_extension, remove_key};
use crate::glb::write::push_to;

/// One attribute of a stream.
struct Unpacked<'a> {
    semantic: Semantic<'a>,
    accessor: usize,
    width: usize,
    numbers: Vec<f32>,
}

/// Returns the accessors that it has filled.
pub fn decode(draft: &mut Draft, reader: &Reader) -> Result<BTreeSet<usize>> {
    let mut filled = BTreeSet::new();
    for (mesh, json) in list(&reader.document.json["meshes"]).iter().enumerate() {
        for (place, primitive) in list(&json["primitives"]).iter().enumerate() {
            if let Some(view) = number(&primitive["extensions"][DRACO]["bufferView"]) {
                let stream = Draco::unpack(reader.view(view)?, &reader.budget)?;
                let plain = decode_primitive(draft, reader, primitive, &stream, &mut filled)?;
                draft.json()["meshes"][mesh]["primitives"][place] = plain;
            }
        }
    }
    draft.undeclare(DRACO);
    Ok(filled)
}

fn decode_primitive(
    draft: &mut Draft,
    reader: &Reader,
    primitive: &Value,
    stream: &Draco,
    filled: &mut BTreeSet<usize>,
) -> Result<Value> {
    // Two streams may share the accessor that describes them, and each needs its own for its data.
    let mut claim = |draft: &mut Draft, accessor: usize| {
        if filled.insert(accessor) {
            return accessor;
        }
        push_to(&mut draft.json()["accessors"], reader.document.json["accessors"][accessor].clone())
    };
    let mut plain = primitive.clone();
    remove_extension(&mut plain, DRACO);
    // A stream has triangles, whatever they were made from.
    remove_key(&mut plain, "mode");

    let mut attributes = unpack_attributes(reader, primitive, stream)?;
    balance_weights(&mut attributes);
    for Unpacked { semantic, accessor, width, numbers } in attributes {
        let is_whole = semantic.is_whole(&reader.document.json["accessors"][accessor]);
        let accessor = claim(draft, accessor);
        plain["attributes"][semantic.0] = accessor.into();
        if is_whole {
            let numbers: Vec<u32> = numbers.iter().map(|&number| number as u32).collect();
            draft.fill_whole(accessor, semantic, &numbers, width);
        } else {
            draft.fill_floats(accessor, semantic, numbers, width);
        }
    }
    let is_sound = |&accessor: &usize| reader.layout(accessor).is_ok_and(|layout| layout.width == 1);
    let indices = match number(&primitive["indices"]).filter(is_sound) {
        Some(accessor) => claim(draft, accessor),
        None => push_to(&mut draft.json()["accessors"], json!({ "componentType": UNSIGNED_SHORT, "type": "SCALAR" })),
    };
    draft.fill_whole(indices, Semantic::default(), &stream.corners(), 1);
    plain["indices"] = indices.into();
    Ok(plain)
}

fn unpack_attributes<'a>(reader: &Reader, primitive: &'a Value, stream: &Draco) -> Result<Vec<Unpacked<'a>>> {
    let mut attributes = Vec::new();
    for (name, id) in primitive["extensions"][DRACO]["attributes"].as_object().into_iter().flatten() {
        // A loader reads only what the primitive lists.
        let Some(accessor) = number(&primitive["attributes"][name]) else { continue };
        let id = number(id).ok_or_else(|| damaged(format!("a Draco mesh has no number for its {name} data")))?;
        let layout = reader.layout(accessor)?;
        let mut numbers = stream.attribute(id, layout.width, &reader.budget)?;
        layout.normalize(&mut numbers);
        attributes.push(Unpacked { semantic: Semantic(name), accessor, width: layout.width, numbers });
    }
    Ok(attributes)
}

/// Draco rounds each weight alone. Not every engine makes a vertex's weights add up to one again, as glTF requires.
fn balance_weights(attributes: &mut [Unpacked]) {
    let mut sets: Vec<&mut Unpacked> = attributes.iter_mut().filter(|set| set.semantic.kind() == "WEIGHTS").collect();
    let vertices = sets.first().map_or(0, |set| set.numbers.len() / set.width);
    for vertex in 0..vertices {
        let sum: f32 = sets.iter().flat_map(|set| &set.numbers[vertex * set.width..][..set.width]).sum();
        if sum > 0.0 {
            for set in &mut sets {
                set.numbers[vertex * set.width..][..set.width].iter_mut().for_each(|weight| *weight /= sum);
            }
        }
    }
}
