//! The ribcage and the pelvis, over a dark waist and neck. All four share one set of weights and bend as one.

use glam::{Vec3, vec3};

use crate::geometry::curve::{ease, spot};
use crate::geometry::{Loft, Mesh, Weights};
use crate::material::{BODY, JOINT};
use crate::skeleton::{CHEST, HEAD, HIPS, NECK, SHOULDER, SPINE, Side, UPPER_CHEST};

/// Sections below are `[y, back z, front z, right x, left x]`.
const UPRIGHT: [Vec3; 3] = [Vec3::Y, Vec3::Z, Vec3::X];

pub fn torso() -> Mesh {
    Mesh::join([Mesh::join([pelvis(), waist(), ribcage()]).skinned(trunk_weights), neck()])
}

fn pelvis() -> Mesh {
    let sections = &[
        [0.842, -0.055, 0.030, -0.022, 0.022],
        [0.872, -0.086, 0.056, -0.050, 0.050],
        [0.912, -0.102, 0.074, -0.102, 0.102],
        [0.960, -0.103, 0.085, -0.146, 0.146],
        [1.005, -0.091, 0.088, -0.145, 0.145],
        [1.070, -0.072, 0.087, -0.124, 0.124],
    ];
    let shell = Loft { axes: UPRIGHT, sections, domes: [0.015, 0.014], squareness: 2.3, quads: [11, 32] }.mesh(BODY);
    shell.moved(|point| {
        let buttock = spot(point.with_x(point.x.abs()), vec3(0.062, 0.925, -0.1), vec3(0.05, 0.06, 0.06));
        // The rim follows the hip bones, dipping at the front.
        let dip = ease(0.97, 1.06, point.y) * spot(point, vec3(0.0, 1.05, 0.09), vec3(0.1, 1.0, 0.1));
        point - vec3(0.0, 0.024 * dip, 0.011 * buttock)
    })
}

fn waist() -> Mesh {
    let sections = &[
        [1.00, -0.074, 0.078, -0.124, 0.124],
        [1.05, -0.066, 0.079, -0.116, 0.116],
        [1.10, -0.063, 0.080, -0.109, 0.109],
        [1.16, -0.070, 0.086, -0.114, 0.114],
        [1.21, -0.078, 0.088, -0.120, 0.120],
    ];
    Loft { axes: UPRIGHT, sections, domes: [0.01, 0.01], squareness: 2.3, quads: [5, 24] }.mesh(JOINT)
}

fn ribcage() -> Mesh {
    let sections = &[
        [1.105, -0.069, 0.087, -0.116, 0.116],
        [1.170, -0.081, 0.098, -0.127, 0.127],
        [1.250, -0.101, 0.108, -0.147, 0.147],
        [1.330, -0.114, 0.105, -0.160, 0.160],
        [1.400, -0.111, 0.078, -0.164, 0.164],
        [1.445, -0.098, 0.054, -0.160, 0.160],
        [1.470, -0.088, 0.043, -0.122, 0.122],
        [1.503, -0.076, 0.033, -0.057, 0.057],
    ];
    let shell = Loft { axes: UPRIGHT, sections, domes: [0.012, 0.006], squareness: 2.4, quads: [22, 40] }.mesh(BODY);
    shell.moved(|point| {
        let left = point.with_x(point.x.abs());
        let pectoral = spot(left, vec3(0.075, 1.335, 0.1), vec3(0.06, 0.065, 0.06)) * ease(1.265, 1.31, point.y);
        let blade = spot(left, vec3(0.08, 1.36, -0.105), vec3(0.05, 0.07, 0.05));
        let furrow = spot(left, vec3(0.0, 1.25, -0.1), vec3(0.022, 0.15, 0.06));
        let arch = ease(1.27, 1.105, point.y) * spot(point, vec3(0.0, 1.12, 0.1), vec3(0.07, 1.0, 0.1));
        let neckline = ease(1.45, 1.503, point.y) * ease(-0.06, 0.03, point.z);
        point
            + vec3(
                0.0,
                0.042 * arch - 0.02 * neckline,
                0.011 * pectoral - 0.007 * blade + 0.006 * furrow + 0.006 * arch,
            )
    })
}

fn neck() -> Mesh {
    let sections = &[
        [1.44, -0.076, 0.026, -0.056, 0.056],
        [1.49, -0.068, 0.023, -0.048, 0.048],
        [1.54, -0.059, 0.030, -0.043, 0.043],
        [1.62, -0.058, 0.036, -0.045, 0.045],
    ];
    let shell = Loft { axes: UPRIGHT, sections, domes: [0.01, 0.02], squareness: 2.0, quads: [5, 20] }.mesh(JOINT);
    shell.skinned(|point| {
        Weights::rigid(UPPER_CHEST).blend(NECK, ease(1.46, 1.52, point.y)).blend(HEAD, ease(1.53, 1.6, point.y))
    })
}

fn trunk_weights(point: Vec3) -> Weights {
    let side = if point.x < 0.0 { Side::Right } else { Side::Left };
    Weights::rigid(HIPS)
        .blend(SPINE, ease(1.01, 1.12, point.y))
        .blend(CHEST, ease(1.11, 1.25, point.y))
        .blend(UPPER_CHEST, ease(1.23, 1.38, point.y))
        .blend(side.of(SHOULDER), ease(0.04, 0.17, point.x.abs()) * ease(1.28, 1.42, point.y))
}
