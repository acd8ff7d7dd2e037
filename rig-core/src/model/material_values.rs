use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::character::Character;
use super::material::Material;

/// The properties of a material that layers and expressions can set, as the model has them. Colours are linear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct MaterialValues {
    pub name: String,
    pub color: [f32; 4],
    pub emissive: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
    /// Only MToon has this colour and the next three.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shade: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matcap: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rim: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<[f32; 3]>,
    /// Of its first texture, unless that is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uv_scale: Option<[f32; 2]>,
    /// Of its first texture, unless that is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uv_offset: Option<[f32; 2]>,
}

/// A value of a material that an expression can change. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum MaterialFactor {
    /// Red, green, blue and opacity.
    Color,
    /// The light that it gives off.
    Emissive,
    /// MToon's colour where the light does not reach.
    Shade,
    /// The colour that multiplies MToon's matcap.
    Matcap,
    /// The colour of MToon's rim light.
    Rim,
    /// The colour of MToon's outline.
    Outline,
    /// The scale of its textures, as `KHR_texture_transform` has it.
    UvScale,
    /// The offset of its textures, as `KHR_texture_transform` has it.
    UvOffset,
}

/// How many of a factor's four numbers it uses.
pub fn factor_width(factor: MaterialFactor) -> usize {
    match factor {
        MaterialFactor::Color => 4,
        MaterialFactor::UvScale | MaterialFactor::UvOffset => 2,
        _ => 3,
    }
}

impl MaterialValues {
    pub fn of(material: &Material) -> Self {
        let toon = material.toon();
        let texture = material.mapped_textures().next();
        Self {
            name: material.name.clone(),
            color: material.color.to_array(),
            emissive: material.emissive.to_array(),
            metallic: material.metallic,
            roughness: material.roughness,
            shade: toon.map(|toon| toon.shade.into()),
            matcap: toon.map(|toon| toon.matcap.into()),
            rim: toon.map(|toon| toon.rim.into()),
            outline: toon.map(|toon| toon.outline.color.into()),
            uv_scale: texture.map(|texture| texture.uv_scale.into()).filter(|&scale| scale != [1.0; 2]),
            uv_offset: texture.map(|texture| texture.uv_offset.into()).filter(|&offset| offset != [0.0; 2]),
        }
    }

    /// The numbers that it does not use are 0.
    pub fn factor(&self, factor: MaterialFactor) -> Vec4 {
        let color = |color: Option<[f32; 3]>| Vec3::from(color.unwrap_or_default()).extend(0.0);
        let pair = |pair: [f32; 2]| Vec2::from(pair).extend(0.0).extend(0.0);
        match factor {
            MaterialFactor::Color => self.color.into(),
            MaterialFactor::Emissive => color(Some(self.emissive)),
            MaterialFactor::Shade => color(self.shade),
            MaterialFactor::Matcap => color(self.matcap),
            MaterialFactor::Rim => color(self.rim),
            MaterialFactor::Outline => color(self.outline),
            MaterialFactor::UvScale => pair(self.uv_scale.unwrap_or([1.0; 2])),
            MaterialFactor::UvOffset => pair(self.uv_offset.unwrap_or_default()),
        }
    }
}

impl Character {
    pub fn material_values(&self) -> Vec<MaterialValues> {
        self.materials.iter().map(MaterialValues::of).collect()
    }
}

/// A material's name or, where the file gives none, `#` and its index.
pub fn material_key(materials: &[MaterialValues], index: usize) -> String {
    let name = &materials[index].name;
    if name.is_empty() { format!("#{index}") } else { name.clone() }
}

/// Its name where no other material has that, or else `#` and its index.
pub fn unique_material_key(materials: &[MaterialValues], index: usize) -> String {
    let key = material_key(materials, index);
    if find_materials(materials, &key) == [index] { key } else { format!("#{index}") }
}

/// Every material of a name, or the one that `#` and an index stand for.
pub fn find_materials(materials: &[MaterialValues], key: &str) -> Vec<usize> {
    match key.strip_prefix('#').and_then(|index| index.parse::<usize>().ok()) {
        Some(index) if index < materials.len() => vec![index],
        _ => (0..materials.len()).filter(|&index| !key.is_empty() && materials[index].name == key).collect(),
    }
}
