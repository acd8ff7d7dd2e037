//! VRM 0.x's materials, which are the properties of Unity shaders, rewritten as glTF materials of VRM 1.0.

use glam::{Vec2, Vec4};
use serde_json::{Value, json};

use super::accessor::Reader;
use super::{float, floats, mtoon};

/// Unity's render queues of blended MToon, with and without depth.
const DEPTH_QUEUE: f32 = 2501.0;
const BLEND_QUEUE: f32 = 3000.0;
/// An outline's width is in centimetres, or in hundredths of half the screen's height.
const WORLD_WIDTH: f32 = 0.01;
const SCREEN_WIDTH: f32 = 0.005;
/// Shaders that say no more than the glTF material does.
const PLAIN_SHADERS: [&str; 3] = ["VRM_USE_GLTFSHADER", "Standard", "UniGLTF/UniUnlit"];

/// Unity's colours are in sRGB.
pub fn linear_color(value: &Value, default: f32) -> Vec4 {
    let linear = |srgb: f32| if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) };
    let color = Vec4::from_array(floats(value, default));
    color.truncate().map(linear).extend(float(&value[3], 1.0))
}

/// Unity's V runs upwards, and glTF's downwards.
pub fn flipped_offset(scale: Vec2, offset: Vec2) -> Vec2 {
    Vec2::new(offset.x, 1.0 - scale.y - offset.y)
}

/// `None` where the glTF material stands as it is.
pub fn convert(reader: &Reader, index: usize, material: &Value) -> Option<Value> {
    let extensions = &reader.document.json["extensions"];
    if !extensions["VRMC_vrm"].is_null() || !material.is_object() {
        return None;
    }
    let unity = Unity { json: &extensions["VRM"]["materialProperties"][index], material };
    let shader = unity.json["shader"].as_str()?;
    match shader {
        "VRM/MToon" => Some(unity.toon()),
        "VRM/UnlitTexture" => Some(unity.unlit("OPAQUE")),
        "VRM/UnlitCutout" => Some(unity.unlit("MASK")),
        "VRM/UnlitTransparent" | "VRM/UnlitTransparentZWrite" => Some(unity.unlit("BLEND")),
        _ if PLAIN_SHADERS.contains(&shader) => None,
        _ => {
            reader.repair(format!("The VRM shader \"{shader}\" is not drawn; its plain glTF material is."));
            None
        }
    }
}

struct Unity<'a> {
    json: &'a Value,
    /// The glTF material, which stands in for what the properties lack.
    material: &'a Value,
}

impl Unity<'_> {
    fn number(&self, key: &str, default: f32) -> f32 {
        float(&self.json["floatProperties"][key], default)
    }

    fn color(&self, key: &str, default: f32) -> [f32; 4] {
        linear_color(&self.json["vectorProperties"][key], default).to_array()
    }

    /// The main texture's scale and offset place all of them.
    fn texture(&self, key: &str) -> Value {
        let place = &self.json["vectorProperties"]["_MainTex"];
        let scale = Vec2::new(float(&place[2], 1.0), float(&place[3], 1.0));
        let offset = flipped_offset(scale, Vec2::from_array(floats(place, 0.0)));
        let moved = json!({ "KHR_texture_transform": { "scale": scale.to_array(), "offset": offset.to_array() } });
        self.json["textureProperties"]
            .get(key)
            .map_or(Value::Null, |index| json!({ "index": index, "extensions": moved }))
    }

    fn base(&self) -> Value {
        let plain = &self.material["pbrMetallicRoughness"];
        let has_color = self.json["vectorProperties"]["_Color"].is_array();
        let texture = self.texture("_MainTex");
        json!({
            "baseColorFactor": if has_color { json!(self.color("_Color", 1.0)) } else { plain["baseColorFactor"].clone() },
            "baseColorTexture": if texture.is_null() { &plain["baseColorTexture"] } else { &texture },
            "roughnessFactor": plain["roughnessFactor"],
        })
    }

    fn unlit(&self, alpha_mode: &str) -> Value {
        json!({
            "name": self.material["name"],
            "pbrMetallicRoughness": self.base(),
            "alphaMode": alpha_mode,
            "alphaCutoff": self.number("_Cutoff", 0.5),
            "doubleSided": self.material["doubleSided"],
            "extensions": { "KHR_materials_unlit": {} },
        })
    }

    fn toon(&self) -> Value {
        const CULLS_NOTHING: f32 = 0.0;
        const CULLS_BACKS: f32 = 2.0;
        let has = |keyword: &str| self.json["keywordMap"][keyword] == true;
        let alpha_mode = match (has("_ALPHABLEND_ON"), has("_ALPHATEST_ON")) {
            (true, _) => "BLEND",
            (false, true) => "MASK",
            (false, false) => "OPAQUE",
        };
        let mut normal_texture = self.texture("_BumpMap");
        if normal_texture.is_object() {
            normal_texture["scale"] = self.number("_BumpScale", 1.0).into();
        }
        json!({
            "name": self.material["name"],
            "pbrMetallicRoughness": self.base(),
            "normalTexture": normal_texture,
            "emissiveFactor": self.color("_EmissionColor", 0.0),
            "emissiveTexture": self.texture("_EmissionMap"),
            "alphaMode": alpha_mode,
            "alphaCutoff": self.number("_Cutoff", 0.5),
            "doubleSided": self.number("_CullMode", CULLS_BACKS) == CULLS_NOTHING,
            "extensions": { mtoon::EXTENSION: self.toon_extension() },
        })
    }

    fn toon_extension(&self) -> Value {
        // The shade ends between two cosines. Version 1.0 gives their middle and how far apart they are.
        let shaded = self.number("_ShadeShift", 0.0);
        let lit = 1.0 + (shaded - 1.0) * self.number("_ShadeToony", 0.9);
        let (width_mode, width_unit) = match self.number("_OutlineWidthMode", 0.0) as u8 {
            1 => ("worldCoordinates", WORLD_WIDTH),
            2 => ("screenCoordinates", SCREEN_WIDTH),
            _ => ("none", 0.0),
        };
        let is_outline_lit = self.number("_OutlineColorMode", 0.0) == 1.0;
        let writes_depth = self.number("_ZWrite", 0.0) == 1.0;
        let queue = float(&self.json["renderQueue"], -1.0);
        let usual_queue = if writes_depth { DEPTH_QUEUE } else { BLEND_QUEUE };
        let mut extension = json!({
            "shadeColorFactor": self.color("_ShadeColor", 1.0),
            "shadeMultiplyTexture": self.texture("_ShadeTexture"),
            "shadingShiftFactor": -0.5 * (shaded + lit),
            "shadingToonyFactor": 1.0 - 0.5 * (lit - shaded),
            "giEqualizationFactor": 1.0 - self.number("_IndirectLightIntensity", 0.1),
            "matcapTexture": { "index": self.json["textureProperties"]["_SphereAdd"] },
            "parametricRimColorFactor": self.color("_RimColor", 0.0),
            "parametricRimFresnelPowerFactor": self.number("_RimFresnelPower", 1.0),
            "parametricRimLiftFactor": self.number("_RimLift", 0.0),
            "rimMultiplyTexture": self.texture("_RimTexture"),
            "rimLightingMixFactor": self.number("_RimLightingMix", 0.0),
            "outlineWidthMode": width_mode,
            "outlineWidthFactor": width_unit * self.number("_OutlineWidth", 0.0),
            "outlineWidthMultiplyTexture": self.texture("_OutlineWidthTexture"),
            "outlineColorFactor": self.color("_OutlineColor", 0.0),
            "outlineLightingMixFactor": if is_outline_lit { self.number("_OutlineLightingMix", 1.0) } else { 0.0 },
            "transparentWithZWrite": writes_depth,
            "renderQueueOffsetNumber": if queue < 0.0 { 0.0 } else { queue - usual_queue },
        });
        for (new, old) in mtoon::UV_SPEEDS.into_iter().zip(["_UvAnimScrollX", "_UvAnimScrollY", "_UvAnimRotation"]) {
            extension[new] = self.number(old, 0.0).into();
        }
        extension
    }
}
