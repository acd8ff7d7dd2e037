//! What is measured of a grip that is closed: its prop against the body, its second hand, and its aim.

use std::sync::Arc;

use glam::{Quat, Vec3A};
use rigsmith_core::Target;
use rigsmith_core::internal::body::TaperedCapsule;
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::grip::{BoundGrip, Distance};
use rigsmith_core::internal::math::{angle_between, inverse};
use rigsmith_core::internal::model::{Role, SIDES};

use super::body::Capsules;
use super::finding::{Flaw, Subject};
use super::gauges::HOLD_LIMIT;
use super::reading::{MM, Reading};
use crate::grip_search::{Solid, scatter};
use crate::project::Project;
use crate::scene::Preview;

/// The flesh that is taken to be round the bones of the trunk, the head and the legs, and how far into it a prop may go.
const FLESH: f32 = 50.0 * MM;
const OVERLAP_LIMIT: f32 = 20.0 * MM;
/// How far into the body's capsules it may go, and how far its barrel may point from the target.
const IN_BODY_LIMIT: f32 = 25.0 * MM;
const AIM_LIMIT: f32 = 1_f32.to_radians();
/// The points that stand for a prop's surface, and those that they are chosen from.
const POINTS: usize = 64;
const CANDIDATES: usize = 1000;
const POINTS_ON_BONE: u8 = 6;

pub struct PropGauge {
    solid: Arc<Solid>,
    /// Evenly spread, in the prop's own space.
    points: Vec<Vec3A>,
}

impl PropGauge {
    /// For each bound grip.
    pub fn all(project: &Project, bound: &Bound) -> Vec<Option<Self>> {
        let gauge = |grip: &BoundGrip| {
            let posable = project.rig.posables.get(&grip.posable)?;
            let solid = project.library.get(&posable.model).ok()?.solid(&posable.colliders).ok()?;
            let surface: Vec<Vec3A> =
                scatter(&solid.triangles, CANDIDATES).iter().map(|surface| surface.point).collect();
            Some(Self { points: farthest_points(&surface), solid })
        };
        bound.grips.grips.iter().map(gauge).collect()
    }

    pub fn read(&self, index: usize, preview: &Preview, capsules: &Capsules, readings: &mut Vec<Reading>) {
        let (bound, state) = (preview.bound(), preview.state());
        let (grip, stored) = (&bound.grips.grips[index], &state.grips.stored[index]);
        if stored.weight.value < 1.0 {
            return;
        }
        let size = bound.torso.height;
        let mut note = |kind, on, error: f32, limit: f32| readings.push(Reading::new(kind, on, error, limit));
        note(
            Flaw::GripOverlaps,
            Subject::Prop(index),
            FLESH * size - self.gap_to_bones(index, preview),
            OVERLAP_LIMIT * size,
        );

        let is_obstacle =
            |role: Role| Role::TRUNK.contains(&role) || matches!(role, Role::UpperLeg(_) | Role::LowerLeg(_));
        let points: Vec<Vec3A> =
            self.points.iter().map(|&point| stored.prop.transform_point3a(point * grip.scale)).collect();
        let depth_in =
            |capsule: &TaperedCapsule| points.iter().map(|&point| -capsule.gap(point).distance).fold(-size, f32::max);
        let depth = capsules.of(is_obstacle).map(depth_in).fold(-size, f32::max);
        note(Flaw::PropInBody, Subject::Prop(index), depth, IN_BODY_LIMIT * size);

        if stored.second_weight.value >= 1.0
            && let Some(second) = &grip.second
            && let Some(holder) = &bound.grips.hands[second.side]
        {
            let wanted = (stored.prop * second.socket.inverse()).transform_point3a(holder.hand.origin);
            let error = wanted.distance(state.pose.position(holder.hand.wrist));
            note(Flaw::HoldLetsGo, Subject::SecondHand(index), error, HOLD_LIMIT * size);
        }
        if let Some(miss) = miss(&grip.name, preview) {
            note(Flaw::AimMisses, Subject::Prop(index), miss, AIM_LIMIT);
        }
    }

    /// From the prop to the nearest bone of the trunk or a leg.
    fn gap_to_bones(&self, index: usize, preview: &Preview) -> f32 {
        let (bound, state) = (preview.bound(), preview.state());
        let scale = bound.grips.grips[index].scale;
        let Some(prop_from_model) = inverse(&state.grips.stored[index].prop) else { return f32::MAX };
        let mut least = FLESH * bound.torso.height;
        for chain in [bound.humanoid.present(Role::TRUNK)]
            .into_iter()
            .chain(SIDES.map(|side| bound.humanoid.present(Role::leg(side))))
        {
            for pair in chain.windows(2) {
                let [from, to] = [pair[0], pair[1]]
                    .map(|joint| prop_from_model.transform_point3a(state.pose.position(joint)) / scale);
                for point in (0..=POINTS_ON_BONE).map(|step| from.lerp(to, f32::from(step) / f32::from(POINTS_ON_BONE)))
                {
                    let bounds = self.solid.bounds;
                    if point.distance(point.max(bounds.min).min(bounds.max)) * scale < least {
                        least = least.min(self.solid.distance(point) * scale);
                    }
                }
            }
        }
        least
    }
}

/// The angle from a barrel to the target, once the aim has got there. `None` for a prop with no muzzle.
fn miss(grip: &str, preview: &Preview) -> Option<f32> {
    let state = preview.state();
    let Some(Target::World(target)) = state.actions.aim_target else { return None };
    let muzzle = preview.instance.muzzle_transform(grip)?;
    let barrel = Quat::from_array(muzzle.rotation) * Vec3A::Z;
    let has_arrived = state.actions.aim.has_arrived() && state.carry.barrel.has_arrived();
    has_arrived.then(|| angle_between(barrel, Vec3A::from(target) - Vec3A::from(muzzle.translation)))
}

/// Each is the furthest from those before it, so that a thin blade gets its share.
fn farthest_points(all: &[Vec3A]) -> Vec<Vec3A> {
    let mut chosen = Vec::new();
    let mut distances = vec![f32::MAX; all.len()];
    while chosen.len() < POINTS.min(all.len()) {
        let furthest = (0..all.len()).max_by(|&a, &b| distances[a].total_cmp(&distances[b])).unwrap_or(0);
        chosen.push(all[furthest]);
        for (distance, point) in distances.iter_mut().zip(all) {
            *distance = distance.min(point.distance_squared(all[furthest]));
        }
    }
    chosen
}
