//! Reading materials and images. Nothing here can stop an import: a fault is a repair.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use serde_json::Value;

use super::accessor::Reader;
use super::limits::MAX_TEXTURE_SIDE;
use super::{float, floats, list, mtoon, number, old_mtoon};
use crate::model::{Alpha, Material, Shading, Texture};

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

pub fn read_materials(reader: &Reader, images: &[Option<Arc<[u8]>>]) -> Vec<Material> {
    let json = &reader.document.json;
    let textures = Textures { json, images };
    let read = |(index, material): (usize, &Value)| {
        let converted = old_mtoon::convert(reader, index, material);
        read_material(reader, &textures, converted.as_ref().unwrap_or(material))
    };
    list(&json["materials"]).iter().enumerate().map(read).collect()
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

fn read_material(reader: &Reader, textures: &Textures, material: &Value) -> Material {
    let base = &material["pbrMetallicRoughness"];
    let extensions = &material["extensions"];
    let glass = &extensions["KHR_materials_transmission"];
    let (color, color_texture) = color_source(material);
    let shading = if extensions[mtoon::EXTENSION].is_object() {
        Shading::Toon(Box::new(mtoon::read(reader, textures, &extensions[mtoon::EXTENSION])))
    } else if extensions["KHR_materials_unlit"].is_null() {
        Shading::Lit
    } else {
        Shading::Unlit
    };
    let is_lit = matches!(shading, Shading::Lit);
    // A factor that only scales a lost texture would make the whole surface metal, or make it glow.
    let is_lost = |info: &Value| info.is_object() && textures.read(info).is_none();
    let is_metal = is_lit && base.is_object() && !is_lost(&base["metallicRoughnessTexture"]);
    let glows = !is_lost(&material["emissiveTexture"]);
    let old_strength = float(&extensions["VRMC_materials_hdr_emissiveMultiplier"]["emissiveMultiplier"], 1.0);
    Material {
        name: material["name"].as_str().unwrap_or_default().to_owned(),
        color: Vec4::from_array(floats(color, 1.0)),
        metallic: if is_metal { float(&base["metallicFactor"], 1.0) } else { 0.0 },
        roughness: float(&base["roughnessFactor"], 1.0),
        emissive: if glows { Vec3::from_array(floats(&material["emissiveFactor"], 0.0)) } else { Vec3::ZERO },
        emissive_strength: float(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], old_strength)
            .max(0.0),
        transmission: if is_lit { float(&glass["transmissionFactor"], 0.0).clamp(0.0, 1.0) } else { 0.0 },
        normal_scale: float(&material["normalTexture"]["scale"], 1.0),
        occlusion_strength: float(&material["occlusionTexture"]["strength"], 1.0).clamp(0.0, 1.0),
        alpha: match material["alphaMode"].as_str() {
            Some("MASK") => Alpha::Cutout(float(&material["alphaCutoff"], 0.5)),
            Some("BLEND") => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        double_sided: material["doubleSided"] == true,
        shading,
        color_texture: textures.read(color_texture),
        metallic_roughness_texture: textures.read(&base["metallicRoughnessTexture"]),
        normal_texture: textures.read(&material["normalTexture"]),
        emissive_texture: textures.read(&material["emissiveTexture"]),
        occlusion_texture: textures.read(&material["occlusionTexture"]),
        transmission_texture: textures.read(&glass["transmissionTexture"]),
    }
}

/// A file's textures, and which of its images can be shown.
pub struct Textures<'a> {
    json: &'a Value,
    images: &'a [Option<Arc<[u8]>>],
}

impl Textures<'_> {
    /// `info` is a material's reference to a texture.
    pub fn read(&self, info: &Value) -> Option<Texture> {
        let texture = &self.json["textures"][number(&info["index"])?];
        let extensions = &texture["extensions"];
        let sources = [texture, &extensions["EXT_texture_webp"], &extensions["KHR_texture_basisu"]];
        let mut sources = sources.into_iter().filter_map(|holder| number(&holder["source"]));
        let image = sources.find(|&image| self.images.get(image).is_some_and(Option::is_some))?;
        let sampler = number(&texture["sampler"]).map_or(&Value::Null, |index| &self.json["samplers"][index]);
        let moved = &info["extensions"]["KHR_texture_transform"];
        Some(Texture {
            image,
            uv_set: number(&moved["texCoord"]).or(number(&info["texCoord"])).unwrap_or(0),
            uv_scale: Vec2::from_array(floats(&moved["scale"], 1.0)),
            uv_rotation: float(&moved["rotation"], 0.0),
            uv_offset: Vec2::from_array(floats(&moved["offset"], 0.0)),
            wrap: ["wrapS", "wrapT"].map(|key| number(&sampler[key]).map_or(REPEAT, |code| code as u32)),
            nearest: sampler["magFilter"] == NEAREST,
        })
    }
}
