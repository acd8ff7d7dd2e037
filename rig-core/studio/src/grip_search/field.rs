//! A prop's distances on a grid that fills as it is read, so that the search costs the same on any mesh.

use std::cell::Cell;
use std::sync::Arc;

use glam::{UVec3, Vec3A, Vec4, Vec4Swizzles};
use rigsmith_core::internal::grip::Distance;

use super::colliders::Solid;

/// The most points in a grid. A larger prop gets a coarser one.
const MAX_POINTS: f32 = 6e6;
/// A clearance is at least this share of what was read.
const SURELY: f32 = 0.98;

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

/// A field's solid, exactly. Telling inside from outside is the dearest part of that, and the grid often can: no surface
/// lies between two points whose clearances add up to more than the way between them.
pub struct Exact<'a>(pub &'a Field);

impl Distance for Exact<'_> {
    fn distance(&self, point: Vec3A) -> f32 {
        let field = self.0;
        let place = (point - field.origin) / field.cell;
        let first = place.clamp(Vec3A::ZERO, field.counts.as_vec3a() - 1.001).as_uvec3();
        let mut needed = f32::MAX;
        for bits in 0..8 {
            let corner = first + UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
            let clearance = field.at(corner);
            if clearance > 0.0 {
                needed = needed.min(place.distance(corner.as_vec3a()) * field.cell - SURELY * clearance);
            }
        }
        if needed < field.cell {
            let clearance = field.exact.clearance(point);
            if SURELY * clearance > needed.max(0.0) {
                return clearance;
            }
        }
        field.exact.distance(point)
    }

    fn clearance(&self, point: Vec3A) -> f32 {
        self.0.exact.clearance(point)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Library;

    #[test]
    fn the_grid_never_changes_which_side_of_the_surface_a_point_is_on() {
        let solid = Library::new(rigsmith_assets::builtin).get("builtin:mug").unwrap().solid(&[]).unwrap();
        let bounds = solid.bounds;
        let field = Field::new(Scaled { solid, scale: 1.0 }, 0.0035);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let point = bounds.min + bounds.size() * Vec3A::new(random.f32(), random.f32(), random.f32());
            let (quick, exact) = (Exact(&field).distance(point), field.exact.distance(point));
            assert!((quick - exact).abs() <= 0.011 * exact.abs(), "{point}: {quick} {exact}");
        }
    }
}
