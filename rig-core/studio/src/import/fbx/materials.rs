//! FBX's many shading models as glTF's one.
//!
//! Exporters fill in values that their own viewports ignore, so a value is used only where they agree on its meaning.

use std::collections::HashMap;
use std::path::Path;

use glam::{Affine3A, Vec3};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::model::{self, Alpha};
use serde_json::{Value, json};
use ufbx::{MaterialMap, Scene, ShaderType, Texture};

use super::Output;
use super::convert::{affine, rgb};
use super::texture_files::Account;
use super::textures::{Roughness, Textures};

/// No artist makes a surface fainter than this. Such a value is an exporter's, with its sense reversed.
const LEAST_OPACITY: f32 = 0.01;
/// A colour whose channels are this close is grey.
const GREY_RANGE: f32 = 0.01;
/// Old exporters write a shininess of 100 for any material, which would make a mirror.
const LEAST_PHONG_ROUGHNESS: f32 = 0.4;

/// A material of the document, and what it needs of a mesh.
#[derive(Clone, Default)]
pub struct Material {
    pub index: usize,
    pub is_textured: bool,
    /// The name of the UV set that its colour uses.
    pub uv_set: String,
    /// It is applied to the mesh's UVs, so that no extension is needed.
    pub uv_transform: Affine3A,
    /// Beside a texture or a colour, vertex colours are a mask for some shader and not paint.
    pub takes_vertex_colors: bool,
}

pub struct Materials<'a> {
    textures: Textures<'a>,
    /// By FBX id. `None` is for meshes that have no material.
    converted: HashMap<Option<u32>, Material>,
}

impl<'a> Materials<'a> {
    pub fn new(scene: &'a Scene, model: &Path) -> Self {
        Self { textures: Textures::new(scene, model), converted: HashMap::new() }
    }

    pub fn get(&mut self, source: Option<&'a ufbx::Material>, output: &mut Output) -> Result<Material> {
        let id = source.map(|source| source.element.typed_id);
        if let Some(known) = self.converted.get(&id) {
            return Ok(known.clone());
        }
        let material = match source {
            Some(source) => self.convert(source, output)?,
            None => {
                let index = output.gltf.push("materials", clay("default"));
                Material { index, takes_vertex_colors: true, ..Material::default() }
            }
        };
        self.converted.insert(id, material.clone());
        Ok(material)
    }

    pub fn finish(self, output: &mut Output) -> Account {
        self.textures.files.finish(output)
    }

    fn convert(&mut self, source: &'a ufbx::Material, output: &mut Output) -> Result<Material> {
        self.textures.files.expect(source);
        let mut entry = clay(&source.element.name);
        self.set_color(source, &mut entry, output)?;
        self.set_finish(source, &mut entry["pbrMetallicRoughness"], output)?;
        self.set_emission(source, &mut entry, output)?;
        if let Some(normals) = self.textures.plain(texture_of(&source.pbr.normal_map), output)? {
            entry["normalTexture"] = json!({"index": normals});
        }
        let is_textured = has_texture(&entry) || has_texture(&entry["pbrMetallicRoughness"]);
        let texture = texture_of(&source.pbr.base_color);
        let is_grey = color_of(&source.pbr.base_color).is_none_or(|c| c.max_element() - c.min_element() < GREY_RANGE);
        Ok(Material {
            index: output.gltf.push("materials", entry),
            is_textured,
            uv_set: texture.map(|texture| texture.uv_set.to_string()).unwrap_or_default(),
            uv_transform: texture.map(|texture| affine(&texture.texture_to_uv)).unwrap_or_default(),
            takes_vertex_colors: texture.is_none() && is_grey,
        })
    }

    fn set_color(&mut self, source: &ufbx::Material, entry: &mut Value, output: &mut Output) -> Result<()> {
        let texture = texture_of(&source.pbr.base_color);
        let masks = [&source.pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor];
        let mask = masks.into_iter().find_map(texture_of);
        let (shown, alpha) = match self.textures.masked(texture, mask, output)? {
            Some(masked) => (Some(masked.texture), masked.alpha),
            None => (self.textures.plain(texture, output)?, Alpha::Opaque),
        };
        // A texture takes the place of the colour, which is then whatever was there before: grey, or black.
        let plain = color_of(&source.pbr.base_color).filter(|&color| texture.is_none() || color != Vec3::ZERO);
        let color = if self.textures.files.has(texture) { Vec3::ONE } else { plain.unwrap_or(clay_color()) };
        let opacity = if mask.is_some() { 1.0 } else { opacity_of(source) };
        entry["pbrMetallicRoughness"]["baseColorFactor"] = json!(color.extend(opacity).to_array());
        if let Some(shown) = shown {
            entry["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": shown});
        }
        match if opacity < 1.0 { Alpha::Blend } else { alpha } {
            Alpha::Opaque => {}
            Alpha::Blend => entry["alphaMode"] = "BLEND".into(),
            Alpha::Cutout(cutoff) => {
                entry["alphaMode"] = "MASK".into();
                entry["alphaCutoff"] = cutoff.into();
            }
        }
        Ok(())
    }

    /// Metalness and roughness.
    fn set_finish(&mut self, source: &ufbx::Material, entry: &mut Value, output: &mut Output) -> Result<()> {
        let pbr = &source.pbr;
        let is_physical = source.features.pbr.enabled || source.shader_type == ShaderType::BlenderPhong;
        if let Some(roughness) = share_of(&pbr.roughness) {
            entry["roughnessFactor"] = roughness.max(if is_physical { 0.0 } else { LEAST_PHONG_ROUGHNESS }).into();
        }
        if !is_physical {
            return Ok(());
        }
        let metalness = texture_of(&pbr.metalness);
        let roughness = match texture_of(&pbr.roughness) {
            Some(texture) => Roughness { texture: Some(texture), is_gloss: false },
            None => Roughness { texture: texture_of(&pbr.glossiness), is_gloss: true },
        };
        entry["metallicFactor"] = share_of(&pbr.metalness).filter(|_| metalness.is_none()).unwrap_or(0.0).into();
        if let Some(packed) = self.textures.metal_and_roughness(metalness, roughness, output)? {
            entry["metallicRoughnessTexture"] = json!({"index": packed});
            for (factor, texture) in [("metallicFactor", metalness), ("roughnessFactor", roughness.texture)] {
                if self.textures.files.has(texture) {
                    entry[factor] = 1.0.into();
                }
            }
        }
        Ok(())
    }

    fn set_emission(&mut self, source: &ufbx::Material, entry: &mut Value, output: &mut Output) -> Result<()> {
        let strength = share_of(&source.pbr.emission_factor).unwrap_or(1.0);
        let texture = texture_of(&source.pbr.emission_color);
        let color = match self.textures.plain(texture, output)? {
            Some(shown) => {
                entry["emissiveTexture"] = json!({"index": shown});
                Vec3::ONE
            }
            // The colour under a lost texture would make the whole surface glow.
            None => color_of(&source.pbr.emission_color).filter(|_| texture.is_none()).unwrap_or_default(),
        };
        entry["emissiveFactor"] = json!((color * strength).to_array());
        Ok(())
    }
}

fn has_texture(settings: &Value) -> bool {
    settings.as_object().is_some_and(|settings| settings.keys().any(|key| key.ends_with("Texture")))
}

fn clay_color() -> Vec3 {
    model::Material::default().color.truncate()
}

/// What is shown where a file says nothing. Both sides are drawn, as in the programs that write FBX.
fn clay(name: &str) -> Value {
    let model::Material { color, metallic, roughness, .. } = model::Material::default();
    json!({
        "name": name,
        "doubleSided": true,
        "pbrMetallicRoughness": {
            "baseColorFactor": color.to_array(),
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        },
    })
}

/// The image behind a map. Of a layered texture or a shader's network, the first.
fn texture_of(map: &MaterialMap) -> Option<&Texture> {
    map.texture.as_deref()?.file_textures.first().map(|texture| &**texture)
}

fn color_of(map: &MaterialMap) -> Option<Vec3> {
    let color = rgb(map.value_vec4);
    (map.has_value && color.is_finite()).then(|| color.clamp(Vec3::ZERO, Vec3::ONE))
}

/// A map's one number, from 0 to 1.
fn share_of(map: &MaterialMap) -> Option<f32> {
    color_of(map).map(|color| color.x)
}

fn opacity_of(source: &ufbx::Material) -> f32 {
    let stated = source.element.props.find_prop("Opacity").map(|opacity| opacity.value_vec4.x as f32);
    // Maya leaves the factor at 1 and sets the colour. Others leave the colour white and set the factor.
    let tint = color_of(&source.fbx.transparency_color).map_or(1.0, |color| color.element_sum() / 3.0);
    let transparency = share_of(&source.fbx.transparency_factor).unwrap_or_default() * tint;
    let opacity = share_of(&source.pbr.opacity).or(stated).unwrap_or(1.0 - transparency);
    if (LEAST_OPACITY..1.0).contains(&opacity) { opacity } else { 1.0 }
}
