//! The arm on its way between where the pose has it and where a prop rests.
//!
//! The arm at the prop is posed afresh, and each joint is blended to it, so that no elbow snaps or flips on the way. A
//! small solve then puts the wrist on its path: the chord between the two ends, with two bulges. `4f(1 - f)` takes it
//! round the front of the body, and `27/4 f²(1 - f)` brings it in to the prop from a side that is free. Both are zero
//! at the ends, so neither end jumps.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3A};

use super::bind::Handler;
use crate::features::carry::{ArmPose, ArmTriangle, Obstacles};
use crate::frame::{Bound, EndTarget};
use crate::model::math::{angle_between, angle_of, scale_rotation, smoothstep};
use crate::model::{Posed, Role, Sided};
use crate::solve::{Goal, Hinge};

/// How far ahead the wrist swings when the arm turns half a circle about its shoulder, in lengths of the arm.
const SWING_AHEAD: f32 = 0.85;
/// These are in lengths of the hand. The room that the wrist leaves to the body halfway,
const BODY_ROOM: f32 = 0.7;
/// how far off the prop the open hand comes in from, and how far a hand or a prop is lifted clear of a surface.
const APPROACH: f32 = 0.3;
const LIFT: f32 = 0.45;
/// The elbow's leanings, against 1 for the side that would keep the wrist straight: outwards, down, and to where it is
/// when the arm is raised straight ahead. For a reach across the body, that last gives way to going round its front.
const ELBOW_OUT: f32 = 0.45;
const ELBOW_DOWN: f32 = 0.25;
const ELBOW_UNDER: f32 = 0.7;
/// A hand that has less than the first angle to turn, in radians, turns the shortest way, which keeps a mug level. From
/// the second on it turns with the forearm, since the shortest way may be one that no wrist can go.
const SHORT_TURN: f32 = 1.2;
const LONG_TURN: f32 = 2.0;
/// The middle of a shoulder's range: the wrist from it, in lengths of the arm, outwards, up and ahead; and the elbow's lift.
const EASY_WRIST: Vec3A = Vec3A::new(0.25, 0.0, 0.7);
const EASY_LIFT: f32 = 0.6;

pub struct ArmMove<'a> {
    pub bound: &'a Bound,
    pub handler: &'a Handler,
    /// The wrist when the hand is on the resting prop.
    pub contact: EndTarget,
    /// From 0, the arm is left as it is, to 1, it is at `contact`.
    pub fraction: f32,
    /// Whether the prop is in the hand.
    pub is_laden: bool,
    pub is_on_body: bool,
}

impl ArmMove<'_> {
    pub fn solve(&self, pose: &mut Posed) {
        let &Self { bound, contact, fraction, .. } = self;
        if fraction <= 0.0 {
            return;
        }
        let (skeleton, arm) = (&*bound.skeleton, &self.handler.arm);
        let chest = bound.carry.spine.chest_axes(bound, pose);
        arm.reach_with_collar(skeleton, pose, contact.position, fraction);
        let free = arm.hand(skeleton, pose);
        let wrist = contact.position - arm.shortfall(pose, contact.position);
        let triangle = arm.triangle(pose, wrist, chest * Vec3A::X);
        let obstacles = Obstacles::new(&bound.carry.obstacles, skeleton, pose);
        let lift = arm.clear_lift(&triangle, self.elbow_lift(&triangle, chest), &obstacles);
        self.blend_joints(pose, &ArmPose { triangle, lift, turn: contact.turn }, chest);

        let blended = arm.hand(skeleton, pose).turn;
        let whole_turn = contact.turn * free.turn.inverse();
        let to_shortest = scale_rotation(whole_turn, fraction) * free.turn * blended.inverse();
        let share = smoothstep(LONG_TURN, SHORT_TURN, angle_of(whole_turn).max(angle_of(to_shortest)));
        let turn = scale_rotation(to_shortest, share) * blended;
        let position = self.on_path(pose, free.position, &triangle, chest);
        arm.limb.solve(skeleton, pose, &Goal::at(position, Some(turn)));
    }

    /// Turns the shoulder, the elbow and the wrist their part of the way to an arm.
    fn blend_joints(&self, pose: &mut Posed, wanted: &ArmPose, chest: Quat) {
        let &Self { bound, fraction, .. } = self;
        let (skeleton, arm) = (&*bound.skeleton, &self.handler.arm);
        if arm.limb.detached {
            return arm.pose(skeleton, pose, wanted, fraction);
        }
        let easy_wrist = chest * (EASY_WRIST * Vec3A::new(arm.side.sign(), 1.0, 1.0)) * arm.limb.length;
        let triangle = arm.triangle(pose, arm.shoulder(pose) + easy_wrist, chest * Vec3A::X);
        let easy_shoulder = arm.turns(&ArmPose { triangle, lift: EASY_LIFT, turn: Quat::IDENTITY }).upper;

        let Hinge { upper, lower } = arm.limb.hinge();
        let [upper_now, lower_now, hand_now] =
            [upper, lower, arm.limb.end].map(|joint| pose.turn_from_rest(skeleton, joint));
        let goal = arm.turns(wanted);
        let shoulder = easy_shoulder
            * blend_about_identity(easy_shoulder.inverse() * upper_now, easy_shoulder.inverse() * goal.upper, fraction);
        let elbow = blend_about_identity(upper_now.inverse() * lower_now, goal.upper.inverse() * goal.lower, fraction);
        pose.turn(skeleton, upper, shoulder * upper_now.inverse());
        pose.turn(skeleton, lower, shoulder * elbow * pose.turn_from_rest(skeleton, lower).inverse());
        // In two halves, since twist bones take a turn the short way round.
        for share in [0.5 * fraction, fraction] {
            let wrist = blend_about_identity(lower_now.inverse() * hand_now, goal.lower.inverse() * wanted.turn, share);
            arm.limb.turn_end(skeleton, pose, shoulder * elbow * wrist);
        }
    }

    /// Where the wrist is on its way from `start` to the triangle's. `chest` has +X to the left, +Y up and +Z ahead.
    fn on_path(&self, pose: &Posed, start: Vec3A, triangle: &ArmTriangle, chest: Quat) -> Vec3A {
        let &Self { bound, handler, fraction, .. } = self;
        let (from, to) = (start - triangle.shoulder, triangle.wrist - triangle.shoulder);
        let ahead = chest * Vec3A::Z;
        let swing = angle_between(from, to) / PI;
        let mut bulge = SWING_AHEAD * handler.arm.limb.length * swing * swing;
        let middle = start.midpoint(triangle.wrist) + ahead * bulge;
        if let Some((_, gap)) = bound.body.nearest(&bound.skeleton, pose, middle, |role| Role::TRUNK.contains(&role)) {
            bulge += (BODY_ROOM * handler.hand_length - gap.distance).max(0.0);
        }
        let off_palm = self.contact.turn * -handler.palm * APPROACH;
        let up = bound.contact.clip_floor.normal * LIFT;
        let clear = match (self.is_on_body, self.is_laden) {
            (true, _) => off_palm,
            (false, true) => up,
            (false, false) => (off_palm + up).clamp_length_max(LIFT),
        };
        let hump = fraction * (1.0 - fraction);
        let bulges = ahead * bulge * 4.0 * hump + clear * handler.hand_length * 6.75 * fraction * hump;
        // The arm is never straighter on the way than at its ends.
        let longest = from.length().lerp(to.length(), fraction);
        triangle.shoulder + (from.lerp(to, fraction) + bulges).clamp_length_max(longest)
    }

    /// Where on its circle the elbow is with the hand on the prop, in radians.
    fn elbow_lift(&self, triangle: &ArmTriangle, chest: Quat) -> f32 {
        let outwards = self.handler.side.sign();
        let axis = chest.inverse() * (triangle.wrist - triangle.shoulder).normalize_or_zero();
        let across_body = (-axis.x * outwards).max(0.0);
        let mut pole = chest.inverse() * (self.contact.turn * -self.handler.along);
        // An elbow that went inwards would be in the ribs.
        pole.x = outwards * ((pole.x * outwards).max(0.0) + ELBOW_OUT);
        pole += Vec3A::X.cross(axis) * ELBOW_UNDER * (1.0 - across_body) + Vec3A::new(0.0, -ELBOW_DOWN, across_body);
        let [under, outward] = [0.0, 0.5 * PI].map(|lift| triangle.elbow_side(lift).dot(chest * pole));
        outward.atan2(under)
    }
}

/// Blends two rotations as rotation vectors. The shortest way between two poses of a joint swaps sides when they are
/// half a turn apart. This way goes by the middle of the joint's range, and swaps only half a turn from that.
fn blend_about_identity(from: Quat, to: Quat, fraction: f32) -> Quat {
    let [from, to] = [from, to].map(|turn| if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis());
    Quat::from_scaled_axis(from.lerp(to, fraction))
}
