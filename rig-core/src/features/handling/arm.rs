//! The arm on its way between where the pose has it and where a prop rests.
//!
//! The arm at the prop is posed afresh, and each joint is blended to it, so that no elbow snaps or flips on the way. A
//! small solve then puts the wrist on its path: the chord between the two ends, with two bulges. `4f(1 - f)` takes it
//! round the front of the body, and `27/4 f²(1 - f)` brings it in to the prop from a side that is free. Both are zero
//! at the ends, so neither end jumps.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::Handler;
use crate::features::carry::{ArmPose, ArmTriangle, Obstacles};
use crate::frame::{Bound, EndTarget};
use crate::model::math::{angle_between, angle_of, axis_angle, rotation_arc, scale_rotation, smoothstep};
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
/// These are in radians. The most that the arm rolls from there about the line to its wrist, how much further outward
/// than inward a wish to roll is still followed, and over how much it is then given up.
const MAX_SWIVEL: f32 = 1.3;
const SWIVEL_BIAS: f32 = 0.7;
const SWIVEL_FADE: f32 = 0.9;
/// The cosine of half of the furthest that a joint is wound, which is about 290 degrees.
const OVERWOUND: f32 = -0.82;
/// In half circles about the shoulder. The chord of a wide swing passes so near the shoulder that the folded arm would
/// whip round, so from the first of these to the second the wrist is left to the joints.
const NARROW_SWING: f32 = 0.4;
const WIDE_SWING: f32 = 0.6;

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
    /// As the last frame left it.
    pub winding: Winding,
}

/// The shoulder's turn from the middle of its range and the wrist's from rest, with the hand on the prop. Each keeps its
/// sign from frame to frame, so an arm that has set out one way round goes on that way when the other becomes shorter.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Winding {
    shoulder: Quat,
    wrist: Quat,
}

impl ArmMove<'_> {
    pub fn solve(&self, pose: &mut Posed) -> Winding {
        let &Self { bound, contact, fraction, .. } = self;
        if fraction <= 0.0 {
            return self.winding;
        }
        let (skeleton, arm) = (&*bound.skeleton, &self.handler.arm);
        let chest = bound.carry.spine.chest_axes(bound, pose);
        arm.reach_with_collar(skeleton, pose, contact.position, fraction);
        let free = arm.hand(skeleton, pose);
        let wrist = contact.position - arm.shortfall(pose, contact.position);
        let triangle = arm.triangle(pose, wrist, chest * Vec3A::X);
        let easy_wrist = chest * (EASY_WRIST * Vec3A::new(arm.side.sign(), 1.0, 1.0)) * arm.limb.length;
        let easy = arm.triangle(pose, triangle.shoulder + easy_wrist, chest * Vec3A::X);
        let obstacles = Obstacles::new(&bound.carry.obstacles, skeleton, pose);
        let neutral = neutral_lift(&triangle, &easy);
        let lift = neutral + within_swivel(self.elbow_lift(&triangle, chest) - neutral);
        let lift = arm.clear_lift(&triangle, lift, &obstacles).min(neutral + MAX_SWIVEL);
        let winding = self.blend_joints(pose, &ArmPose { triangle, lift, turn: contact.turn }, &easy);

        let blended = arm.hand(skeleton, pose).turn;
        let whole_turn = contact.turn * free.turn.inverse();
        let to_shortest = scale_rotation(whole_turn, fraction) * free.turn * blended.inverse();
        let share = smoothstep(LONG_TURN, SHORT_TURN, angle_of(whole_turn).max(angle_of(to_shortest)));
        let turn = scale_rotation(to_shortest, share) * blended;
        let position = self.on_path(pose, free.position, &triangle, chest);
        arm.limb.solve(skeleton, pose, &Goal::at(position, Some(turn)));
        winding
    }

    /// Turns the shoulder, the elbow and the wrist their part of the way to an arm.
    fn blend_joints(&self, pose: &mut Posed, wanted: &ArmPose, easy: &ArmTriangle) -> Winding {
        let &Self { bound, fraction, .. } = self;
        let (skeleton, arm) = (&*bound.skeleton, &self.handler.arm);
        if arm.limb.detached {
            arm.pose(skeleton, pose, wanted, fraction);
            return self.winding;
        }
        let easy_shoulder = arm.hinged(easy, EASY_LIFT).upper;
        let goal = arm.hinged(&wanted.triangle, wanted.lift);
        let winding = Winding {
            shoulder: wound_as(easy_shoulder.inverse() * goal.upper, self.winding.shoulder),
            wrist: wound_as(goal.lower.inverse() * wanted.turn, self.winding.wrist),
        };
        let Hinge { upper, lower } = arm.limb.hinge();
        // With no twist bones, the forearm takes half of the wrist's twist.
        let forearm = (skeleton.position(arm.limb.end) - skeleton.position(lower)).normalize_or(Vec3A::X);
        let half_twist = forearm.dot(winding.wrist.xyz().into()).atan2(winding.wrist.w);
        let roll = if arm.limb.twists.is_empty() { axis_angle(forearm, half_twist) } else { Quat::IDENTITY };

        let [upper_now, lower_now, hand_now] =
            [upper, lower, arm.limb.end].map(|joint| pose.turn_from_rest(skeleton, joint));
        let shoulder = easy_shoulder * blend(easy_shoulder.inverse() * upper_now, winding.shoulder, fraction);
        let bent = wound_as(goal.upper.inverse() * goal.lower, Quat::IDENTITY);
        let elbow = blend(upper_now.inverse() * lower_now, bent * roll, fraction);
        pose.turn(skeleton, upper, shoulder * upper_now.inverse());
        pose.turn(skeleton, lower, shoulder * elbow * pose.turn_from_rest(skeleton, lower).inverse());
        // In two halves, since twist bones take a turn the short way round.
        for share in [0.5 * fraction, fraction] {
            let wrist = blend(lower_now.inverse() * hand_now, roll.inverse() * winding.wrist, share);
            arm.limb.turn_end(skeleton, pose, shoulder * elbow * wrist);
        }
        winding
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
        let approach = clear * handler.hand_length * 6.75 * fraction * hump;
        // The arm is never straighter on the way than at its ends.
        let longest = from.length().lerp(to.length(), fraction);
        let by_chord = (from.lerp(to, fraction) + ahead * bulge * 4.0 * hump + approach).clamp_length_max(longest);
        let blended = pose.position(handler.arm.limb.end) - triangle.shoulder;
        let by_joints = (blended + approach).clamp_length_max(longest.max(blended.length()));
        triangle.shoulder + by_chord.lerp(by_joints, smoothstep(NARROW_SWING, WIDE_SWING, swing))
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
        lift_towards(triangle, chest * pole)
    }
}

fn lift_towards(triangle: &ArmTriangle, pole: Vec3A) -> f32 {
    let [under, outward] = [0.0, 0.5 * PI].map(|lift| triangle.elbow_side(lift).dot(pole));
    outward.atan2(under)
}

/// The lift of an arm that has swung to the triangle from the middle of its range, with no roll.
fn neutral_lift(triangle: &ArmTriangle, easy: &ArmTriangle) -> f32 {
    let swing = rotation_arc(easy.wrist - easy.shoulder, triangle.wrist - triangle.shoulder);
    lift_towards(triangle, swing * easy.elbow_side(EASY_LIFT))
}

/// As much of a roll of the arm as a shoulder gives. It fades out where the two ways round meet, so it never jumps.
fn within_swivel(angle: f32) -> f32 {
    let from_middle = (angle - SWIVEL_BIAS + PI).rem_euclid(2.0 * PI) - PI;
    (from_middle + SWIVEL_BIAS).clamp(-MAX_SWIVEL, MAX_SWIVEL) * smoothstep(PI, PI - SWIVEL_FADE, from_middle.abs())
}

/// The rotation with the sign that is nearer to `last`, unless that has wound it most of a whole turn.
fn wound_as(turn: Quat, last: Quat) -> Quat {
    let nearer = if turn.dot(last) < 0.0 { -turn } else { turn };
    if nearer.w < OVERWOUND { -nearer } else { nearer }
}

/// Blends a joint's turn to a wound one, as rotation vectors. That way goes by the middle of the joint's range.
fn blend(from: Quat, to: Quat, fraction: f32) -> Quat {
    Quat::from_scaled_axis(wound_as(from, Quat::IDENTITY).to_scaled_axis().lerp(to.to_scaled_axis(), fraction))
}
