//! The left arm, leg and foot. Shells end short of their ball joints, so they keep their volume at any angle.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::geometry::curve::{ease, spot, steps};
use crate::geometry::shapes::lathe;
use crate::geometry::{Loft, Mesh, Weights};
use crate::material::{BODY, JOINT};
use crate::skeleton::{FOOT, HAND, Joint, LOWER_ARM, LOWER_LEG, TOES, UPPER_ARM, UPPER_LEG, rest};

/// Shells and balls share an axis and this many sides, so that they meet in a clean ring.
const SIDES: usize = 18;

pub fn arm() -> Mesh {
    // `[x, under y, top y, back z, front z]` from the joint.
    let upper = [
        [-0.002, -0.046, 0.054, -0.052, 0.052],
        [0.050, -0.045, 0.057, -0.055, 0.055],
        [0.115, -0.044, 0.042, -0.049, 0.043],
        [0.180, -0.041, 0.038, -0.048, 0.041],
        [0.240, -0.034, 0.033, -0.043, 0.028],
        [0.280, -0.032, 0.032, -0.041, 0.021],
    ];
    let lower = [
        [0.005, -0.031, 0.031, -0.032, 0.032],
        [0.065, -0.036, 0.037, -0.036, 0.043],
        [0.130, -0.028, 0.030, -0.028, 0.039],
        [0.195, -0.020, 0.021, -0.019, 0.035],
        [0.249, -0.018, 0.019, -0.016, 0.035],
    ];
    let axes = [Vec3::X, Vec3::Y, Vec3::Z];
    Mesh::join([
        ball(UPPER_ARM, axes, Vec3::splat(0.05), 8),
        shell(UPPER_ARM, axes, &upper, [0.018, 0.018]),
        ball(LOWER_ARM, axes, Vec3::splat(0.031), 6),
        shell(LOWER_ARM, axes, &lower, [0.018, 0.008]),
        ball(HAND, axes, vec3(0.021, 0.0175, 0.023), 5),
    ])
}

pub fn leg() -> Mesh {
    // `[depth below the joint, inner x, outer x, back z, front z]`.
    let thigh = [
        [-0.012, -0.068, 0.078, -0.084, 0.076],
        [0.070, -0.076, 0.083, -0.085, 0.084],
        [0.170, -0.071, 0.076, -0.071, 0.086],
        [0.280, -0.058, 0.059, -0.052, 0.072],
        [0.360, -0.050, 0.047, -0.040, 0.058],
        [0.410, -0.047, 0.045, -0.036, 0.055],
    ];
    let shin = [
        [0.006, -0.044, 0.044, -0.044, 0.044],
        [0.060, -0.048, 0.050, -0.062, 0.040],
        [0.135, -0.052, 0.054, -0.078, 0.033],
        [0.225, -0.042, 0.045, -0.070, 0.022],
        [0.330, -0.027, 0.029, -0.054, 0.008],
        [0.414, -0.028, 0.029, -0.059, 0.004],
    ];
    let axes = [Vec3::NEG_Y, Vec3::X, Vec3::Z];
    // The top of the thigh slants up and out, along the crease of the hip.
    let slant = |point: Vec3| {
        let local = point - rest(UPPER_LEG);
        point + Vec3::Y * 0.42 * local.x * ease(-0.16, 0.0, local.y)
    };
    Mesh::join([
        ball(UPPER_LEG, axes, Vec3::splat(0.066), 7),
        shell(UPPER_LEG, axes, &thigh, [0.036, 0.024]).moved(slant),
        ball(LOWER_LEG, axes, Vec3::splat(0.044), 7),
        shell(LOWER_LEG, axes, &shin, [0.024, 0.012]),
        ball(FOOT, axes, vec3(0.031, 0.028, 0.031), 5),
    ])
}

pub fn foot() -> Mesh {
    // `[z, under y, top y, inner x, outer x]` from the floor below the ankle. What is under the floor becomes the sole.
    let sections = &[
        [-0.062, -0.012, 0.060, -0.028, 0.028],
        [-0.020, -0.016, 0.070, -0.033, 0.033],
        [0.035, -0.016, 0.079, -0.034, 0.038],
        [0.085, -0.014, 0.057, -0.041, 0.044],
        [0.135, -0.012, 0.038, -0.047, 0.047],
        [0.170, -0.010, 0.031, -0.047, 0.041],
        [0.205, -0.006, 0.026, -0.046, 0.026],
    ];
    let loft =
        Loft { axes: [Vec3::Z, Vec3::Y, Vec3::X], sections, domes: [0.03, 0.032], squareness: 2.5, quads: [11, 16] };
    let shell = loft.mesh(BODY).moved(|point| {
        let arch = spot(point, vec3(-0.035, 0.0, 0.055), vec3(0.022, 0.025, 0.04));
        point.with_y(point.y.max(0.0) + 0.009 * arch) + rest(FOOT).with_y(0.0)
    });
    shell.skinned(|point| Weights::rigid(FOOT).blend(TOES, ease(-0.02, 0.014, point.z - rest(TOES).z)))
}

fn shell(joint: Joint, axes: [Vec3; 3], sections: &[[f32; 5]], domes: [f32; 2]) -> Mesh {
    let loft = Loft { axes, sections, domes, squareness: 2.0, quads: [9, SIDES] };
    loft.mesh(BODY).moved(|point| point + rest(joint)).rigid(joint)
}

/// `radii` are along `axes`.
fn ball(joint: Joint, axes: [Vec3; 3], radii: Vec3, bands: usize) -> Mesh {
    let margin = PI / (bands + 2) as f32;
    let profile: Vec<_> = steps(margin, PI - margin, bands).map(|angle| [angle.sin(), angle.cos()]).collect();
    let place = |unit: Vec3| axes[0] * unit.y * radii.x + axes[1] * unit.x * radii.y + axes[2] * unit.z * radii.z;
    lathe(&profile, SIDES, |_| JOINT).moved(|unit| rest(joint) + place(unit)).rigid(joint)
}
