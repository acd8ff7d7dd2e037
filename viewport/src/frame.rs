use std::sync::Arc;

use glam::{Affine3A, Vec3A, Vec4, Vec4Swizzles};
use rigsmith_core::MaterialFactor;
use rigsmith_core::internal::model::{Alpha, Character, JointId, Material, MaterialValues, Mesh, Part, Shading};

use crate::{Asset, Camera};

/// Everything in one picture.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub camera: Camera,
    pub items: Vec<Item>,
    pub grid: Option<Grid>,
    /// The centre and radius of the ball within which shadows fall. `None` draws none.
    pub shadows: Option<(Vec3A, f32)>,
    /// What is less than this far before the eye is not drawn.
    pub cut_away: f32,
}

/// The floor: its place, with +Y as its normal, and the side of a large square.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub place: Affine3A,
    pub spacing: f32,
}

/// An asset in a pose.
#[derive(Clone)]
pub struct Item {
    pub asset: Arc<Asset>,
    /// Each joint's matrix in the world.
    pub joints: Vec<Affine3A>,
    /// Each shape's weight.
    pub weights: Vec<f32>,
    /// Replaces its materials with this linear colour. Below full alpha it is a ghost, and casts no shadow.
    pub paint: Option<Vec4>,
    /// The joints whose meshes are not drawn. At first, those that the file hides.
    pub hidden: Vec<JointId>,
    /// For each joint, whether the skin that it moves is drawn. Empty draws all of it.
    pub drawn_joints: Vec<bool>,
    /// Values that replace those of the asset's materials, in their order. It may be empty.
    pub materials: Vec<MaterialValues>,
    has_textures: bool,
}

impl Item {
    pub fn posed(asset: &Arc<Asset>, world_from_model: Affine3A, model: &[Affine3A], weights: &[f32]) -> Self {
        let joints = model.iter().map(|joint| world_from_model * *joint).collect();
        let Character { skeleton, declared, .. } = &asset.character;
        Self {
            asset: asset.clone(),
            joints,
            weights: weights.to_vec(),
            paint: None,
            hidden: declared.hidden.iter().flat_map(|&joint| skeleton.subtree(joint)).collect(),
            drawn_joints: Vec::new(),
            materials: Vec::new(),
            has_textures: asset.images().is_some(),
        }
    }

    pub fn at_rest(asset: &Arc<Asset>, world_from_model: Affine3A) -> Self {
        Self::posed(asset, world_from_model, asset.character.skeleton.rest_model(), &asset.character.rest_weights())
    }

    pub fn painted(self, paint: Option<Vec4>) -> Self {
        Self { paint, ..self }
    }

    /// For each of a part's influence slots, 1 if its skin is drawn and 0 if not. Empty when all is drawn.
    pub(crate) fn drawn_slots(&self, mesh: &Mesh, part: &Part) -> Vec<f32> {
        if self.drawn_joints.is_empty() {
            return Vec::new();
        }
        let flag = |joint: &JointId| f32::from(self.drawn_joints.get(joint.index()) == Some(&true));
        match mesh.skin {
            Some(skin) if !part.influences.is_empty() => {
                self.asset.character.skins[skin].joints.iter().map(flag).collect()
            }
            _ => vec![flag(&mesh.joint)],
        }
    }

    /// One of the asset's materials, with the item's values.
    pub(crate) fn material(&self, index: usize) -> Material {
        let authored = &self.asset.character.materials[index];
        let mut material = authored.clone();
        let Some(values) = self.materials.get(index) else { return material };
        material.color = values.color.into();
        material.emissive = values.emissive.into();
        material.metallic = values.metallic;
        material.roughness = values.roughness;
        // A solid material would ignore being faded.
        if material.color.w < authored.color.w.min(1.0) {
            material.alpha = Alpha::Blend;
        }
        if let Shading::Toon(toon) = &mut material.shading {
            toon.shade = values.factor(MaterialFactor::Shade).xyz();
            toon.matcap = values.factor(MaterialFactor::Matcap).xyz();
            toon.rim = values.factor(MaterialFactor::Rim).xyz();
            toon.outline.color = values.factor(MaterialFactor::Outline).xyz();
        }
        // The values are those of its first texture, and the others go along with that.
        if let Some(first) = authored.mapped_textures().next() {
            for texture in material.mapped_textures_mut() {
                texture.uv_scale += values.factor(MaterialFactor::UvScale).xy() - first.uv_scale;
                texture.uv_offset += values.factor(MaterialFactor::UvOffset).xy() - first.uv_offset;
            }
        }
        material
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.asset, &other.asset)
            && (&self.joints, &self.weights, self.paint, self.has_textures)
                == (&other.joints, &other.weights, other.paint, other.has_textures)
            && (&self.hidden, &self.drawn_joints, &self.materials)
                == (&other.hidden, &other.drawn_joints, &other.materials)
    }
}
