//! VRM 1.0's toon material.

use glam::Vec3;
use serde_json::Value;

use super::accessor::Reader;
use super::material::Textures;
use super::{float, floats};
use crate::model::{Outline, Toon};

pub const EXTENSION: &str = "VRMC_materials_mtoon";
pub const UV_SPEEDS: [&str; 3] =
    ["uvAnimationScrollXSpeedFactor", "uvAnimationScrollYSpeedFactor", "uvAnimationRotationSpeedFactor"];

pub fn read(reader: &Reader, textures: &Textures, json: &Value) -> Toon {
    if UV_SPEEDS.iter().any(|&key| float(&json[key], 0.0) != 0.0) {
        reader.repair("MToon's UV animation is not drawn, so those textures stand still; a baked file keeps it.");
    }
    let color = |key: &str, default: f32| Vec3::from_array(floats(&json[key], default));
    let fraction = |key: &str, default: f32| float(&json[key], default).clamp(0.0, 1.0);
    let is_in_screen_space = json["outlineWidthMode"] == "screenCoordinates";
    let has_outline = is_in_screen_space || json["outlineWidthMode"] == "worldCoordinates";
    Toon {
        shade: color("shadeColorFactor", 0.0),
        shade_texture: textures.read(&json["shadeMultiplyTexture"]),
        shift: float(&json["shadingShiftFactor"], 0.0),
        shift_texture: textures.read(&json["shadingShiftTexture"]),
        shift_texture_scale: float(&json["shadingShiftTexture"]["scale"], 1.0),
        toony: fraction("shadingToonyFactor", 0.9),
        sky_equalization: fraction("giEqualizationFactor", 0.9),
        matcap: color("matcapFactor", 1.0),
        matcap_texture: textures.read(&json["matcapTexture"]),
        rim: color("parametricRimColorFactor", 0.0),
        rim_power: float(&json["parametricRimFresnelPowerFactor"], 5.0),
        rim_lift: float(&json["parametricRimLiftFactor"], 0.0),
        rim_texture: textures.read(&json["rimMultiplyTexture"]),
        rim_lighting_mix: fraction("rimLightingMixFactor", 1.0),
        outline: Outline {
            width: if has_outline { float(&json["outlineWidthFactor"], 0.0).max(0.0) } else { 0.0 },
            is_in_screen_space,
            width_texture: textures.read(&json["outlineWidthMultiplyTexture"]),
            color: color("outlineColorFactor", 0.0),
            lighting_mix: fraction("outlineLightingMixFactor", 1.0),
        },
        writes_depth: json["transparentWithZWrite"] == true,
        queue_offset: float(&json["renderQueueOffsetNumber"], 0.0) as i32,
    }
}
