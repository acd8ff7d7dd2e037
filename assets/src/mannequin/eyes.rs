//! The left eyeball and its lids.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec3, vec3};

use crate::geometry::Mesh;
use crate::geometry::curve::steps;
use crate::geometry::shapes::lathe;
use crate::material::{BODY, IRIS, JOINT, PUPIL, WHITE};
use crate::skeleton::{EYE, rest};

const EYEBALL_RADIUS: f32 = 0.0175;

/// A morph moves a lid along a chord, not an arc, so the lids stand off far enough to clear the eyeball half way.
const UPPER_LID_RADIUS: f32 = 0.0198;
const LOWER_LID_RADIUS: f32 = 0.0184;

/// Where the edges of the lids are, in degrees above the line of sight.
#[derive(Clone, Copy)]
pub struct Lids {
    pub upper: f32,
    pub lower: f32,
}

impl Lids {
    pub const OPEN: Self = Self { upper: 26.0, lower: -28.0 };
    pub const SHUT: Self = Self { upper: -21.0, lower: -18.0 };
    pub const WIDE: Self = Self { upper: 39.0, lower: -31.0 };
    pub const SQUINT: Self = Self { upper: 22.0, lower: -11.0 };

    pub fn mesh(self) -> Mesh {
        Mesh::join([lid(self.upper, 85.0, UPPER_LID_RADIUS), lid(self.lower, -85.0, LOWER_LID_RADIUS)])
    }
}

pub fn eyeball() -> Mesh {
    let degrees_from_sight = [5.0_f32, 15.0, 30.0, 49.0, 68.0, 95.0, 140.0];
    let profile = degrees_from_sight.map(|degrees| [degrees.to_radians().sin(), degrees.to_radians().cos()]);
    let ball = lathe(&profile, 16, |band| [PUPIL, IRIS, WHITE][band.min(2)]);
    ball.moved(|point| rest(EYE) + vec3(point.x, point.z, point.y) * EYEBALL_RADIUS).rigid(EYE)
}

/// A wedge of a sphere hinged on X, like a segment of an orange, from its `edge` to its `root` inside the head.
fn lid(edge: f32, root: f32, radius: f32) -> Mesh {
    const LASH_DEGREES: f32 = 4.0;
    let mut section = vec![(edge, 0.8 * radius), (edge, 0.99 * radius)];
    section.extend(steps(edge + LASH_DEGREES.copysign(root), root, 4).map(|degrees| (degrees, radius)));
    section.push((root, 0.5 * radius));
    let ring = |across: f32| {
        let point = |&(degrees, radius): &(f32, f32)| {
            let (up, forward) = degrees.to_radians().sin_cos();
            rest(EYE) + (Vec3::X * across.sin() + vec3(0.0, up, forward) * across.cos()) * radius
        };
        section.iter().map(point).collect()
    };
    let reach = FRAC_PI_2 - PI / 24.0;
    let rings: Vec<_> = steps(-reach, reach, 9).map(ring).collect();
    Mesh::from_painted_rings(&rings, |_, band| if root > 0.0 && band < 2 { JOINT } else { BODY })
}
