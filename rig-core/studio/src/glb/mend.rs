//! Accessors whose numbers are not finite, with plain values in their place.

use std::collections::BTreeMap;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{Document, FLOAT, Reader, SHAPE, are_finite, damaged, list, mend, number};
use serde_json::Value;

/// An accessor with its faulty elements replaced.
pub struct Mended {
    pub accessor: usize,
    /// What it is to its mesh: `NORMAL`.
    pub attribute: String,
    pub numbers: Vec<f32>,
}

pub fn mend_accessors(document: &Document) -> Result<Vec<Mended>> {
    let reader = Reader::new(document)?;
    let attributes = attributes_of_accessors(&document.json);
    let mut mended = Vec::new();
    for (accessor, json) in list(&document.json["accessors"]).iter().enumerate() {
        if json["componentType"] != FLOAT {
            continue;
        }
        // One that cannot be read has no numbers to pass on.
        let Ok(mut numbers) = reader.floats(accessor) else { continue };
        if are_finite(&numbers) {
            continue;
        }
        let attribute = attributes.get(&accessor).copied().unwrap_or_default();
        for element in numbers.chunks_exact_mut(reader.layout(accessor)?.width) {
            if !are_finite(element) && !mend(attribute, element) {
                return Err(damaged(format!("accessor {accessor} has numbers that are not finite")));
            }
        }
        mended.push(Mended { accessor, attribute: attribute.to_owned(), numbers });
    }
    Ok(mended)
}

pub fn attributes_of_accessors(json: &Value) -> BTreeMap<usize, &str> {
    let mut attributes = BTreeMap::new();
    for primitive in list(&json["meshes"]).iter().flat_map(|mesh| list(&mesh["primitives"])) {
        for (name, accessor) in primitive["attributes"].as_object().into_iter().flatten() {
            attributes.extend(number(accessor).map(|accessor| (accessor, name.as_str())));
        }
        for (_, accessor) in list(&primitive["targets"]).iter().filter_map(Value::as_object).flatten() {
            attributes.extend(number(accessor).map(|accessor| (accessor, SHAPE)));
        }
    }
    attributes
}
