//! The palette of the mannequin and the props.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    name: &'static str,
    /// 0xRRGGBB.
    srgb: u32,
    metallic: f32,
    roughness: f32,
}

pub const BODY: Material = matte("body", 0xe6cdb0, 0.55);
pub const JOINT: Material = matte("joint", 0x5e4a42, 0.45);
pub const BROW: Material = matte("brow", 0x8a6b57, 0.7);
pub const LIP: Material = matte("lip", 0xd6a78e, 0.5);
pub const MOUTH: Material = matte("mouth", 0x3a1c1c, 0.9);
pub const WHITE: Material = matte("white", 0xf6f3ee, 0.3);
pub const IRIS: Material = matte("iris", 0x5a4030, 0.25);
pub const PUPIL: Material = matte("pupil", 0x101014, 0.2);

pub const GLAZE: Material = matte("glaze", 0x2f8f9d, 0.25);
pub const GLASS: Material = matte("glass", 0x2f6b45, 0.15);
pub const RUBBER: Material = matte("rubber", 0xe0603a, 0.7);
pub const WOOD: Material = matte("wood", 0x8a5632, 0.55);
pub const LEATHER: Material = matte("leather", 0x4f3022, 0.75);
pub const POLYMER: Material = matte("polymer", 0x34363b, 0.65);
pub const STEEL: Material = metal("steel", 0xcdd2d9, 0.35);
pub const GUNMETAL: Material = metal("gunmetal", 0x646b76, 0.4);
pub const BRASS: Material = metal("brass", 0xd6ac55, 0.35);

const fn matte(name: &'static str, srgb: u32, roughness: f32) -> Material {
    Material { name, srgb, metallic: 0.0, roughness }
}

/// Only partly metallic, because pure metal is black in a viewport with no environment to reflect.
const fn metal(name: &'static str, srgb: u32, roughness: f32) -> Material {
    Material { name, srgb, metallic: 0.5, roughness }
}

impl Material {
    pub fn to_json(self) -> Value {
        let [_, red, green, blue] = self.srgb.to_be_bytes().map(linear_from_srgb);
        json!({
            "name": self.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": [red, green, blue, 1.0],
                "metallicFactor": self.metallic,
                "roughnessFactor": self.roughness,
            },
        })
    }
}

fn linear_from_srgb(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
