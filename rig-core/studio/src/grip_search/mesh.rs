//! Distance to a triangle mesh that may be open, unwelded, or made of parts that overlap.
//!
//! A tree of clusters finds the nearest triangle. Inside and outside come from the winding number, which needs no
//! connectivity and fails gently at a hole.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec3A;
use parry3d::query::{PointQuery, Ray, RayCast};
use rigsmith_core::internal::grip::{Distance, FAR};
use rigsmith_core::internal::math::{Bounds, range_along};

pub type Triangle = [Vec3A; 3];

/// A point of a prop's surface, and the way that it faces there.
#[derive(Clone, Copy, Debug)]
pub struct SurfacePoint {
    pub point: Vec3A,
    pub normal: Vec3A,
}

/// Triangles in a leaf of the tree.
const LEAF: usize = 4;
/// A cluster further than this many of its radii counts as one small patch.
const FAR_RADII: f32 = 1.8;
/// `clearance` skips what cannot be nearer than this much of the best so far. On a fine mesh that is most of the work.
const NEAR_ENOUGH: f32 = 0.99;

/// Some triangles, and their sum as seen from afar.
struct Cluster {
    centre: Vec3A,
    radius: f32,
    bounds: Bounds,
    /// The sum of the triangles' normals, each as long as its area.
    area: Vec3A,
    /// The way that they face on the whole, and how far they reach that way from the centre, back and forth.
    normal: Vec3A,
    back: f32,
    front: f32,
    triangles: std::ops::Range<usize>,
    /// The index of the first cluster that is not part of this one.
    skip: usize,
}

impl Cluster {
    /// None of its triangles is nearer than this. A box is loose round a slanted patch, and the finer the mesh, the
    /// more boxes seem near; a disc that lies in the patch stays tight.
    fn at_least(&self, point: Vec3A) -> f32 {
        let offset = point - self.centre;
        let height = offset.dot(self.normal);
        let above = height - height.max(self.back).min(self.front);
        let beside = ((offset - self.normal * height).length() - self.radius).max(0.0);
        let to_box = point.max(self.bounds.min).min(self.bounds.max).distance_squared(point);
        to_box.max(above * above + beside * beside).sqrt()
    }
}

pub struct MeshSolid {
    triangles: Vec<Triangle>,
    clusters: Vec<Cluster>,
    bounds: Bounds,
}

pub fn area_vector([a, b, c]: &Triangle) -> Vec3A {
    (*b - *a).cross(*c - *a) * 0.5
}

impl MeshSolid {
    /// `None` without a triangle that has an area.
    pub fn new(triangles: &[Triangle]) -> Option<Self> {
        let mut triangles: Vec<Triangle> =
            triangles.iter().copied().filter(|t| area_vector(t).length() > 1e-14).collect();
        let bounds = Bounds::of(triangles.iter().flatten().copied())?;
        let mut clusters = Vec::new();
        cluster(&mut triangles, 0, &mut clusters);
        Some(Self { triangles, clusters, bounds })
    }

    /// The distance to a cluster's triangles, or `best` if that is less. It skips whatever cannot be nearer than
    /// `margin` times the best so far.
    fn nearer(&self, index: usize, point: Vec3A, best: f32, margin: f32) -> f32 {
        let cluster = &self.clusters[index];
        if cluster.skip == index + 1 {
            let to_triangle = |&[a, b, c]: &Triangle| {
                let triangle = parry3d::shape::Triangle::new(a.into(), b.into(), c.into());
                triangle.project_local_point(point.into(), true).point.distance(point.into())
            };
            return self.triangles[cluster.triangles.clone()].iter().map(to_triangle).fold(best, f32::min);
        }
        let (first, second) = (index + 1, self.clusters[index + 1].skip);
        let (to_first, to_second) = (self.clusters[first].at_least(point), self.clusters[second].at_least(point));
        let visit = |half: usize, gap: f32, best: f32| {
            if gap < margin * best { self.nearer(half, point, best, margin) } else { best }
        };
        if to_first < to_second {
            visit(second, to_second, visit(first, to_first, best))
        } else {
            visit(first, to_first, visit(second, to_second, best))
        }
    }

    /// Visits the triangles of every cluster whose bounding sphere, a centre and a radius, is `wanted`.
    pub fn visit(&self, wanted: impl Fn(Vec3A, f32) -> bool, mut visit: impl FnMut(&Triangle)) {
        let mut index = 0;
        while let Some(cluster) = self.clusters.get(index) {
            if !wanted(cluster.centre, cluster.radius) {
                index = cluster.skip;
                continue;
            }
            if cluster.skip == index + 1 {
                self.triangles[cluster.triangles.clone()].iter().for_each(&mut visit);
            }
            index += 1;
        }
    }

    /// How far along a unit direction the first triangle is, if within `limit`.
    pub fn ray(&self, origin: Vec3A, direction: Vec3A, limit: f32) -> Option<f32> {
        let ray = Ray::new(origin.into(), direction.into());
        let is_passed = |centre: Vec3A, radius: f32| {
            let along = (centre - origin).dot(direction).max(0.0).min(limit);
            centre.distance_squared(origin + direction * along) <= radius * radius
        };
        let mut nearest = None;
        self.visit(is_passed, |&[a, b, c]| {
            let triangle = parry3d::shape::Triangle::new(a.into(), b.into(), c.into());
            nearest = triangle.cast_local_ray(&ray, nearest.unwrap_or(limit), true).or(nearest);
        });
        nearest
    }

    fn contains(&self, point: Vec3A) -> bool {
        if point.cmplt(self.bounds.min).any() || point.cmpgt(self.bounds.max).any() {
            return false;
        }
        let mut angle = 0.0;
        let mut index = 0;
        while let Some(cluster) = self.clusters.get(index) {
            let offset = cluster.centre - point;
            let distance = offset.length();
            if distance > FAR_RADII * cluster.radius {
                angle += cluster.area.dot(offset) / (distance * distance * distance);
            } else if cluster.skip == index + 1 {
                angle += self.triangles[cluster.triangles.clone()].iter().map(|t| solid_angle(t, point)).sum::<f32>();
            } else {
                index += 1;
                continue;
            }
            index = cluster.skip;
        }
        // Either sign, so that a mesh that is inside out is solid too.
        angle.abs() > TAU
    }
}

impl Distance for MeshSolid {
    fn distance(&self, point: Vec3A) -> f32 {
        let distance = self.nearer(0, point, FAR, 1.0);
        if self.contains(point) { -distance } else { distance }
    }

    fn clearance(&self, point: Vec3A) -> f32 {
        self.nearer(0, point, FAR, NEAR_ENOUGH)
    }
}

fn solid_angle(triangle: &Triangle, point: Vec3A) -> f32 {
    let (a, b, c) = (triangle[0] - point, triangle[1] - point, triangle[2] - point);
    let (la, lb, lc) = (a.length(), b.length(), c.length());
    2.0 * rough_atan2(a.dot(b.cross(c)), la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb)
}

/// Within 0.001 radians, which is finer than the far patches are. The exact one took a quarter of a search.
fn rough_atan2(y: f32, x: f32) -> f32 {
    let ratio = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(f32::MIN_POSITIVE);
    let square = ratio * ratio;
    let in_octant = ratio * (0.995_354 + square * (-0.288_679 + square * 0.079_331));
    let in_quadrant = if y.abs() > x.abs() { FRAC_PI_2 - in_octant } else { in_octant };
    (if x < 0.0 { PI - in_quadrant } else { in_quadrant }).copysign(y)
}

/// Sorts triangles into a tree by halving their longest side, and lists its clusters parents first.
fn cluster(triangles: &mut [Triangle], first: usize, clusters: &mut Vec<Cluster>) {
    let middle = |t: &Triangle| (t[0] + t[1] + t[2]) / 3.0;
    let weighted = triangles.iter().map(|t| (middle(t), area_vector(t).length()));
    let (sum, total) =
        weighted.fold((Vec3A::ZERO, 0.0), |(sum, total), (point, area)| (sum + point * area, total + area));
    let centre = sum / total;
    let area: Vec3A = triangles.iter().map(area_vector).sum();
    let normal = area.normalize_or(Vec3A::Y);
    let (low, high) = range_along(triangles.as_flattened(), normal);
    let index = clusters.len();
    clusters.push(Cluster {
        centre,
        radius: triangles.iter().flatten().map(|corner| corner.distance(centre)).fold(0.0, f32::max),
        bounds: Bounds::of(triangles.iter().flatten().copied()).unwrap_or(Bounds { min: centre, max: centre }),
        area,
        normal,
        back: low - centre.dot(normal),
        front: high - centre.dot(normal),
        triangles: first..first + triangles.len(),
        skip: 0,
    });
    if triangles.len() > LEAF {
        let axis = Bounds::of(triangles.iter().map(middle)).map_or(0, |bounds| bounds.size().max_position());
        let half = triangles.len() / 2;
        triangles.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (low, high) = triangles.split_at_mut(half);
        cluster(low, first, clusters);
        cluster(high, first + half, clusters);
    }
    clusters[index].skip = clusters.len();
}

/// `count` points spread over the triangles by area, the same every time.
pub fn scatter(triangles: &[Triangle], count: usize) -> Vec<SurfacePoint> {
    let each = triangles.iter().map(|t| area_vector(t).length()).sum::<f32>() / count as f32;
    let mut points = Vec::with_capacity(count + 1);
    let mut owed = 0.5;
    let triangles = if each > 0.0 { triangles } else { &[] };
    for triangle in triangles {
        owed += area_vector(triangle).length() / each;
        while owed >= 1.0 {
            owed -= 1.0;
            // Multiples of these two irrationals fill a square evenly.
            let [u, v] = [0.754_877_666_246_7_f64, 0.569_840_290_998_1]
                .map(|step| (step * (points.len() + 1) as f64).fract() as f32);
            let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
            let [a, b, c] = *triangle;
            points.push(SurfacePoint {
                point: a + (b - a) * u + (c - a) * v,
                normal: area_vector(triangle).normalize_or_zero(),
            });
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rough_angle_is_within_a_thousandth_all_round() {
        for angle in (-314..=314).map(|step| 0.01 * step as f32) {
            assert!((rough_atan2(3.0 * angle.sin(), 3.0 * angle.cos()) - angle).abs() < 1e-3, "{angle}");
        }
        assert_eq!(rough_atan2(0.0, 0.0), 0.0);
    }
}
