//! The arms that grant a wish with least strain, on the character at rest, by compass search from a few starts.
//!
//! The cost is a sum of squares: the miss of each part of the wish, each wrist's angles, each elbow's lift, and whatever
//! is inside the body, under the floor or out of reach. Each is over the amount that is just noticed.

use std::f32::consts::TAU;

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::carry::{BoundCarry, CarryArm, Elbows, Obstacles, Rod};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::{angle_about, axis_angle};
use rigsmith_core::internal::model::{Posed, Role, SIDES, Sided};

use super::rounded;
use super::wish::Wish;

/// Lengths that are just noticed, in arms: off the wished place, inside the body or the floor, and out of reach.
const MISPLACED: f32 = 0.1;
const INSIDE: f32 = 0.012;
const TOO_FAR: f32 = 0.015;
/// The room that is left round the body and over the floor for a walk, in arms.
const ROOM: f32 = 0.02;
const FLOOR_ROOM: f32 = 0.12;
/// A wrist that holds something is at ease bent a little back. These and the rest are in radians.
const EASY_BEND: f32 = -0.2;
const BEND: f32 = 0.5;
const TO_THUMB: f32 = 0.25;
const TO_LITTLE_FINGER: f32 = 0.42;
const TWIST: f32 = 1.1;
const EASY_LIFT: f32 = 0.25;
const LIFT: f32 = 0.4;
/// An elbow goes no further in under its arm than this, and no higher than this.
const LIFTS: std::ops::RangeInclusive<f32> = -0.3..=1.4;
/// The second wrist's strain counts this much, since the prop's place can mend little of it.
const SECOND_WRIST: f32 = 0.5;
const STARTS: usize = 6;
/// The search's first and last step, in radians, and the arms that it moves a hand for each of them.
const FIRST_STEP: f32 = 0.4;
const LAST_STEP: f32 = 0.002;
const ARMS_PER_RADIAN: f32 = 0.3;
const MAX_ROUNDS: usize = 300;
/// The hollow of the shoulder is this share of the way in to the spine, and this share of an arm over the joint.
const POCKET_INWARD: f32 = 0.33;
const POCKET_UP: f32 = 0.06;
/// A person's eyes over the shoulders, in arms.
const USUAL_EYE_HEIGHT: f32 = 0.38;

pub struct Body<'a> {
    bound: &'a Bound,
    carry: &'a BoundCarry,
    rest: Posed,
    obstacles: Obstacles,
    /// The height of the lowest foot, along the body's up.
    floor: Option<f32>,
    pub arm_length: f32,
    /// From the leading shoulder to the spine, in arms.
    pub half_width: f32,
    /// Over the leading shoulder.
    pub eye_height: f32,
}

/// The arms, in a carry's axes.
#[derive(Clone, Copy)]
pub struct Held {
    /// The wish's point: from the wrist in the hand's axes, and from the shoulder.
    point: Vec3A,
    place: Vec3A,
    /// The hand's axes.
    turn: Quat,
    lead_lift: f32,
    second_lift: f32,
}

impl Held {
    fn wished(wish: &Wish) -> Self {
        Self {
            point: wish.point,
            place: wish.place,
            turn: wish.first_turn(),
            lead_lift: EASY_LIFT,
            second_lift: EASY_LIFT,
        }
    }

    fn wrist(&self) -> Vec3A {
        self.place - self.turn * self.point
    }

    pub fn place(&self) -> Place {
        Place::new(rounded(self.wrist()).into(), self.turn.normalize())
    }

    pub fn elbows(&self) -> Elbows {
        let degrees = |lift: f32| lift.to_degrees().round();
        Elbows { lead: degrees(self.lead_lift), second: degrees(self.second_lift), ..Elbows::default() }
    }

    fn with_elbows_moved(self, step: f32) -> impl Iterator<Item = Self> {
        let moved = |lift: f32, by: f32| (lift + by).clamp(*LIFTS.start(), *LIFTS.end());
        [step, -step].into_iter().flat_map(move |by| {
            [
                Self { lead_lift: moved(self.lead_lift, by), ..self },
                Self { second_lift: moved(self.second_lift, by), ..self },
            ]
        })
    }

    fn with_hand_moved(self, step: f32, arm_length: f32) -> impl Iterator<Item = Self> {
        Vec3A::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(move |way| {
            [
                Self { place: self.place + way * step * ARMS_PER_RADIAN * arm_length, ..self },
                Self { turn: axis_angle(way, step) * self.turn, ..self },
            ]
        })
    }
}

impl<'a> Body<'a> {
    pub fn new(bound: &'a Bound, carry: &'a BoundCarry) -> Self {
        let rest = Posed::at_rest(&bound.skeleton);
        let (shoulder, arm_length) = (carry.lead.shoulder(&rest), carry.lead.limb.length);
        let height = |joint| rest.position(joint).dot(bound.torso.frame * Vec3A::Y);
        let feet = bound.humanoid.present(SIDES.into_iter().flat_map(|side| [Role::Foot(side), Role::Toes(side)]));
        let eyes = bound.torso.eyes.first().map(|&eye| height(eye) - height(carry.lead.limb.hinge().upper));
        Self {
            obstacles: Obstacles::new(&bound.carry.obstacles, &bound.skeleton, &rest),
            floor: feet.into_iter().map(height).reduce(f32::min),
            half_width: shoulder.distance(bound.carry.between_shoulders(&rest)) / arm_length,
            eye_height: eyes.unwrap_or(USUAL_EYE_HEIGHT * arm_length),
            arm_length,
            bound,
            carry,
            rest,
        }
    }

    fn side(&self) -> Side {
        self.carry.lead.side
    }

    /// 0 for a head with no capsule.
    pub fn head_radius(&self) -> f32 {
        let head = self.bound.body.capsules.iter().find(|capsule| capsule.role == Role::Head);
        head.map_or(0.0, |capsule| capsule.offsets.radius_at(0.5))
    }

    pub fn has_two_hands(&self) -> bool {
        self.carry.second.is_some()
    }

    /// In the leading hand's axes.
    pub fn to_second_hand(&self) -> Option<Vec3A> {
        (self.carry.lead.hand_axes.inverse() * self.carry.second.as_ref()?.from_lead.position).try_normalize()
    }

    /// A vector in the body's axes, from one that goes out to the leading hand's side.
    pub fn way(&self, outward: f32, up: f32, forward: f32) -> Vec3A {
        Vec3A::new(outward * self.side().sign(), up, forward)
    }

    /// The chest's axes in a carry's, when it is turned by so many radians.
    pub fn turned(&self, chest_turn: f32) -> Quat {
        Quat::from_rotation_y(chest_turn * self.side().sign())
    }

    /// Where a stock rests, on the front of the body, from the leading shoulder in the chest's axes.
    pub fn pocket(&self) -> Vec3A {
        /// The surface is looked for in this many steps along an arm's length.
        const STEPS: u8 = 200;
        let shoulder = self.carry.lead.shoulder(&self.rest);
        let upper_arm = self.bound.body.capsules.iter().find(|capsule| capsule.role == Role::UpperArm(self.side()));
        let least = upper_arm.map_or(self.carry.lead.radius, |capsule| capsule.offsets.start_radius);
        let inside = self.way(-POCKET_INWARD * self.half_width, POCKET_UP, 0.0) * self.arm_length;
        let at = |step: u8| inside.with_z(least + self.arm_length * f32::from(step) / f32::from(STEPS));
        let is_trunk = |role: Role| role.side().is_none() && !matches!(role, Role::Head | Role::Neck);
        let is_outside = |place: &Vec3A| {
            let point = shoulder + self.bound.torso.frame * *place;
            self.bound
                .body
                .nearest(&self.bound.skeleton, &self.rest, point, is_trunk)
                .is_none_or(|(_, gap)| gap.distance > 0.0)
        };
        (0..STEPS).map(at).find(is_outside).unwrap_or(at(0))
    }

    /// The share of the second arm's length that it takes to grant a wish exactly. 0 with one hand.
    pub fn second_reach(&self, wish: &Wish) -> f32 {
        let Some(second) = &self.carry.second else { return 0.0 };
        let (wrist, turn) = self.in_model(wish, &Held::wished(wish));
        second.arm.shoulder(&self.rest).distance(wrist + turn * second.from_lead.position) / second.arm.limb.length
    }

    pub fn fit(&self, wish: &Wish) -> Held {
        let wished = Held::wished(wish);
        let axis = wish.directions.first().map_or(Vec3A::Z, |direction| direction.wanted);
        let fits = (0..STARTS).map(|start| {
            let start = Held { turn: axis_angle(axis, TAU * start as f32 / STARTS as f32) * wished.turn, ..wished };
            self.search(wish, start, |held, step| {
                held.with_elbows_moved(step).chain(held.with_hand_moved(step, self.arm_length)).collect()
            })
        });
        fits.min_by(|a, b| self.cost(wish, a).total_cmp(&self.cost(wish, b))).unwrap_or(wished)
    }

    /// With the hands exactly as wished.
    pub fn fit_elbows(&self, wish: &Wish) -> Held {
        self.search(wish, Held::wished(wish), |held, step| held.with_elbows_moved(step).collect())
    }

    fn search(&self, wish: &Wish, mut best: Held, neighbours: impl Fn(Held, f32) -> Vec<Held>) -> Held {
        let mut least = self.cost(wish, &best);
        let mut step = FIRST_STEP;
        for _ in 0..MAX_ROUNDS {
            let costs = neighbours(best, step).into_iter().map(|held| (self.cost(wish, &held), held));
            match costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((cost, held)) if cost < least => (least, best) = (cost, held),
                _ if step < LAST_STEP => break,
                _ => step *= 0.5,
            }
        }
        best
    }

    /// The body is at rest, so it is the carry's axes that are turned against the chest.
    fn axes(&self, wish: &Wish) -> Quat {
        self.bound.torso.frame * self.turned(wish.chest_turn).inverse()
    }

    /// The leading wrist, and the hand's turn from rest.
    fn in_model(&self, wish: &Wish, held: &Held) -> (Vec3A, Quat) {
        let (axes, arm) = (self.axes(wish), &self.carry.lead);
        (arm.shoulder(&self.rest) + axes * held.wrist(), axes * held.turn * arm.hand_axes.inverse())
    }

    fn cost(&self, wish: &Wish, held: &Held) -> f32 {
        let (wrist, turn) = self.in_model(wish, held);
        let left = self.axes(wish) * Vec3A::X;
        let mut cost = self.noticed(held.place.distance(wish.place), MISPLACED);
        for direction in &wish.directions {
            cost += direction.weight * (held.turn * direction.in_hand).distance_squared(direction.wanted) * 4.0;
        }
        for rod in self.carry.outline.iter().chain([&self.carry.lead.fist]) {
            cost += self.intrusion(rod.moved(wrist, turn));
        }
        cost += self.arm_cost(&self.carry.lead, ArmTrial { wrist, turn, left, lift: held.lead_lift, wrist_share: 1.0 });
        if let Some(second) = &self.carry.second {
            let (wrist, turn) = (wrist + turn * second.from_lead.position, turn * second.from_lead.turn);
            let trial = ArmTrial { wrist, turn, left, lift: held.second_lift, wrist_share: SECOND_WRIST };
            cost += self.arm_cost(&second.arm, trial);
        }
        cost
    }

    fn noticed(&self, length: f32, just_noticed: f32) -> f32 {
        (length.max(0.0) / (just_noticed * self.arm_length)).powi(2)
    }

    fn intrusion(&self, rod: Rod) -> f32 {
        let up = self.bound.torso.frame * Vec3A::Y;
        let lowest = rod.start.dot(up).min(rod.end.dot(up)) - rod.radius;
        let sunk = self.floor.map_or(0.0, |floor| floor + FLOOR_ROOM * self.arm_length - lowest);
        let depth = self.obstacles.depth(&Rod { radius: rod.radius + ROOM * self.arm_length, ..rod });
        self.noticed(depth, INSIDE) + self.noticed(sunk, 4.0 * INSIDE)
    }

    fn arm_cost(&self, arm: &CarryArm, ArmTrial { wrist, turn, left, lift, wrist_share }: ArmTrial) -> f32 {
        let triangle = arm.triangle(&self.rest, wrist, left);
        let elbow = triangle.elbow(lift);
        let forearm = (triangle.wrist - elbow).normalize_or_zero();
        let (fingers, thumb) = (turn * arm.hand_axes * Vec3A::Z, turn * arm.hand_axes * Vec3A::Y);
        let palm = fingers.cross(thumb) * arm.side.sign();
        let bend = (-forearm.dot(palm)).atan2(forearm.dot(fingers));
        let spread = (-forearm.dot(thumb)).clamp(-1.0, 1.0).asin();
        // A forearm that is not twisted has the thumb on the side that the elbow folds to.
        let twist = angle_about(forearm, -triangle.elbow_side(lift), thumb);
        let strain = ((bend - EASY_BEND) / BEND).powi(2)
            + (spread / if spread > 0.0 { TO_THUMB } else { TO_LITTLE_FINGER }).powi(2)
            + (twist / TWIST).powi(4);
        wrist_share * strain
            + ((lift - EASY_LIFT) / LIFT).powi(2)
            + self.noticed(arm.shortfall(&self.rest, wrist).length(), TOO_FAR)
            + self.noticed(self.obstacles.depth(&Rod { start: elbow, end: triangle.wrist, radius: arm.radius }), INSIDE)
    }
}

/// In model space.
struct ArmTrial {
    wrist: Vec3A,
    /// The hand's, from rest.
    turn: Quat,
    left: Vec3A,
    lift: f32,
    wrist_share: f32,
}
