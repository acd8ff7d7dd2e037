//! Accessors that are quantized, or packed with meshopt, as plain ones.
//!
//! The numbers keep their values. What scales them back to the model's size is in nodes, bind matrices and texture
//! transforms, which are plain glTF already.

use std::collections::BTreeSet;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::gltf::{MESHOPT_NAMES, Reader, list, meshopt, number};
use serde_json::Value;

use super::accessors::Semantic;
use super::{Draft, QUANTIZATION, remove_extension};
use crate::glb::mend::attributes_of_accessors;
use crate::glb::usage::Usage;

/// `filled` are the accessors that have plain data already.
pub fn decode(draft: &mut Draft, reader: &Reader, filled: &BTreeSet<usize>) -> Result<()> {
    let json = &reader.document.json;
    let attributes = attributes_of_accessors(json);
    let semantic = |accessor: usize| Semantic(attributes.get(&accessor).copied().unwrap_or_default());
    let accessors = || list(&json["accessors"]).iter().enumerate().filter(|(index, _)| !filled.contains(index));

    // All that shares a view with quantized data moves out too, so that the view is not written half empty.
    let quantized = accessors().filter(|&(index, accessor)| semantic(index).is_quantized(accessor));
    let vacated: BTreeSet<usize> = quantized.flat_map(|(_, accessor)| views_of(accessor)).collect();
    let is_vacated = |view: usize| vacated.contains(&view) || meshopt(&json["bufferViews"][view]).is_some();
    for (index, accessor) in accessors() {
        let semantic = semantic(index);
        if !semantic.is_quantized(accessor) && !views_of(accessor).any(is_vacated) {
            continue;
        }
        let width = reader.layout(index)?.width;
        if semantic.is_whole(accessor) {
            draft.fill_whole(index, semantic, &reader.integers(index)?, width);
        } else {
            draft.fill_floats(index, semantic, reader.floats(index)?, width);
        }
    }
    decode_other_views(draft, reader)?;
    for extension in MESHOPT_NAMES.into_iter().chain([QUANTIZATION]) {
        draft.undeclare(extension);
    }
    Ok(())
}

fn views_of(accessor: &Value) -> impl Iterator<Item = usize> {
    let sparse = &accessor["sparse"];
    [accessor, &sparse["indices"], &sparse["values"]].into_iter().filter_map(|holder| number(&holder["bufferView"]))
}

/// The packed views that an extension may name.
fn decode_other_views(draft: &mut Draft, reader: &Reader) -> Result<()> {
    let is_kept = Usage::of(&draft.document, &draft.document.json).is_view_kept;
    for (index, view) in list(&reader.document.json["bufferViews"]).iter().enumerate() {
        if meshopt(view).is_none() || !is_kept[index] {
            continue;
        }
        let stored = draft.store(reader.view(index)?);
        let view = &mut draft.json()["bufferViews"][index];
        for key in ["buffer", "byteOffset", "byteLength"] {
            view[key] = stored[key].clone();
        }
        for name in MESHOPT_NAMES {
            remove_extension(view, name);
        }
    }
    Ok(())
}
