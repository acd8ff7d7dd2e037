//! A prop's colliders as one solid, and fitting them to its mesh.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};
use parry3d::shape::SharedShape;
use rigsmith_core::internal::grip::{Collider, ColliderShape, Distance, FAR, Place};
use rigsmith_core::internal::math::{Bounds, reject, rotation_arc};
use rigsmith_core::internal::model::Character;

use super::mesh::{MeshSolid, Triangle, scatter};
use super::survey::Survey;

enum Piece {
    /// A convex shape, and what takes a point into its frame.
    Convex(SharedShape, Affine3A),
    Mesh(Box<MeshSolid>),
}

/// A prop's colliders, in the prop's own coordinates.
pub struct Solid {
    /// In units of the prop's longest side, because parry's tolerances are absolute.
    pieces: Vec<Piece>,
    pub longest: f32,
    pub bounds: Bounds,
    /// The colliders' surface.
    pub triangles: Vec<Triangle>,
    /// The last survey, and the unit that it was made at.
    survey: Mutex<Option<(f32, Arc<Survey>)>>,
}

/// The triangles of a prop as it rests.
pub fn triangles_of(prop: &Character) -> Vec<Triangle> {
    let surface = prop.rest_surface();
    let all = surface.triangles.iter().map(|face| face.map(|corner| surface.points[corner as usize]));
    all.filter(|triangle| triangle.iter().all(|corner| corner.is_finite())).collect()
}

impl Solid {
    /// `None` when the mesh has no area. With no colliders, the exact mesh is the one.
    pub fn new(mesh: &[Triangle], colliders: &[Collider]) -> Option<Self> {
        let longest = Bounds::of(mesh.iter().flatten().copied())?.size().max_element();
        let unit: Vec<Triangle> = mesh.iter().map(|triangle| triangle.map(|corner| corner / longest)).collect();
        let exact = [Collider::default()];
        let mut pieces = Vec::new();
        let mut triangles = Vec::new();
        for collider in if colliders.is_empty() { &exact } else { colliders } {
            let mut place = collider.place.matrix();
            place.translation /= longest;
            let convex = convex_shapes(collider, longest, &unit);
            if convex.is_empty() {
                let moved: Vec<Triangle> =
                    unit.iter().map(|t| t.map(|corner| place.transform_point3a(corner))).collect();
                pieces.push(Piece::Mesh(Box::new(MeshSolid::new(&moved)?)));
                triangles.extend(moved);
            }
            for shape in convex {
                triangles
                    .extend(tessellate(&shape).into_iter().map(|t| t.map(|corner| place.transform_point3a(corner))));
                pieces.push(Piece::Convex(shape, place.inverse()));
            }
        }
        triangles.iter_mut().flatten().for_each(|corner| *corner *= longest);
        let bounds = Bounds::of(triangles.iter().flatten().copied())?;
        Some(Self { pieces, longest, bounds, triangles, survey: Mutex::default() })
    }

    /// Its handles, for a hand in which one unit of the prop is `unit` millimetres. `None` when it has no area.
    pub fn survey(&self, unit: f32) -> Option<Arc<Survey>> {
        let mut last = self.survey.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(known, _)| (known / unit - 1.0).abs() > 1e-4) {
            let scaled: Vec<Triangle> = self.triangles.iter().map(|t| t.map(|corner| corner * unit)).collect();
            *last = Survey::new(&scaled).map(|survey| (unit, Arc::new(survey)));
        }
        last.as_ref().map(|(_, survey)| survey.clone())
    }

    fn least(&self, point: Vec3A, of_mesh: impl Fn(&MeshSolid, Vec3A) -> f32) -> f32 {
        let point = point / self.longest;
        let distances = self.pieces.iter().map(|piece| match piece {
            Piece::Convex(shape, inward) => {
                shape.distance_to_local_point(inward.transform_point3a(point).into(), false)
            }
            Piece::Mesh(mesh) => of_mesh(mesh, point),
        });
        distances.fold(FAR, f32::min) * self.longest
    }
}

impl Distance for Solid {
    fn distance(&self, point: Vec3A) -> f32 {
        self.least(point, MeshSolid::distance)
    }

    fn clearance(&self, point: Vec3A) -> f32 {
        self.least(point, MeshSolid::clearance)
    }
}

/// Empty for the exact mesh, and for a hull of a mesh that is flat.
fn convex_shapes(collider: &Collider, longest: f32, unit: &[Triangle]) -> Vec<SharedShape> {
    let half = (Vec3::from(collider.size).abs() / (2.0 * longest)).clamp(Vec3::splat(1e-4), Vec3::splat(1e3));
    let points = || unit.iter().flatten().map(|&corner| Vec3::from(corner)).collect::<Vec<_>>();
    let is_flat = Bounds::of(unit.iter().flatten().copied()).is_none_or(|bounds| bounds.size().min_element() < 1e-4);
    match collider.shape {
        ColliderShape::Sphere => vec![SharedShape::ball(half.x)],
        ColliderShape::Capsule => vec![SharedShape::capsule_y((half.y - half.x).max(1e-4), half.x)],
        ColliderShape::Box => vec![SharedShape::cuboid(half.x, half.y, half.z)],
        ColliderShape::Cylinder => vec![SharedShape::cylinder(half.y, half.x)],
        ColliderShape::ConvexHull if !is_flat => SharedShape::convex_hull(&points()).into_iter().collect(),
        ColliderShape::ConvexDecomposition if !is_flat => {
            let faces: Vec<[u32; 3]> = (0..unit.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            let compound = SharedShape::convex_decomposition(&points(), &faces);
            compound
                .as_compound()
                .map_or_else(Vec::new, |parts| parts.shapes().iter().map(|part| part.1.clone()).collect())
        }
        _ => Vec::new(),
    }
}

fn tessellate(shape: &SharedShape) -> Vec<Triangle> {
    const ROUND: u32 = 20;
    let (points, faces) = (shape.as_ball().map(|ball| ball.to_trimesh(ROUND, ROUND / 2)))
        .or_else(|| shape.as_capsule().map(|capsule| capsule.to_trimesh(ROUND, ROUND / 2)))
        .or_else(|| shape.as_cuboid().map(|cuboid| cuboid.to_trimesh()))
        .or_else(|| shape.as_cylinder().map(|cylinder| cylinder.to_trimesh(ROUND)))
        .or_else(|| shape.as_convex_polyhedron().map(|hull| hull.to_trimesh()))
        .unwrap_or_default();
    faces.iter().map(|face| face.map(|corner| points[corner as usize].into())).collect()
}

/// The direction along which points spread most, at right angles to `not` unless that is zero.
pub fn main_axis(points: &[Vec3A], not: Vec3A) -> Vec3A {
    let centre = points.iter().sum::<Vec3A>() / points.len().max(1) as f32;
    let offsets = points.iter().map(|&point| point - centre);
    widest_direction(offsets.map(|d| Mat3A::from_cols(d * d.x, d * d.y, d * d.z)).sum(), not)
}

/// The eigenvector of a covariance with the greatest value, at right angles to `not` unless that is zero.
pub fn widest_direction(spread: Mat3A, not: Vec3A) -> Vec3A {
    let flatten = Mat3A::IDENTITY - Mat3A::from_cols(not * not.x, not * not.y, not * not.z);
    let longest_column = |matrix: Mat3A| {
        [matrix.y_axis, matrix.z_axis]
            .into_iter()
            .fold(matrix.x_axis, |a, b| if b.length_squared() > a.length_squared() { b } else { a })
    };
    // Power iteration by squaring: ten times is the 1,024th power, which tells apart values a hundredth apart.
    let power = (0..10).fold(flatten * spread * flatten, |matrix, _| {
        let scaled = matrix / longest_column(matrix).length();
        scaled * scaled
    });
    let fallback = if not == Vec3A::ZERO { Vec3A::Y } else { not.any_orthonormal_vector() };
    reject(longest_column(power), not).normalize_or(fallback)
}

/// A collider of this shape round the mesh, along the mesh's own axes where they fit it as well as any.
pub fn fit_collider(shape: ColliderShape, mesh: &[Triangle]) -> Collider {
    let whole = Collider { shape, ..Collider::default() };
    if matches!(shape, ColliderShape::Mesh | ColliderShape::ConvexHull | ColliderShape::ConvexDecomposition) {
        return whole;
    }
    let spread: Vec<Vec3A> = scatter(mesh, 1000).into_iter().map(|sample| sample.point).collect();
    let turns =
        [Vec3A::Y, Vec3A::X, Vec3A::Z, main_axis(&spread, Vec3A::ZERO)].map(|axis| rotation_arc(Vec3A::Y, axis));
    let fitted = |turn: Quat| {
        let corners = || mesh.iter().flatten().map(|&corner| turn.inverse() * corner);
        let bounds = Bounds::of(corners())?;
        let furthest = |not: Vec3A| {
            2.0 * corners().map(|corner| reject(corner - bounds.centre(), not).length()).fold(0.0, f32::max)
        };
        let size = match shape {
            ColliderShape::Box => bounds.size(),
            ColliderShape::Sphere => Vec3A::splat(furthest(Vec3A::ZERO)),
            _ => Vec3A::splat(furthest(Vec3A::Y)).with_y(bounds.size().y),
        };
        Some(Collider { place: Place::new(turn * bounds.centre(), turn), size: size.to_array(), ..whole.clone() })
    };
    let volume = |collider: &Collider| Vec3A::from(collider.size).element_product();
    turns
        .into_iter()
        .filter_map(fitted)
        .reduce(|best, next| if volume(&next) < 0.97 * volume(&best) { next } else { best })
        .unwrap_or(whole)
}

/// The simplest collider that is within a hundredth of the mesh all over: a primitive, or else the exact mesh.
pub fn fit_automatically(mesh: &[Triangle]) -> Collider {
    let samples = scatter(mesh, 300);
    let primitives = [ColliderShape::Sphere, ColliderShape::Box, ColliderShape::Cylinder, ColliderShape::Capsule];
    let fits = |collider: &Collider| {
        let tolerance = 0.01 * Vec3A::from(collider.size).min_element();
        let solid = Solid::new(mesh, std::slice::from_ref(collider));
        solid.is_some_and(|solid| samples.iter().all(|sample| solid.distance(sample.point).abs() < tolerance))
    };
    primitives.into_iter().map(|shape| fit_collider(shape, mesh)).find(fits).unwrap_or_default()
}
