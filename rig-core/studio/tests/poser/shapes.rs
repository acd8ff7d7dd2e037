//! Meshes and files to grip. The benchmark shares this file.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3A};
use rigsmith_studio::grip_search::Triangle;

/// Unwelded triangles round the Y axis, from an outline of radii and heights that runs upwards.
pub fn turned(outline: &[(f32, f32)], sides: usize) -> Vec<Triangle> {
    let at = |(radius, y): (f32, f32), side: usize| {
        Quat::from_rotation_y(TAU * (side as f32 + 0.5) / sides as f32) * Vec3A::new(radius, y, 0.0)
    };
    let quads = outline.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair[0], pair[1], side)));
    quads.flat_map(|(a, b, i)| [[at(a, i), at(a, i + 1), at(b, i + 1)], [at(a, i), at(b, i + 1), at(b, i)]]).collect()
}

/// Four times `rings` squared triangles.
pub fn ball(radius: f32, rings: usize) -> Vec<Triangle> {
    let ring = |index: usize| (PI * index as f32 / rings as f32).sin_cos();
    turned(&(0..=rings).map(ring).map(|(sin, cos)| (radius * sin, -radius * cos)).collect::<Vec<_>>(), 2 * rings)
}

pub fn bar(diameter: f32, length: f32, sides: usize) -> Vec<Triangle> {
    let (radius, half) = (0.5 * diameter, 0.5 * length);
    turned(&[(0.0, -half), (radius, -half), (radius, half), (0.0, half)], sides)
}
