//! The sword and the guns, in millimetres. Outlines and paths are `[z, y]`, as seen from the side.

use glam::{Vec3, vec3};

use super::{METRES_PER_MILLIMETRE, RIFLE_FOREGRIP};
use crate::geometry::curve::steps;
use crate::geometry::shapes::{ellipsoid, lathe, slab, sweep};
use crate::geometry::{Loft, Mesh};
use crate::material::{BRASS, GUNMETAL, LEATHER, Material, POLYMER, STEEL, WOOD};

pub fn sword() -> Mesh {
    const WRAPS: usize = 9;
    let ridges = steps(-58.0, 58.0, 2 * WRAPS).enumerate();
    let grip: Vec<_> = ridges.map(|(index, y)| [13.6 + 0.6 * (index % 2) as f32 - (y / 58.0).powi(2), y]).collect();
    let guard = [[-88.0, 78.0], [-50.0, 68.0], [0.0, 64.0], [50.0, 68.0], [88.0, 78.0]];
    let finials = [-88.0, 88.0].map(|z| ellipsoid(vec3(0.0, 78.0, z), Vec3::splat(10.0), 12, BRASS));
    let parts = [
        lathe(&grip, 20, |_| LEATHER),
        ellipsoid(vec3(0.0, -76.0, 0.0), vec3(16.0, 23.0, 23.0), 20, BRASS),
        sweep(&guard, [8.0, 6.0], [12, 12], BRASS),
        slab(&[[-20.0, 56.0], [20.0, 56.0], [28.0, 72.0], [0.0, 86.0], [-28.0, 72.0]], 28.0, 5.0, BRASS),
        blade(),
    ];
    Mesh::join(parts.into_iter().chain(finials))
}

fn blade() -> Mesh {
    // Points come in close pairs, which keeps the edges and the ridge crisp under smooth normals.
    let half = [[0.06, 1.0], [0.1, 0.97], [0.98, 0.06], [0.98, -0.06], [0.1, -0.97], [0.06, -1.0]];
    let ring = |[y, thick, wide]: [f32; 3]| {
        [1.0, -1.0].into_iter().flat_map(|side| half.map(|[x, z]| vec3(side * x * thick, y, side * z * wide))).collect()
    };
    let stations = [[70.0, 4.0, 24.0], [400.0, 3.4, 21.0], [700.0, 2.6, 17.0], [770.0, 1.8, 11.0], [820.0, 0.3, 0.6]];
    Mesh::from_rings(&stations.map(ring), STEEL)
}

pub fn pistol() -> Mesh {
    Mesh::join([
        grip_and_trigger(POLYMER),
        slab(&[[-30.0, 44.0], [-6.0, 38.0], [140.0, 42.0], [140.0, 56.0], [-26.0, 54.0]], 27.0, 3.0, POLYMER),
        slab(&[[-22.0, 54.0], [156.0, 54.0], [158.0, 80.0], [-17.0, 80.0]], 25.0, 3.5, GUNMETAL),
        block([48.0, 78.0], [69.0, 81.0], 17.0, STEEL),
        block([-12.0, -4.0], [78.0, 85.0], 14.0, POLYMER),
        block([144.0, 152.0], [78.0, 85.0], 4.0, POLYMER),
        barrel([150.0, 163.0], 68.0, 7.0),
    ])
}

pub fn rifle() -> Mesh {
    const BORE_HEIGHT: f32 = 78.0;
    let [_, y, z] = RIFLE_FOREGRIP.map(|metres| metres / METRES_PER_MILLIMETRE);
    let sections = &[[z - 85.0, y - 23.0, y + 23.0, -21.0, 21.0], [z + 105.0, y - 20.0, y + 20.0, -19.0, 19.0]];
    let foregrip =
        Loft { axes: [Vec3::Z, Vec3::Y, Vec3::X], sections, domes: [5.0, 8.0], squareness: 2.5, quads: [4, 20] };
    Mesh::join([
        grip_and_trigger(WOOD),
        foregrip.mesh(WOOD),
        slab(
            &[[-45.0, 48.0], [-8.0, 40.0], [190.0, 42.0], [190.0, 98.0], [-20.0, 98.0], [-45.0, 88.0]],
            36.0,
            4.0,
            GUNMETAL,
        ),
        slab(&[[-40.0, 52.0], [-40.0, 88.0], [-285.0, 72.0], [-285.0, -38.0], [-250.0, -32.0]], 34.0, 9.0, WOOD),
        slab(&[[-281.0, 75.0], [-298.0, 75.0], [-298.0, -41.0], [-281.0, -41.0]], 37.0, 5.0, POLYMER),
        slab(
            &[[100.0, 46.0], [158.0, 46.0], [162.0, -10.0], [178.0, -62.0], [124.0, -78.0], [106.0, -18.0]],
            23.0,
            3.0,
            POLYMER,
        ),
        block([0.0, 170.0], [96.0, 104.0], 20.0, POLYMER),
        block([4.0, 18.0], [102.0, 126.0], 14.0, POLYMER),
        slab(&[[440.0, 68.0], [470.0, 68.0], [464.0, 126.0], [457.0, 126.0]], 8.0, 2.0, POLYMER),
        barrel([185.0, 540.0], BORE_HEIGHT, 9.0),
        barrel([530.0, 580.0], BORE_HEIGHT, 12.0),
    ])
}

/// A raked grip 30 mm thick, centred on the origin, under a frame that starts at y = 42.
fn grip_and_trigger(material: Material) -> Mesh {
    let sections = &[
        [-54.0, -39.0, 10.0, -15.0, 15.0],
        [-25.0, -33.0, 17.0, -15.5, 15.5],
        [0.0, -24.0, 24.0, -15.0, 15.0],
        [28.0, -11.0, 30.0, -13.5, 13.5],
        [52.0, -14.0, 38.0, -13.0, 13.0],
    ];
    let grip =
        Loft { axes: [Vec3::Y, Vec3::Z, Vec3::X], sections, domes: [3.0, 3.0], squareness: 2.8, quads: [10, 20] };
    let guard = [[24.0, 18.0], [42.0, 12.0], [66.0, 12.0], [80.0, 20.0], [84.0, 45.0]];
    let trigger = [[52.0, 45.0], [49.0, 34.0], [51.0, 25.0], [56.0, 19.0]];
    Mesh::join([
        grip.mesh(material),
        sweep(&guard, [5.5, 2.0], [14, 8], POLYMER),
        sweep(&trigger, [3.5, 2.0], [6, 8], STEEL),
    ])
}

fn block([back, front]: [f32; 2], [under, top]: [f32; 2], thickness: f32, material: Material) -> Mesh {
    slab(&[[back, under], [front, under], [front, top], [back, top]], thickness, 1.0, material)
}

fn barrel([breech, muzzle]: [f32; 2], height: f32, radius: f32) -> Mesh {
    let bore = 0.6 * radius;
    let profile = [
        [radius - 1.0, breech],
        [radius, breech + 1.0],
        [radius, muzzle - 1.0],
        [radius - 1.0, muzzle],
        [bore, muzzle],
        [bore, muzzle - 4.0],
    ];
    let paint = |band| if band + 2 < profile.len() { GUNMETAL } else { POLYMER };
    lathe(&profile, 12, paint).moved(|point| vec3(point.x, point.z + height, point.y))
}
