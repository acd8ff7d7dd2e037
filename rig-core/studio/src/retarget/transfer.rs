//! One frame of a humanoid's clip on another, by the directions of its bones.
//!
//! The target is first put into the source's reference pose, limb by limb. From there each bone takes the model-space
//! turn that its counterpart makes. Bone axes never come into it.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::ClipSource;
use rigsmith_core::internal::math::{along_segment, axis_angle, twist_about};
use rigsmith_core::internal::model::{Clip, Humanoid, JointId, PerSide, Posed, Role, SIDES};

use super::alignment::alignment;
use super::arm_space::spread_arm;
use super::followers::Followers;
use super::reference::Reference;
use super::sunken_rest::lift_to_floor;
use super::{Figure, bent_legs};

/// A bone that carries the hips and the legs stands in for the hips, if it is within this many legs' lengths of them.
const NEAR_PELVIS: f32 = 0.5;

/// One bone of the target and what drives it.
struct Link {
    joint: JointId,
    driver: JointId,
    /// The bone's turn from its own rest into the source's rest pose.
    alignment: Quat,
}

/// A bone that takes a part of a wrist's twist.
struct TwistShare {
    joint: JointId,
    share: f32,
}

pub struct Transfer<'a> {
    pub source: Reference<'a>,
    pub target: Reference<'a>,
    /// From the source's model space to the target's.
    pub facing: Quat,
    /// The bone that the hips' motion is given to.
    pub hips: JointId,
    /// The target's legs over the source's.
    pub leg_ratio: f32,
    /// The move that stands the source's reference pose on its clip's floor.
    pub rest_lift: Vec3A,
    pub followers: Followers,
    /// How much lower the target's pelvis is when it folds its legs as the source stands.
    crouch: f32,
    /// Parents first.
    links: Vec<Link>,
    /// Whether the target's leg stands folded.
    is_bent: PerSide<bool>,
    /// For each side, the bones that take a part of the wrist's twist, parents first.
    twist_shares: PerSide<Vec<TwistShare>>,
    arm_space: f32,
    scale_keys: bool,
}

impl<'a> Transfer<'a> {
    /// `None` unless both have hips.
    pub fn new(source: Figure<'a>, target: Figure<'a>, clip: &Clip, settings: &ClipSource) -> Option<Self> {
        source.roles.get(Role::Hips)?;
        let trunk = target.roles.get(Role::Hips)?;
        let (source, target) = (Reference::of_source(source), Reference::new(target));
        let facing = target.frame * source.frame.inverse();
        let mut alignments = BTreeMap::<Role, Quat>::new();
        let mut links = Vec::new();
        for role in Role::all() {
            let Some(joint) = target.roles.get(role) else { continue };
            let Some(driver) = driver_of(role, source.roles, target.roles) else { continue };
            let alignment = alignment(&source, &target, role, facing, &alignments);
            alignments.insert(role, alignment);
            let degrees = settings
                .reference_turns
                .get(&role.name())
                .map(|&turn| Vec3A::from(turn))
                .filter(|turn| turn.is_finite());
            let correction =
                Quat::from_scaled_axis((target.frame * degrees.unwrap_or_default() * 1_f32.to_radians()).into());
            links.push(Link { joint, driver, alignment: alignment * correction });
        }
        let thighs = target.roles.present(SIDES.map(Role::UpperLeg));
        let carrier = thighs.into_iter().try_fold(trunk, |a, b| target.skeleton.common_ancestor(a, b));
        let is_near = |&joint: &JointId| {
            target
                .leg_length()
                .is_none_or(|leg| target.position(joint).distance(target.pelvis(&target.pose)) < NEAR_PELVIS * leg)
        };
        let hips = carrier.filter(is_near).unwrap_or(trunk);
        links.iter_mut().filter(|link| link.joint == trunk).for_each(|link| link.joint = hips);
        links.sort_by_key(|link| link.joint);
        let by_size = target.roles.body_size(target.skeleton) / source.roles.body_size(source.skeleton);
        // A straight leg takes on the fold of the source's, so it is their bones that correspond.
        let their_leg = if target.has_bent_leg(Side::Left) { None } else { source.length(&Role::leg(Side::Left)[..3]) };
        let legs = target.leg_length().zip(their_leg.filter(|&length| length > 0.0).or(source.leg_length()));
        let leg_ratio = legs.map_or(by_size, |(ours, theirs)| ours / theirs);
        Some(Self {
            facing,
            hips,
            leg_ratio,
            crouch: target
                .leg_length()
                .zip(source.leg_length())
                .map_or(0.0, |(ours, theirs)| ours - theirs * leg_ratio),
            rest_lift: lift_to_floor(&source, clip).unwrap_or_default(),
            followers: Followers::find(&target, hips, settings.carry_markers),
            links,
            is_bent: PerSide::from_fn(|side| target.has_bent_leg(side)),
            twist_shares: PerSide::from_fn(|side| twist_shares(&target, side).unwrap_or_default()),
            arm_space: settings.arm_space,
            scale_keys: settings.scale_keys,
            source,
            target,
        })
    }

    /// From the source's model space to the target's, at the target's size and on its floor.
    pub fn placement(&self) -> Affine3A {
        let Self { source, target, .. } = self;
        let pelvis = source.pelvis(&source.pose) + self.rest_lift;
        let place = target.pelvis(&target.pose) - target.up() * self.crouch - self.facing * pelvis * self.leg_ratio;
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.leg_ratio), self.facing, place.into())
    }

    /// `twists` has each wrist's twist in the frame before, and is updated.
    pub fn apply(&self, played: &Posed, twists: &mut PerSide<f32>) -> Posed {
        let Self { source, target, .. } = self;
        let mut pose = target.pose.clone();
        for link in &self.links {
            let turn = self.facing * source.turn(played, link.driver) * self.facing.inverse() * link.alignment;
            target.set_turn(&mut pose, link.joint, turn);
        }
        self.followers.carry(target, &mut pose);
        let travel = source.pelvis(played) - source.pelvis(&source.pose) - self.rest_lift;
        let moved = target.pelvis(&pose) - target.pelvis(&target.pose);
        let place =
            pose.position(self.hips) + self.facing * travel * self.leg_ratio - moved - target.up() * self.crouch;
        pose.move_to(target.skeleton, self.hips, place);
        self.followers.carry(target, &mut pose);
        for side in SIDES {
            spread_arm(target.skeleton, target.roles, &mut pose, side, self.arm_space);
            if let Some(span) = self.bent_leg_span(played, side) {
                bent_legs::reach(target, &mut pose, side, span);
            }
        }
        self.followers.carry(target, &mut pose);
        SIDES.into_iter().for_each(|side| self.spread_twist(&mut pose, side, &mut twists[side]));
        if self.scale_keys {
            self.copy_scales(played, &mut pose);
        }
        pose
    }

    /// From the target's hip to where its ankle belongs.
    fn bent_leg_span(&self, played: &Posed, side: Side) -> Option<Vec3A> {
        if !self.is_bent[side] {
            return None;
        }
        let ends = [Role::UpperLeg(side), Role::Foot(side)];
        let [hip, ankle] = ends.map(|role| self.source.roles.get(role).map(|joint| played.position(joint)));
        Some(self.facing * (ankle? - hip?) * self.target.length(&ends)? / self.source.length(&ends)?)
    }

    /// Each axis of a bone grows as the nearest axis of its driver does.
    fn copy_scales(&self, played: &Posed, pose: &mut Posed) {
        let Self { source, target, .. } = self;
        for link in &self.links {
            let growth = played.local.get(link.driver).scale / source.skeleton.rest().get(link.driver).scale;
            if !growth.is_finite() || growth.abs_diff_eq(Vec3A::ONE, 1e-4) {
                continue;
            }
            let axes =
                |matrix: glam::Mat3A| [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec3A::normalize_or_zero);
            let theirs = axes(source.pose.model[link.driver].matrix3).map(|axis| self.facing * axis);
            let along =
                |axis: Vec3A| Vec3A::from(theirs.map(|other| other.dot(link.alignment * axis).powi(2))).dot(growth);
            let mut local = pose.local.get(link.joint);
            local.scale *= Vec3A::from(axes(target.pose.model[link.joint].matrix3).map(along));
            pose.local.set(link.joint, &local);
            pose.refresh(target.skeleton, link.joint);
        }
    }

    /// Shares a wrist's twist along the forearm, so that the skin does not wring at one place.
    fn spread_twist(&self, pose: &mut Posed, side: Side, last_twist: &mut f32) {
        let target = &self.target;
        let Some((forearm, hand)) = target.roles.get(Role::LowerArm(side)).zip(target.roles.get(Role::Hand(side)))
        else {
            return;
        };
        let (elbow, wrist) = (pose.position(forearm), pose.position(hand));
        if !target.skeleton.carries(forearm, hand) {
            return;
        }
        let Some(axis) = (wrist - elbow).try_normalize() else { return };
        let hand_turn = target.turn(pose, hand);
        let twist = twist_about(axis, hand_turn * target.turn(pose, forearm).inverse());
        // The hand's angle wraps at half a turn, and a share of it must not. No wrist goes on to a whole turn.
        let unwrapped = twist + TAU * ((*last_twist - twist) / TAU).round();
        let twist = if unwrapped.abs() < 0.75 * TAU { unwrapped } else { twist };
        *last_twist = twist;
        let forearm_turn = target.turn(pose, forearm);
        for &TwistShare { joint, share } in &self.twist_shares[side] {
            let wanted = axis_angle(axis, twist * share) * forearm_turn;
            target.set_turn(pose, joint, wanted);
        }
        target.set_turn(pose, hand, hand_turn);
    }
}

/// The bones that lie along a forearm, each with how far along. With none, the forearm itself takes half.
fn twist_shares(figure: &Reference, side: Side) -> Option<Vec<TwistShare>> {
    let Reference { skeleton, roles, .. } = *figure;
    let (forearm, hand) = roles.get(Role::LowerArm(side)).zip(roles.get(Role::Hand(side)))?;
    let (elbow, wrist) = (figure.position(forearm), figure.position(hand));
    let along = |joint: JointId| {
        let (fraction, off) = along_segment(elbow, wrist, figure.position(joint));
        let is_on_it = (-0.02..1.05).contains(&fraction) && off < 0.1 * wrist.distance(elbow);
        (is_on_it && !skeleton.carries(hand, joint) && !skeleton.carries(joint, forearm)).then_some(fraction)
    };
    let is_twist = |joint: JointId| skeleton.subtree(joint).filter_map(along).any(|fraction| fraction >= 0.15);
    // A Biped's twist bones hang from the upper arm, beside the forearm.
    let near = skeleton.subtree(skeleton.parent(forearm).unwrap_or(forearm));
    let shares = near.filter_map(|joint| Some(TwistShare { joint, share: along(joint)?.clamp(0.0, 1.0) }));
    let shares: Vec<_> = shares.filter(|bone| is_twist(bone.joint)).collect();
    Some(if shares.is_empty() { vec![TwistShare { joint: forearm, share: 0.5 }] } else { shares })
}

/// The source joint for a target role. The target's highest spine bone follows the source's highest, so that the
/// shoulders turn as far whatever the number of bones.
fn driver_of(role: Role, source: &Humanoid, target: &Humanoid) -> Option<JointId> {
    let spine = [Role::UpperChest, Role::Chest, Role::Spine];
    if spine.into_iter().find(|&role| target.get(role).is_some()) == Some(role) {
        return spine.into_iter().find_map(|role| source.get(role));
    }
    source.get(role)
}
