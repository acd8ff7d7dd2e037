//! Turned, swept and extruded solids.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Mesh;
use super::curve::{circle, spline, steps};
use crate::material::Material;

/// Turns `[radius, y]` points about +Y. `paint` takes the point at which a band starts.
pub fn lathe(profile: &[[f32; 2]], around: usize, paint: impl Fn(usize) -> Material) -> Mesh {
    let ring = |&[radius, y]: &[f32; 2]| circle(around).map(|a| vec3(radius * a.cos(), y, radius * a.sin())).collect();
    Mesh::from_painted_rings(&profile.iter().map(ring).collect::<Vec<_>>(), |band, _| paint(band))
}

pub fn ellipsoid(centre: Vec3, radii: Vec3, around: usize, material: Material) -> Mesh {
    let margin = PI / around as f32;
    let profile: Vec<_> = steps(margin, PI - margin, around / 2).map(|angle| [angle.sin(), angle.cos()]).collect();
    lathe(&profile, around, |_| material).moved(|point| centre + point * radii)
}

/// Sweeps an ellipse along a smooth path through `[z, y]` points. Its radii are along X and in the path's plane.
pub fn sweep(path: &[[f32; 2]], radii: [f32; 2], quads: [usize; 2], material: Material) -> Mesh {
    const TANGENT_STEP: f32 = 0.01;
    let rows: Vec<_> = path.iter().enumerate().map(|(index, &[z, y])| [index as f32, z, y]).collect();
    let at = |along: f32| {
        let [_, z, y] = spline(&rows, along);
        vec3(0.0, y, z)
    };
    let ring = |along: f32| {
        let across = (at(along + TANGENT_STEP) - at(along - TANGENT_STEP)).normalize().cross(Vec3::X);
        circle(quads[1]).map(|a| at(along) + Vec3::X * radii[0] * a.cos() + across * radii[1] * a.sin()).collect()
    };
    Mesh::from_rings(&steps(0.0, (path.len() - 1) as f32, quads[0]).map(ring).collect::<Vec<_>>(), material)
}

/// Extrudes a `[z, y]` outline evenly along X, with corners and edges rounded by about `bevel`.
/// All of the outline must be visible from its middle, where the faces fan from.
pub fn slab(outline: &[[f32; 2]], thickness: f32, bevel: f32, material: Material) -> Mesh {
    let outline = rounded(outline, 1.5 * bevel);
    let count = outline.len();
    let turn = (0..count).map(|at| outline[at].perp_dot(outline[(at + 1) % count])).sum::<f32>().signum();
    let ring = |x: f32, inset: f32| {
        let point = |at: usize| {
            let edges = [outline[at] - outline[(at + count - 1) % count], outline[(at + 1) % count] - outline[at]];
            let inwards = (edges[0].normalize() + edges[1].normalize()).normalize().perp() * turn;
            let flat = outline[at] + inwards * inset;
            vec3(x, flat.y, flat.x)
        };
        (0..count).map(point).collect::<Vec<_>>()
    };
    let edge: Vec<_> = steps(0.0, PI / 2.0, 2).map(f32::sin_cos).collect();
    let layer =
        |side: f32, &(sin, cos): &(f32, f32)| ring(side * (thickness / 2.0 - bevel * (1.0 - sin)), bevel * (1.0 - cos));
    let rings = edge.iter().rev().map(|angle| layer(-1.0, angle)).chain(edge.iter().map(|angle| layer(1.0, angle)));
    Mesh::from_rings(&rings.collect::<Vec<_>>(), material)
}

/// Replaces each corner by three points on a curve that starts up to `reach` before it.
fn rounded(outline: &[[f32; 2]], reach: f32) -> Vec<Vec2> {
    let count = outline.len();
    let point = |at: usize| vec2(outline[at % count][0], outline[at % count][1]);
    let corner = |at: usize| {
        let [back, on] =
            [at + count - 1, at + 1].map(|next| ((point(next) - point(at)) * 0.45).clamp_length_max(reach));
        [back, (back + on) / 4.0, on].map(|step| point(at) + step)
    };
    (0..count).flat_map(corner).collect()
}
