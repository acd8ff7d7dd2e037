//! A source's numbers that are not finite. None is written: it is replaced where that moves nothing, or else refused.

use std::collections::BTreeMap;

use serde_json::Value;

use super::accessor::Reader;
use super::document::Document;
use super::{damaged, list, number};
use crate::error::Result;

pub const FLOAT: u32 = 5126;

/// An accessor with its faulty elements replaced.
pub struct Mended {
    pub accessor: usize,
    /// What it is to its mesh: `NORMAL`.
    pub attribute: String,
    pub numbers: Vec<f32>,
}

/// The attribute of a morph target, whichever it changes.
const SHAPE: &str = "shape";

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

pub fn are_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

fn attributes_of_accessors(json: &Value) -> BTreeMap<usize, &str> {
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

/// Mends one vertex's numbers. False where no value will do, as for a position, a bind matrix or a key.
pub fn mend(attribute: &str, element: &mut [f32]) -> bool {
    let plain: [f32; 4] = match attribute.split('_').next().unwrap_or_default() {
        "NORMAL" => [0.0, 1.0, 0.0, 0.0],
        "TANGENT" => [1.0, 0.0, 0.0, 1.0],
        "COLOR" => [1.0; 4],
        "TEXCOORD" | SHAPE => [0.0; 4],
        "WEIGHTS" => {
            mend_weights(element, attribute == "WEIGHTS_0");
            return true;
        }
        _ => return false,
    };
    for (number, plain) in element.iter_mut().zip(plain.into_iter().cycle()) {
        *number = plain;
    }
    true
}

/// As on import: a vertex follows the bones that it has left, or else its first.
fn mend_weights(weights: &mut [f32], is_first_set: bool) {
    for weight in weights.iter_mut().filter(|weight| !(0.0..=1.0).contains(*weight)) {
        *weight = 0.0;
    }
    if !is_first_set {
        return;
    }
    let sum: f32 = weights.iter().sum();
    if sum > 0.0 {
        weights.iter_mut().for_each(|weight| *weight /= sum);
    } else {
        weights[0] = 1.0;
    }
}
