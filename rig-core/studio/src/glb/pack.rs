//! Gathering the data that a document uses into one binary chunk. Buffer views and images keep their numbers, since
//! an extension may name them.

use std::collections::BTreeMap;

use rigsmith_core::internal::gltf::{Document, MESHOPT_NAMES, list, meshopt, number};
use serde_json::{Value, json};

use super::image::{BLANK_PNG, Fate, fate_of_image};
use super::usage::{BufferUsage, Usage};
use super::write::Writer;
use super::{image, slots_of};

/// The widest number of an accessor. Data keeps its place within this many bytes.
pub const ALIGNMENT: usize = 4;

/// Where a buffer's runs went: from each one's start in the buffer to its start in the chunk.
#[derive(Default)]
struct Moves(BTreeMap<usize, usize>);

impl Moves {
    fn place_of(&self, offset: usize) -> Option<usize> {
        self.0.range(..=offset).next_back().map(|(from, to)| to + (offset - from))
    }
}

impl Writer {
    pub fn pack_buffers(&mut self, source: &Document) {
        let usage = Usage::of(source, &self.json);
        let moves: Vec<Moves> =
            source.buffers.iter().zip(&usage.buffers).map(|(data, usage)| self.copy_runs(data, usage)).collect();
        let relocate = |holder: &mut Value| {
            if source.slice(holder).is_err() {
                return false;
            }
            let offset = number(&holder["byteOffset"]).unwrap_or(0);
            let place = number(&holder["buffer"]).and_then(|buffer| moves.get(buffer)?.place_of(offset));
            let Some(place) = place else { return false };
            holder["buffer"] = 0.into();
            holder["byteOffset"] = place.into();
            true
        };
        let mut views = list(&self.json["bufferViews"]).to_vec();
        let mut fallbacks = Fallbacks::default();
        let mut blank = None;
        for (view, &is_kept) in views.iter_mut().zip(&usage.is_view_kept) {
            if !is_kept {
                let offset = *blank.get_or_insert_with(|| self.append(&[0; ALIGNMENT]));
                *view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": ALIGNMENT });
            } else if !relocate(view) {
                fallbacks.adopt(view);
            }
        }
        if !views.is_empty() {
            self.json["bufferViews"] = views.into();
        }
        relocate_in_extensions(&mut self.json, false, &relocate);

        let mut buffers = vec![json!({})];
        for Fallback { extension, length, .. } in fallbacks.0 {
            buffers.push(json!({ "byteLength": length, "extensions": { extension: { "fallback": true } } }));
            self.declare("extensionsUsed", extension);
            self.declare("extensionsRequired", extension);
        }
        self.json["buffers"] = buffers.into();
    }

    fn copy_runs(&mut self, data: &[u8], usage: &BufferUsage) -> Moves {
        let mut moves = Moves::default();
        for run in &usage.spanned.0 {
            let place = self.binary.len().next_multiple_of(ALIGNMENT) + run.start % ALIGNMENT;
            self.binary.resize(place + run.len(), 0);
            moves.0.insert(run.start, place);
        }
        for run in &usage.read.0 {
            if let Some(place) = moves.place_of(run.start) {
                self.binary[place..place + run.len()].copy_from_slice(&data[run.clone()]);
            }
        }
        moves
    }

    pub fn pack_images(&mut self, source: &Document) {
        let mut images = list(&self.json["images"]).to_vec();
        let mut lost = Vec::new();
        for (index, image) in images.iter_mut().enumerate() {
            match fate_of_image(source, index) {
                Fate::Embedded(bytes) if image["uri"].is_string() => self.embed(image, bytes),
                Fate::Embedded(_) | Fate::Linked(_) => {}
                Fate::LeftOut(_) => {
                    self.embed(image, BLANK_PNG);
                    lost.push(index);
                }
            }
        }
        for (slot, image) in slots_of(&mut self.json, "images").zip(images) {
            *slot = image;
        }
        image::stop_using(&mut self.json, &lost);
    }

    /// Stores an image's bytes in the binary chunk, and points its JSON at them.
    pub fn embed(&mut self, image: &mut Value, bytes: &[u8]) {
        let mut object = image.as_object().cloned().unwrap_or_default();
        let media_type = image::media_type(bytes).or(image["mimeType"].as_str()).unwrap_or("image/png");
        object.shift_remove("uri");
        object.insert("bufferView".to_owned(), self.view(bytes).into());
        object.insert("mimeType".to_owned(), media_type.into());
        *image = object.into();
    }
}

/// A buffer with no data, which compressed views unpack into.
struct Fallback {
    /// Its index in the source.
    source: Option<usize>,
    extension: &'static str,
    length: usize,
}

/// They follow the binary chunk in the list of buffers.
#[derive(Default)]
struct Fallbacks(Vec<Fallback>);

impl Fallbacks {
    /// Gives a compressed view its buffer, whether or not the source tagged that as a fallback.
    fn adopt(&mut self, view: &mut Value) {
        debug_assert!(meshopt(view).is_some(), "any other view that is kept has data");
        let source = number(&view["buffer"]);
        let index = self.0.iter().position(|fallback| fallback.source == source).unwrap_or_else(|| {
            let extension = MESHOPT_NAMES.into_iter().find(|name| view["extensions"].get(name).is_some());
            self.0.push(Fallback { source, extension: extension.unwrap_or(MESHOPT_NAMES[0]), length: 0 });
            self.0.len() - 1
        });
        let end = number(&view["byteOffset"]).unwrap_or(0).saturating_add(number(&view["byteLength"]).unwrap_or(0));
        self.0[index].length = self.0[index].length.max(end);
        view["buffer"] = (index + 1).into();
    }
}

/// An extension may point into a buffer itself, as meshopt does.
fn relocate_in_extensions(value: &mut Value, is_in_extension: bool, relocate: &dyn Fn(&mut Value) -> bool) {
    if is_in_extension && value.get("buffer").is_some() && value.get("byteLength").is_some() {
        relocate(value);
    }
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| relocate_in_extensions(item, is_in_extension, relocate));
        }
        Value::Object(object) => {
            for (key, item) in object {
                relocate_in_extensions(item, is_in_extension || key == "extensions", relocate);
            }
        }
        _ => {}
    }
}
