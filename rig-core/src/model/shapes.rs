//! How a rig names a morph target.

use std::borrow::Cow;

use super::character::Shape;

/// A shape's name or, where the file gives none, `#` and its place among its mesh's shapes.
pub fn shape_key(shapes: &[Shape], index: usize) -> String {
    let shape = &shapes[index];
    if shape.name.is_empty() {
        format!("#{}", shapes[..index].iter().rev().take_while(|other| other.mesh == shape.mesh).count())
    } else {
        shape.name.clone()
    }
}

/// The same for every shape, in one pass.
pub fn shape_keys(shapes: &[Shape]) -> impl Iterator<Item = Cow<'_, str>> {
    let places = shapes.chunk_by(|a, b| a.mesh == b.mesh).flat_map(|of_mesh| of_mesh.iter().enumerate());
    places.map(
        |(place, shape)| if shape.name.is_empty() { format!("#{place}").into() } else { shape.name.as_str().into() },
    )
}

/// Every shape with a key, on one mesh or on all.
pub fn find_shapes(shapes: &[Shape], mesh: Option<&str>, key: &str) -> Vec<usize> {
    let found = shape_keys(shapes).enumerate().filter(|(_, name)| name == key).map(|(index, _)| index);
    found.filter(|&index| mesh.is_none_or(|mesh| shapes[index].mesh == mesh)).collect()
}
