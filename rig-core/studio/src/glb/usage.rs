//! Which bytes of a document's buffers are in use. A buffer may be any file on the disk, so no others are written.

use std::ops::Range;

use rigsmith_core::internal::gltf::{Document, list, meshopt, number};
use serde_json::Value;

use super::image::{Fate, fate_of_image};

/// Runs of bytes. Once merged they are in order, and none touches another.
#[derive(Clone, Default)]
pub struct Runs(pub Vec<Range<usize>>);

impl Runs {
    fn merge(&mut self) {
        self.0.retain(|run| !run.is_empty());
        self.0.sort_by_key(|run| run.start);
        self.0.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
    }

    /// What lies before, between and after them, up to `length`.
    pub fn gaps(&self, length: usize) -> impl Iterator<Item = Range<usize>> {
        let starts = std::iter::once(0).chain(self.0.iter().map(|run| run.end));
        starts.zip(self.0.iter().map(|run| run.start).chain([length])).map(|(start, end)| start..end)
    }
}

#[derive(Clone, Default)]
pub struct BufferUsage {
    /// What the views in use span. It keeps its layout, since loaders read a view's last stride whole.
    pub spanned: Runs,
    /// The parts of that which something reads.
    pub read: Runs,
}

pub struct Usage {
    pub buffers: Vec<BufferUsage>,
    /// For each buffer view, whether it is written.
    pub is_view_kept: Vec<bool>,
    /// The views that are used, and point outside their buffers.
    pub broken_views: Vec<usize>,
}

/// A part of a buffer view that something reads.
struct Claim {
    view: usize,
    bytes: Range<usize>,
}

impl Claim {
    fn whole(view: usize) -> Self {
        Self { view, bytes: 0..usize::MAX }
    }
}

impl Usage {
    /// `json` is the document's, or a copy with fewer uses of its data.
    pub fn of(document: &Document, json: &Value) -> Self {
        let views = list(&json["bufferViews"]);
        let mut usage = Self {
            buffers: vec![BufferUsage::default(); document.buffers.len()],
            is_view_kept: vec![false; views.len()],
            broken_views: Vec::new(),
        };
        for claim in claims(document, json) {
            let Some(view) = views.get(claim.view) else { continue };
            let is_stored = usage.add(document, view, &claim.bytes);
            // A compressed view has a plain copy only where its fallback buffer has data.
            let is_sound = meshopt(view).map_or(is_stored, |packed| usage.add(document, packed, &(0..usize::MAX)));
            usage.is_view_kept[claim.view] = is_sound;
            if !is_sound {
                usage.broken_views.push(claim.view);
            }
        }
        visit_unknown_extensions(json, &mut |value| _ = usage.add(document, value, &(0..usize::MAX)));
        for buffer in &mut usage.buffers {
            buffer.spanned.merge();
            buffer.read.merge();
        }
        usage.broken_views.sort_unstable();
        usage.broken_views.dedup();
        usage
    }

    /// Notes a part of an object with `buffer`, `byteOffset` and `byteLength`. False when it points at no data.
    fn add(&mut self, document: &Document, holder: &Value, part: &Range<usize>) -> bool {
        let Some(buffer) = number(&holder["buffer"]) else { return false };
        let length = document.slice(holder).map_or(0, <[u8]>::len);
        if length == 0 {
            return false;
        }
        let start = number(&holder["byteOffset"]).unwrap_or(0);
        self.buffers[buffer].spanned.0.push(start..start + length);
        self.buffers[buffer].read.0.push(start + part.start.min(length)..start + part.end.min(length));
        true
    }
}

fn claims(document: &Document, json: &Value) -> Vec<Claim> {
    let mut claims = Vec::new();
    for accessor in list(&json["accessors"]) {
        let sparse = &accessor["sparse"];
        let element = element_bytes(accessor);
        claims.extend(elements(json, accessor, &accessor["count"], element));
        claims.extend(elements(json, &sparse["values"], &sparse["count"], element));
        claims.extend(elements(json, &sparse["indices"], &sparse["count"], component_bytes(&sparse["indices"])));
    }
    for (index, image) in list(&json["images"]).iter().enumerate() {
        if !image["uri"].is_string() && matches!(fate_of_image(document, index), Fate::Embedded(_)) {
            claims.extend(number(&image["bufferView"]).map(Claim::whole));
        }
    }
    // Draco names its views so, as most extensions do.
    visit_additions(json, &mut |_, addition| {
        visit(addition, &mut |value| claims.extend(number(&value["bufferView"]).map(Claim::whole)));
    });
    // Others use any key, so each whole number in one that is not known may be a view.
    visit_unknown_extensions(json, &mut |value| claims.extend(number(value).map(Claim::whole)));
    claims
}

/// What `count` elements take of the view that `holder` names.
fn elements(json: &Value, holder: &Value, count: &Value, element_bytes: usize) -> Option<Claim> {
    let view = number(&holder["bufferView"])?;
    let stride = number(&json["bufferViews"][view]["byteStride"]).unwrap_or(0).max(element_bytes);
    let start = number(&holder["byteOffset"]).unwrap_or(0);
    let last = number(count).unwrap_or(0).saturating_sub(1).saturating_mul(stride);
    Some(Claim { view, bytes: start..start.saturating_add(last).saturating_add(element_bytes) })
}

fn component_bytes(holder: &Value) -> usize {
    const BYTE: usize = 5120;
    const UNSIGNED_BYTE: usize = 5121;
    const SHORT: usize = 5122;
    const UNSIGNED_SHORT: usize = 5123;
    match number(&holder["componentType"]) {
        Some(BYTE | UNSIGNED_BYTE) => 1,
        Some(SHORT | UNSIGNED_SHORT) => 2,
        _ => 4,
    }
}

fn element_bytes(accessor: &Value) -> usize {
    let component = component_bytes(accessor);
    // Each column of a matrix starts on a multiple of four bytes.
    let matrix = |side: usize| side * (side * component).next_multiple_of(4);
    match accessor["type"].as_str() {
        Some("SCALAR") => component,
        Some("VEC2") => 2 * component,
        Some("VEC3") => 3 * component,
        Some("VEC4") => 4 * component,
        Some("MAT2") => matrix(2),
        Some("MAT3") => matrix(3),
        _ => matrix(4),
    }
}

/// Calls `each` with a value and all that it holds.
fn visit(value: &Value, each: &mut dyn FnMut(&Value)) {
    each(value);
    match value {
        Value::Array(items) => items.iter().for_each(|item| visit(item, each)),
        Value::Object(object) => object.values().for_each(|item| visit(item, each)),
        _ => {}
    }
}

/// Calls `each` with every extension and its name, and with every `extras` and no name.
pub fn visit_additions(json: &Value, each: &mut dyn FnMut(Option<&str>, &Value)) {
    visit(json, &mut |value| {
        for (name, extension) in value["extensions"].as_object().into_iter().flatten() {
            each(Some(name), extension);
        }
        if let Some(extras) = value.get("extras") {
            each(None, extras);
        }
    });
}

/// Extensions, and families of them, whose numbers are nodes, textures and values. Any view has a key that says so.
const UNDERSTOOD: [&str; 12] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
];

fn is_understood(extension: &str) -> bool {
    UNDERSTOOD.iter().any(|known| extension.starts_with(known))
}

pub fn visit_unknown_extensions(json: &Value, each: &mut dyn FnMut(&Value)) {
    visit_additions(json, &mut |name, extension| {
        if name.is_some_and(|name| !is_understood(name)) {
            visit(extension, each);
        }
    });
}
