//! The person in a take: which joints are the limbs, and whether a pose of them stands.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::math::{angle_between, facing, quantile, rotation_arc};
use rigsmith_core::internal::model::{
    Character, Humanoid, JointId, Node, PerSide, Posed, Role, SIDES, Sided, Skeleton, Skin,
};
use rigsmith_core::internal::setup::map_roles;

use super::axes::{AXES, is_within, snapped_direction};
use super::take::Take;

/// A skeleton with more joints is not searched for a person.
const MAX_JOINTS: usize = 2_000;
/// How many frames vote on the roles.
const VOTERS: usize = 9;
/// A person's thigh and shin are longer than this many trunks, and a four-legged animal's are not.
const LONG_LEGS: f32 = 1.25;
/// In a standing pose, in degrees: how far the trunk leans, a leg's bones are from straight down, an elbow bends, and
/// a foot points from straight ahead.
const MAX_LEAN: f32 = 25.0;
const MAX_LEG_SLANT: f32 = 35.0;
const MAX_ELBOW_BEND: f32 = 60.0;
const MAX_FOOT_SLANT: f32 = 65.0;
/// How far an arm is from half raised, in degrees: anywhere from hanging to level, with some to spare.
const MAX_ARM_SLANT: f32 = 70.0;
/// How far a bone of a standing pose points from its mirror image, in degrees.
const MAX_ASYMMETRY: f32 = 20.0;
/// A body that faces this near to an axis, in degrees, is meant to face along it.
const NEAR_AXIS: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Limb {
    pub upper: JointId,
    pub lower: JointId,
    /// The wrist or the ankle.
    pub end: JointId,
}

impl Limb {
    pub fn upper_bone(self, pose: &Posed) -> Vec3A {
        pose.position(self.lower) - pose.position(self.upper)
    }

    pub fn lower_bone(self, pose: &Posed) -> Vec3A {
        pose.position(self.end) - pose.position(self.lower)
    }

    pub fn span(self, pose: &Posed) -> Vec3A {
        pose.position(self.end) - pose.position(self.upper)
    }
}

#[derive(Clone)]
pub struct Body {
    pub roles: Humanoid,
    /// The lowest joint that carries the hips, the legs and the head.
    pub pelvis: JointId,
    pub head: JointId,
    pub arms: PerSide<Limb>,
    pub legs: PerSide<Limb>,
}

impl Body {
    /// `None` for an animal, or for part of a person.
    pub fn find(take: &Take) -> Option<Self> {
        if take.skeleton.len() > MAX_JOINTS {
            return None;
        }
        let zero_pose = take.zero_pose();
        let standing = |up: Vec3A| Self::seen_in(take, &zero_pose, up).filter(|body| body.stands(take, &zero_pose));
        let moving = |up: Vec3A| Self::seen_in_motion(take, up).filter(|body| body.walks_on_two_legs(take));
        AXES.into_iter().find_map(standing).or_else(|| AXES.into_iter().find_map(moving))
    }

    /// The body that most frames agree on. Any one pose can mislead Auto Setup.
    fn seen_in_motion(take: &Take, up: Vec3A) -> Option<Self> {
        let voters = take.samples.iter().step_by(take.samples.len().div_ceil(VOTERS));
        let bodies: Vec<Self> = voters.filter_map(|pose| Self::seen_in(take, pose, up)).collect();
        let votes = |body: &&Self| {
            let agree = |other: &&Self| other.arms == body.arms && other.legs == body.legs && other.head == body.head;
            (bodies.iter().filter(agree).count(), body.roles.joints.len())
        };
        bodies.iter().max_by_key(votes).cloned()
    }

    /// What Auto Setup finds in one pose, with `up` turned to +Y.
    fn seen_in(take: &Take, pose: &Posed, up: Vec3A) -> Option<Self> {
        let skeleton = &take.skeleton;
        let node = |joint: JointId| {
            let mut rest = pose.local.get(joint);
            if skeleton.carries(joint, take.top) {
                rest.translation = Vec3A::ZERO;
            }
            if joint == take.root {
                rest.rotation = rotation_arc(up, Vec3A::Y) * rest.rotation;
            }
            let parent = skeleton.parent(joint).map(|parent| skeleton.node(parent));
            Node { name: skeleton.name(joint).to_owned(), parent, rest }
        };
        let posed = Skeleton::new(&skeleton.joints().map(node).collect::<Vec<_>>()).ok()?;
        let joints: Vec<JointId> = skeleton.subtree(take.top).collect();
        let inverse_binds: Vec<Affine3A> = joints.iter().map(|&joint| posed.rest_model()[joint].inverse()).collect();
        let character = Character { skins: vec![Skin { joints, inverse_binds }], ..Character::bare(Arc::new(posed)) };
        Self::with_roles(skeleton, map_roles(&character).humanoid())
    }

    fn with_roles(skeleton: &Skeleton, roles: Humanoid) -> Option<Self> {
        let limb = |upper: Role, lower: Role, end: Role| {
            let (upper, lower) = (roles.get(upper)?, roles.get(lower)?);
            let end = roles.get(end).or_else(|| skeleton.children(lower).next())?;
            (skeleton.carries(upper, lower) && skeleton.carries(lower, end)).then_some(Limb { upper, lower, end })
        };
        let arm = |side: Side| limb(Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side));
        let leg = |side: Side| limb(Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side));
        let arms = PerSide { left: arm(Side::Left)?, right: arm(Side::Right)? };
        let legs = PerSide { left: leg(Side::Left)?, right: leg(Side::Right)? };
        let head = roles.get(Role::Head).or(roles.get(Role::Neck))?;
        let mut carried = [legs.left.upper, legs.right.upper].into_iter().chain(roles.get(Role::Hips));
        let pelvis = carried.try_fold(head, |a, b| skeleton.common_ancestor(a, b))?;
        Some(Self { roles, pelvis, head, arms, legs })
    }

    /// An animal that is turned on its tail passes for a person, but its short legs stay square to its trunk.
    fn walks_on_two_legs(&self, take: &Take) -> bool {
        let (pose, leg) = (&take.samples[0], self.legs.left);
        let leg_length = leg.upper_bone(pose).length() + leg.lower_bone(pose).length();
        let slants = take.samples.iter().map(|pose| angle_between(-leg.span(pose), self.trunk(pose)));
        leg_length > LONG_LEGS * self.trunk(pose).length()
            || quantile(slants, 0.5).is_some_and(|slant| slant < MAX_LEG_SLANT.to_radians())
    }

    /// The point between the hip joints.
    pub fn centre(&self, pose: &Posed) -> Vec3A {
        pose.position(self.legs.left.upper).midpoint(pose.position(self.legs.right.upper))
    }

    /// From between the hip joints to between the shoulders.
    pub fn trunk(&self, pose: &Posed) -> Vec3A {
        pose.position(self.arms.left.upper).midpoint(pose.position(self.arms.right.upper)) - self.centre(pose)
    }

    pub fn left(&self, pose: &Posed) -> Vec3A {
        let across = |pair: PerSide<Limb>| pose.position(pair.left.upper) - pose.position(pair.right.upper);
        across(self.arms).normalize_or_zero() + across(self.legs).normalize_or_zero()
    }

    /// The rotation that takes +X to the body's left and +Y up its trunk.
    pub fn axes(&self, pose: &Posed) -> Quat {
        facing(self.left(pose).cross(self.trunk(pose)), self.trunk(pose))
    }

    /// As [`Self::axes`], for a pose that stands. A trunk leans a little by nature, and keeps that.
    pub fn standing_axes(&self, pose: &Posed) -> Quat {
        let up = snapped_direction(self.trunk(pose), MAX_LEAN);
        facing(snapped_direction(self.left(pose).cross(up), NEAR_AXIS), up)
    }

    /// Whether a pose can be a rest pose, once it is turned upright: legs down, feet ahead, and both sides alike.
    pub fn stands(&self, take: &Take, pose: &Posed) -> bool {
        let body_from_file = self.standing_axes(pose).inverse();
        let points = |bone: Vec3A, along: Vec3A, degrees: f32| is_within(degrees, body_from_file * bone, along);
        let mirrored = |bone: Vec3A| body_from_file * bone * Vec3A::new(-1.0, 1.0, 1.0);
        let are_alike = |PerSide { left, right }: PerSide<Limb>| {
            points(left.upper_bone(pose), mirrored(right.upper_bone(pose)), MAX_ASYMMETRY)
                && points(left.lower_bone(pose), mirrored(right.lower_bone(pose)), MAX_ASYMMETRY)
        };
        let side_stands = |side: Side| {
            let (arm, leg) = (self.arms[side], self.legs[side]);
            let half_raised = Vec3A::new(side.sign(), -1.0, 0.0);
            points(arm.span(pose), half_raised, MAX_ARM_SLANT)
                && is_within(MAX_ELBOW_BEND, arm.upper_bone(pose), arm.lower_bone(pose))
                && points(leg.upper_bone(pose), Vec3A::NEG_Y, MAX_LEG_SLANT)
                && points(leg.lower_bone(pose), Vec3A::NEG_Y, MAX_LEG_SLANT)
                && take.bone_of(pose, leg.end).is_none_or(|foot| points(foot, Vec3A::Z, MAX_FOOT_SLANT))
        };
        points(pose.position(self.head) - self.centre(pose), Vec3A::Y, MAX_LEAN)
            && are_alike(self.arms)
            && are_alike(self.legs)
            && SIDES.into_iter().all(side_stands)
    }
}
