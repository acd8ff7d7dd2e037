use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::limits::Budget;
use super::uri::{Linked, Unloaded};
use super::{container, damaged, item, list, number, uri};
use crate::error::{ErrorKind, InFile, Result, fault};
use crate::files::folder_of;

/// A glTF file as it stands: its JSON, and the data that the JSON points to. Baking adds to a copy of it.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub json: Value,
    /// Empty for a buffer that only stands in for compressed data.
    pub buffers: Vec<Vec<u8>>,
    /// For each image, its bytes or a phrase that says why there are none.
    pub images: Vec<Result<Arc<[u8]>, String>>,
    /// The files beside it that it uses.
    pub companions: Vec<PathBuf>,
    /// For one that was converted from another format: what a user must know of any GLB that is written from it.
    pub notes: Vec<String>,
    /// Whether the file wrote -1 for indices that it did not have. They are gone from `json`.
    pub has_negative_indices: bool,
    /// For each buffer and each image, the file that its URI names.
    pub buffer_files: Vec<Option<Linked>>,
    image_files: Vec<Option<Linked>>,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(&crate::files::read(path)?, Some(folder_of(path))).in_file(path)
    }

    /// `folder` is where relative URIs start.
    pub fn parse(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        let (mut json, binary) = container::read_container(bytes)?;
        check_version(&json)?;
        mend_integers(&mut json, false);
        let mut document = Self { has_negative_indices: drop_negative_indices(&mut json), ..Self::default() };
        let budget = Budget::default();
        for (index, buffer) in list(&json["buffers"]).iter().enumerate() {
            let mut file = None;
            let data = match buffer["uri"].as_str() {
                _ if is_stand_in(buffer) => Vec::new(),
                Some(uri) => document.load(uri, folder, &mut file).map_err(|Unloaded { kind, why }| {
                    fault(kind, format!("buffer {index} {why}"), "Put that file beside the model, or export one GLB.")
                })?,
                None if index == 0 => binary.unwrap_or_default().to_vec(),
                None => Vec::new(),
            };
            budget.spend(data.len(), 1)?;
            document.buffers.push(data);
            document.buffer_files.push(file);
        }
        let budget = Budget::default();
        for image in list(&json["images"]) {
            let mut file = None;
            let data = match (image["uri"].as_str(), number(&image["bufferView"])) {
                (Some(uri), _) => document.load(uri, folder, &mut file).map(Arc::from).map_err(|unloaded| unloaded.why),
                (_, Some(view)) => {
                    let bytes = document.slice(&json["bufferViews"][view]);
                    bytes.map(Arc::from).map_err(|_| "points outside the file's data".to_owned())
                }
                _ => Err("has no data".to_owned()),
            };
            budget.spend(data.as_ref().map_or(0, |bytes: &Arc<[u8]>| bytes.len()), 1)?;
            document.images.push(data);
            document.image_files.push(file);
        }
        Ok(Self { json, ..document })
    }

    /// Sets `file` to the one that the bytes came from, if they did.
    fn load(&mut self, uri: &str, folder: Option<&Path>, file: &mut Option<Linked>) -> Result<Vec<u8>, Unloaded> {
        let (bytes, linked) = uri::load(uri, folder)?;
        self.companions.extend(linked.as_ref().map(|linked| linked.path.clone()));
        *file = linked;
        Ok(bytes)
    }

    /// The file that holds an image, alone or in a buffer, unless that is the model's own.
    pub fn file_of_image(&self, index: usize) -> Option<&Linked> {
        let image = &self.json["images"][index];
        if image["uri"].is_string() {
            return self.image_files.get(index)?.as_ref();
        }
        let view = &self.json["bufferViews"][number(&image["bufferView"])?];
        self.buffer_files.get(number(&view["buffer"])?)?.as_ref()
    }

    /// The bytes that an object with `buffer`, `byteOffset` and `byteLength` points to.
    pub fn slice(&self, view: &Value) -> Result<&[u8]> {
        let index = number(&view["buffer"]).ok_or_else(|| damaged("a buffer view is missing or names no buffer"))?;
        let buffer = item(&self.buffers, index, "buffer")?;
        let (offset, length) = (number(&view["byteOffset"]).unwrap_or(0), number(&view["byteLength"]).unwrap_or(0));
        buffer.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            let cause = format!("buffer {index} has {} bytes, fewer than the model uses", buffer.len());
            fault(ErrorKind::Damaged, cause, "Copy or export the model and its .bin file again.")
        })
    }
}

/// The keys whose values, or whose entries, are indices, counts and codes.
const INTEGERS: &str = "attributes buffer bufferView byteLength byteOffset byteStride camera children componentType \
    count index indices input inverseBindMatrices joints magFilter material mesh minFilter mode node nodes output \
    sampler scene skeleton skin source target targets texCoord wrapS wrapT";

/// glTF lets an integer be written as `3.0` or `3e0`, and scripts do.
fn mend_integers(value: &mut Value, is_integer: bool) {
    match value {
        Value::Number(number) if is_integer && number.is_f64() => {
            let whole = number.as_f64().filter(|float| float.fract() == 0.0 && (0.0..1e15).contains(float));
            if let Some(whole) = whole {
                *number = (whole as u64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mend_integers(item, is_integer)),
        Value::Object(map) => {
            for (key, item) in map.iter_mut().filter(|(key, item)| *key != "extras" && !item.is_u64()) {
                // Attributes such as POSITION are in capitals.
                let is_attribute = is_integer && !key.starts_with(char::is_lowercase);
                mend_integers(item, is_attribute || INTEGERS.split(' ').any(|known| known == key));
            }
        }
        _ => {}
    }
}

/// The indices that glTF lets a file leave out.
const OPTIONAL_INDICES: [&str; 10] = [
    "bufferView",
    "camera",
    "indices",
    "inverseBindMatrices",
    "material",
    "mesh",
    "sampler",
    "skeleton",
    "skin",
    "source",
];

/// Old versions of UniVRM write -1 where they mean none. False if there was no such index.
fn drop_negative_indices(json: &mut Value) -> bool {
    let mut has_any = false;
    let mut drop_from = |object: &mut Value, is_index: fn(&str) -> bool| {
        let Some(object) = object.as_object_mut() else { return };
        let count = object.len();
        // An offset into no view is not valid.
        let lacks_view = object.get("bufferView").is_some_and(|view| view == -1);
        object.retain(|key, value| !(*value == -1 && is_index(key) || lacks_view && key == "byteOffset"));
        has_any |= object.len() < count;
    };
    let is_optional = |key: &str| OPTIONAL_INDICES.contains(&key);
    for key in ["accessors", "images", "nodes", "skins", "textures"] {
        entries(json, key).for_each(|entry| drop_from(entry, is_optional));
    }
    for primitive in entries(json, "meshes").flat_map(|mesh| entries(mesh, "primitives")) {
        drop_from(primitive, is_optional);
        entries(primitive, "targets").for_each(|target| drop_from(target, |_| true));
        if let Some(attributes) = primitive.get_mut("attributes") {
            drop_from(attributes, |_| true);
        }
    }
    has_any
}

fn entries<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn check_version(json: &Value) -> Result<()> {
    let version = &json["asset"]["version"];
    let version = version.as_str().map(str::to_owned).or_else(|| version.as_f64().map(|number| number.to_string()));
    match version.as_deref().and_then(|version| version.split('.').next()) {
        Some("2") => Ok(()),
        Some("0" | "1") => Err(container::version_one()),
        Some(other) => Err(fault(
            ErrorKind::Unsupported,
            format!("this is glTF {other}, and only 2.0 is read"),
            "Export it as glTF 2.0.",
        )),
        None => Err(fault(
            ErrorKind::Unsupported,
            "this is JSON, but not glTF: it has no asset version",
            "Open a .glb, .gltf or .vrm file.",
        )),
    }
}

/// The meshopt extension of a buffer or a buffer view, under either of its names.
pub fn meshopt(object: &Value) -> Option<&Value> {
    MESHOPT_NAMES.iter().find_map(|name| object["extensions"].get(name))
}

pub const MESHOPT_NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

pub fn is_stand_in(buffer: &Value) -> bool {
    meshopt(buffer).is_some_and(|extension| extension["fallback"] == true)
}
