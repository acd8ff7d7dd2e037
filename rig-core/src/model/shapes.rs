//! How a rig names a morph target.

use super::Shape;

/// A shape's name or, where the file gives none, `#` and its place among its mesh's shapes.
pub fn shape_key(shapes: &[Shape], index: usize) -> String {
    let shape = &shapes[index];
    if shape.name.is_empty() {
        format!("#{}", shapes[..index].iter().rev().take_while(|other| other.mesh == shape.mesh).count())
    } else {
        shape.name.clone()
    }
}

/// Every shape with a key, on one mesh or on all.
pub fn find_shapes(shapes: &[Shape], mesh: Option<&str>, key: &str) -> Vec<usize> {
    let has_key = |index: usize| match shapes[index].name.as_str() {
        "" => shape_key(shapes, index) == key,
        name => name == key,
    };
    (0..shapes.len()).filter(|&index| mesh.is_none_or(|mesh| shapes[index].mesh == mesh) && has_key(index)).collect()
}
