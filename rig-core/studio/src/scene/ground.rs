//! The preview's surfaces as triangles, and the ray casts that a game would do on its own.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::contact::Markers;
use rigsmith_core::internal::document::{Ground, GroundKind, Scene};
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::model::hash;
use rigsmith_core::internal::solve::Plane;

use super::preview::Preview;
use crate::grip_search::Triangle;
use crate::project::Library;

/// Steps in each flight of stairs.
const STEPS: usize = 4;
/// The length of stairs, in treads. The landing takes what the two flights leave. It is short of a whole number, so that
/// an even stride lands nearer the nosing than the riser both up and down, and the swinging foot has room to clear it.
const TREADS: f32 = 8.75;
/// The shortest tread that is fitted to a walk, in lengths of the foot.
const TREAD_ROOM: f32 = 1.35;
/// Squares along each side of rough ground.
const ROUGH_CELLS: u32 = 14;

/// Everything that limbs can meet, in world space.
#[derive(Clone, Default)]
pub struct Terrain {
    pub floors: Vec<Plane>,
    /// For each surface, its triangles. Empty for a floor.
    pub meshes: Vec<Vec<Triangle>>,
}

impl Terrain {
    /// A floor has no size, and its normal is +Y of its place.
    pub fn new(surfaces: &[Ground], library: &Library) -> Self {
        let floors =
            surfaces.iter().filter(|surface| surface.kind == GroundKind::Floor).map(|floor| floor.place.matrix());
        let placed = |surface: &Ground| {
            let matrix = surface_matrix(surface);
            let triangles = shape_of(surface, library)
                .into_iter()
                .map(|triangle| triangle.map(|corner| matrix.transform_point3a(corner)));
            triangles.filter(|triangle| triangle.iter().all(|corner| corner.is_finite())).collect()
        };
        Self {
            floors: floors.map(|place| Plane { point: place.translation, normal: place.y_axis }).collect(),
            meshes: surfaces.iter().map(placed).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.meshes.is_empty()
    }

    /// The first triangle that a ray meets from its front, within `reach`.
    pub fn cast(&self, origin: Vec3A, direction: Vec3A, reach: f32) -> Option<Plane> {
        let hits = self.meshes.iter().flatten().filter_map(|&[a, b, c]| {
            let normal = (b - a).cross(c - a);
            let far = (a - origin).dot(normal) / direction.dot(normal);
            let point = origin + direction * far;
            let is_in =
                [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
            (direction.dot(normal) < 0.0 && (0.0..=reach).contains(&far) && is_in)
                .then(|| (far, Plane { point, normal: normal.normalize() }))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
    }

    /// The highest surface under a point that is no more than `above` over it. A floor counts however high it is.
    pub fn under(&self, point: Vec3A, up: Vec3A, above: f32) -> Option<Plane> {
        let floors = self.floors.iter().filter(|floor| floor.normal.dot(up) > 0.05).map(|floor| floor.at(point, up));
        floors
            .chain(self.cast(point + up * above, -up, f32::MAX))
            .max_by(|a, b| a.point.dot(up).total_cmp(&b.point.dot(up)))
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

    /// Without the triangles that lie wholly more than `width` to one side of a point.
    pub fn beside(&self, point: Vec3A, side: Vec3A, width: f32) -> Self {
        let is_near = |triangle: &Triangle| {
            [side, -side].iter().all(|&side| triangle.iter().any(|&corner| (corner - point).dot(side) <= width))
        };
        let meshes = self.meshes.iter().map(|mesh| mesh.iter().copied().filter(is_near).collect());
        Self { floors: self.floors.clone(), meshes: meshes.collect() }
    }
}

/// Gives stairs a tread for each step of a walk, or for as many steps as a foot needs to fit on one. Their near end
/// stays, and the walk is made long enough to cross them.
pub fn fit_stairs(scene: &mut Scene, index: usize, preview: &Preview) {
    let Some((stairs, step)) = scene.surfaces.get_mut(index).zip(preview.step_length()) else { return };
    let legs = preview.bound().contact.limbs.iter().flatten().filter(|limb| limb.is_leg);
    let foot = legs.map(|leg| leg.sole.markers.length()).fold(0.0, f32::max);
    let growth = TREADS * step * (TREAD_ROOM * foot / step).ceil().max(1.0) - stairs.size[2].abs();
    if growth.is_finite() {
        stairs.place.position = stairs.place.matrix().transform_point3a(Vec3A::Z * 0.5 * growth).to_array();
        stairs.size[2] = stairs.size[2].abs() + growth;
        scene.travel += growth.max(0.0);
    }
}

/// From a surface's own coordinates to the world.
pub fn surface_matrix(surface: &Ground) -> Affine3A {
    surface.place.matrix() * Affine3A::from_scale(glam::Vec3::from(surface.size).abs())
}

/// One unit wide, high and long, standing on the origin; or an imported mesh as it is.
fn shape_of(surface: &Ground, library: &Library) -> Vec<Triangle> {
    let stairs = || {
        let tread = 1.0 / TREADS;
        let up = (0..STEPS)
            .flat_map(|step| [step, step + 1].map(|level| [-0.5 + tread * step as f32, level as f32 / STEPS as f32]));
        let up: Vec<[f32; 2]> = up.collect();
        up.iter().copied().chain(up.iter().rev().map(|&[z, y]| [-z, y])).collect::<Vec<_>>()
    };
    match surface.kind {
        GroundKind::Floor => Vec::new(),
        GroundKind::Ramp => extrude(&[[-0.5, 0.0], [0.5, 1.0], [0.5, 0.0]]),
        GroundKind::Hill => extrude(&[[-0.5, 0.0], [-0.12, 1.0], [0.12, 1.0], [0.5, 0.0]]),
        GroundKind::Stairs => extrude(&stairs()),
        GroundKind::Wall => block([0.0, 0.0, 0.0], [1.0, 1.0, 1.0]),
        GroundKind::Table => {
            let legs = [[-0.42, -0.42], [-0.42, 0.42], [0.42, -0.42], [0.42, 0.42]]
                .map(|[x, z]| block([x, 0.0, z], [0.07, 0.96, 0.07]));
            [legs.concat(), block([0.0, 0.96, 0.0], [1.0, 0.04, 1.0])].concat()
        }
        GroundKind::Rough => rough(),
        GroundKind::Mesh => surface
            .model
            .as_deref()
            .and_then(|model| library.get(model).ok())
            .map_or_else(Vec::new, |model| model.triangles().to_vec()),
    }
}

fn quad([a, b, c, d]: [Vec3A; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// A profile of z and y, from its low end over the top, drawn out along X.
fn extrude(profile: &[[f32; 2]]) -> Vec<Triangle> {
    let faces = profile.windows(2).flat_map(|pair| {
        let at = |x: f32, end: usize| {
            let [z, y] = pair[end];
            Vec3A::new(x, y, z)
        };
        let base = |x: f32, end: usize| at(x, end).with_y(0.0);
        let top = [at(-0.5, 0), at(-0.5, 1), at(0.5, 1), at(0.5, 0)];
        [
            top,
            [base(0.5, 0), at(0.5, 0), at(0.5, 1), base(0.5, 1)],
            [base(-0.5, 1), at(-0.5, 1), at(-0.5, 0), base(-0.5, 0)],
        ]
    });
    faces.flat_map(quad).filter(|&[a, b, c]| (b - a).cross(c - a) != Vec3A::ZERO).collect()
}

fn block(base: [f32; 3], size: [f32; 3]) -> Vec<Triangle> {
    let unit = extrude(&[[-0.5, 0.0], [-0.5, 1.0], [0.5, 1.0], [0.5, 0.0], [-0.5, 0.0]]);
    unit.into_iter().map(|triangle| triangle.map(|corner| Vec3A::from(base) + corner * Vec3A::from(size))).collect()
}

fn rough() -> Vec<Triangle> {
    let corner = |x: u32, z: u32| {
        let is_edge = [x, z].iter().any(|&place| place == 0 || place == ROUGH_CELLS);
        let bumps = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].map(|(x, z)| hash(x, z) as f32);
        let height = if is_edge { 0.0 } else { (bumps.iter().sum::<f32>() / 2.0 - 0.5).clamp(0.02, 1.0) };
        Vec3A::new(x as f32 / ROUGH_CELLS as f32 - 0.5, height, z as f32 / ROUGH_CELLS as f32 - 0.5)
    };
    let cells = (0..ROUGH_CELLS).flat_map(|x| (0..ROUGH_CELLS).map(move |z| (x, z)));
    cells.flat_map(|(x, z)| quad([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)])).collect()
}
