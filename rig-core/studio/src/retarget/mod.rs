//! Playing one humanoid's clip on another.
//!
//! The target is first put into the source's rest pose, limb by limb. From there each bone takes the model-space turn
//! that its counterpart makes from rest. Bone axes never come into it, and neither does the rest pose of either.

mod alignment;
mod arm_space;
mod clearance;
mod face;
mod standing;
mod sunken_rest;

use std::f32::consts::TAU;

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::body::{BodyShape, BoundBody};
use rigsmith_core::internal::document::{match_by_name, match_shapes};
use rigsmith_core::internal::math::{along_segment, axis_angle, twist_about};
use rigsmith_core::internal::model::{
    Channel, Character, Clip, Humanoid, JointId, PerSide, Posed, Role, SIDES, Skeleton, frame_times,
};

use self::alignment::alignment;
use self::arm_space::spread_arm;
pub use self::arm_space::{MAX_ARM_SPACE, arm_space_needed};
pub use self::clearance::{clamp_to_ranges, clear_arms};
pub use self::face::{FaceRetarget, FaceSettings, FaceTracks};
pub use self::standing::{STANDING, standing_clip};
use self::sunken_rest::lift_to_floor;

/// Frames a second at which a clip is retargeted.
const RATE: f32 = 30.0;
/// A clip longer than this many frames is sampled more sparsely, to bound the memory.
const MAX_FRAMES: f32 = 20_000.0;

/// A skeleton with its roles.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub character: &'a Character,
    pub roles: &'a Humanoid,
}

/// The keys a second that a clip gets on the target, where its length makes them fewer than usual.
pub fn thinned_rate(source: &Character, target: &Character, clip: &Clip) -> Option<f32> {
    let rate = MAX_FRAMES / clip.duration;
    (rate < RATE && same_skeleton(source, target, clip).is_none()).then_some(rate)
}

/// The clip on the target, unchanged if the skeletons match. `None` when they neither match nor are both humanoid.
/// `arm_space` is in degrees. With a `shape`, the clip is kept within it.
pub fn borrow_clip(
    source: Figure,
    target: Figure,
    clip: &Clip,
    name: &str,
    arm_space: f32,
    shape: Option<&BodyShape>,
) -> Option<Clip> {
    let shapes = match_shapes(&source.character.shapes, &target.character.shapes);
    if let Some(joints) = same_skeleton(source.character, target.character, clip) {
        return Some(clip.mapped(name, &joints, &shapes));
    }
    let mut retarget = Retarget::new(source, target)?;
    retarget.rest_lift = lift_to_floor(source, clip).unwrap_or_default();
    let times = key_times(clip.duration);
    let (from, to) = (retarget.from, retarget.to);
    let mut posed = Posed::at_rest(from);
    let mut weights = source.character.rest_weights();
    let compiled = clip.compiled(from.rest(), &weights);
    let mut twists = PerSide::default();
    let mut frames: Vec<_> = times
        .iter()
        .map(|&time| {
            compiled.sample(time, &mut posed.local, &mut weights);
            posed.refresh_all(from);
            retarget.apply(&posed, arm_space, &mut twists).local
        })
        .collect();
    if let Some(shape) = shape.map(|shape| BoundBody::new(shape, to, target.roles)) {
        clamp_to_ranges(target, &shape, &mut frames);
        clear_arms(target, &shape, &mut frames, |_, _| 1.0);
    }
    let frames: Vec<_> = frames.into_iter().map(|pose| (pose, Vec::new())).collect();
    let body = Clip::from_frames(name, &times, &frames, (to.rest(), &[]));
    Some(overlaid(&body, &clip.mapped(name, &[], &shapes)))
}

/// The tracks of both, with those of `over` where they drive the same thing, and its name and length.
pub fn overlaid(under: &Clip, over: &Clip) -> Clip {
    let mut both = Clip::new(&over.name, [under.tracks(), over.tracks()].concat());
    both.duration = over.duration;
    both
}

fn key_times(duration: f32) -> Vec<f32> {
    frame_times(duration, RATE.min(MAX_FRAMES / duration))
}

/// The joint map, if every bone that the clip turns is in the target, under the same parent and with the same rest.
fn same_skeleton(source: &Character, target: &Character, clip: &Clip) -> Option<Vec<Option<JointId>>> {
    // Only its table says what its nodes are. By name or place, the node for the look could pass for a root.
    if source.declared.vrm_animation.is_some() {
        return None;
    }
    let (from, to) = (&*source.skeleton, &*target.skeleton);
    let joints = match_by_name(from, to);
    let tolerance = 2e-3 * from.size();
    let agrees = |joint: JointId| {
        joints[joint].is_some_and(|counterpart| {
            let (a, b) = (from.rest_model()[joint], to.rest_model()[counterpart]);
            let same_parent =
                from.parent(joint).and_then(|p| joints[p]).is_none_or(|p| to.parent(counterpart) == Some(p));
            same_parent
                && a.translation.distance(b.translation) <= tolerance
                && a.matrix3.abs_diff_eq(b.matrix3, 0.02 * a.matrix3.x_axis.length())
                && from.rest().translation(joint).abs_diff_eq(
                    to.rest().translation(counterpart),
                    0.02 * from.rest().translation(joint).length() + 1e-4 * from.size(),
                )
        })
    };
    let turned = clip.tracks().iter().filter(|track| matches!(track.channel, Channel::Rotation(_)));
    // Tip markers come and go between exports of one skeleton.
    let mut bones = turned.filter_map(|track| track.channel.joint());
    let mut matched = 0;
    let all = bones.all(|joint| {
        matched += usize::from(joints[joint].is_some());
        agrees(joint) || (joints[joint].is_none() && from.subtree(joint).len() == 1)
    });
    (all && matched > 0).then_some(joints)
}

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

struct Retarget<'a> {
    from: &'a Skeleton,
    to: &'a Skeleton,
    roles: &'a Humanoid,
    source_roles: &'a Humanoid,
    /// From the source's model space to the target's.
    facing: Quat,
    /// Parents first.
    links: Vec<Link>,
    hips: JointId,
    /// The target's legs over the source's.
    leg_ratio: f32,
    /// The move that stands the source's rest pose on its clip's floor.
    rest_lift: Vec3A,
    /// For each side, the bones that take a part of the wrist's twist, parents first.
    twist_shares: PerSide<Vec<TwistShare>>,
}

impl<'a> Retarget<'a> {
    fn new(source: Figure<'a>, target: Figure<'a>) -> Option<Self> {
        let (from, to) = (&*source.character.skeleton, &*target.character.skeleton);
        source.roles.get(Role::Hips)?;
        let facing = target.roles.body_frame(to) * source.roles.body_frame(from).inverse();
        let mut alignments = std::collections::BTreeMap::<Role, Quat>::new();
        let mut links = Vec::new();
        for role in Role::all() {
            let Some(joint) = target.roles.get(role) else { continue };
            let Some(driver) = driver_of(role, source.roles, target.roles) else { continue };
            let alignment = alignment(source, target, role, facing, &alignments);
            alignments.insert(role, alignment);
            links.push(Link { joint, driver, alignment });
        }
        links.sort_by_key(|link| link.joint);
        let height = |figure: Figure| leg_height(&figure.character.skeleton, figure.roles);
        let trunk = target.roles.get(Role::Hips)?;
        let limbs = target.roles.present(SIDES.map(Role::UpperLeg));
        Some(Self {
            from,
            to,
            roles: target.roles,
            source_roles: source.roles,
            facing,
            hips: limbs.into_iter().try_fold(trunk, |a, b| to.common_ancestor(a, b)).unwrap_or(trunk),
            leg_ratio: height(target).zip(height(source)).map_or(to.size() / from.size(), |(a, b)| a / b),
            rest_lift: Vec3A::ZERO,
            links,
            twist_shares: PerSide::from_fn(|side| twist_shares(to, target.roles, side).unwrap_or_default()),
        })
    }

    /// `twists` has each wrist's twist in the frame before, and is updated.
    fn apply(&self, source: &Posed, arm_space: f32, twists: &mut PerSide<f32>) -> Posed {
        let (from, to) = (self.from, self.to);
        let mut pose = Posed::at_rest(to);
        for link in &self.links {
            let turn = self.facing * source.turn_from_rest(from, link.driver) * self.facing.inverse() * link.alignment;
            let joint = if self.roles.get(Role::Hips) == Some(link.joint) { self.hips } else { link.joint };
            pose.turn(to, joint, turn * pose.turn_from_rest(to, joint).inverse());
        }
        // The point between the hip joints travels, not the hips bone: that may be anywhere, even on the floor.
        let pelvis = |roles: &Humanoid, at: &dyn Fn(JointId) -> Vec3A| {
            let legs = roles.present(SIDES.map(Role::UpperLeg));
            let joints = if legs.len() == 2 { legs } else { roles.present([Role::Hips]) };
            joints.iter().map(|&joint| at(joint)).sum::<Vec3A>() / joints.len() as f32
        };
        let source_shift =
            pelvis(self.source_roles, &|joint| source.position(joint) - from.position(joint)) - self.rest_lift;
        let moved = pelvis(self.roles, &|joint| pose.position(joint) - to.position(joint));
        pose.move_to(to, self.hips, pose.position(self.hips) + self.facing * source_shift * self.leg_ratio - moved);
        for side in SIDES {
            spread_arm(to, self.roles, &mut pose, side, arm_space);
            self.attach(&mut pose, Role::LowerLeg(side), Role::Foot(side));
            self.attach(&mut pose, Role::LowerArm(side), Role::Hand(side));
            self.spread_twist(&mut pose, side, &mut twists[side]);
        }
        pose
    }

    /// Keeps a foot or a hand that is not a child of its limb on the end of it.
    fn attach(&self, pose: &mut Posed, limb: Role, end: Role) {
        let to = self.to;
        if let Some((limb, end)) = self.roles.get(limb).zip(self.roles.get(end)).filter(|&(a, b)| !to.carries(a, b)) {
            let offset = pose.turn_from_rest(to, limb) * (to.position(end) - to.position(limb));
            pose.move_to(to, end, pose.position(limb) + offset);
        }
    }

    /// Shares a wrist's twist along the forearm, so that the skin does not wring at one place.
    fn spread_twist(&self, pose: &mut Posed, side: Side, last_twist: &mut f32) {
        let to = self.to;
        let Some((forearm, hand)) = self.roles.get(Role::LowerArm(side)).zip(self.roles.get(Role::Hand(side))) else {
            return;
        };
        let (elbow, wrist) = (pose.position(forearm), pose.position(hand));
        if !to.carries(forearm, hand) {
            return;
        }
        let Some(axis) = (wrist - elbow).try_normalize() else { return };
        let hand_turn = pose.turn_from_rest(to, hand);
        let twist = twist_about(axis, hand_turn * pose.turn_from_rest(to, forearm).inverse());
        // The hand's angle wraps at half a turn, and a share of it must not. No wrist goes on to a whole turn.
        let unwrapped = twist + TAU * ((*last_twist - twist) / TAU).round();
        let twist = if unwrapped.abs() < 0.75 * TAU { unwrapped } else { twist };
        *last_twist = twist;
        let forearm_turn = pose.turn_from_rest(to, forearm);
        for &TwistShare { joint, share } in &self.twist_shares[side] {
            let wanted = axis_angle(axis, twist * share) * forearm_turn;
            pose.turn(to, joint, wanted * pose.turn_from_rest(to, joint).inverse());
        }
        pose.turn(to, hand, hand_turn * pose.turn_from_rest(to, hand).inverse());
    }
}

/// The bones that lie along a forearm, each with how far along. With none, the forearm itself takes half.
fn twist_shares(skeleton: &Skeleton, roles: &Humanoid, side: Side) -> Option<Vec<TwistShare>> {
    let (forearm, hand) = roles.get(Role::LowerArm(side)).zip(roles.get(Role::Hand(side)))?;
    let (elbow, wrist) = (skeleton.position(forearm), skeleton.position(hand));
    let along = |joint: JointId| {
        let (fraction, off) = along_segment(elbow, wrist, skeleton.position(joint));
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

/// The length of a leg's two bones or, with no knee, the hip's height over the skeleton's lowest joint.
fn leg_height(skeleton: &Skeleton, roles: &Humanoid) -> Option<f32> {
    let joints = roles.present(Role::leg(Side::Left).into_iter().take(3));
    let bones: f32 =
        joints.windows(2).map(|pair| skeleton.position(pair[0]).distance(skeleton.position(pair[1]))).sum();
    let up = roles.body_frame(skeleton) * Vec3A::Y;
    let floor = skeleton.joints().map(|joint| skeleton.position(joint).dot(up)).fold(f32::MAX, f32::min);
    let height = if joints.len() == 3 { bones } else { skeleton.position(*joints.first()?).dot(up) - floor };
    (height > 0.0).then_some(height)
}
