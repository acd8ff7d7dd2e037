//! A smooth solid drawn as two silhouettes, like a front and a side view on a model sheet.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2};

use super::Mesh;
use super::curve::{circle, spline, steps};
use crate::material::Material;

/// Rings in each rounded end.
const DOME_RINGS: usize = 3;

pub struct Loft<'a> {
    /// The direction of the length, then the two directions `u` and `v` across it.
    pub axes: [Vec3; 3],
    /// `[along, least u, greatest u, least v, greatest v]`, ascending along the length.
    pub sections: &'a [[f32; 5]],
    /// Over what length the start and the end are rounded off.
    pub domes: [f32; 2],
    /// The exponent of the cross-section: 2 is an ellipse, and more is boxier.
    pub squareness: f32,
    /// Quads along the length, not counting the domes, and round it.
    pub quads: [usize; 2],
}

impl Loft<'_> {
    pub fn mesh(&self, material: Material) -> Mesh {
        let (start, end) =
            (self.sections[0][0] + self.domes[0], self.sections[self.sections.len() - 1][0] - self.domes[1]);
        let dome = steps(0.0, FRAC_PI_2 * 0.88, DOME_RINGS).skip(1).map(f32::sin_cos);
        let dome: Vec<_> = dome.collect();
        let stations = (dome.iter().rev().map(|&(sin, cos)| (start - self.domes[0] * sin, cos)))
            .chain(steps(start, end, self.quads[0]).map(|along| (along, 1.0)))
            .chain(dome.iter().map(|&(sin, cos)| (end + self.domes[1] * sin, cos)));
        let rings: Vec<_> = stations.map(|(along, scale)| self.ring(along, scale)).collect();
        Mesh::from_rings(&rings, material)
    }

    fn ring(&self, along: f32, scale: f32) -> Vec<Vec3> {
        let [_, least_u, greatest_u, least_v, greatest_v] = spline(self.sections, along);
        let (least, greatest) = (vec2(least_u, least_v), vec2(greatest_u, greatest_v));
        let point = |angle: f32| {
            let round = Vec2::from_angle(angle);
            let boxy = round / round.abs().powf(self.squareness).element_sum().powf(self.squareness.recip());
            let across = (least + greatest + boxy * (greatest - least) * scale) / 2.0;
            self.axes[0] * along + self.axes[1] * across.x + self.axes[2] * across.y
        };
        circle(self.quads[1]).map(point).collect()
    }
}
