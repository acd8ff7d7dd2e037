//! A prop's distances on a grid that fills as it is read, so that the search costs the same on any mesh.

use std::cell::Cell;
use std::sync::Arc;

use glam::{UVec3, Vec3A, Vec4, Vec4Swizzles};
use rigsmith_core::internal::grip::Distance;

use super::colliders::Solid;

/// The most points in a grid. A larger prop gets a coarser one.
const MAX_POINTS: f32 = 6e6;

/// A solid at the character's scale.
#[derive(Clone)]
pub struct Scaled {
    pub solid: Arc<Solid>,
    pub scale: f32,
}

impl Distance for Scaled {
    fn distance(&self, point: Vec3A) -> f32 {
        self.solid.distance(point / self.scale) * self.scale
    }

    fn clearance(&self, point: Vec3A) -> f32 {
        self.solid.clearance(point / self.scale) * self.scale
    }
}

pub struct Field {
    pub exact: Scaled,
    /// The side of a cell. Near an edge of the prop, a reading may be off by about half of it.
    pub cell: f32,
    origin: Vec3A,
    counts: UVec3,
    /// NaN where not yet read.
    values: Vec<Cell<f32>>,
}

impl Field {
    pub fn new(exact: Scaled, cell: f32) -> Self {
        let margin = Vec3A::splat(6.0 * cell);
        let size = exact.solid.bounds.size() * exact.scale + 2.0 * margin;
        let mut cell = cell.max((size.element_product() / MAX_POINTS).cbrt());
        // A side that is thinner than a cell still takes three points.
        while ((size / cell).ceil() + 2.0).element_product() > 1.5 * MAX_POINTS {
            cell = (1.25 * cell).max(f32::MIN_POSITIVE);
        }
        let counts = (size / cell).ceil().as_uvec3() + 2;
        let values = vec![Cell::new(f32::NAN); counts.element_product() as usize];
        Self { origin: exact.solid.bounds.min * exact.scale - margin, exact, cell, counts, values }
    }

    fn index_of(&self, place: UVec3) -> usize {
        (place.x + self.counts.x * (place.y + self.counts.y * place.z)) as usize
    }

    /// The four points of a cell's face that is at right angles to Z, X first.
    fn face(&self, corner: UVec3) -> Vec4 {
        let (near, row) = (self.index_of(corner), self.counts.x as usize);
        let values = &self.values;
        let known = Vec4::new(
            values[near].get(),
            values[near + 1].get(),
            values[near + row].get(),
            values[near + row + 1].get(),
        );
        if !known.is_nan() {
            return known;
        }
        Vec4::from_array([UVec3::ZERO, UVec3::X, UVec3::Y, UVec3::X + UVec3::Y].map(|step| self.at(corner + step)))
    }

    fn at(&self, place: UVec3) -> f32 {
        let index = self.index_of(place);
        let known = self.values[index].get();
        if !known.is_nan() {
            return known;
        }
        let point = self.origin + place.as_vec3a() * self.cell;
        // A neighbour that is more than a cell outside proves this point outside, which saves the costly test.
        let strides = [1, self.counts.x as usize, (self.counts.x * self.counts.y) as usize];
        let mut neighbours = strides.into_iter().flat_map(|stride| [index.wrapping_sub(stride), index + stride]);
        let is_outside = neighbours.any(|other| self.values.get(other).is_some_and(|value| value.get() > self.cell));
        let value = if is_outside { self.exact.clearance(point) } else { self.exact.distance(point) };
        self.values[index].set(value);
        value
    }
}

impl Distance for Field {
    fn distance(&self, point: Vec3A) -> f32 {
        let place = (point - self.origin) / self.cell;
        let inside = place.clamp(Vec3A::ZERO, self.counts.as_vec3a() - 1.001);
        let corner = inside.as_uvec3();
        let t = inside - corner.as_vec3a();
        let face = self.face(corner).lerp(self.face(corner + UVec3::Z), t.z);
        let edge = face.xy().lerp(face.zw(), t.y);
        let value = edge.x + (edge.y - edge.x) * t.x;
        // Beyond the grid this is a little too small, which is the safe side.
        if place == inside { value } else { value.hypot(place.distance(inside) * self.cell) }
    }
}
