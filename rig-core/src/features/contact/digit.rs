//! Toe and finger contact: a sphere at the end of each digit stays above the plane.

use glam::Vec3A;

use super::settings::DigitMode;
use crate::model::math::{angle_about, axis_angle, clamp_angle, reject, rotation_arc, scale_rotation, smoothstep};
use crate::model::{JointId, Posed, Skeleton};
use crate::solve::{Plane, leverage, turn_to_clear};

/// How far a digit may be bent back at its root, in radians.
const MAX_LIFT: f32 = 1.5;
/// How far the outermost digit splays when it is pressed flat, in radians.
const MAX_SPLAY: f32 = 0.25;
/// How far a sticky digit swings sideways before its tip slips, in radians.
const MAX_STICK: f32 = 0.5;
/// A digit is laid down from within the first of these angles, in radians. Beyond the second it is raised on purpose.
const FULL_LAY_ANGLE: f32 = 0.45;
const NO_LAY_ANGLE: f32 = 0.8;

#[derive(Clone, Debug)]
pub struct DigitChain {
    /// From the root outwards, each under the one before.
    pub joints: Vec<JointId>,
    /// From the last joint to the sphere's centre, in model space at rest.
    pub tip: Vec3A,
    pub radius: f32,
    /// From each joint to the skin on its back, in model space at rest. Empty where that is not known.
    pub knuckles: Vec<Vec3A>,
    /// Its place across the hand or foot, from -1 at the outer edge to 1 at the inner.
    pub place: f32,
}

pub struct DigitJob<'a> {
    pub skeleton: &'a Skeleton,
    pub digit: &'a DigitChain,
    pub plane: Plane,
    /// Away from the sole and towards the inner edge, as posed.
    pub up: Vec3A,
    pub inward: Vec3A,
    pub mode: DigitMode,
    pub roll_stiffness: f32,
    pub weight: f32,
}

impl DigitChain {
    pub fn centre(&self, skeleton: &Skeleton, pose: &Posed) -> Vec3A {
        let last = self.joints[self.joints.len() - 1];
        pose.position(last) + pose.turn_from_rest(skeleton, last) * self.tip
    }

    /// Turns a digit that hovers down at its root, by `part` of the way to a plane.
    pub fn lay(&self, skeleton: &Skeleton, pose: &mut Posed, plane: &Plane, part: f32) {
        let root = pose.position(self.joints[0]);
        let centre = self.centre(skeleton, pose);
        let axis = plane.normal.cross(centre - root).normalize_or_zero();
        let to_touch = |point: Vec3A, radius: f32| {
            turn_to_clear(
                root,
                axis,
                point,
                &Plane { point: plane.point + plane.normal * radius, normal: -plane.normal },
            )
        };
        // A thumb lies on its side, where a knuckle can touch before the tip.
        let knuckles = self.knuckles(skeleton, pose, plane).skip(1).map(|knuckle| to_touch(knuckle, 0.0));
        let tip = to_touch(centre, self.radius);
        let angle = knuckles.fold(tip, f32::min) * smoothstep(NO_LAY_ANGLE, FULL_LAY_ANGLE, tip);
        pose.turn(skeleton, self.joints[0], axis_angle(axis, angle * part));
    }

    /// For each knuckle, the point of it that is nearest a plane. It is round on its back and sides, and has no pad:
    /// that is the sole's to look after.
    pub fn knuckles(&self, skeleton: &Skeleton, pose: &Posed, plane: &Plane) -> impl Iterator<Item = Vec3A> {
        self.joints.iter().zip(&self.knuckles).map(move |(&joint, &back)| {
            let radius = back.length();
            let facing = -(pose.turn_from_rest(skeleton, joint) * back).dot(plane.normal);
            pose.position(joint) - plane.normal * (radius * smoothstep(-0.8 * radius, -0.2 * radius, facing))
        })
    }
}

impl DigitJob<'_> {
    /// `landed` is where the sphere first touched, in model space. It is set on touching and cleared on leaving.
    pub fn run(&self, pose: &mut Posed, landed: &mut Option<Vec3A>) {
        let Self { skeleton, digit, .. } = *self;
        // The plane that the sphere's centre must stay above.
        let plane = Plane { point: self.plane.point + self.plane.normal * digit.radius, ..self.plane };
        let root = pose.position(digit.joints[0]);
        let centre = digit.centre(skeleton, pose);
        let depth = -plane.height(centre);
        if depth <= 0.0 {
            *landed = None;
            return;
        }
        let first = *landed.get_or_insert(centre);
        let length = digit.joints.windows(2).map(|pair| pose.position(pair[0]).distance(pose.position(pair[1])));
        let length = length.sum::<f32>() + digit.tip.length();
        // Everything below grows from nothing as the digit is pressed, so that it neither lands nor leaves with a jump.
        let pressed = smoothstep(0.0, 0.35 * length, depth) * self.weight;
        let sticky = match self.mode {
            DigitMode::Sticky => 1.0,
            DigitMode::StickySpread => 0.5,
            DigitMode::Spread => 0.0,
        };
        let heading = pose.position(digit.joints[digit.joints.len().min(2) - 1]) - root;
        let heading = if digit.joints.len() > 1 { heading + (centre - root) } else { centre - root };
        let lift_axis = heading.cross(self.up + plane.normal).normalize_or(self.inward);

        let pressed = pressed * leverage(centre - root, lift_axis, &plane);
        self.uncurl(pose, lift_axis, pressed * (1.0 - self.roll_stiffness) * (1.0 - sticky));
        let towards_inward = (centre - root).normalize_or_zero().cross(self.inward).dot(plane.normal);
        let splay = towards_inward * digit.place * MAX_SPLAY * pressed * (1.0 - sticky);
        pose.turn(skeleton, digit.joints[0], axis_angle(plane.normal, splay));
        self.lift(pose, lift_axis, &plane);
        if sticky > 0.0 {
            let firmness = smoothstep(0.0, 0.08 * length, depth) * self.weight;
            let now = digit.centre(skeleton, pose);
            self.stick(pose, lift_axis, now + reject(first - now, plane.normal) * sticky, firmness);
            self.lift(pose, lift_axis, &plane);
        }
    }

    /// Takes a fraction of the curl out of the joints after the root.
    fn uncurl(&self, pose: &mut Posed, axis: Vec3A, fraction: f32) {
        let joints = &self.digit.joints;
        for index in 1..joints.len() {
            let here = pose.position(joints[index]);
            let next = joints.get(index + 1).map_or(self.digit.centre(self.skeleton, pose), |&j| pose.position(j));
            let curl = angle_about(axis, next - here, here - pose.position(joints[index - 1]));
            pose.turn(self.skeleton, joints[index], axis_angle(axis, curl.max(0.0) * fraction));
        }
    }

    /// Turns the digit at its root until the sphere is clear.
    fn lift(&self, pose: &mut Posed, axis: Vec3A, plane: &Plane) {
        let root = pose.position(self.digit.joints[0]);
        let angle = turn_to_clear(root, axis, self.digit.centre(self.skeleton, pose), plane);
        if angle > 0.0 {
            pose.turn(self.skeleton, self.digit.joints[0], axis_angle(axis, angle.min(MAX_LIFT) * self.weight));
        }
    }

    /// Curls the digit until its sphere is as far from the root as `target`, then swings it there.
    fn stick(&self, pose: &mut Posed, axis: Vec3A, target: Vec3A, firmness: f32) {
        let skeleton = self.skeleton;
        let joints = &self.digit.joints;
        let root = pose.position(joints[0]);
        if let Some(&middle) = joints.get(1) {
            let knuckle = pose.position(middle);
            let (near, far) = (knuckle - root, self.digit.centre(skeleton, pose) - knuckle);
            let (a, b) = (reject(near, axis).length(), reject(far, axis).length());
            let span = target.distance_squared(root) - (near + far).dot(axis).powi(2);
            let wanted = ((span - a * a - b * b) / (2.0 * a * b).max(f32::MIN_POSITIVE)).clamp(-0.5, 1.0).acos();
            // A knuckle folds only one way.
            pose.turn(skeleton, middle, axis_angle(axis, (angle_about(axis, far, near) - wanted) * firmness));
        }
        let swing = rotation_arc(self.digit.centre(skeleton, pose) - root, target - root);
        pose.turn(skeleton, joints[0], scale_rotation(clamp_angle(swing, MAX_STICK), firmness));
    }
}
