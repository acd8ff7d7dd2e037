//! The triangles of the surfaces that the editor makes.

use glam::Vec3A;
use rigsmith_core::internal::document::{Ground, GroundKind, Steps};
use rigsmith_core::internal::model::hash;

use crate::grip_search::Triangle;

/// Stairs with no `steps` have this many in each flight, and are this many treads long. The landing takes the rest.
const STEPS: usize = 4;
const TREADS: f32 = 8.75;
/// Squares along each side of rough ground.
const ROUGH_CELLS: u32 = 14;

/// At its size, standing on the origin. A floor and an imported mesh have none.
pub fn shape_of(surface: &Ground) -> Vec<Triangle> {
    let size = Vec3A::from(surface.size).abs();
    let (shape, scale) = match surface.steps.as_ref().filter(|_| surface.kind == GroundKind::Stairs) {
        Some(steps) => (extrude(&profile_of(steps)), Vec3A::ONE.with_x(size.x)),
        None => (unit_shape(surface.kind), size),
    };
    let scaled = shape.into_iter().map(|triangle| triangle.map(|corner| corner * scale));
    scaled.filter(|triangle| triangle.iter().all(|corner| corner.is_finite())).collect()
}

fn profile_of(steps: &Steps) -> Vec<[f32; 2]> {
    let start = -0.5 * steps.length();
    let riser = |step: u32| {
        [step, step + 1].map(|level| [start + steps.tread.abs() * step as f32, steps.rise.abs() * level as f32])
    };
    up_and_down((0..steps.risers()).flat_map(riser).collect())
}

fn up_and_down(up: Vec<[f32; 2]>) -> Vec<[f32; 2]> {
    up.iter().copied().chain(up.iter().rev().map(|&[z, y]| [-z, y])).collect()
}

/// One unit wide, high and long, standing on the origin.
fn unit_shape(kind: GroundKind) -> Vec<Triangle> {
    let stairs = || {
        let tread = 1.0 / TREADS;
        let up = (0..STEPS)
            .flat_map(|step| [step, step + 1].map(|level| [-0.5 + tread * step as f32, level as f32 / STEPS as f32]));
        up_and_down(up.collect())
    };
    match kind {
        GroundKind::Floor | GroundKind::Mesh => Vec::new(),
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
