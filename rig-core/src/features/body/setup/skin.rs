//! Points spread evenly over the body's skin, by part, and the boxes round them.
//!
//! Vertices would not do: a face has thousands and a low-polygon thigh has none between its ends.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3A};

use crate::features::body::roles::ancestors;
use crate::model::math::{Bounds, quantile};
use crate::model::{Humanoid, JointId, Role};
use crate::setup::{Anatomy, Hint};

const SAMPLES: usize = 20_000;
/// The steps of the R2 sequence, which fills a square evenly.
const R2_STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
/// A chain of bones with no role that is longer than this share of the trunk is hair, a skirt or a tail.
const DANGLING_LENGTH: f32 = 0.35;
/// Fewer points than this measure nothing.
const MIN_POINTS: usize = 12;
/// A point this many times as far from the middle as most are is not on the part.
const OUTLIER: f32 = 2.0;
/// The share of the points that a box leaves out at each face, for buckles, ears and spikes.
const TRIM: f32 = 0.02;

/// In model space at rest. The trunk's are all under the hips.
pub struct Skin(BTreeMap<Role, Vec<Vec3A>>);

impl Skin {
    pub fn sample(anatomy: &Anatomy, roles: &Humanoid, trunk_length: f32) -> Self {
        let surface = &anatomy.surface;
        let parts = parts_of_joints(anatomy, roles, trunk_length);
        let part_of = |corner: u32| parts[surface.owners[corner as usize]];
        let corners = |face: &[u32; 3]| face.map(|corner| surface.points[corner as usize]);
        let area = |face: &[u32; 3]| {
            let [a, b, c] = corners(face);
            let area = (b - a).cross(c - a).length();
            let is_body = face.iter().any(|&corner| part_of(corner).is_some());
            if is_body && area.is_finite() { f64::from(area) } else { 0.0 }
        };
        let areas: Vec<f64> = surface.triangles.iter().map(area).collect();
        let spacing = areas.iter().sum::<f64>() / SAMPLES as f64;
        let mut points = BTreeMap::<Role, Vec<Vec3A>>::new();
        let mut owed = 0.0;
        let mut square = Vec2::ZERO;
        for (face, area) in surface.triangles.iter().zip(areas) {
            owed += area;
            while owed > spacing {
                owed -= spacing;
                square = (square + R2_STEP).fract();
                let folded = if square.element_sum() > 1.0 { 1.0 - square } else { square };
                let weights = folded.extend(1.0 - folded.element_sum());
                let [a, b, c] = corners(face);
                if let Some(part) = part_of(face[weights.max_position()]) {
                    points.entry(part).or_default().push(a * weights.x + b * weights.y + c * weights.z);
                }
            }
        }
        Self(points)
    }

    pub fn of(&self, parts: impl IntoIterator<Item = Role>) -> impl Iterator<Item = Vec3A> {
        parts.into_iter().filter_map(|part| self.0.get(&part)).flatten().copied()
    }
}

/// The part whose skin each joint moves. Hair, skirts, tails and held things belong to none.
fn parts_of_joints(anatomy: &Anatomy, roles: &Humanoid, trunk_length: f32) -> Vec<Option<Role>> {
    let skeleton = anatomy.skeleton;
    let dangles = |joint: JointId| {
        let name = &anatomy.names[joint];
        let is_chain = anatomy.depth[joint] > 1 && !name.has(Hint::Twist);
        (is_chain || name.has(Hint::Accessory))
            && anatomy.extent[joint] > DANGLING_LENGTH * trunk_length
            && !roles.joints.values().any(|&bone| skeleton.carries(joint, bone))
    };
    let mut parts: Vec<Option<Role>> = Vec::with_capacity(skeleton.len());
    for joint in skeleton.joints() {
        parts.push(match roles.role_of(joint) {
            Some(role) => part_of_role(roles, role),
            None if !anatomy.is_bone[joint] || dangles(joint) => None,
            None => skeleton.parent(joint).and_then(|parent| parts[parent]),
        });
    }
    parts
}

fn part_of_role(roles: &Humanoid, role: Role) -> Option<Role> {
    match role {
        Role::Spine | Role::Chest | Role::UpperChest | Role::Shoulder(_) => Some(Role::Hips),
        Role::Jaw | Role::Eye(_) | Role::Toes(_) | Role::Finger(..) => {
            part_of_role(roles, ancestors(role).find(|&above| roles.get(above).is_some())?)
        }
        _ => Some(role),
    }
}

fn per_axis(points: &[Vec3A], share: f32) -> Option<Vec3A> {
    let along = |axis: Vec3A| quantile(points.iter().map(|point| point.dot(axis)), share);
    Some(Vec3A::new(along(Vec3A::X)?, along(Vec3A::Y)?, along(Vec3A::Z)?))
}

/// The box round the bulk of some points. `None` when they are too few.
pub fn bulk(points: impl IntoIterator<Item = Vec3A>) -> Option<Bounds> {
    let mut points: Vec<Vec3A> = points.into_iter().collect();
    let middle = per_axis(&points, 0.25)?.midpoint(per_axis(&points, 0.75)?);
    let usual = quantile(points.iter().map(|point| point.distance(middle)), 0.5)?;
    points.retain(|point| point.distance(middle) <= OUTLIER * usual);
    if points.len() < MIN_POINTS {
        return None;
    }
    Some(Bounds { min: per_axis(&points, TRIM)?, max: per_axis(&points, 1.0 - TRIM)? })
}
