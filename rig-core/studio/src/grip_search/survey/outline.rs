//! A prop seen from one side, and the openings in it that a finger could go through.

use glam::{Affine3A, Vec2, Vec3A, Vec3Swizzles};
use rigsmith_core::internal::math::Bounds;

use crate::grip_search::mesh::Triangle;

/// The side of a pixel, in millimetres of the hand.
const PIXEL: f32 = 1.5;
/// The most pixels along a side. A larger prop gets coarser ones.
const MAX_PIXELS: f32 = 1200.0;

/// Which pixels the prop covers. Points go in and come out in the prop's frame.
pub struct Outline {
    /// Its Z is the line of sight, and is 0 in the middle of the prop.
    prop_from_pixel: Affine3A,
    pixel: f32,
    width: usize,
    covered: Vec<bool>,
}

/// An opening that is enclosed all round.
pub struct Hole {
    /// Its pixels, in the plane through the middle of the prop.
    pub points: Vec<Vec3A>,
    pub area: f32,
    rim: Vec<Vec3A>,
}

impl Hole {
    pub fn centre(&self) -> Vec3A {
        self.points.iter().sum::<Vec3A>() / self.points.len() as f32
    }

    /// The radius of the thickest rod that passes at a point.
    pub fn room(&self, point: Vec3A) -> f32 {
        self.rim.iter().map(|rim| rim.distance_squared(point)).fold(f32::MAX, f32::min).sqrt()
    }

    /// The point with the most room.
    pub fn widest(&self) -> Vec3A {
        let rooms = self.points.iter().step_by(1 + self.points.len() / 1000).map(|&point| (self.room(point), point));
        rooms.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3A::ZERO, |entry| entry.1)
    }
}

impl Outline {
    /// `right` and `up` are unit vectors at right angles, in the plane of the picture.
    pub fn new(triangles: &[Triangle], right: Vec3A, up: Vec3A) -> Option<Self> {
        let axes = glam::Mat3A::from_cols(right, up, right.cross(up));
        let bounds = Bounds::of(triangles.iter().flatten().map(|&corner| axes.mul_transpose_vec3a(corner)))?;
        let pixel = PIXEL.max(bounds.size().max_element() / MAX_PIXELS);
        // With a free border, so that the first pixel is outside.
        let corner = (bounds.min - 1.5 * pixel).with_z(bounds.centre().z);
        let prop_from_pixel = Affine3A { matrix3: axes * pixel, translation: axes * corner };
        let pixel_from_prop = prop_from_pixel.inverse();
        let size = bounds.size() / pixel + 4.0;
        let width = size.x as usize;
        let mut covered = vec![false; width * size.y as usize];
        for [a, b, c] in
            triangles.iter().map(|triangle| triangle.map(|corner| pixel_from_prop.transform_point3a(corner).xy()))
        {
            let (low, high) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
            let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| (from, (to - from).normalize_or_zero()));
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let centre = Vec2::new(x as f32, y as f32) + 0.5;
                // Half a pixel of slack, so that a thin guard leaves no gap.
                let sides = edges.map(|(from, way)| way.perp_dot(centre - from));
                let is_covered = sides.iter().all(|&side| side > -0.5) || sides.iter().all(|&side| side < 0.5);
                if is_covered && let Some(pixel) = covered.get_mut(y as usize * width + x as usize) {
                    *pixel = true;
                }
            }
        }
        Some(Self { prop_from_pixel, pixel, width, covered })
    }

    fn point(&self, index: usize) -> Vec3A {
        let (x, y) = (index % self.width, index / self.width);
        self.prop_from_pixel.transform_point3a(Vec3A::new(x as f32 + 0.5, y as f32 + 0.5, 0.0))
    }

    pub fn holes(&self) -> Vec<Hole> {
        let mut seen = vec![false; self.covered.len()];
        let mut holes = Vec::new();
        for start in 0..seen.len() {
            if seen[start] || self.covered[start] {
                continue;
            }
            let mut pending = vec![start];
            let mut points = Vec::new();
            let mut rim = Vec::new();
            while let Some(index) = pending.pop() {
                if self.covered.get(index) == Some(&true) {
                    rim.push(self.point(index));
                } else if seen.get_mut(index).is_some_and(|seen| !std::mem::replace(seen, true)) {
                    points.push(self.point(index));
                    pending
                        .extend([1, self.width].into_iter().flat_map(|step| [index + step, index.wrapping_sub(step)]));
                }
            }
            if start > 0 {
                holes.push(Hole { area: points.len() as f32 * self.pixel * self.pixel, points, rim });
            }
        }
        holes
    }
}
