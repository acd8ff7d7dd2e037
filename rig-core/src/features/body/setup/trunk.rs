//! The trunk: three bands, each of two capsules side by side, since a trunk is wider than it is deep.

use glam::{Quat, Vec3A};

use super::Figure;
use super::skin::bulk;
use crate::features::body::{BodyCapsule, TaperedCapsule};
use crate::model::math::facing;
use crate::model::{Humanoid, Role, SIDES, Sided, Skeleton};

/// From the lowest.
const BANDS: [&str; 3] = ["Pelvis", "Waist", "Chest"];
/// These are all shares of the trunk's length. The chest is measured under the armpits, and skin counts to a section
/// from this far above and below it.
const CHEST_HEIGHT: f32 = 0.8;
const SLICE: f32 = 0.08;
/// A person's half width and half depth, for a trunk with no skin.
const USUAL_HALF_WIDTH: f32 = 0.31;
const USUAL_HALF_DEPTH: f32 = 0.21;
/// A belly that stands out from the pair by more than this share of their radius gets a capsule of its own.
const BELLY: f32 = 0.15;

/// The trunk at one height, from the point between the hip joints, with +X left, +Y up the trunk and +Z forward.
#[derive(Clone, Copy)]
struct Section {
    /// Between the two capsules.
    middle: Vec3A,
    radius: f32,
    /// From the middle to each capsule.
    aside: f32,
    /// How far the skin's front is beyond them.
    belly: f32,
}

/// The points between the hip joints and between the shoulder joints.
pub fn ends(skeleton: &Skeleton, roles: &Humanoid) -> Option<(Vec3A, Vec3A)> {
    let at = |role| roles.get(role).map(|joint| skeleton.position(joint));
    let between = |[left, right]: [Role; 2]| Some(at(left)?.midpoint(at(right)?));
    let hips = between(SIDES.map(Role::UpperLeg)).or(at(Role::Hips))?;
    let top = between(SIDES.map(Role::UpperArm)).or(at(Role::Neck)).or(at(Role::Head))?;
    (hips != top).then_some((hips, top))
}

/// Each with its name.
pub fn fit(figure: &Figure) -> Vec<(String, BodyCapsule)> {
    let Some((origin, top)) = ends(figure.skeleton, figure.roles) else { return Vec::new() };
    let up = (top - origin).normalize_or(Vec3A::Y);
    let frame: Quat = facing((figure.frame * Vec3A::X).cross(up), up);
    let to_trunk = |point: Vec3A| frame.inverse() * (point - origin);
    // The thighs' bones move much of the seat.
    let parts = SIDES.map(Role::UpperLeg).into_iter().chain([Role::Hips]);
    let points: Vec<Vec3A> = figure.skin.of(parts).map(to_trunk).collect();
    let height_of = |level: usize| figure.trunk_length * CHEST_HEIGHT * level as f32 / BANDS.len() as f32;
    let sections: Vec<Section> =
        (0..=BANDS.len()).map(|level| section(&points, height_of(level), figure.trunk_length)).collect();

    let mut capsules = Vec::new();
    for (band, ends) in BANDS.into_iter().zip(sections.windows(2)) {
        let (low, high) = (ends[0], ends[1]);
        let is_below =
            |&role: &Role| figure.at(role).is_some_and(|at| to_trunk(at).y < low.middle.midpoint(high.middle).y);
        let role = [Role::UpperChest, Role::Chest, Role::Spine].into_iter().find(is_below).unwrap_or(Role::Hips);
        let mut add = |place: &str, shift: &dyn Fn(Section) -> Vec3A| {
            let centre = |section: Section| origin + frame * (section.middle + shift(section));
            let capsule = TaperedCapsule {
                start: centre(low),
                end: centre(high),
                start_radius: low.radius,
                end_radius: high.radius,
            };
            capsules.extend(figure.entry(role, capsule).map(|entry| (format!("{place}{band}"), entry)));
        };
        for side in SIDES {
            add(side.name(), &|section| Vec3A::X * side.sign() * section.aside);
        }
        if ends.iter().any(|section| section.belly > BELLY * section.radius) {
            add("front", &|section| Vec3A::Z * section.belly);
        }
    }
    capsules
}

fn section(points: &[Vec3A], height: f32, trunk_length: f32) -> Section {
    let slice = points.iter().filter(|point| (point.y - height).abs() < SLICE * trunk_length);
    let around = bulk(slice.map(|point| point.with_y(0.0))).filter(|bounds| bounds.min.x < 0.0 && bounds.max.x > 0.0);
    let Some(bounds) = around else {
        let radius = USUAL_HALF_DEPTH * trunk_length;
        return Section {
            middle: Vec3A::Y * height,
            radius,
            aside: USUAL_HALF_WIDTH * trunk_length - radius,
            belly: 0.0,
        };
    };
    // What only one side has is a holster or a bag.
    let half_width = bounds.max.x.min(-bounds.min.x);
    let radius = half_width.min(0.5 * bounds.size().z);
    // Where there is depth to spare, the pair stays by the spine, and a pack on the back is left out.
    let forward = (bounds.min.z + radius).max(0.0).min(bounds.max.z - radius);
    Section {
        middle: Vec3A::new(0.0, height, forward),
        radius,
        aside: half_width - radius,
        belly: bounds.max.z - radius - forward,
    }
}
