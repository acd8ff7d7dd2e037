//! A document in the plain glTF that every engine reads. Nodes, meshes, accessors and images keep their numbers, so
//! extensions keep working.

mod accessors;
mod draco;
mod geometry;
mod strict;
mod textures;

use std::borrow::Cow;

use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::gltf::{Document, MESHOPT_NAMES, Reader, list};
use serde_json::{Value, json};

use super::pack::ALIGNMENT;
use super::write::push_to;

const DRACO: &str = "KHR_draco_mesh_compression";
const QUANTIZATION: &str = "KHR_mesh_quantization";
const TEXTURE_FORMATS: [&str; 2] = ["EXT_texture_webp", "KHR_texture_basisu"];

/// What becomes of compressed meshes and textures in a GLB that is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compression {
    #[default]
    Decode,
    Keep,
}

impl Compression {
    pub fn kept_if(is_kept: bool) -> Self {
        if is_kept { Self::Keep } else { Self::Decode }
    }

    /// The document to write.
    pub fn apply(self, source: &Document) -> Result<Cow<'_, Document>> {
        if self == Self::Keep {
            return Ok(Cow::Borrowed(source));
        }
        portable(source).map(Cow::Owned).map_err(|error| {
            let mend = format!("{} Or keep its compression, which writes its data as it is.", error.mend());
            fault(error.kind(), error.cause(), mend)
        })
    }
}

/// Whether an extension is one that [`Compression::Decode`] does away with.
pub fn is_compression(extension: &str) -> bool {
    [DRACO, QUANTIZATION].iter().chain(&MESHOPT_NAMES).chain(&TEXTURE_FORMATS).any(|name| *name == extension)
}

pub fn is_compressed(document: &Document) -> bool {
    list(&document.json["extensionsUsed"]).iter().filter_map(Value::as_str).any(is_compression)
}

fn portable(source: &Document) -> Result<Document> {
    let reader = Reader::new(source)?;
    let mut draft = Draft::new(source);
    let filled = draco::decode(&mut draft, &reader)?;
    geometry::decode(&mut draft, &reader, &filled)?;
    textures::decode(&mut draft);
    strict::satisfy(&mut draft, &reader);
    Ok(draft.document)
}

/// A copy of a document, with one more buffer for new data. What nothing uses any more is left to the writer to drop.
struct Draft {
    document: Document,
    buffer: usize,
}

impl Draft {
    fn new(source: &Document) -> Self {
        let mut document = source.clone();
        let buffer = document.buffers.len();
        document.buffers.push(Vec::new());
        document.buffer_files.push(None);
        push_to(&mut document.json["buffers"], json!({}));
        Self { document, buffer }
    }

    fn json(&mut self) -> &mut Value {
        &mut self.document.json
    }

    /// Stores the bytes, and returns a buffer view of them.
    fn store(&mut self, bytes: &[u8]) -> Value {
        let data = &mut self.document.buffers[self.buffer];
        let offset = data.len().next_multiple_of(ALIGNMENT);
        data.resize(offset, 0);
        data.extend(bytes);
        json!({ "buffer": self.buffer, "byteOffset": offset, "byteLength": bytes.len() })
    }

    /// Stores the bytes, and returns the number of a new view.
    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = self.store(bytes);
        push_to(&mut self.json()["bufferViews"], view)
    }

    fn undeclare(&mut self, extension: &str) {
        self.unlist("extensionsUsed", extension);
        self.unlist("extensionsRequired", extension);
    }

    /// glTF allows no empty list.
    fn unlist(&mut self, key: &str, extension: &str) {
        let Some(Value::Array(names)) = self.json().get_mut(key) else { return };
        names.retain(|name| name != extension);
        if names.is_empty() {
            remove_key(self.json(), key);
        }
    }
}

fn remove_key(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(key)
}

fn remove_extension(object: &mut Value, name: &str) -> Option<Value> {
    let extensions = object.get_mut("extensions")?.as_object_mut()?;
    let removed = extensions.shift_remove(name)?;
    if extensions.is_empty() {
        remove_key(object, "extensions");
    }
    Some(removed)
}
