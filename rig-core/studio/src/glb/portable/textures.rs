//! WebP and KTX2 textures as PNG, pixel for pixel.

use std::collections::BTreeSet;
use std::io::Cursor;

use image::{DynamicImage, ImageFormat, ImageReader, RgbaImage};
use rigsmith_core::internal::gltf::{list, number};
use rigsmith_core::internal::limits::MAX_TEXTURE_SIDE;
use serde_json::Value;

use super::{Draft, TEXTURE_FORMATS, remove_extension, remove_key};
use crate::glb::image::{Fate, fate_of_image, media_type};
use crate::glb::slots_of;

/// A texture that has a PNG or a JPEG besides is left as it is, and so is one that cannot be decoded.
pub fn decode(draft: &mut Draft) {
    let textures = list(&draft.document.json["textures"]);
    let needed: BTreeSet<usize> = textures.iter().filter_map(image_shown).collect();
    let converted: BTreeSet<usize> = needed.into_iter().filter(|&image| convert(draft, image).is_some()).collect();
    for extension in TEXTURE_FORMATS {
        let (mut is_used, mut is_required) = (false, false);
        for texture in slots_of(draft.json(), "textures") {
            let Some(image) = number(&texture["extensions"][extension]["source"]) else { continue };
            if converted.contains(&image) {
                remove_extension(texture, extension);
                texture["source"] = number(&texture["source"]).unwrap_or(image).into();
            } else {
                is_used = true;
                is_required |= texture["source"].is_null();
            }
        }
        if !is_used {
            draft.unlist("extensionsUsed", extension);
        }
        if !is_required {
            draft.unlist("extensionsRequired", extension);
        }
    }
}

/// The texture's own image or, failing that, an extension's.
fn image_shown(texture: &Value) -> Option<usize> {
    let mut extensions = TEXTURE_FORMATS.iter();
    number(&texture["source"]).or_else(|| extensions.find_map(|name| number(&texture["extensions"][name]["source"])))
}

/// `None` when the image stays as it was.
fn convert(draft: &mut Draft, image: usize) -> Option<()> {
    let Fate::Embedded(bytes) = fate_of_image(&draft.document, image) else { return None };
    let mut png = Cursor::new(Vec::new());
    pixels_of(bytes)?.write_to(&mut png, ImageFormat::Png).ok()?;
    let png = png.into_inner();
    let view = draft.view(&png);
    draft.document.images[image] = Ok(png.into());
    let json = &mut draft.json()["images"][image];
    remove_key(json, "uri");
    json["bufferView"] = view.into();
    json["mimeType"] = "image/png".into();
    Some(())
}

/// `None` for any but a sound WebP or KTX2 image.
fn pixels_of(bytes: &[u8]) -> Option<DynamicImage> {
    let size = imagesize::blob_size(bytes).ok()?;
    if size.width.max(size.height) > MAX_TEXTURE_SIDE {
        return None;
    }
    match media_type(bytes)? {
        "image/webp" => {
            let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::WebP);
            reader.no_limits();
            reader.decode().ok()
        }
        "image/ktx2" => {
            let transcoder = basisu::Transcoder::new(bytes).ok()?;
            let pixels = transcoder.transcode(0, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE).ok()?;
            let (width, height) = transcoder.base_dimensions();
            RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from)
        }
        _ => None,
    }
}
