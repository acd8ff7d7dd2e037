//! The skull, nose and ears, and the lips and brows that lie on the face.
//!
//! The mouth is a slit between three rows of the skull's grid: an upper edge, a recessed dark row and a lower edge.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, vec3};

use crate::geometry::Mesh;
use crate::geometry::curve::{circle, ease, spline, spot, steps};
use crate::geometry::shapes::ellipsoid;
use crate::material::{BODY, BROW, LIP, MOUTH, Material, WHITE};
use crate::skeleton::{EYE, Side, rest};

pub const MOUTH_HEIGHT: f32 = 1.571;
pub const MOUTH_HALF_WIDTH: f32 = 0.023;
pub const BROW_HEIGHT: f32 = 1.665;

const SLIT_HALF_HEIGHT: f32 = 0.00015;
const MOUTH_DEPTH: f32 = 0.022;
const COLUMNS: usize = 42;

/// The heights over which the chin and the crown are rounded off.
const CHIN: [f32; 2] = [1.556, 1.524];
const CROWN: [f32; 2] = [1.668, 1.752];

/// `[y, back z, front z, half width, squareness of the face]`, before the rounding.
const SECTIONS: [[f32; 5]; 7] = [
    [1.524, -0.004, 0.098, 0.046, 2.0],
    [1.545, -0.026, 0.091, 0.053, 2.0],
    [1.571, -0.054, 0.092, 0.063, 2.05],
    [1.600, -0.078, 0.091, 0.071, 2.3],
    [1.638, -0.096, 0.089, 0.075, 2.5],
    [1.672, -0.102, 0.090, 0.077, 2.45],
    [1.752, -0.104, 0.094, 0.078, 2.1],
];

/// `[y, how far the nose stands out, its half width]`.
const NOSE: [[f32; 3]; 7] = [
    [1.587, 0.0, 0.012],
    [1.592, 0.004, 0.013],
    [1.599, 0.0135, 0.0135],
    [1.606, 0.0155, 0.013],
    [1.620, 0.009, 0.0105],
    [1.640, 0.003, 0.01],
    [1.660, 0.0, 0.012],
];

pub fn skull() -> Mesh {
    let dome = |[from, to]: [f32; 2], rings| {
        steps(0.0, 0.93 * FRAC_PI_2, rings).map(move |angle| from + (to - from) * angle.sin())
    };
    let mut heights: Vec<_> = dome(CHIN, 6).rev().chain([1.563]).collect();
    let slit = heights.len();
    heights.extend([MOUTH_HEIGHT - SLIT_HALF_HEIGHT, MOUTH_HEIGHT, MOUTH_HEIGHT + SLIT_HALF_HEIGHT, 1.579]);
    heights.extend(steps(1.587, 1.607, 5).chain(steps(1.613, 1.66, 7)).chain(dome(CROWN, 9)));

    // Columns crowd towards the front, where the features are.
    let angles: Vec<_> = circle(COLUMNS).map(|even| even - 0.62 * even.sin()).collect();
    let ring = |&y: &f32| angles.iter().map(|&angle| skin(y, angle)).collect();
    let mut rings: Vec<Vec<_>> = heights.iter().map(ring).collect();
    let in_mouth = |point: Vec3| point.z > 0.05 && point.x.abs() < MOUTH_HALF_WIDTH - 0.002;
    for (column, &angle) in angles.iter().enumerate() {
        let middle = rings[slit + 1][column];
        if in_mouth(middle) {
            rings[slit + 1][column].z -= MOUTH_DEPTH * (1.0 - (middle.x / MOUTH_HALF_WIDTH).powi(4));
        } else {
            // Past the corners the rows fan out, because slivers would shade as a seam across the cheek.
            let fan = SLIT_HALF_HEIGHT + 0.003 * ease(0.0, 0.015, middle.distance(skin(MOUTH_HEIGHT, 0.0)) - 0.028);
            rings[slit][column] = skin(MOUTH_HEIGHT - fan, angle);
            rings[slit + 2][column] = skin(MOUTH_HEIGHT + fan, angle);
        }
    }
    Mesh::from_painted_rings(&rings, |row, column| {
        let open = in_mouth(rings[slit][column]) || in_mouth(rings[slit][(column + 1) % COLUMNS]);
        if open && (slit..slit + 2).contains(&row) { MOUTH } else { BODY }
    })
}

pub fn lips() -> Mesh {
    let lip = |up: f32, fullness: f32| {
        ridge(LIP, 12, |along| {
            let x = (MOUTH_HALF_WIDTH + 0.001) * along;
            let bow = if up > 0.0 { 1.0 - 0.2 * ease(0.25, 0.0, along.abs()) } else { 1.0 };
            let radius = 0.0005 + fullness * bow * (1.0 - along * along);
            [x, MOUTH_HEIGHT + up * (radius + SLIT_HALF_HEIGHT), radius, 0.0005 + 0.6 * radius]
        })
    };
    Mesh::join([lip(1.0, 0.0022), lip(-1.0, 0.0032)])
}

pub fn brows() -> Mesh {
    let left = ridge(BROW, 8, |along| {
        let arch = 0.004 * (1.0 - (along + 0.1).powi(2));
        let radius = 0.0006 + 0.0021 * (1.0 - along.powi(4)) * (1.0 - 0.3 * along);
        [0.035 + 0.018 * along, BROW_HEIGHT - 0.002 + arch, radius, 0.0008 + 0.5 * radius]
    });
    Mesh::join([left.on(Side::Right), left])
}

/// The parts that no expression moves.
pub fn ears_and_teeth() -> Mesh {
    let lean = Quat::from_rotation_y(-0.35) * Quat::from_rotation_x(-0.2);
    let ear = ellipsoid(Vec3::ZERO, vec3(0.007, 0.022, 0.014), 12, BODY).moved(|point| {
        let hollow = spot(point, vec3(0.007, -0.002, 0.003), vec3(0.006, 0.013, 0.008));
        vec3(0.075, 1.622, -0.008) + lean * vec3(point.x - 0.005 * hollow, point.y, point.z * (1.0 + 10.0 * point.y))
    });
    let teeth = ellipsoid(vec3(0.0, MOUTH_HEIGHT + 0.001, 0.0745), vec3(0.019, 0.005, 0.013), 10, WHITE);
    Mesh::join([ear.on(Side::Right), ear, teeth])
}

/// A tube half sunk into the face. `section` takes -1 to 1 along it and gives `[x, y, half height, half depth]`.
fn ridge(material: Material, quads: usize, section: impl Fn(f32) -> [f32; 4]) -> Mesh {
    let ring = |along: f32| {
        let [x, y, half_height, half_depth] = section(along);
        let point = |angle: f32| {
            let y = y + half_height * angle.cos();
            skin(y, (x / outline(y)[2]).asin()) + Vec3::Z * half_depth * angle.sin()
        };
        circle(6).map(point).collect()
    };
    Mesh::from_rings(&steps(-PI / 2.0, PI / 2.0, quads).map(|angle| ring(angle.sin())).collect::<Vec<_>>(), material)
}

/// `[middle z, half depth, half width, squareness]` at a height.
fn outline(y: f32) -> [f32; 4] {
    let [_, back, front, half_width, squareness] = spline(&SECTIONS, y);
    let round = |[from, to]: [f32; 2]| (1.0 - ((y - from) / (to - from)).clamp(0.0, 1.0).powi(2)).sqrt();
    let scale = round(CHIN) * round(CROWN);
    [(back + front) / 2.0, scale * (front - back) / 2.0, scale * half_width, squareness]
}

/// The point of the skin at a height and an angle from the front.
fn skin(y: f32, angle: f32) -> Vec3 {
    let [middle, half_depth, half_width, squareness] = outline(y);
    let (across, forward) = angle.sin_cos();
    let squareness = 2.0 + (squareness - 2.0) * ease(-0.2, 0.5, forward);
    let depth = (1.0 - across.abs().powf(squareness)).max(0.0).powf(squareness.recip()).copysign(forward);
    let point = vec3(half_width * across, y, middle + half_depth * depth);
    point + Vec3::Z * relief(point.with_x(point.x.abs())) * ease(0.0, 0.5, forward)
}

/// How far the features stand out of the plain skull.
fn relief(left: Vec3) -> f32 {
    let patch = |x: f32, y: f32, width: f32, height: f32| spot(left, vec3(x, y, left.z), vec3(width, height, 1.0));
    let [_, nose_height, nose_width] = spline(&NOSE, left.y);
    let nose = nose_height * patch(0.0, left.y, nose_width, 1.0);
    // The temple is filled out, or more white would show outside the iris than inside, which looks cross-eyed.
    let socket = patch(rest(EYE).x - 0.009, rest(EYE).y, 0.019, 0.019) - 0.3 * patch(0.054, rest(EYE).y, 0.014, 0.024);
    let (cheek, chin) = (patch(0.04, 1.603, 0.02, 0.02), patch(0.0, 1.543, 0.02, 0.012));
    nose - 0.0115 * socket + 0.003 * cheek + 0.002 * chin
}
