//! What layers set. Every value is three numbers: a colour, or one number three times.

use glam::{Vec3, Vec4};

use super::settings::MaterialProperty;
use crate::document::Choice;
use crate::model::{JointId, MaterialValues, Shape, Skeleton, material_key, shape_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    /// Of a joint, which is visible from a half up.
    Visible(JointId),
    Shape(usize),
    Material(usize, MaterialProperty),
}

impl Property {
    pub fn label(self, skeleton: &Skeleton, shapes: &[Shape], materials: &[MaterialValues]) -> String {
        match self {
            Self::Visible(joint) => skeleton.label(joint),
            Self::Shape(shape) => shape_key(shapes, shape),
            Self::Material(index, property) => {
                format!("{} {}", material_key(materials, index), property.label().to_lowercase())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub property: Property,
    /// The value that the model has.
    pub start: Vec3,
    /// The face blinks or speaks with it, so it is never reset and never stays where a layer left it.
    pub is_spoken_for: bool,
}

pub fn material_start(material: &MaterialValues, property: MaterialProperty) -> Vec3 {
    match property {
        MaterialProperty::Color => Vec3::from_slice(&material.color),
        MaterialProperty::Opacity => Vec3::splat(material.color[3]),
        MaterialProperty::Emissive => material.emissive.into(),
        MaterialProperty::Metallic => Vec3::splat(material.metallic),
        MaterialProperty::Roughness => Vec3::splat(material.roughness),
    }
}

/// A material's glTF factors, as layers and expressions have set them. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialState {
    color: [f32; 4],
    emissive: [f32; 3],
    metallic: f32,
    roughness: f32,
}

impl MaterialState {
    pub(crate) fn new(value: impl Fn(MaterialProperty) -> Vec3) -> Self {
        let fraction = |property| value(property).clamp(Vec3::ZERO, Vec3::ONE);
        Self {
            color: fraction(MaterialProperty::Color).extend(fraction(MaterialProperty::Opacity).x).to_array(),
            emissive: value(MaterialProperty::Emissive).max(Vec3::ZERO).to_array(),
            metallic: fraction(MaterialProperty::Metallic).x,
            roughness: fraction(MaterialProperty::Roughness).x,
        }
    }

    /// With what expressions add.
    pub(crate) fn changed(self, color: Vec4, emissive: Vec3) -> Self {
        Self {
            color: (Vec4::from(self.color) + color).clamp(Vec4::ZERO, Vec4::ONE).to_array(),
            emissive: (Vec3::from(self.emissive) + emissive).max(Vec3::ZERO).to_array(),
            ..self
        }
    }

    /// Red, green, blue and opacity, each from 0 to 1.
    pub fn color(&self) -> [f32; 4] {
        self.color
    }

    /// The light that it gives off. It may pass 1.
    pub fn emissive(&self) -> [f32; 3] {
        self.emissive
    }

    /// From 0 to 1.
    pub fn metallic(&self) -> f32 {
        self.metallic
    }

    /// From 0 to 1.
    pub fn roughness(&self) -> f32 {
        self.roughness
    }
}
