//! Bringing a barrel onto its target.
//!
//! The prop turns about a pivot: its stock in the shoulder, or else the shoulder itself. In the barrel's axes the line
//! of fire passes the pivot at some offset `(x, y)`, so a target at distance `d` is on it at `(x, y, sqrt(d² - x² - y²))`.
//! The turn that takes that point to the target is exact, with no iteration.

use glam::{Quat, Vec2, Vec3A, Vec3Swizzles};

use super::bind::{BoundAim, BoundCarry};
use super::hands::Hands;
use super::spine::SpineTurn;
use super::state::{BarrelState, CarryWeights};
use crate::frame::{Bound, EndTarget, Frame, State, angles_of, rotation_of};
use crate::model::math::{facing, rotation_arc, scale_rotation, smoothstep};
use crate::model::{Posed, Sided};
use crate::solve::Eased;

/// A target that moves further than this in a second, in radians, has leapt.
const LEAP: f32 = 3.5;
/// A prop that is this near to raised or lowered is there.
const ARRIVED: f32 = 1e-3;
/// The furthest target, in heights of the body. One that is further is aimed at in parallel.
const FAR: f32 = 1e3;
/// A target is taken to be at least this many times as far from the pivot as the muzzle is.
const NEAREST: f32 = 1.1;
/// How often the prop may be drawn in for a hand that cannot reach, and the share of an arm that is near enough.
const DRAWS: usize = 6;
const NEAR_ENOUGH: f32 = 2e-4;
/// Radians, at a full cheek weld: the face drops and rolls to the stock, and the neck cranes forward and aside.
const CHEEK_DROP: f32 = 0.17;
const CHEEK_ROLL: f32 = 0.24;
const CRANE: f32 = 0.3;

fn is_held(carry: &BoundCarry, state: &State) -> bool {
    let weight = &state.grips.stored[carry.grip].weight;
    carry.aim.is_some() && weight.value.max(weight.target) > 0.0
}

/// Where an aim's angles are measured from, while a prop that aims is in the hand.
pub fn aim_origin(bound: &Bound, state: &State) -> Option<Vec3A> {
    let carry = bound.carry.carries.iter().find(|carry| is_held(carry, state))?;
    Some(bound.skeleton.position(carry.lead.limb.hinge().upper))
}

pub fn advance(&Frame { bound, inputs, time, .. }: &Frame, state: &mut State, pose: &Posed) {
    if bound.carry.carries.is_empty() {
        return;
    }
    state.carry.weights.iter_mut().for_each(|weight| weight.step(time.ease_dt));
    let Some(aim) = bound.carry.carries.iter().find(|carry| is_held(carry, state)).and_then(|carry| carry.aim.as_ref())
    else {
        state.carry.barrel = BarrelState::default();
        return;
    };
    let (actions, barrel) = (&state.actions, &mut state.carry.barrel);
    let seconds = actions.aim_pace.seconds;
    barrel.origin = bound.carry.between_shoulders(pose);
    let resolved = inputs.resolve(actions.aim_target.map(|target| (target, 1.0)), bound, barrel.origin);
    // An action that aims does so straight ahead until it is given a target.
    barrel.is_wanted = resolved.is_some() || actions.aim_origin(&bound.actions).is_some();
    if barrel.is_wanted {
        let target = resolved.map_or(Vec3A::ZERO, |resolved| {
            let span = bound.torso.frame.inverse() * (resolved.point - barrel.origin);
            let nearness = (bound.torso.height / span.length()).min(FAR);
            angles_of(span).clamp(-aim.limits, aim.limits).extend(nearness).into()
        });
        let moved = target - std::mem::replace(&mut barrel.target, target);
        if barrel.raised.value <= 0.0 {
            barrel.lag = Eased::default();
        } else if moved.length() > LEAP * time.dt {
            barrel.lag.value -= moved;
        }
    }
    barrel.lag.step(Vec3A::ZERO, seconds, time.ease_dt);
    let wanted = f32::from(barrel.is_wanted);
    let raised = barrel.raised.step(wanted, seconds, time.ease_dt);
    if time.ease_dt > 0.0 && (raised - wanted).abs() < ARRIVED || !(0.0..=1.0).contains(&raised) {
        barrel.raised = Eased::at(raised.round().clamp(0.0, 1.0));
    }
}

pub struct AimJob<'a> {
    bound: &'a Bound,
    carry: &'a BoundCarry,
    pub aim: &'a BoundAim,
    pub weight: f32,
    second_weight: f32,
    barrel: &'a BarrelState,
}

impl<'a> AimJob<'a> {
    /// `None` unless this carry aims now.
    pub fn new(bound: &'a Bound, state: &'a State, carry: &'a BoundCarry, weights: CarryWeights) -> Option<Self> {
        let aim = carry.aim.as_ref()?;
        let weight = smoothstep(0.0, 1.0, weights.whole) * weights.aimed;
        let job = Self { bound, carry, aim, weight, second_weight: weights.second, barrel: &state.carry.barrel };
        (weight > 0.0).then_some(job)
    }

    fn angles(&self) -> Vec2 {
        (self.barrel.target + self.barrel.lag.value).xy()
    }

    /// Turns the chest most of the way, and the face to look along the barrel.
    pub fn turn_spine(&self, pose: &mut Posed) {
        let &Self { bound, aim, weight, .. } = self;
        let (spine, frame, angles) = (&bound.carry.spine, bound.torso.frame, self.angles());
        if aim.from_pose {
            let miss = |pose: &Posed| {
                let barrel = self.carry.lead.hand(&bound.skeleton, pose).turn * aim.barrel * Vec3A::Z;
                angles - angles_of(frame.inverse() * barrel)
            };
            spine.turn_hips(bound, pose, spine.heading(bound, pose) + miss(pose).x, weight);
            let by = miss(pose);
            let turn = scale_rotation(spine.turn_by(bound, pose, angles, by), weight);
            return spine.turn(bound, pose, SpineTurn { chest: turn, head: turn, ..SpineTurn::default() });
        }
        spine.turn_hips(bound, pose, angles.x + aim.chest_turn, weight);
        let chest = spine.turn_to_aim(bound, pose, angles, aim.chest_turn);
        let axes = frame * rotation_of(angles);
        let cheek = |drop: f32, roll: f32| {
            let turn = glam::Vec3::new(drop, 0.0, -roll * self.carry.lead.side.sign());
            Quat::from_scaled_axis(axes * turn * aim.cheek_weld)
        };
        let head =
            spine.head_axes(bound, pose).map_or(chest, |now| cheek(CHEEK_DROP, CHEEK_ROLL) * axes * now.inverse());
        let [chest, crane, head] = [chest, cheek(CRANE, CRANE), head].map(|turn| scale_rotation(turn, weight));
        spine.turn(bound, pose, SpineTurn { chest, crane, head });
    }

    pub fn place_arms(&self, pose: &mut Posed) {
        let &Self { bound, carry, aim, weight, second_weight, barrel } = self;
        let skeleton = &*bound.skeleton;
        let axes = bound.torso.frame * rotation_of(self.angles());
        let distance = bound.torso.height / (barrel.target.z + barrel.lag.value.z).max(1.0 / FAR);
        let target = barrel.origin + axes * Vec3A::Z * distance;
        let hands = Hands { carry, skeleton, left: axes * Vec3A::X, lifts: aim.lifts, weight, second_weight };

        let mut pivot = self.pivot(pose, axes);
        let mut lead = self.hand_for(&pivot, target);
        hands.reach_with_collar(pose, lead, weight);
        // The barrel and the second hand matter more than the stock's place.
        for _ in 0..DRAWS {
            let shortfall = hands.shortfall(pose, lead);
            if shortfall.length() < NEAR_ENOUGH * carry.lead.limb.length {
                break;
            }
            pivot.position -= shortfall;
            lead = self.hand_for(&pivot, target);
        }
        if aim.from_pose {
            hands.move_hands(pose, lead);
        } else {
            let obstacles = carry.obstacles(bound, pose);
            hands.pose_arms(pose, lead, obstacles.as_ref());
            if let Some(free) = &aim.free_hand {
                hands.pose_other_arm(pose, free, lead, obstacles.as_ref());
                if let (Some(holder), Some(fingers)) = (&bound.grips.hands[free.arm.side], &aim.free_fingers) {
                    holder.hand.apply(skeleton, pose, fingers, weight * second_weight);
                }
            }
        }
    }

    fn pivot(&self, pose: &Posed, axes: Quat) -> Pivot {
        let &Self { bound, carry, aim, .. } = self;
        let shoulder = carry.lead.shoulder(pose);
        if aim.from_pose {
            let hand = carry.lead.hand(&bound.skeleton, pose);
            let on_prop = aim.stock.unwrap_or_else(|| hand.turn.inverse() * (shoulder - hand.position));
            let barrel = hand.turn * aim.barrel;
            let top = rotation_arc(barrel * Vec3A::Z, axes * Vec3A::Z) * barrel * Vec3A::Y;
            return Pivot { position: hand.position + hand.turn * on_prop, on_prop, top };
        }
        let top = axes * Vec3A::Y;
        match aim.stock {
            Some(on_prop) => {
                Pivot { position: shoulder + bound.carry.spine.chest_axes(bound, pose) * aim.position, on_prop, top }
            }
            None => Pivot { position: shoulder, on_prop: aim.barrel * -aim.position, top },
        }
    }

    /// The leading hand that has the prop on its pivot and the barrel on a target.
    fn hand_for(&self, pivot: &Pivot, target: Vec3A) -> EndTarget {
        let muzzle = self.aim.barrel.inverse() * (self.aim.muzzle - pivot.on_prop);
        let span = target - pivot.position;
        let square = span.length_squared().max(NEAREST * NEAREST * muzzle.length_squared());
        let on_line = muzzle.with_z((square - muzzle.xy().length_squared()).sqrt());
        let turn = facing(span, pivot.top) * rotation_arc(on_line, Vec3A::Z) * self.aim.barrel.inverse();
        EndTarget { position: pivot.position - turn * pivot.on_prop, turn }
    }
}

/// What an aimed prop turns about.
struct Pivot {
    /// In model space.
    position: Vec3A,
    /// From the leading wrist, with that hand at rest.
    on_prop: Vec3A,
    /// The way that the prop's top is to be, in model space.
    top: Vec3A,
}
