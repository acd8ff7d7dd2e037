//! Where a foot would land on level ground, from the gait and the root's velocity.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::BoundPlacement;
use super::world::World;
use crate::features::floors::MovingFloors;
use crate::features::gait::{FootGait, GaitLeg, GaitState, Progress, Swing};
use crate::model::math::{axis_angle, smoothstep};

/// A turn of the root is expected to go on for this many seconds.
const TURN_SECONDS: f32 = 0.5;
/// How far above or below the other foot a walk and a run land in comfort, in legs.
const WALK_RISE: f32 = 0.3;
const RUN_RISE: f32 = 0.45;
/// A gait is a walk while a foot swings for less than the first of these shares of the time, and a run from the second.
const WALK_SWING: f32 = 0.56;
const RUN_SWING: f32 = 0.62;
/// A step is at most this many times as long as the last, and this share more, or the foot that trails would be left behind.
const GROWTH: f32 = 1.25;
const LEAST_GROWTH: f32 = 0.08;
/// From this weight of the gait on, the stride of the source pose is warped in full.
const FULL_WARP: f32 = 0.3;

/// What every foot reads in one frame. Vectors are in world space.
pub struct Stride<'a> {
    pub settings: &'a BoundPlacement,
    pub world: &'a World,
    pub floors: &'a MovingFloors,
    pub gait: &'a GaitState,
    /// A unit: the way that the root goes.
    pub direction: Vec3A,
    /// How far it goes in a second of the clip at a speed factor of 1, and in a second now.
    pub pace: f32,
    pub speed: f32,
    pub yaw_rate: f32,
    pub cadence: f32,
    /// The steps as a share of the clip's: at a speed factor of 1, and now.
    pub level_stride: f32,
    pub stride: f32,
    /// The speed factor, what it is on its way to, and what it can be.
    pub factor: f32,
    pub wanted_factor: f32,
    pub factors: RangeInclusive<f32>,
    /// The share of their lift that the feet keep.
    pub lift: f32,
    /// In model space: the pattern of the feet turns about `pivot`, and each foot by `foot_turn`.
    pub pivot: Vec3A,
    pub pattern_turn: Quat,
    pub foot_turn: Quat,
}

/// A landing that is to come. It is at `rest + factor × span`, for the speed factor until then.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Landing {
    /// Of the clip, until it lands.
    pub seconds: f32,
    pub rest: Vec3A,
    pub span: Vec3A,
    /// How much of `span` is the foot's reach ahead of the body.
    pub reach: f32,
    /// The most speed factor that it is planned for.
    pub factor: f32,
    pub heading: Vec3A,
    /// The other foot's foothold before it.
    pub previous: Option<Vec3A>,
    /// In legs, from that foothold or else from the foot's own last.
    pub comfortable_rise: f32,
    /// How many steps of stairs it takes even if that is more.
    pub risers: u8,
    /// Of the clip, from the foot's landing before. 0 outside a gait.
    pub cycle_seconds: f32,
    pub progress: Progress,
}

/// Another foot's landing, once it has a foothold.
#[derive(Clone, Copy, Debug)]
pub struct Booking {
    pub centre: Vec3A,
    pub seconds: f32,
    /// How far the root will have gone by then.
    pub travel: f32,
    pub factor: f32,
}

impl Landing {
    pub fn at(&self, factor: f32) -> Vec3A {
        self.rest + self.span * factor
    }

    /// The factor at which it is nearest to a place.
    pub fn factor_for(&self, place: Vec3A, factors: &RangeInclusive<f32>) -> f32 {
        let factor = (place - self.rest).dot(self.span) / self.span.length_squared();
        if factor.is_finite() { factor.clamp(*factors.start(), *factors.end()) } else { 1.0 }
    }

    /// With a foothold that was chosen for a speed factor.
    pub fn booked(&self, centre: Vec3A, factor: f32, stride: &Stride) -> Booking {
        let wanted = (centre - self.rest).dot(self.span.normalize_or_zero()) - factor * self.reach;
        let [least, most] =
            [stride.factors.start(), stride.factors.end()].map(|factor| stride.pace * self.seconds * factor);
        Booking { centre, seconds: self.seconds, travel: wanted.max(least).min(most), factor }
    }

    /// The same when another foot lands first, and sets the root's speed until then.
    pub fn after(&self, booking: &Booking, stride: &Stride) -> Self {
        let direction = self.span.normalize_or_zero();
        Self {
            rest: self.rest + direction * booking.travel,
            span: self.span - direction * (stride.pace * booking.seconds),
            factor: (booking.factor * GROWTH + LEAST_GROWTH).clamp(*stride.factors.start(), 1.0),
            previous: Some(booking.centre),
            comfortable_rise: 0.5 * self.comfortable_rise,
            ..*self
        }
    }
}

impl Stride<'_> {
    /// The length of a leg in the world.
    pub fn unit(&self, leg: &GaitLeg) -> f32 {
        leg.length * self.world.scale
    }

    fn turned(&self, in_model: Vec3A) -> Vec3A {
        self.world.point(self.pivot + self.pattern_turn * (in_model - self.pivot))
    }

    pub fn heading(&self, in_model: Vec3A) -> Vec3A {
        self.world.direction(self.foot_turn * in_model).normalize_or(self.world.forward)
    }

    /// Where the warped clip has a foot now, on the clip's floor.
    pub fn warped(&self, foot: &FootGait) -> Vec3A {
        let Some(forecast) = &foot.forecast else { return self.turned(foot.print.centre) };
        let way = self.gait.velocity.normalize_or_zero();
        let middle = forecast.swing.lift_off.midpoint(forecast.swing.landing);
        let ahead = (foot.print.centre - middle).dot(way) * smoothstep(0.0, FULL_WARP, self.gait.weight);
        self.turned(foot.print.centre - way * ahead) + self.direction * (ahead * self.stride * self.world.scale)
    }

    /// The landing of a swing of the gait, `seconds` of the clip from now.
    pub fn landing(&self, foot: &FootGait, swing: &Swing, seconds: f32) -> Landing {
        let weight = self.gait.weight;
        let way = self.gait.velocity.normalize_or_zero();
        let ahead = 0.5 * (swing.landing - swing.lift_off).dot(way);
        let middle = foot.print.centre.lerp(swing.landing - way * ahead, weight);
        let reach = ahead.max(0.0) * weight * self.level_stride * self.world.scale;
        let run = smoothstep(WALK_SWING, RUN_SWING, swing.seconds / swing.cycle_seconds);
        let straight = Landing {
            seconds,
            rest: self.turned(middle),
            span: self.direction * (self.pace * seconds + reach),
            reach,
            heading: self.heading(foot.print.heading.lerp(swing.heading, weight)),
            factor: if self.settings.is_biped() { 1.0 } else { self.factor.midpoint(self.wanted_factor) },
            previous: None,
            comfortable_rise: 2.0 * (WALK_RISE + (RUN_RISE - WALK_RISE) * run),
            risers: if run > 0.5 { 2 } else { 1 },
            cycle_seconds: swing.cycle_seconds,
            progress: swing.progress,
        };
        self.curved(straight, seconds / self.cadence)
    }

    /// The landing of a step that is no part of a gait: under the body, as the pose has it.
    pub fn landing_in_place(&self, foot: &FootGait, seconds: f32) -> Landing {
        let straight = Landing {
            seconds,
            rest: self.warped(foot) + self.direction * (self.speed * seconds),
            span: Vec3A::ZERO,
            reach: 0.0,
            heading: self.heading(foot.print.heading),
            factor: 1.0,
            previous: None,
            comfortable_rise: self.settings.step_height,
            risers: 1,
            cycle_seconds: 0.0,
            progress: Progress::default(),
        };
        self.curved(straight, seconds)
    }

    /// Bent along the turn that the root is making.
    fn curved(&self, landing: Landing, seconds: f32) -> Landing {
        /// In radians.
        const NO_TURN: f32 = 1e-3;
        let turning = seconds.min(TURN_SECONDS);
        let angle = self.yaw_rate * turning;
        if angle.abs() < NO_TURN {
            return landing;
        }
        let (up, origin) = (self.world.up, self.world.world_from_model.translation);
        let turn = axis_angle(up, angle);
        Landing {
            rest: origin + turn * (landing.rest - origin),
            span: axis_angle(up, angle * (1.0 - 0.5 * turning / seconds)) * landing.span,
            heading: turn * landing.heading,
            ..landing
        }
    }
}
