//! The arm on its way between where the pose has it and where a prop rests.
//!
//! The wrist follows the chord between the two, with two bulges: `4f(1 - f)` takes it round the front of the body, and
//! `27/4 f²(1 - f)` brings it in to the prop from a side that is free. Both are zero at the ends, so neither end jumps.

use std::f32::consts::PI;

use glam::{Quat, Vec3A};

use super::bind::Handler;
use crate::frame::{Bound, EndTarget, GoalWeights, IkPass};
use crate::model::math::{
    angle_about, angle_between, angle_of, axis_angle, reject, rotation_arc, scale_rotation, smoothstep,
};
use crate::model::{Posed, Role, Sided};
use crate::solve::{LimbPoints, TwoBone};

/// How far ahead the wrist swings when the arm turns half a circle about its shoulder, in lengths of the arm.
const SWING_AHEAD: f32 = 0.85;
/// A prop further from the shoulder than this many lengths of the arm is reached towards as if it were that near.
const MAX_DEMAND: f32 = 1.3;
/// These are in lengths of the hand. The room that the wrist leaves to the body halfway,
const BODY_ROOM: f32 = 0.6;
/// how far off the prop the open hand comes in from, and how far a prop is lifted clear of its place.
const APPROACH: f32 = 0.35;
const LIFT: f32 = 0.4;
/// The elbow's leaning outwards and down, against 1 for the side that would keep the wrist straight.
const ELBOW_OUT: f32 = 0.55;
const ELBOW_DOWN: f32 = 0.45;
/// A hand that has less than the first angle to turn, in radians, turns the shortest way, which keeps a mug level. From
/// the second on it turns with the forearm, since the shortest way may be one that no wrist can go.
const SHORT_TURN: f32 = 1.6;
const LONG_TURN: f32 = 2.4;

pub struct ArmMove<'a> {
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
    pub fn solve(&self, pass: &mut IkPass, pose: &mut Posed) {
        if self.fraction <= 0.0 {
            return;
        }
        let bound = pass.bound;
        let limb = &bound.limbs[self.handler.limb];
        let points = limb.points(pose);
        let chest =
            bound.torso.chest().map_or(bound.torso.frame, |chest| bound.torso.axes(&bound.skeleton, pose, chest));
        let path = self.path(bound, pose, &points, chest);
        let fold = pose.turn_from_rest(&bound.skeleton, limb.hinge().upper) * limb.fold(&bound.skeleton);
        let pole = self.elbow_pole(&points, chest);
        let job_at = |fraction: f32| {
            let target = path.at(fraction);
            // By way of the path's middle, since one arc from hanging to overhead could go round either side.
            let [start, middle, end] = [points.end, path.at(0.5 * fraction), target].map(|point| point - points.root);
            let swing = rotation_arc(middle, end) * rotation_arc(start, middle);
            let job = TwoBone { points, target, fold, swivel: swing };
            let axis = end.normalize_or_zero();
            let elbow = reject(job.solve().upper * (points.mid - points.root), axis).normalize_or_zero();
            let wanted = elbow.lerp(reject(pole, axis), fraction);
            TwoBone { swivel: axis_angle(axis, angle_about(axis, elbow, wanted)) * swing, ..job }
        };
        let job = job_at(self.fraction);

        let free = pose.turn_from_rest(&bound.skeleton, limb.end);
        let whole_turn = self.contact.turn * free.inverse();
        let shortest = scale_rotation(whole_turn, self.fraction) * free;
        let wrist_turn = (job_at(1.0).solve().lower * free).inverse() * self.contact.turn;
        let with_forearm = job.solve().lower * free * scale_rotation(wrist_turn, self.fraction);
        let share = smoothstep(SHORT_TURN, LONG_TURN, angle_of(whole_turn));
        let turn = scale_rotation(with_forearm * shortest.inverse(), share) * shortest;

        pass.work.goals[self.handler.limb] = None;
        pass.blend_goal(pose, self.handler.limb, EndTarget { position: job.target, turn }, GoalWeights::both(1.0));
        let mut goal = pass.goal(pose, self.handler.limb).goal;
        goal.swivel = job.swivel;
        limb.solve(&bound.skeleton, pose, &goal);
    }

    /// `chest` has +X to the left, +Y up and +Z ahead.
    fn path(&self, bound: &Bound, pose: &Posed, points: &LimbPoints, chest: Quat) -> Path {
        let hand_length = self.handler.hand_length;
        let length = bound.limbs[self.handler.limb].length;
        let start = points.end;
        let end = points.root + (self.contact.position - points.root).clamp_length_max(MAX_DEMAND * length);
        let ahead = chest * Vec3A::Z;
        let swing = angle_between(start - points.root, end - points.root) / PI;
        let mut bulge = SWING_AHEAD * length * swing * swing;
        let middle = start.midpoint(end) + ahead * bulge;
        let is_in_the_way = |role: Role| Role::TRUNK.contains(&role);
        if let Some((_, gap)) = bound.body.nearest(&bound.skeleton, pose, middle, is_in_the_way) {
            bulge += (BODY_ROOM * hand_length - gap.distance).max(0.0);
        }
        let off_palm = self.contact.turn * -self.handler.palm;
        let clear = match (self.is_laden, self.is_on_body) {
            (true, false) => bound.contact.clip_floor.normal * LIFT,
            (true, true) => off_palm * LIFT,
            (false, _) => off_palm * APPROACH,
        };
        Path { start, end, round_body: ahead * bulge, clear_of_prop: clear * hand_length }
    }

    /// The side that the elbow goes to with the hand on the prop. It is a unit or less.
    fn elbow_pole(&self, points: &LimbPoints, chest: Quat) -> Vec3A {
        let forearm = self.contact.turn * self.handler.along;
        let axis = (self.contact.position - points.root).normalize_or_zero();
        let leaning = chest * Vec3A::new(ELBOW_OUT * self.handler.side.sign(), -ELBOW_DOWN, 0.0);
        let mut pole = chest.inverse() * (leaning - forearm);
        // An elbow that went inwards would be in the ribs.
        pole.x = self.handler.side.sign() * (pole.x * self.handler.side.sign()).max(ELBOW_OUT);
        reject(chest * pole, axis).normalize_or_zero()
    }
}

/// The wrist's way, in model space.
struct Path {
    start: Vec3A,
    end: Vec3A,
    round_body: Vec3A,
    clear_of_prop: Vec3A,
}

impl Path {
    fn at(&self, fraction: f32) -> Vec3A {
        let hump = fraction * (1.0 - fraction);
        self.start.lerp(self.end, fraction) + self.round_body * 4.0 * hump + self.clear_of_prop * 6.75 * fraction * hump
    }
}
