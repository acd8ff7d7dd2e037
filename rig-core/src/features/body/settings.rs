use std::collections::BTreeMap;

use glam::Vec3A;

use super::roles::{mirrored_name, rest_direction};
use crate::model::math::rotation_arc;
use crate::model::{Humanoid, Role, Skeleton};

/// A limit this far from zero, in degrees, stops nothing.
const HALF_TURN: f32 = 180.0;

section! {
    /// The room that the body takes, and how far its joints go. By itself it changes no pose.
    BodyShape {
        /// Each under a name with no dot in it. Names that differ by `left` and `right` at their start are twins.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        capsules: BTreeMap<String, BodyCapsule> = BTreeMap::new(),
        /// By role. A joint with no entry is free.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        ranges: BTreeMap<String, RangeOfMotion> = BTreeMap::new(),
    }
}

section! {
    /// Two spheres and the cone between them.
    BodyCapsule {
        /// The role of the bone that carries it: `leftUpperLeg`.
        role: String = String::new(),
        /// From that bone's joint to the middle of the first sphere, in model space at rest.
        start: [f32; 3] = [0.0; 3],
        /// The same for the second sphere.
        end: [f32; 3] = [0.0; 3],
        start_radius: f32 = 0.0,
        end_radius: f32 = 0.0,
    }
}

section! {
    /// Measured from a T-pose with the palms down, whatever the rest pose. Both sides read the same numbers.
    RangeOfMotion {
        /// Positive is forward. A knee folds back, a wrist to its palm, and a foot and its toes lift.
        bend: AngleRange = AngleRange::default(),
        /// Positive is up for an arm, to the thumb for a wrist, outward for a leg, and left for the trunk.
        spread: AngleRange = AngleRange::default(),
        /// About the bone. Positive rolls an arm or a leg inward, and turns the trunk to the left.
        twist: AngleRange = AngleRange::default(),
    }
}

section! {
    /// In degrees, from -180 to 180.
    AngleRange {
        min: f32 = -HALF_TURN,
        max: f32 = HALF_TURN,
    }
}

impl AngleRange {
    pub const LIMIT: f32 = HALF_TURN;

    pub fn is_valid(&self) -> bool {
        -HALF_TURN <= self.min && self.min <= self.max && self.max <= HALF_TURN
    }
}

impl RangeOfMotion {
    pub fn is_valid(&self) -> bool {
        self.bend.is_valid() && self.spread.is_valid() && self.twist.is_valid()
    }
}

impl BodyCapsule {
    pub fn is_valid(&self) -> bool {
        let is_length = |radius: f32| radius >= 0.0 && radius.is_finite();
        Vec3A::from(self.start).is_finite()
            && Vec3A::from(self.end).is_finite()
            && is_length(self.start_radius)
            && is_length(self.end_radius)
    }

    /// Its twin on the other side of the body, also where the limbs do not rest alike. `None` when that has no bone.
    pub fn mirrored(&self, skeleton: &Skeleton, roles: &Humanoid) -> Option<Self> {
        let role = Role::from_name(&self.role)?;
        let twin = role.mirrored();
        roles.get(twin)?;
        let left = roles.body_frame(skeleton) * Vec3A::X;
        let directions = rest_direction(skeleton, roles, role).zip(rest_direction(skeleton, roles, twin));
        let turn = directions.map(|(ours, theirs)| rotation_arc(ours.reflect(left), theirs)).unwrap_or_default();
        let mirror = |offset: [f32; 3]| (turn * Vec3A::from(offset).reflect(left)).to_array();
        Some(Self { role: twin.name(), start: mirror(self.start), end: mirror(self.end), ..self.clone() })
    }
}

impl BodyShape {
    /// Gives a capsule's twin its mirror image. False when its name has no side, or the other side no bone.
    pub fn mirror_capsule(&mut self, skeleton: &Skeleton, roles: &Humanoid, name: &str) -> bool {
        let image = self.capsules.get(name).and_then(|capsule| capsule.mirrored(skeleton, roles));
        let Some((twin, image)) = mirrored_name(name).zip(image) else { return false };
        self.capsules.insert(twin, image);
        true
    }
}
