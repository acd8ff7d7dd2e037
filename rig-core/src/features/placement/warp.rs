//! Stride and direction warping: how the clip's gait is stretched, turned and timed to the way that the root goes.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{Affine3A, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::BoundPlacement;
use super::world::World;
use crate::features::gait::GaitState;
use crate::frame::{Bound, Frame, State, Work};
use crate::model::Posed;
use crate::model::math::{angle_about, axis_angle, reject, rotation_arc, scale_rotation, smoothstep};
use crate::solve::Eased;

/// How long the root's velocity, the turn of the legs, the speed factor and the rest take to be followed.
const VELOCITY_SECONDS: f32 = 0.2;
const ANGLE_SECONDS: f32 = 0.35;
const FACTOR_SECONDS: f32 = 0.25;
const EASE_SECONDS: f32 = 0.3;
/// How many seconds the eased velocity trails one that changes steadily.
const VELOCITY_LAG: f32 = 0.4 * VELOCITY_SECONDS;
/// The speed factor of a body on more than two legs, whose feet cannot all change their plans at once.
const SLOW_FACTOR_SECONDS: f32 = 0.8;
/// It heads for no more than this over what it is, or the hind feet would be left behind.
const SLOW_GROWTH: f32 = 0.07;
/// How long the root is expected to keep gathering or losing speed.
const GATHERING_SECONDS: f32 = 0.15;
/// The least and the most speed factor.
const MIN_FACTOR: f32 = 0.15;
const MAX_FACTOR: f32 = 1.2;
/// The least share of its own speed that a walking clip is played at.
const MIN_CADENCE: f32 = 0.6;
/// A root that is slower than this share of the clip has no direction.
const LEAST_SPEED: f32 = 0.1;
/// The legs walk backwards from the first of these angles to the clip's way, until it is under the second.
const TURN_BACK: f32 = 115.0 * PI / 180.0;
const TURN_FORWARD: f32 = 100.0 * PI / 180.0;
/// The furthest that the hips turn.
const MAX_HIPS_TURN: f32 = 65.0 * PI / 180.0;
/// A foot keeps this share of its roll and lift in a stride of the first length, and all of it from the second on.
const LEAST_ROLL: f32 = 0.35;
const SHORT_STRIDE: f32 = 0.25;
const FULL_STRIDE: f32 = 0.9;
/// The same for a step that climbs this many legs, since a foot on its toes leans into the riser.
const HIGH_CLIMB: f32 = 0.2;
const LOW_CLIMB: f32 = 0.08;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Warp {
    /// At which the root would go over its floor with a speed factor of 1, in world space. `None` until it has moved on.
    wished: Option<Eased<Vec3A>>,
    /// Of the root over its floor, in radians a second.
    pub yaw_rate: Eased<f32>,
    /// From the clip's way to the root's, or to the opposite while it goes backwards.
    pub angle: Eased<f32>,
    is_backward: bool,
    /// How long the ground wants the steps, as a share of what the root's speed makes them.
    pub factor: Eased<f32>,
    pub wanted_factor: f32,
    /// Whether the game multiplies its speed by that. Otherwise the cadence makes up for it.
    pub is_factor_applied: bool,
    /// The cadence, and the strides as a share of the clip's, at a factor of 1.
    level_cadence: f32,
    pub level_stride: f32,
    /// The share of their roll and lift that the feet keep.
    pub roll: Eased<f32>,
    /// From 0 to 1, whether any foot has ground.
    presence: Eased<f32>,
}

impl Default for Warp {
    fn default() -> Self {
        Self {
            wished: None,
            yaw_rate: Eased::default(),
            angle: Eased::default(),
            is_backward: false,
            factor: Eased::at(1.0),
            wanted_factor: 1.0,
            is_factor_applied: false,
            level_cadence: 1.0,
            level_stride: 1.0,
            roll: Eased::at(1.0),
            presence: Eased::default(),
        }
    }
}

/// What makes the source pose and moves the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// An action with root motion, which takes the speed factor by itself.
    RootMotion,
    Action,
    /// The game's pose, whose cadence cannot be changed.
    Game,
}

impl Warp {
    /// With only what the game has said.
    pub fn restarted(&self) -> Self {
        Self { is_factor_applied: self.is_factor_applied, ..Self::default() }
    }

    fn slows_root(&self, source: Source) -> bool {
        self.is_factor_applied || source == Source::RootMotion
    }

    /// `last_root` is where the floor has taken the last frame's.
    pub fn follow_root(&mut self, world: &World, last_root: &Affine3A, gait: &GaitState, source: Source) {
        let dt = world.time.dt;
        if dt <= 0.0 {
            return;
        }
        let moved = world.level(world.world_from_model.translation - last_root.translation) / dt;
        let velocity = match source {
            // A clip's own travel surges with each step, which its mean does not.
            Source::RootMotion if gait.weight > 0.0 => world.vector(gait.velocity),
            _ if self.slows_root(source) => moved / self.factor.value,
            _ => moved,
        };
        self.wished.get_or_insert(Eased::at(velocity)).step(velocity, VELOCITY_SECONDS, dt);
        let last_forward = last_root.transform_vector3a(world.direction_in_model(world.forward));
        self.yaw_rate.step(angle_about(world.up, last_forward, world.forward) / dt, VELOCITY_SECONDS, dt);
    }

    /// Takes the velocity along with a floor that turns, or a character that is teleported.
    pub fn carry(&mut self, motion: &Affine3A) {
        self.wished = self.wished.map(|wished| Eased {
            value: motion.transform_vector3a(wished.value),
            speed: motion.transform_vector3a(wished.speed),
        });
    }

    /// Of the root over its floor, in world space, at a speed factor of 1.
    pub fn wished_velocity(&self) -> Vec3A {
        let Some(Eased { value, speed }) = self.wished else { return Vec3A::ZERO };
        // Easing trails the root round a bend, and the feet would land outside it.
        let (direction, length) = value.normalize_and_length();
        (value + reject(speed, direction) * VELOCITY_LAG).normalize_or_zero() * length
    }

    /// A unit: the way that the root goes or, while it all but stands, `of_clip`. `size` is the leg's length.
    pub fn direction(&self, of_clip: Vec3A, size: f32) -> Vec3A {
        /// In legs a second.
        const CREEPING: f32 = 0.02;
        let velocity = self.wished_velocity();
        if velocity.length() > CREEPING * size { velocity.normalize() } else { of_clip }
    }

    /// How far the root goes in a second of the clip, at a speed factor of 1.
    pub fn pace(&self) -> f32 {
        self.wished_velocity().length() / self.level_cadence
    }

    /// The same over the next step: a root that gathers speed is expected to go on doing so for a moment.
    pub fn expected_pace(&self) -> f32 {
        let gain = self.wished.map_or(0.0, |wished| wished.speed.dot(wished.value.normalize_or_zero()));
        (self.wished_velocity().length() + gain * GATHERING_SECONDS).max(0.0) / self.level_cadence
    }

    /// `ground` is how many legs the steps that are under way or next climb, and `None` with no ground.
    pub fn advance(
        &mut self,
        settings: &BoundPlacement,
        world: &World,
        gait: &GaitState,
        source: Source,
        ground: Option<f32>,
    ) {
        let dt = world.time.ease_dt;
        let presence = self.presence.step(f32::from(ground.is_some()), EASE_SECONDS, dt);
        let (clip, wished) = (world.vector(gait.velocity), self.wished_velocity());
        let walks = gait.weight > 0.0 && clip != Vec3A::ZERO && self.wished.is_some();
        let speed = if walks { wished.length() / clip.length() } else { 1.0 };
        let cadence =
            (speed / speed.clamp(settings.min_stride, settings.max_stride)).clamp(MIN_CADENCE, settings.max_cadence);
        self.level_cadence = if source == Source::Action { 1.0 + (cadence - 1.0) * presence } else { 1.0 };
        self.level_stride = (speed / self.level_cadence).min(settings.max_stride);

        let mut angle = if walks && speed > LEAST_SPEED { angle_about(world.up, clip, wished) } else { 0.0 };
        self.is_backward = angle.abs() > if self.is_backward { TURN_FORWARD } else { TURN_BACK };
        if self.is_backward {
            angle = angle.rem_euclid(TAU) - PI;
        }
        self.angle.step(angle * presence * gait.weight, ANGLE_SECONDS, dt);

        // A foot that goes backwards does not land on its heel.
        let length = if self.is_backward { 0.0 } else { smoothstep(SHORT_STRIDE, FULL_STRIDE, self.stride()) };
        let length = length.min(smoothstep(HIGH_CLIMB, LOW_CLIMB, ground.unwrap_or(0.0)));
        self.roll.step(1.0 - (1.0 - LEAST_ROLL) * (1.0 - length) * presence * gait.weight, EASE_SECONDS, dt);
    }

    /// The length of the steps now, as a share of the clip's.
    pub fn stride(&self) -> f32 {
        self.level_stride * self.factor.value
    }

    /// The speed factors that can be made good.
    pub fn factors(&self, settings: &BoundPlacement, source: Source) -> RangeInclusive<f32> {
        let most = (settings.max_stride / self.level_stride.max(f32::MIN_POSITIVE)).clamp(1.0, MAX_FACTOR);
        match source {
            _ if self.slows_root(source) => MIN_FACTOR..=most,
            Source::Action => (self.level_cadence / settings.max_cadence).min(1.0)..=most,
            _ => 1.0..=1.0,
        }
    }

    pub fn steer_factor(&mut self, settings: &BoundPlacement, wanted: f32, dt: f32) {
        let seconds = if settings.is_biped() { FACTOR_SECONDS } else { SLOW_FACTOR_SECONDS };
        let is_slow = !settings.is_biped() && dt.is_finite();
        let wanted = if is_slow { wanted.min(self.factor.value + SLOW_GROWTH) } else { wanted };
        self.wanted_factor = wanted;
        self.factor.value = self.factor.step(wanted, seconds, dt).clamp(MIN_FACTOR, MAX_FACTOR);
    }

    /// How many times their own speed walking clips play at.
    pub fn cadence(&self, source: Source) -> f32 {
        match source {
            Source::Action if !self.is_factor_applied => self.level_cadence / self.factor.value,
            _ => self.level_cadence,
        }
    }

    /// What the pattern of the feet turns by, in model space. Only a body on two legs turns it.
    pub fn pattern_turn(&self, bound: &Bound) -> Quat {
        axis_angle(bound.gait.floor.normal, if bound.placement.is_biped() { self.angle.value } else { 0.0 })
    }

    /// What the hips and the feet turn by, in radians.
    pub fn hips_angle(&self, bound: &Bound) -> f32 {
        let angle = (self.angle.value * bound.placement.hips_turn).clamp(-MAX_HIPS_TURN, MAX_HIPS_TURN);
        if bound.placement.is_biped() && angle.abs() > NO_CHANGE { angle } else { 0.0 }
    }

    pub fn flattens(&self) -> bool {
        self.roll.value < 1.0 - NO_CHANGE
    }
}

/// An angle or a share that is only what an ease has left.
const NO_CHANGE: f32 = 1e-4;

/// Turns the hips towards the way of travel with the chest kept as it is, and takes roll out of short steps.
pub fn turn_legs(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    if bound.placement.legs.is_empty() {
        return;
    }
    let (skeleton, warp, up) = (&*bound.skeleton, &state.placement.warp, bound.gait.floor.normal);
    let angle = warp.hips_angle(bound);
    if let Some(body) = bound.reach.body.as_ref().filter(|_| angle != 0.0) {
        pose.turn(skeleton, body.hips, axis_angle(up, angle));
        let back = axis_angle(up, -angle / body.spine.len().max(1) as f32);
        body.spine.iter().for_each(|&joint| pose.turn(skeleton, joint, back));
    }
    if !warp.flattens() {
        return;
    }
    let flatten = 1.0 - warp.roll.value;
    for leg in bound.placement.legs.iter().map(|&leg| &bound.gait.legs[leg]) {
        if let Some(toes) = leg.sole.front {
            pose.local.set_rotation(toes, pose.local.rotation(toes).slerp(skeleton.rest().rotation(toes), flatten));
        }
        let normal = pose.turn_from_rest(skeleton, leg.sole.origin) * leg.sole.plate_normal();
        pose.turn(skeleton, bound.limbs[leg.limb].end, scale_rotation(rotation_arc(normal, up), flatten));
    }
}
