//! Reading materials and images. Nothing here can stop an import: a fault is a repair.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use serde_json::Value;

use super::accessor::Reader;
use super::limits::MAX_TEXTURE_SIDE;
use super::{list, number};
use crate::model::{Alpha, Material, Texture};

const REPEAT: u32 = 10497;
const NEAREST: u32 = 9728;

pub fn read_images(reader: &Reader) -> Vec<Option<Arc<[u8]>>> {
    let checked = |bytes: &Arc<[u8]>| match imagesize::blob_size(bytes) {
        Ok(size) if size.width.max(size.height) <= MAX_TEXTURE_SIDE => Ok(bytes.clone()),
        Ok(size) => Err(format!("is {} by {} pixels, and the limit is {MAX_TEXTURE_SIDE}", size.width, size.height)),
        Err(_) => Err("is not a PNG, JPEG, WebP or KTX2 image".to_owned()),
    };
    let images = reader.document.images.iter().enumerate().map(|(index, image)| {
        let image = image.as_ref().map_err(String::clone).and_then(checked);
        image.map_err(|why| reader.repair(format!("Texture {index} {why}; the plain colour is shown."))).ok()
    });
    images.collect()
}

fn float(value: &Value, default: f32) -> f32 {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite()).unwrap_or(default)
}

fn floats<const N: usize>(value: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|index| float(&value[index], default))
}

/// The material's colour and its texture, from the older specular-glossiness extension where that is all it has.
fn color_source(material: &Value) -> (&Value, &Value) {
    let (base, old) =
        (&material["pbrMetallicRoughness"], &material["extensions"]["KHR_materials_pbrSpecularGlossiness"]);
    if old.is_object() && base["baseColorTexture"].is_null() {
        (&old["diffuseFactor"], &old["diffuseTexture"])
    } else {
        (&base["baseColorFactor"], &base["baseColorTexture"])
    }
}

/// The set of texture coordinates that the material's colour uses. Only that set is read.
pub fn uv_set(material: &Value) -> usize {
    number(&color_source(material).1["texCoord"]).unwrap_or(0)
}

pub fn read_materials(json: &Value, images: &[Option<Arc<[u8]>>]) -> Vec<Material> {
    let read = |material: &Value| {
        let base = &material["pbrMetallicRoughness"];
        let (color, color_texture) = color_source(material);
        let is_metal_model = base.is_object() && material["extensions"]["KHR_materials_unlit"].is_null();
        let texture = |info: &Value| read_texture(json, images, info);
        let metallic_roughness_texture = texture(&base["metallicRoughnessTexture"]);
        let emissive_texture = texture(&material["emissiveTexture"]);
        // A factor that only scales a lost texture would make the whole surface metal, or make it glow.
        let lost = |info: &Value, found: &Option<Texture>| info.is_object() && found.is_none();
        let is_metal = is_metal_model && !lost(&base["metallicRoughnessTexture"], &metallic_roughness_texture);
        let glows = !lost(&material["emissiveTexture"], &emissive_texture);
        Material {
            name: material["name"].as_str().unwrap_or_default().to_owned(),
            color: Vec4::from_array(floats(color, 1.0)),
            metallic: if is_metal { float(&base["metallicFactor"], 1.0) } else { 0.0 },
            roughness: float(&base["roughnessFactor"], 1.0),
            emissive: if glows { Vec3::from_array(floats(&material["emissiveFactor"], 0.0)) } else { Vec3::ZERO },
            alpha: match material["alphaMode"].as_str() {
                Some("MASK") => Alpha::Cutout(float(&material["alphaCutoff"], 0.5)),
                Some("BLEND") => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: material["doubleSided"] == true,
            color_texture: texture(color_texture),
            normal_texture: texture(&material["normalTexture"]),
            metallic_roughness_texture,
            emissive_texture,
        }
    };
    list(&json["materials"]).iter().map(read).collect()
}

fn read_texture(json: &Value, images: &[Option<Arc<[u8]>>], info: &Value) -> Option<Texture> {
    let texture = &json["textures"][number(&info["index"])?];
    let sources = [texture, &texture["extensions"]["EXT_texture_webp"], &texture["extensions"]["KHR_texture_basisu"]];
    let mut sources = sources.into_iter().filter_map(|holder| number(&holder["source"]));
    let image = sources.find(|&image| images.get(image).is_some_and(Option::is_some))?;
    let sampler = number(&texture["sampler"]).map_or(&Value::Null, |index| &json["samplers"][index]);
    let moved = &info["extensions"]["KHR_texture_transform"];
    Some(Texture {
        image,
        uv_transform: Affine2::from_scale_angle_translation(
            Vec2::from_array(floats(&moved["scale"], 1.0)),
            -float(&moved["rotation"], 0.0),
            Vec2::from_array(floats(&moved["offset"], 0.0)),
        ),
        wrap: ["wrapS", "wrapT"].map(|key| number(&sampler[key]).map_or(REPEAT, |code| code as u32)),
        nearest: sampler["magFilter"] == NEAREST,
    })
}
