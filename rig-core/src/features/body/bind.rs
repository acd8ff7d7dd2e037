use glam::Vec3A;

use super::capsule::{Gap, TaperedCapsule};
use super::joint::{JointAngles, JointAxes};
use super::settings::{AngleRange, BodyCapsule, BodyShape, RangeOfMotion};
use crate::document::{Fix, ProblemKind};
use crate::frame::{Binder, Bound, Edit, Feature, State};
use crate::model::{Humanoid, JointId, Posed, Role, SIDES, Skeleton};
#[cfg(feature = "setup")]
use crate::{setup::Filler, setup::Mapping};

/// The capsules and the ranges that can be used. Nothing that it is asked allocates.
#[derive(Clone, Debug, Default)]
pub struct BoundBody {
    pub capsules: Vec<BoundCapsule>,
    /// Each after those of the parts that it hangs from.
    pub ranges: Vec<BoundRange>,
}

#[derive(Clone, Copy, Debug)]
pub struct BoundCapsule {
    pub role: Role,
    pub joint: JointId,
    /// From the joint, in model space at rest.
    pub offsets: TaperedCapsule,
}

#[derive(Clone, Copy, Debug)]
pub struct BoundRange {
    pub role: Role,
    pub axes: JointAxes,
    pub min: JointAngles,
    pub max: JointAngles,
}

impl BoundCapsule {
    /// `None` when it has no bone, or a number that makes no shape.
    pub fn new(capsule: &BodyCapsule, roles: &Humanoid) -> Option<Self> {
        let role = Role::from_name(&capsule.role)?;
        let &BodyCapsule { start, end, start_radius, end_radius, .. } = capsule;
        let offsets = TaperedCapsule { start: start.into(), end: end.into(), start_radius, end_radius };
        capsule.is_valid().then_some(Self { role, joint: roles.get(role)?, offsets })
    }

    /// In model space. It moves and turns with its bone, and keeps its size.
    pub fn posed(&self, skeleton: &Skeleton, pose: &Posed) -> TaperedCapsule {
        let (origin, turn) = (pose.position(self.joint), pose.turn_from_rest(skeleton, self.joint));
        TaperedCapsule {
            start: origin + turn * self.offsets.start,
            end: origin + turn * self.offsets.end,
            ..self.offsets
        }
    }
}

impl BoundRange {
    /// `None` when the role has no angles to measure, or the limits make no range.
    pub fn new(role: Role, range: &RangeOfMotion, skeleton: &Skeleton, roles: &Humanoid) -> Option<Self> {
        let angles = |end: fn(&AngleRange) -> f32| JointAngles {
            bend: end(&range.bend).to_radians(),
            spread: end(&range.spread).to_radians(),
            twist: end(&range.twist).to_radians(),
        };
        let axes = JointAxes::new(skeleton, roles, role)?;
        range.is_valid().then(|| Self { role, axes, min: angles(|range| range.min), max: angles(|range| range.max) })
    }

    pub fn angles(&self, skeleton: &Skeleton, pose: &Posed) -> JointAngles {
        self.axes.angles_of(self.axes.turn(skeleton, pose))
    }

    pub fn clamp(&self, angles: JointAngles) -> JointAngles {
        angles.max(self.min).min(self.max)
    }
}

impl BoundBody {
    /// Leaves out the entries that [`Self::bind`] reports.
    pub fn new(shape: &BodyShape, skeleton: &Skeleton, roles: &Humanoid) -> Self {
        let range = |(name, range): (&String, _)| BoundRange::new(Role::from_name(name)?, range, skeleton, roles);
        let mut ranges: Vec<BoundRange> = shape.ranges.iter().filter_map(range).collect();
        ranges.sort_by_key(|range| range.role);
        let capsules = shape.capsules.values().filter_map(|capsule| BoundCapsule::new(capsule, roles));
        Self { capsules: capsules.collect(), ranges }
    }

    pub fn bind(binder: &mut Binder) -> Self {
        let rig = binder.rig;
        for (name, capsule) in &rig.body.capsules {
            let path = format!("body.capsules.{name}");
            check_role(binder, &path, &capsule.role);
            if !capsule.is_valid() {
                let message = "Its ends must be finite and its radii 0 or more, so it is left out.";
                binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
            }
        }
        for (name, range) in &rig.body.ranges {
            check_range(binder, name, range);
        }
        let has_arms = !binder.humanoid.present(SIDES.map(Role::UpperArm)).is_empty();
        if has_arms && rig.body.capsules.is_empty() && rig.clips.values().any(|clip| clip.keep_contacts) {
            let message = "The body has no capsules, so borrowed clips may put the arms inside it. Run Auto Setup.";
            binder.warning(ProblemKind::NoEffect, "body.capsules", message, Some(Fix::AutoSetup));
        }
        Self::new(&rig.body, binder.skeleton, &binder.humanoid)
    }

    pub fn range(&self, role: Role) -> Option<&BoundRange> {
        self.ranges.iter().find(|range| range.role == role)
    }

    /// From a point in model space to the nearest capsule of the roles that are `wanted`, and that capsule's role.
    pub fn nearest(
        &self,
        skeleton: &Skeleton,
        pose: &Posed,
        point: Vec3A,
        wanted: impl Fn(Role) -> bool,
    ) -> Option<(Role, Gap)> {
        let capsules = self.capsules.iter().filter(|capsule| wanted(capsule.role));
        let gaps = capsules.map(|capsule| (capsule.role, capsule.posed(skeleton, pose).gap(point)));
        gaps.min_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance))
    }
}

/// The role, if it has a bone. One whose bone is gone from the model has been reported with the roles.
fn check_role(binder: &mut Binder, path: &str, name: &str) -> Option<Role> {
    let Some(role) = Role::from_name(name) else {
        let message = format!("\"{name}\" is not a VRM 1.0 role, so this is left out. Name one such as leftUpperLeg.");
        binder.warning(ProblemKind::Missing, path, message, Some(Fix::Reset));
        return None;
    };
    if !binder.rig.humanoid.contains_key(name) {
        let message = format!("No bone is the {}, so this is left out. Give the role a bone.", role.label());
        binder.warning(ProblemKind::Missing, path, message, Some(Fix::AutoSetup));
    }
    binder.humanoid.get(role).map(|_| role)
}

fn check_range(binder: &mut Binder, name: &str, range: &RangeOfMotion) {
    let path = format!("body.ranges.{name}");
    let Some(role) = check_role(binder, &path, name) else { return };
    if JointAxes::new(binder.skeleton, &binder.humanoid, role).is_none() {
        let message =
            "Only a joint of the spine, the neck, an arm or a leg, under another role, has a range. Remove it.";
        binder.warning(ProblemKind::NoEffect, path, message, Some(Fix::Reset));
    } else if !range.is_valid() {
        let message = "Each angle needs a min that is not above its max, from -180 to 180, so the joint is left free.";
        binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
    }
}

impl Feature for BoundBody {
    type State = ();

    fn start(&self) {}

    /// So that any stage may ask where a capsule is.
    fn reads(&self, _: &Bound) -> Vec<JointId> {
        self.capsules.iter().map(|capsule| capsule.joint).collect()
    }

    fn carry_over(_: &Edit, _: &mut State) {}

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        super::setup::fill(filler, roles);
    }
}
