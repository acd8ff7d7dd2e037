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
        [0.835, -0.055, 0.035, -0.022, 0.022],
        [0.870, -0.088, 0.060, -0.052, 0.052],
        [0.910, -0.106, 0.076, -0.104, 0.104],
        [0.955, -0.108, 0.086, -0.150, 0.150],
        [1.000, -0.094, 0.090, -0.150, 0.150],
        [1.060, -0.076, 0.088, -0.132, 0.132],
    ];
    let shell = Loft { axes: UPRIGHT, sections, domes: [0.015, 0.014], squareness: 2.3, quads: [12, 32] }.mesh(BODY);
    shell.moved(|point| {
        let buttock = spot(point.with_x(point.x.abs()), vec3(0.062, 0.925, -0.1), vec3(0.05, 0.06, 0.06));
        // The rim follows the hip bones, dipping at the front.
        let dip = ease(0.97, 1.06, point.y) * spot(point, vec3(0.0, 1.05, 0.09), vec3(0.1, 1.0, 0.1));
        point - vec3(0.0, 0.024 * dip, 0.014 * buttock)
    })
}

fn waist() -> Mesh {
    let sections = &[
        [0.99, -0.074, 0.080, -0.126, 0.126],
        [1.05, -0.068, 0.082, -0.120, 0.120],
        [1.10, -0.065, 0.083, -0.113, 0.113],
        [1.16, -0.072, 0.088, -0.118, 0.118],
        [1.23, -0.080, 0.090, -0.124, 0.124],
    ];
    Loft { axes: UPRIGHT, sections, domes: [0.01, 0.01], squareness: 2.3, quads: [7, 24] }.mesh(JOINT)
}

fn ribcage() -> Mesh {
    let sections = &[
        [1.105, -0.072, 0.094, -0.122, 0.122],
        [1.170, -0.085, 0.103, -0.133, 0.133],
        [1.250, -0.103, 0.110, -0.150, 0.150],
        [1.330, -0.114, 0.105, -0.160, 0.160],
        [1.400, -0.111, 0.078, -0.164, 0.164],
        [1.445, -0.098, 0.048, -0.160, 0.160],
        [1.470, -0.088, 0.030, -0.122, 0.122],
        [1.505, -0.072, 0.005, -0.052, 0.052],
    ];
    let shell = Loft { axes: UPRIGHT, sections, domes: [0.012, 0.006], squareness: 2.4, quads: [24, 40] }.mesh(BODY);
    shell.moved(|point| {
        let left = point.with_x(point.x.abs());
        let pectoral = spot(left, vec3(0.075, 1.335, 0.1), vec3(0.06, 0.065, 0.06)) * ease(1.265, 1.31, point.y);
        let blade = spot(left, vec3(0.08, 1.36, -0.105), vec3(0.05, 0.07, 0.05));
        let furrow = spot(left, vec3(0.0, 1.25, -0.1), vec3(0.022, 0.15, 0.06));
        let arch = ease(1.27, 1.105, point.y) * spot(point, vec3(0.0, 1.12, 0.1), vec3(0.07, 1.0, 0.1));
        point + vec3(0.0, 0.05 * arch, 0.013 * pectoral - 0.007 * blade + 0.006 * furrow + 0.006 * arch)
    })
}

fn neck() -> Mesh {
    let sections = &[
        [1.44, -0.080, 0.034, -0.062, 0.062],
        [1.49, -0.070, 0.026, -0.048, 0.048],
        [1.54, -0.059, 0.030, -0.043, 0.043],
        [1.62, -0.058, 0.036, -0.045, 0.045],
    ];
    let shell = Loft { axes: UPRIGHT, sections, domes: [0.01, 0.02], squareness: 2.0, quads: [7, 20] }.mesh(JOINT);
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
