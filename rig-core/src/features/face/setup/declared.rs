//! The expressions that a VRM file declares. An empty one is left to the names.

use super::names::Names;
use crate::features::face::settings::{
    Expression, ExpressionKind, Face, MaterialChange, ShapeWeight, VrmOverride, undotted,
};
use crate::features::face::slots::{EYES, VISEMES, WINKS};
use crate::model::{Character, DeclaredExpression, MaterialBind, MaterialValues, factor_width, unique_material_key};

/// VRM 0.x has no preset for it, so files have it under a name of their own.
const SURPRISED: &str = "surprised";

pub fn fill(face: &mut Face, character: &Character, names: &Names) {
    let materials = character.material_values();
    let mut both_winks = Expression::default();
    for declared in &character.declared.expressions {
        let name = declared.name.as_str();
        let expression = convert(declared, names, &materials);
        if expression.is_empty() || name.is_empty() {
            continue;
        }
        let is_surprised = name.eq_ignore_ascii_case(SURPRISED);
        let kind = if !declared.is_preset {
            // Files made for face tracking declare each of ARKit's shapes as an expression.
            let is_part = |&(shape, _): &(usize, f32)| names.is_called(shape, name) && names.region(shape).is_some();
            if declared.materials.is_empty() && declared.shapes.iter().all(is_part) && !is_surprised {
                continue;
            }
            ExpressionKind::Emotion
        } else if WINKS.contains(&name) {
            both_winks.shapes.extend_from_slice(&expression.shapes);
            both_winks.materials.extend_from_slice(&expression.materials);
            both_winks.binary |= expression.binary;
            ExpressionKind::Eyes
        } else if VISEMES.contains(&name) {
            ExpressionKind::Viseme
        } else if EYES.contains(&name) {
            ExpressionKind::Eyes
        } else {
            ExpressionKind::Emotion
        };
        face.table_mut(kind).entry(undotted(if is_surprised { SURPRISED } else { name })).or_insert(expression);
    }
    if !both_winks.is_empty() {
        face.eyes.entry(EYES[0].to_owned()).or_insert(both_winks);
    }
}

pub fn convert(declared: &DeclaredExpression, names: &Names, materials: &[MaterialValues]) -> Expression {
    let change = |&MaterialBind { material, factor, value }: &MaterialBind| MaterialChange {
        material: unique_material_key(materials, material),
        factor,
        value: value.to_array()[..factor_width(factor)].to_vec(),
        ..MaterialChange::default()
    };
    let rule = |name: &str| match name {
        "block" => Some(VrmOverride::Block),
        "blend" => Some(VrmOverride::Blend),
        _ => None,
    };
    Expression {
        shapes: declared.shapes.iter().map(|&(shape, weight)| ShapeWeight::of(names.shapes, shape, weight)).collect(),
        materials: declared.materials.iter().map(change).collect(),
        binary: declared.binary,
        override_mouth: rule(&declared.override_mouth),
        override_blink: rule(&declared.override_blink),
        override_look_at: rule(&declared.override_look_at),
        ..Expression::default()
    }
}
