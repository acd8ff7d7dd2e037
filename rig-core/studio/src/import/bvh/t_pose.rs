//! A T-pose for a skeleton whose zero pose is folded up, as it is when every bone runs along its own X or Y axis.
//!
//! The take's mean pose is straightened from the pelvis out. Pointing a bone leaves its roll open. The motion shows
//! that for the limbs, whose knees and elbows are hinges, and for the feet, which lie flat when they are lowest. The
//! other bones roll to the nearest quarter turn from their parent, which is how such skeletons are built.

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::math::{angle_about, axis_angle, rotation_arc};
use rigsmith_core::internal::model::{Finger, JointId, Posed, Role, SIDES, Sided};

use super::axes::{is_within, mean_rotation, snapped_direction, snapped_rotation};
use super::body::{Body, Limb};
use super::take::Take;

/// A limb shows its hinge when the sine of its bend is at least this on average.
const CLEAR_BEND: f32 = 0.15;
/// Skeletons are built to hinge about one of the bone's axes, and captured limbs stray from it by this many degrees.
const STRAY_HINGE: f32 = 35.0;
/// A foot can be flat on the floor while its shin is within this many degrees of upright.
const MAX_SHIN_SLANT: f32 = 45.0;
/// One in so many of those frames, the lowest, has it flat.
const FLAT_ONE_IN: usize = 5;
/// A foot's bone that is within this many degrees of straight down does not show where the toes are.
const STEEP_FOOT: f32 = 20.0;

/// Faces +Z with +Y up. `up` is in the file's space.
pub fn t_pose(take: &Take, body: &Body, up: Vec3A) -> Posed {
    let mut pose = take.zero_pose();
    for joint in take.skeleton.descendants(body.pelvis) {
        pose.local.set_rotation(joint, mean_rotation(take.samples.iter().map(|pose| pose.local.rotation(joint))));
    }
    let in_body = |pose: &Posed| body.axes(pose).inverse() * take.orientation(pose, body.pelvis);
    pose.local.set_rotation(body.pelvis, snapped_rotation(mean_rotation(take.samples.iter().map(in_body))));
    pose.refresh_all(&take.skeleton);

    let mut figure = Straightener { take, body, pose };
    figure.trunk();
    figure.collars();
    for side in SIDES {
        let outwards = Vec3A::X * side.sign();
        figure.limb(body.arms[side], outwards, outwards.cross(Vec3A::Z));
        figure.hand(side, outwards);
        figure.limb(body.legs[side], Vec3A::NEG_Y, Vec3A::X);
        figure.foot(body.legs[side], up);
    }
    figure.pose
}

struct Straightener<'a> {
    take: &'a Take,
    body: &'a Body,
    pose: Posed,
}

impl Straightener<'_> {
    fn turn(&mut self, joint: JointId, rotation: Quat) {
        self.pose.turn(&self.take.skeleton, joint, rotation);
    }

    fn between(&self, from: JointId, to: JointId) -> Vec3A {
        self.pose.position(to) - self.pose.position(from)
    }

    /// Turns a joint so that its bone, if it has one, points along `wanted`.
    fn aim(&mut self, joint: JointId, wanted: Vec3A) {
        if let Some(bone) = self.take.bone_of(&self.pose, joint) {
            self.turn(joint, rotation_arc(bone, wanted));
        }
    }

    /// Turns a joint so that `next` lies along `wanted` from it.
    fn aim_at(&mut self, joint: JointId, next: JointId, wanted: Vec3A) {
        if self.take.has_length(self.between(joint, next)) {
            self.turn(joint, rotation_arc(self.between(joint, next), wanted));
        }
    }

    fn roll(&mut self, joint: JointId, axis: Vec3A, from: Vec3A, to: Vec3A) {
        self.turn(joint, axis_angle(axis, angle_about(axis, from, to)));
    }

    fn snap(&mut self, joint: JointId) {
        self.pose.local.set_rotation(joint, snapped_rotation(self.pose.local.rotation(joint)));
        self.pose.refresh(&self.take.skeleton, joint);
    }

    /// The mean of a direction of the take, as a joint carries it into this pose.
    fn carried<'p>(&self, joint: JointId, seen: impl ExactSizeIterator<Item = (&'p Posed, Vec3A)>) -> Vec3A {
        let count = seen.len() as f32;
        let sum: Vec3A = seen.map(|(pose, direction)| self.take.orientation(pose, joint).inverse() * direction).sum();
        self.take.orientation(&self.pose, joint) * sum / count
    }

    fn trunk(&mut self) {
        for pair in self.take.skeleton.path(self.body.pelvis, self.body.head).windows(2) {
            self.aim_at(pair[0], pair[1], Vec3A::Y);
            self.snap(pair[0]);
        }
        self.snap(self.body.head);
    }

    /// Collar bones keep their mean slope, made the same on both sides.
    fn collars(&mut self) {
        let collar = |side: Side| self.body.roles.get(Role::Shoulder(side));
        let Some((left, right)) = collar(Side::Left).zip(collar(Side::Right)) else { return };
        let (left_arm, right_arm) = (self.body.arms.left.upper, self.body.arms.right.upper);
        let mirror = Vec3A::new(-1.0, 1.0, 1.0);
        let wanted = self.between(left, left_arm) + self.between(right, right_arm) * mirror;
        self.aim_at(left, left_arm, wanted);
        self.aim_at(right, right_arm, wanted * mirror);
    }

    /// `hinge` is the axis about which the straightened limb is to bend.
    fn limb(&mut self, limb: Limb, along: Vec3A, hinge: Vec3A) {
        self.aim_at(limb.upper, limb.lower, along);
        let bend = |pose| limb.upper_bone(pose).normalize_or_zero().cross(limb.lower_bone(pose).normalize_or_zero());
        let found = self.carried(limb.upper, self.take.samples.iter().map(|pose| (pose, bend(pose))));
        if found.length() > CLEAR_BEND {
            let axes = self.take.orientation(&self.pose, limb.upper);
            self.roll(limb.upper, along, axes * snapped_direction(axes.inverse() * found, STRAY_HINGE), hinge);
        }
        self.aim_at(limb.lower, limb.end, along);
        self.snap(limb.lower);
        self.aim_at(limb.lower, limb.end, along);
    }

    /// Palm down, with straight fingers.
    fn hand(&mut self, side: Side, outwards: Vec3A) {
        let (skeleton, wrist) = (&self.take.skeleton, self.body.arms[side].end);
        let knuckle = |finger: Finger| self.body.roles.get(Role::Finger(side, finger, 0));
        let (index, little) = (knuckle(Finger::Index), knuckle(Finger::Little));
        match knuckle(Finger::Middle).or(index) {
            Some(knuckle) => self.aim_at(wrist, knuckle, outwards),
            None if skeleton.children(wrist).count() == 1 => self.aim(wrist, outwards),
            None => {}
        }
        if let Some((index, little)) = index.zip(little) {
            self.roll(wrist, outwards, self.between(little, index), Vec3A::Z);
        }
        self.snap(wrist);
        for joint in skeleton.descendants(wrist) {
            if let Some(parent) = skeleton.parent(joint).filter(|&parent| parent != wrist) {
                self.aim(joint, self.between(parent, joint));
                self.snap(joint);
            }
        }
    }

    /// Flat, with the toes ahead. A foot that never stands keeps its mean angle to the shin.
    fn foot(&mut self, leg: Limb, up: Vec3A) {
        let take = self.take;
        let is_standing = |pose: &&Posed| is_within(MAX_SHIN_SLANT, -leg.lower_bone(pose), up);
        // The middle of the foot is lowest when neither the heel nor the toes are raised.
        let height =
            |pose: &Posed| (pose.position(leg.end) + 0.5 * take.bone_of(pose, leg.end).unwrap_or_default()).dot(up);
        let mut flat: Vec<&Posed> = take.samples.iter().filter(is_standing).collect();
        if flat.is_empty() {
            return;
        }
        flat.sort_by(|a, b| height(a).total_cmp(&height(b)));
        flat.truncate(flat.len().div_ceil(FLAT_ONE_IN));
        for toe in take.skeleton.descendants(leg.end) {
            self.pose.local.set_rotation(toe, mean_rotation(flat.iter().map(|pose| pose.local.rotation(toe))));
        }
        let instep = self.carried(leg.end, flat.iter().map(|&pose| (pose, up)));
        self.turn(leg.end, rotation_arc(instep, Vec3A::Y));
        let bone = take.bone_of(&self.pose, leg.end);
        if let Some(bone) = bone.filter(|&bone| !is_within(STEEP_FOOT, bone, Vec3A::NEG_Y)) {
            self.roll(leg.end, Vec3A::Y, bone, Vec3A::Z);
        }
    }
}
