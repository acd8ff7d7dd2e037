//! Finds an expression that a clip asks for by name, and that Auto Setup does not list in a rig.

use super::names::Names;
use super::{declared, recipes};
use crate::features::face::settings::{Expression, ShapeWeight};
use crate::model::Character;

/// The model's own expression of that name, or else its wink, or else its shapes of that name.
pub fn expression_named(character: &Character, name: &str) -> Option<Expression> {
    let names = Names::new(&character.shapes);
    let mut own = character.declared.expressions.iter().filter(|own| !own.shapes.is_empty());
    if let Some(own) = own.find(|own| own.name.eq_ignore_ascii_case(name)) {
        return Some(declared::convert(own, &names, &character.material_values()));
    }
    if let Some(wink) =
        recipes::WINKS.iter().filter(|(wink, _)| *wink == name).find_map(|(_, way)| recipes::make(way, &names))
    {
        return Some(wink);
    }
    let called = (0..character.shapes.len()).filter(|&shape| names.is_called(shape, name));
    let shapes: Vec<ShapeWeight> = called.map(|shape| ShapeWeight::of(&character.shapes, shape, 1.0)).collect();
    (!shapes.is_empty()).then(|| Expression { shapes, ..Expression::default() })
}
