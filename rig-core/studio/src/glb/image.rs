//! Telling an image from a file that only has the name of one, and writing a file without the latter.

use rigsmith_core::internal::gltf::{Document, list, number};
use serde_json::{Value, json};

use super::slots_of;

/// One white pixel. It takes the place of an image that is left out, so that the others keep their numbers.
pub const BLANK_PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0:~\x9bU\
    \0\0\0\nIDATx\x9cc\xf8\x0f\0\x01\x01\x01\0\xb18\xf6\x14\0\0\0\0IEND\xaeB`\x82";

/// The type of an image that glTF or one of its extensions allows, going by its bytes alone.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    if has(4, b"ftypavif") {
        return Some("image/avif");
    }
    if has(0, b"DDS |\0\0\0") {
        return Some("image/vnd-ms.dds");
    }
    imagesize::blob_size(bytes).ok()?;
    match imagesize::image_type(bytes).ok()? {
        // The library takes four bytes for proof of a PNG.
        imagesize::ImageType::Png => {
            let is_whole = has(12, b"IHDR") && bytes.windows(4).rev().any(|name| name == b"IEND");
            is_whole.then_some("image/png")
        }
        imagesize::ImageType::Jpeg => Some("image/jpeg"),
        imagesize::ImageType::Webp => Some("image/webp"),
        imagesize::ImageType::Ktx2 => Some("image/ktx2"),
        _ => None,
    }
}

/// What writing a GLB does with one of a document's images.
pub enum Fate<'a> {
    Embedded(&'a [u8]),
    /// It cannot be read, for this reason, and keeps its URI.
    Linked(&'a str),
    /// For this reason.
    LeftOut(String),
}

/// What the model's own file holds is kept whatever it is. What another file holds must be an image.
pub fn fate_of_image(document: &Document, index: usize) -> Fate<'_> {
    match (document.images.get(index), document.file_of_image(index)) {
        (Some(Ok(bytes)), Some(file)) if media_type(bytes).is_none() => {
            Fate::LeftOut(format!("is in {file}, and is not an image that glTF allows"))
        }
        (Some(Ok(bytes)), _) if !bytes.is_empty() => Fate::Embedded(bytes),
        (Some(Err(why)), _) if document.json["images"][index]["uri"].is_string() => Fate::Linked(why),
        (Some(Err(why)), _) => Fate::LeftOut(why.clone()),
        _ => Fate::LeftOut("has no data".to_owned()),
    }
}

/// Takes the lost images out of a texture's extensions. False when that leaves it with no image to show.
pub fn drop_lost_sources(texture: &mut Value, is_lost: impl Fn(usize) -> bool) -> bool {
    let mut lost = number(&texture["source"]).filter(|&image| is_lost(image));
    if let Some(extensions) = texture.get_mut("extensions").and_then(Value::as_object_mut) {
        extensions.retain(|_, extension| {
            let source = number(&extension["source"]).filter(|&image| is_lost(image));
            lost = lost.or(source);
            source.is_none()
        });
    }
    let Some(lost) = lost else { return true };
    let extensions = texture["extensions"].as_object().into_iter().flat_map(|extensions| extensions.values());
    let holders = extensions.chain([&*texture]);
    let has_image = holders.filter_map(|holder| number(&holder["source"])).any(|image| !is_lost(image));
    if !has_image {
        texture["source"] = lost.into();
    }
    has_image
}

/// Gives each texture that a material or one of its extensions uses the index that `renumber` returns, or takes it out.
pub fn renumber_textures(material: &mut Value, renumber: &mut dyn FnMut(usize) -> Option<usize>) {
    let Some(object) = material.as_object_mut() else { return };
    let mut lost = Vec::new();
    for (key, value) in object.iter_mut().filter(|(key, _)| *key != "extras") {
        let texture = if key.to_lowercase().contains("texture") { number(&value["index"]) } else { None };
        match texture.map(&mut *renumber) {
            Some(Some(index)) => value["index"] = index.into(),
            Some(None) => lost.push(key.clone()),
            None => renumber_textures(value, renumber),
        }
    }
    for key in lost {
        object.shift_remove(&key);
        // A factor that only scales a lost texture would make the whole surface glow, or make it metal.
        match key.as_str() {
            "emissiveTexture" => object.shift_remove("emissiveFactor"),
            "metallicRoughnessTexture" => object.insert("metallicFactor".to_owned(), json!(0.0)),
            _ => None,
        };
    }
}

/// Leaves a file's materials with their plain values where their textures have only these images.
pub fn stop_using(json: &mut Value, lost_images: &[usize]) {
    let mut shows = vec![true; list(&json["textures"]).len()];
    for (texture, shows) in slots_of(json, "textures").zip(&mut shows) {
        *shows = drop_lost_sources(texture, |image| lost_images.contains(&image));
    }
    for material in slots_of(json, "materials") {
        renumber_textures(material, &mut |texture| (shows.get(texture) != Some(&false)).then_some(texture));
    }
}
