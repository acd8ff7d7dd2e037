//! What is measured of a pose against the body's shape and the floor. The same gauges read a clip's source.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::internal::body::{BodyShape, BoundBody, BoundCapsule, TaperedCapsule};
use rigsmith_core::internal::model::{Humanoid, JointId, Posed, Role, SIDES, Sided, Skeleton};

use super::finding::{Flaw, Subject};
use super::reading::{MM, Reading};
use crate::project::Model;

/// How deep the middle of a limb may be in the body, how far a joint past its range, how deep a part in the floor, and how
/// high the whole body over it.
const BURIED_LIMIT: f32 = 15.0 * MM;
const RANGE_LIMIT: f32 = 15_f32.to_radians();
const FLOOR_LIMIT: f32 = 20.0 * MM;
const HOVER_LIMIT: f32 = 25.0 * MM;
/// The share of a capsule's radius that flattens on the floor, as flesh and clothes do.
const FLATTENS: f32 = 0.4;
/// A source is on the floor within this share of the hover's limit.
const ON_FLOOR: f32 = 0.4;
/// A source that is higher than this jumps or flies, and one that is deeper swims or has no floor.
const AIRBORNE: f32 = 90.0 * MM;
const SUBMERGED: f32 = 200.0 * MM;
/// Where along a limb's capsule its depth is taken. Nearer the body it is always in it.
const ALONG_LIMB: [f32; 3] = [0.3, 0.65, 1.0];

pub struct BodyGauges {
    pub skeleton: Arc<Skeleton>,
    pub body: BoundBody,
    pub roles: Humanoid,
    pub size: f32,
    pub up: Vec3A,
    /// Along `up`.
    floor: f32,
    /// Points of the floor under the ankles and the toes at rest, each from its joint.
    soles: Vec<(JointId, Vec3A)>,
    /// What the rest pose reads, which is no fault.
    modelled: Vec<Reading>,
}

/// The capsules in one pose.
pub struct Capsules(Vec<(Role, TaperedCapsule)>);

impl Capsules {
    pub fn of(&self, is_wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = &TaperedCapsule> {
        self.0.iter().filter(move |&&(role, _)| is_wanted(role)).map(|(_, capsule)| capsule)
    }
}

impl BodyGauges {
    /// With an empty `shape`, as a rig from before there were any has, it uses what Auto Setup would give.
    pub fn new(model: &Model, shape: &BodyShape, roles: Humanoid) -> Self {
        let skeleton = model.character.skeleton.clone();
        let shape = if *shape == BodyShape::default() { model.body_shape() } else { shape };
        let up = roles.body_frame(&skeleton) * Vec3A::Y;
        let feet = roles.present(SIDES.into_iter().flat_map(|side| [Role::Foot(side), Role::Toes(side)]));
        let lowest_joint = feet.iter().map(|&joint| skeleton.position(joint).dot(up)).fold(f32::INFINITY, f32::min);
        let floor = model.rest_bounds().map_or(lowest_joint, |bounds| bounds.min.dot(up).min(bounds.max.dot(up)));
        let mut gauges = Self {
            body: BoundBody::new(shape, &skeleton, &roles),
            size: roles.body_size(&skeleton),
            soles: feet.iter().map(|&joint| (joint, up * (floor - skeleton.position(joint).dot(up)))).collect(),
            modelled: Vec::new(),
            skeleton,
            roles,
            up,
            floor,
        };
        let rest = Posed::at_rest(&gauges.skeleton);
        gauges.modelled = gauges.read(&rest, &gauges.capsules(&rest));
        gauges
    }

    pub fn capsules(&self, pose: &Posed) -> Capsules {
        let posed = |capsule: &BoundCapsule| (capsule.role, capsule.posed(&self.skeleton, pose));
        Capsules(self.body.capsules.iter().map(posed).collect())
    }

    /// Always the same gauges, in the same order.
    pub fn read(&self, pose: &Posed, capsules: &Capsules) -> Vec<Reading> {
        let mut readings = Vec::new();
        self.limbs_in_body(capsules, &mut readings);
        for range in &self.body.ranges {
            let angles = range.angles(&self.skeleton, pose);
            let excess = angles.distance(range.clamp(angles));
            readings.push(Reading::new(Flaw::PastRange, Subject::Role(range.role), excess, RANGE_LIMIT));
        }
        if !self.soles.is_empty() {
            self.floor(pose, capsules, &mut readings);
        }
        for (reading, modelled) in readings.iter_mut().zip(&self.modelled) {
            reading.error -= modelled.error.max(0.0);
        }
        readings
    }

    /// An arm in the trunk, the head or a thigh, and a leg in the other leg.
    fn limbs_in_body(&self, capsules: &Capsules, readings: &mut Vec<Reading>) {
        let trunk_and_thighs = [&Role::TRUNK[..], &SIDES.map(Role::UpperLeg)].concat();
        for side in SIDES {
            let other_leg = &Role::leg(side.other())[..2];
            for (role, parts, obstacles) in [
                (Role::LowerArm(side), [Role::LowerArm(side), Role::Hand(side)], &trunk_and_thighs[..]),
                (Role::LowerLeg(side), [Role::LowerLeg(side), Role::Foot(side)], other_leg),
            ] {
                let points =
                    capsules.of(|role| parts.contains(&role)).flat_map(|limb| ALONG_LIMB.map(|at| limb.centre_at(at)));
                let gaps = points
                    .flat_map(|point| capsules.of(|role| obstacles.contains(&role)).map(move |body| body.gap(point)));
                let depth = gaps.map(|gap| -gap.distance).fold(-self.size, f32::max);
                readings.push(Reading::new(Flaw::LimbInBody, Subject::Role(role), depth, BURIED_LIMIT * self.size));
            }
        }
    }

    /// The same for a clip's source. One that is off the floor without standing flat jumps or swims, however low it is.
    pub fn read_as_source(&self, pose: &Posed) -> Vec<Reading> {
        let mut readings = self.read(pose, &self.capsules(pose));
        let highest_sole = self.sole_heights(pose).fold(f32::MIN, f32::max);
        for hover in readings.iter_mut().filter(|reading| reading.kind == Flaw::FeetHover) {
            if hover.multiple() > ON_FLOOR && highest_sole > hover.error + hover.limit {
                hover.error = self.size;
            }
        }
        readings
    }

    fn sole_heights(&self, pose: &Posed) -> impl Iterator<Item = f32> {
        let place = |&(joint, offset): &(JointId, Vec3A)| {
            pose.position(joint) + pose.turn_from_rest(&self.skeleton, joint) * offset
        };
        self.soles.iter().map(place).map(|point| point.dot(self.up) - self.floor)
    }

    fn floor(&self, pose: &Posed, capsules: &Capsules, readings: &mut Vec<Reading>) {
        let height = |point: Vec3A, radius: f32| point.dot(self.up) - radius - self.floor;
        let bottom = |capsule: &TaperedCapsule, firmness: f32| {
            height(capsule.start, firmness * capsule.start_radius)
                .min(height(capsule.end, firmness * capsule.end_radius))
        };
        let mut note = |role: Role, height: Option<f32>| {
            let reading =
                |height: f32| Reading::new(Flaw::ThroughFloor, Subject::Role(role), -height, FLOOR_LIMIT * self.size);
            readings.extend(height.map(reading));
        };
        for role in SIDES.into_iter().flat_map(|side| [Role::LowerArm(side), Role::LowerLeg(side)]) {
            let at_joint =
                capsules.of(|part| part == role).map(|limb| height(limb.start, (1.0 - FLATTENS) * limb.start_radius));
            note(role, at_joint.reduce(f32::min));
        }
        let (trunk, head) = Role::TRUNK.split_at(Role::TRUNK.len() - 2);
        for (role, parts) in [(Role::Hips, trunk), (Role::Head, head)] {
            note(
                role,
                capsules.of(|part| parts.contains(&part)).map(|part| bottom(part, 1.0 - FLATTENS)).reduce(f32::min),
            );
        }
        let lowest =
            self.sole_heights(pose).chain(capsules.of(|_| true).map(|part| bottom(part, 1.0))).fold(f32::MAX, f32::min);
        readings.push(Reading::new(Flaw::FeetHover, Subject::Whole, lowest, HOVER_LIMIT * self.size));
    }
}

/// Whether the floor means anything for a gauge in a frame whose source is this high over it, in hover limits.
pub fn applies(kind: Flaw, source_height: f32) -> bool {
    match kind {
        Flaw::FeetHover => (-SUBMERGED..AIRBORNE).contains(&(source_height * HOVER_LIMIT)),
        Flaw::ThroughFloor => source_height * HOVER_LIMIT > -SUBMERGED,
        _ => true,
    }
}
