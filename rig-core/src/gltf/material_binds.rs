//! What a VRM's expression does to materials.

use glam::{Vec2, Vec4};
use serde_json::Value;

use super::accessor::Reader;
use super::old_mtoon::{flipped_offset, linear_color};
use super::{float, floats, list, number};
use crate::model::{MaterialBind, MaterialFactor};

/// Each colour under its name in VRM 1.0, and in the Unity shaders of 0.x.
const COLORS: [(MaterialFactor, &str, Option<&str>); 6] = [
    (MaterialFactor::Color, "color", Some("_Color")),
    (MaterialFactor::Emissive, "emissionColor", Some("_EmissionColor")),
    (MaterialFactor::Shade, "shadeColor", Some("_ShadeColor")),
    (MaterialFactor::Matcap, "matcapColor", None),
    (MaterialFactor::Rim, "rimColor", Some("_RimColor")),
    (MaterialFactor::Outline, "outlineColor", Some("_OutlineColor")),
];

type Targets = Vec<(MaterialFactor, Vec4)>;

/// The binds of one expression, in either version.
pub fn read(reader: &Reader, name: &str, expression: &Value) -> Vec<MaterialBind> {
    let materials = list(&reader.document.json["materials"]);
    let mut binds = Vec::new();
    let mut add = |found: Vec<usize>, property: &Value, targets: Targets| {
        if found.is_empty() {
            reader.repair(format!("The VRM expression \"{name}\" uses a material that is missing; it is left out."));
        } else if targets.is_empty() {
            reader.repair(format!("The VRM expression \"{name}\" sets {property} of a material, which is not read."));
        }
        for material in found {
            binds.extend(targets.iter().map(|&(factor, value)| MaterialBind { material, factor, value }));
        }
    };
    let by_index = |bind: &Value| Vec::from_iter(number(&bind["material"]).filter(|&index| index < materials.len()));
    for bind in list(&expression["materialColorBinds"]) {
        let value = Vec4::from_array(floats(&bind["targetValue"], 1.0));
        let named = COLORS.iter().filter(|(_, name, _)| bind["type"] == *name);
        add(by_index(bind), &bind["type"], named.map(|&(factor, ..)| (factor, value)).collect());
    }
    for bind in list(&expression["textureTransformBinds"]) {
        let targets = placement(floats(&bind["scale"], 1.0).into(), floats(&bind["offset"], 0.0).into());
        add(by_index(bind), &Value::Null, targets);
    }
    for bind in list(&expression["materialValues"]) {
        let named = (0..materials.len()).filter(|&index| materials[index]["name"] == bind["materialName"]);
        add(named.collect(), &bind["propertyName"], old_targets(bind));
    }
    binds
}

fn placement(scale: Vec2, offset: Vec2) -> Targets {
    let padded = |pair: Vec2| pair.extend(0.0).extend(0.0);
    vec![(MaterialFactor::UvScale, padded(scale)), (MaterialFactor::UvOffset, padded(offset))]
}

fn old_targets(bind: &Value) -> Targets {
    let value = &bind["targetValue"];
    let scale = Vec2::from_array(floats(value, 1.0));
    let offset = Vec2::new(float(&value[2], 0.0), float(&value[3], 0.0));
    // The last two set only the horizontal or the vertical half.
    let (scale, offset) = match bind["propertyName"].as_str().unwrap_or_default() {
        "_MainTex_ST" => (scale, offset),
        "_MainTex_ST_S" => (scale.with_y(1.0), offset.with_y(0.0)),
        "_MainTex_ST_T" => (scale.with_x(1.0), offset.with_x(0.0)),
        property => {
            let named = COLORS.iter().filter(|(.., old_name)| *old_name == Some(property));
            return named.map(|&(factor, ..)| (factor, linear_color(value, 1.0))).collect();
        }
    };
    placement(scale, flipped_offset(scale, offset))
}
