//! The fingers and thumb of the left hand. Each starts as a ball inside the palm, which is its knuckle.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use crate::geometry::curve::{circle, ease, steps};
use crate::geometry::{Mesh, Weights};
use crate::material::BODY;
use crate::skeleton::{DIGITS, THUMB, digit_joints, rest};

const POINTS_AROUND: usize = 10;

/// Half the length over which a joint bends. The pad side bends over more, so that it does not fold through itself.
const BEND_ON_TOP: f32 = 0.005;
const BEND_BENEATH: f32 = 0.01;

/// `[x, radius, how far the pad swells]`, the last two as shares of the digit's radius.
type Station = [f32; 3];

pub fn fingers() -> Mesh {
    Mesh::join((0..DIGITS.len()).map(digit))
}

fn digit(index: usize) -> Mesh {
    let digit = &DIGITS[index];
    // The thumb's first bone is part of the palm.
    let first = usize::from(index == THUMB);
    let (joints, lengths) = (&digit_joints(index)[first..], &digit.lengths[first..]);
    let ring = |[x, radius, pad]: Station| {
        let point = |angle: f32| {
            let (y, z) = angle.sin_cos();
            vec3(x, 0.0, 0.0) + vec3(0.0, y * if y < 0.0 { radius + pad } else { radius }, z * radius) * digit.radius
        };
        circle(POINTS_AROUND).map(point).collect()
    };
    let weights = |point: Vec3| {
        let bend = BEND_ON_TOP + (BEND_BENEATH - BEND_ON_TOP) * ease(digit.radius, -digit.radius, point.y);
        let (mut weights, mut knuckle) = (Weights::rigid(joints[0]), 0.0);
        for (&joint, length) in joints[1..].iter().zip(lengths) {
            knuckle += length;
            weights = weights.blend(joint, ease(-bend, bend, point.x - knuckle));
        }
        weights
    };
    let rings: Vec<_> = stations(lengths, digit.radius).into_iter().map(ring).collect();
    Mesh::from_rings(&rings, BODY).skinned(weights).moved(|point| rest(joints[0]) + digit.frame() * point)
}

fn stations(lengths: &[f32], radius: f32) -> Vec<Station> {
    const ROOT: f32 = 1.14;
    const TIP: f32 = 0.86;
    /// From a joint to the rings on either side of it, in metres.
    const CREASE: f32 = 0.0045;
    let total: f32 = lengths.iter().sum();
    let taper = |x: f32| ROOT + (TIP - ROOT) * x / (total - radius);
    let dome = |count| steps(0.0, 0.88 * FRAC_PI_2, count).map(f32::sin_cos);

    let mut stations: Vec<_> = dome(3).rev().map(|(sin, cos)| [-ROOT * radius * sin, ROOT * cos, 0.0]).collect();
    let mut x = 0.0;
    for length in &lengths[..lengths.len() - 1] {
        let middle = x + length / 2.0;
        x += length;
        stations.extend([
            [middle, taper(middle) - 0.03, 0.12],
            [x - CREASE, taper(x), 0.02],
            [x, taper(x) + 0.01, -0.07],
            [x + CREASE, taper(x) - 0.01, 0.02],
        ]);
    }
    stations.extend(dome(3).map(|(sin, cos)| [total - 1.05 * radius * (1.0 - sin), TIP * cos, 0.1 * cos]));
    stations
}
