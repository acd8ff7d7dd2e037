use serde::{Deserialize, Serialize};

use super::character::{Character, Material};

/// The properties of a material that layers can set, as the model has them. Colours are linear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct MaterialValues {
    pub name: String,
    pub color: [f32; 4],
    pub emissive: [f32; 3],
    pub metallic: f32,
    pub roughness: f32,
}

impl Character {
    pub fn material_values(&self) -> Vec<MaterialValues> {
        let values = |material: &Material| MaterialValues {
            name: material.name.clone(),
            color: material.color.to_array(),
            emissive: material.emissive.to_array(),
            metallic: material.metallic,
            roughness: material.roughness,
        };
        self.materials.iter().map(values).collect()
    }
}

/// A material's name or, where the file gives none, `#` and its index.
pub fn material_key(materials: &[MaterialValues], index: usize) -> String {
    let name = &materials[index].name;
    if name.is_empty() { format!("#{index}") } else { name.clone() }
}
