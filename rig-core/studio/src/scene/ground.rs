//! The preview's surfaces, and the ray casts that a game would do on its own.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::internal::contact::Markers;
use rigsmith_core::internal::document::{Ground, GroundKind, GroundMotion};
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::solve::Plane;

use super::shapes::shape_of;
use super::triangle_tree::{Faces, TriangleTree};
use crate::grip_search::Triangle;
use crate::project::Library;

/// A plane with no more than this cosine to the vertical is a wall, and nothing is under or over it.
pub(super) const WALL: f32 = 0.05;

/// Everything that limbs can meet. Clones share the triangles.
#[derive(Clone, Default)]
pub struct Terrain {
    /// In the world.
    pub floors: Vec<Plane>,
    /// One for each surface. A floor's has no triangles.
    pub meshes: Vec<PlacedMesh>,
}

/// Rays are taken into its own space, so that moving or scaling it builds nothing.
#[derive(Clone)]
pub struct PlacedMesh {
    pub tree: Arc<TriangleTree>,
    pub world_from_mesh: Affine3A,
    /// For one that moves, its number among the runtime's objects.
    pub object: Option<usize>,
    mesh_from_world: Affine3A,
    /// Where it is at the start, and its scale.
    place: Affine3A,
    scale: Vec3,
    motion: Option<GroundMotion>,
}

#[derive(Clone, Copy, Debug)]
pub struct GroundHit {
    pub point: Vec3A,
    /// It faces the ray.
    pub normal: Vec3A,
    /// In [`Terrain::meshes`]. `None` for a floor.
    pub mesh: Option<usize>,
    distance: f32,
}

impl PlacedMesh {
    fn new(surface: &Ground, library: &Library) -> Self {
        let source = surface.model.as_deref().filter(|_| surface.kind == GroundKind::Mesh);
        let (tree, scale) = match source.and_then(|source| library.get(source).ok()) {
            Some(model) => (model.tree().clone(), Vec3::from(surface.size).abs()),
            None => (Arc::new(TriangleTree::new(Arc::new(shape_of(surface)))), Vec3::ONE),
        };
        let place = surface.place.matrix();
        let mut mesh = Self {
            tree,
            place,
            scale,
            world_from_mesh: place,
            mesh_from_world: place,
            object: None,
            motion: surface.motion.clone().filter(|_| surface.kind != GroundKind::Floor),
        };
        mesh.put_at(place);
        mesh
    }

    fn put_at(&mut self, place: Affine3A) {
        self.world_from_mesh = place * Affine3A::from_scale(self.scale);
        self.mesh_from_world = self.world_from_mesh.inverse();
    }

    /// In the world.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> {
        self.tree.triangles.iter().map(|triangle| triangle.map(|corner| self.world_from_mesh.transform_point3a(corner)))
    }

    fn cast(&self, origin: Vec3A, direction: Vec3A, reach: f32, faces: Faces) -> Option<GroundHit> {
        let (start, way) =
            (self.mesh_from_world.transform_point3a(origin), self.mesh_from_world.transform_vector3a(direction));
        if !(start + way).is_finite() {
            return None;
        }
        let ([a, b, c], distance) = self.tree.cast(start, way, reach, faces)?;
        let [ab, ac] = [b - a, c - a].map(|edge| self.world_from_mesh.transform_vector3a(edge));
        let normal = ab.cross(ac).try_normalize()?;
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        Some(GroundHit { point: origin + direction * distance, normal, mesh: None, distance })
    }
}

impl Terrain {
    /// A floor has no size, and its normal is +Y of its place.
    pub fn new(surfaces: &[Ground], library: &Library) -> Self {
        let floors =
            surfaces.iter().filter(|surface| surface.kind == GroundKind::Floor).map(|floor| floor.place.matrix());
        let mut meshes: Vec<PlacedMesh> = surfaces.iter().map(|surface| PlacedMesh::new(surface, library)).collect();
        let moving = meshes.iter_mut().filter(|mesh| mesh.motion.is_some());
        moving.zip(0..GroundMotion::MAX_SURFACES).for_each(|(mesh, object)| mesh.object = Some(object));
        Self { floors: floors.map(|place| Plane { point: place.translation, normal: place.y_axis }).collect(), meshes }
    }

    pub fn is_empty(&self) -> bool {
        self.meshes.is_empty()
    }

    /// Puts the surfaces that move where they are at a time.
    pub fn move_to(&mut self, seconds: f64) {
        for mesh in self.meshes.iter_mut().filter(|mesh| mesh.object.is_some()) {
            let Some(motion) = &mesh.motion else { continue };
            let part = motion.part_at(seconds);
            let turn = Quat::from_rotation_y(motion.degrees.to_radians() * part);
            let moved = Affine3A::from_rotation_translation(turn, Vec3::from(motion.shift) * part);
            if moved.is_finite() {
                mesh.put_at(mesh.place * moved);
            }
        }
    }

    /// How long the slowest of those takes to come back, in seconds.
    pub fn cycle_seconds(&self) -> f32 {
        self.meshes.iter().filter_map(|mesh| mesh.motion.as_ref()).map(|motion| motion.seconds).fold(0.0, f32::max)
    }

    /// The first triangle that a ray meets from its front, within `reach`. Those are the ones that are drawn.
    pub fn cast(&self, origin: Vec3A, direction: Vec3A, reach: f32) -> Option<Plane> {
        self.first_of_meshes(origin, direction, reach, Faces::Front)
            .map(|hit| Plane { point: hit.point, normal: hit.normal })
    }

    /// A game's ray cast: the first floor or triangle within `reach`, whichever way the triangle is wound.
    pub fn ray(&self, origin: Vec3A, direction: Vec3A, reach: f32) -> Option<GroundHit> {
        self.first_hit(origin, direction, reach, Faces::Both)
    }

    /// What is seen along a ray: the first floor, or triangle from its front.
    pub fn pick(&self, eye: Vec3A, direction: Vec3A) -> Option<GroundHit> {
        self.first_hit(eye, direction, f32::MAX, Faces::Front).or_else(|| self.ray(eye, direction, f32::MAX))
    }

    fn first_hit(&self, origin: Vec3A, direction: Vec3A, reach: f32, faces: Faces) -> Option<GroundHit> {
        let floors = self.floors.iter().filter_map(|floor| {
            let distance = floor.height(origin) / -direction.dot(floor.normal);
            let hit = GroundHit { point: origin + direction * distance, normal: floor.normal, mesh: None, distance };
            (direction.dot(floor.normal) < 0.0 && (0.0..=reach).contains(&distance)).then_some(hit)
        });
        let mesh = self.first_of_meshes(origin, direction, reach, faces);
        mesh.into_iter().chain(floors).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn first_of_meshes(&self, origin: Vec3A, direction: Vec3A, reach: f32, faces: Faces) -> Option<GroundHit> {
        let hits = self.meshes.iter().enumerate().filter_map(|(index, mesh)| {
            Some(GroundHit { mesh: Some(index), ..mesh.cast(origin, direction, reach, faces)? })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The highest surface under a point that is no more than `above` over it. A floor counts however high it is.
    pub fn under(&self, point: Vec3A, up: Vec3A, above: f32) -> Option<Plane> {
        highest(self.floor_under(point, up).into_iter().chain(self.cast(point + up * above, -up, f32::MAX)), up)
    }

    /// The highest floor under a point or over it.
    pub fn floor_under(&self, point: Vec3A, up: Vec3A) -> Option<Plane> {
        highest(self.floors.iter().filter(|floor| floor.normal.dot(up) > WALL).map(|floor| floor.at(point, up)), up)
    }

    /// The plane that a sole rests on, with its point under the sole's centre. It bridges a crease or a hollow,
    /// but on stairs it stays level, on the highest tread that it touches.
    pub fn support(&self, markers: &Markers, up: Vec3A, above: f32) -> Option<Plane> {
        let hits = markers.map(|marker| self.under(marker, up, above));
        let found = || hits.iter().flatten();
        let uphill = |hit: Plane| -reject(hit.normal, up) / hit.normal.dot(up);
        let mut slope = found().map(uphill).sum::<Vec3A>() / found().count() as f32;
        if let Some((heel_inner, heel_outer)) = hits.heel.inner.zip(hits.heel.outer)
            && let Some((tip_inner, tip_outer)) = hits.tip.inner.zip(hits.tip.outer)
        {
            let chord = tip_inner.point + tip_outer.point - heel_inner.point - heel_outer.point;
            let along = reject(chord, up).normalize_or_zero();
            let slopes = || found().map(|hit| uphill(hit).dot(along));
            let pitch = (chord.dot(up) / chord.dot(along)).max(slopes().fold(f32::MAX, f32::min));
            slope += along * (pitch.min(slopes().fold(f32::MIN, f32::max)) - slope.dot(along));
        }
        let normal = (up - slope).try_normalize()?;
        let point = found().map(|hit| hit.point).max_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)))?;
        Some(Plane { point, normal }.at(markers.centre(), up))
    }
}

fn highest(planes: impl Iterator<Item = Plane>, up: Vec3A) -> Option<Plane> {
    planes.max_by(|a, b| a.point.dot(up).total_cmp(&b.point.dot(up)))
}
