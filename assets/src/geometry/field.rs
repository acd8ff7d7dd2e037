//! Blended solids as signed distance fields, meshed with surface nets.

use glam::{IVec3, Vec3, ivec3};

use super::Mesh;
use crate::material::Material;

/// The distance to a capsule that tapers between two `(centre, radius)` ends.
pub fn capsule(point: Vec3, (start, start_radius): (Vec3, f32), (end, end_radius): (Vec3, f32)) -> f32 {
    let t = ((point - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
    point.distance(start.lerp(end, t)) - (start_radius + (end_radius - start_radius) * t)
}

/// The union of two distances, with a fillet about `width` across.
pub fn fuse(a: f32, b: f32, width: f32) -> f32 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width)
}

/// Meshes the surface of a solid that lies at least one `cell` inside the box from `least` to `greatest`.
pub fn surface(field: impl Fn(Vec3) -> f32, [least, greatest]: [Vec3; 2], cell: f32, material: Material) -> Mesh {
    let size = ((greatest - least) / cell).ceil().as_ivec3() + 1;
    let slot = |at: IVec3| (at.x + size.x * (at.y + size.y * at.z)) as usize;
    let place = |at: IVec3| least + at.as_vec3() * cell;
    let grid = (0..size.z).flat_map(|z| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec3(x, y, z))));
    let inside: Vec<_> = grid.clone().map(|at| field(place(at)) < 0.0).collect();

    // Each grid edge that crosses the surface gives a quad between the four cells round it.
    let mut mesh = Mesh::default();
    let mut vertex_of_cell = vec![None; inside.len()];
    for at in grid.filter(|at| at.cmpgt(IVec3::ZERO).all()) {
        for axis in 0..3 {
            let [along, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
            let start = at - along;
            if inside[slot(start)] == inside[slot(at)] {
                continue;
            }
            let mut quad = [start - u - v, start - v, start, start - u].map(|corner| {
                *vertex_of_cell[slot(corner)].get_or_insert_with(|| {
                    mesh.positions.push(place(corner) + cell / 2.0);
                    mesh.positions.len() - 1
                })
            });
            if inside[slot(at)] {
                quad.reverse();
            }
            mesh.add_quad(quad, material);
        }
    }
    settle(&mut mesh, &field);
    mesh
}

/// Turns the staircase into an even, smooth surface, by averaging neighbours and dropping them back onto the field.
fn settle(mesh: &mut Mesh, field: &impl Fn(Vec3) -> f32) {
    const PASSES: usize = 6;
    const GRADIENT_STEP: f32 = 1e-4;
    for _ in 0..PASSES {
        relax(mesh);
        for point in &mut mesh.positions {
            let distance = field(*point);
            let gradient = Vec3::from(Vec3::AXES.map(|axis| field(*point + axis * GRADIENT_STEP) - distance));
            *point -= gradient.normalize_or_zero() * distance;
        }
    }
    // Creases narrower than a cell would shade as dimples.
    relax(mesh);
}

fn relax(mesh: &mut Mesh) {
    let mut sums = vec![(Vec3::ZERO, 0.0); mesh.positions.len()];
    for (corners, _) in &mesh.triangles {
        let centre = corners.iter().map(|&corner| mesh.positions[corner]).sum::<Vec3>() / 3.0;
        corners.iter().for_each(|&corner| sums[corner] = (sums[corner].0 + centre, sums[corner].1 + 1.0));
    }
    mesh.positions = sums.into_iter().map(|(sum, count)| sum / count).collect();
}
