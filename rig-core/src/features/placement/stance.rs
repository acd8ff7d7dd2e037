//! What a foot is doing, and where that puts its sole.

use std::f32::consts::PI;

use glam::{Affine3A, Vec2, Vec3A};
use serde::{Deserialize, Serialize};

use super::foothold::{Foothold, SolePlace};
use super::landing::Stride;
use super::step::Step;
use crate::features::floors::MovingFloors;
use crate::features::gait::{FootGait, Footprint, GaitLeg};
use crate::model::math::smoothstep;

/// The share of a swing over which the clip's lift comes in and goes out, so that the sole leaves and meets the ground.
const LIFT_EDGE: f32 = 0.15;
/// In legs: how high a step is lifted where no clip lifts it, and the length from which it gets all of that.
const OWN_LIFT: f32 = 0.05;
const FULL_LIFT_LENGTH: f32 = 0.15;
/// The share of what a foot goes over its footholds by that it carries the body over them by.
const HUMP_SHARE: f32 = 0.6;
/// In legs: how far a swinging foot follows the clip's to the side of its straight way.
const MAX_SWERVE: f32 = 0.06;
/// In legs: a hovering foot takes the ground's slope and depth under the first of these heights, and none over the second.
const NEAR_GROUND: f32 = 0.035;
const OFF_GROUND: f32 = 0.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Stance {
    /// It goes where the clip takes it, over this ground if there is any.
    Hovering(Option<Foothold>),
    Planted(Planted),
    Stepping(Step),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Planted {
    pub foothold: Foothold,
    /// From the foothold to where the pose had the foot when it was chosen, along the heading and to its left.
    pub concession: Vec2,
    /// How far it has rolled on from the foothold, in the same way and in the world's units.
    pub rolled: Vec2,
    /// Whether it should look for a better foothold.
    pub is_uneasy: bool,
    /// How far over the foothold's plane its feeler first found the ground.
    pub felt_height: Option<f32>,
}

impl Planted {
    pub fn on(foothold: Foothold) -> Self {
        Self { foothold, concession: Vec2::ZERO, rolled: Vec2::ZERO, is_uneasy: false, felt_height: None }
    }

    /// Where its sole is.
    pub fn place(&self) -> SolePlace {
        let place = self.foothold.place;
        let left = place.normal.cross(place.heading).normalize_or_zero();
        SolePlace { centre: place.centre + left.cross(place.normal) * self.rolled.x + left * self.rolled.y, ..place }
    }
}

/// One leg in one frame.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub stride: &'a Stride<'a>,
    pub bound: &'a GaitLeg,
    pub gait: &'a FootGait,
    /// In the pose as it is once the legs are turned.
    pub print: Footprint,
    /// Where the warped clip has the foot, on the clip's floor, and which way it points.
    pub warped: Vec3A,
    pub heading: Vec3A,
    /// The leg's length in the world.
    pub unit: f32,
    /// The ground that the body is carried on, over the clip's floor, in the world's units.
    pub body_level: f32,
}

/// A sole, and how far it is over the plane that it keeps above.
#[derive(Clone, Copy, Debug, Default)]
pub struct Raised {
    pub place: SolePlace,
    pub lift: f32,
}

impl Stance {
    pub fn ride(&mut self, floors: &MovingFloors) {
        self.visit_footholds(|foothold| foothold.ride(floors));
    }

    pub fn carry(&mut self, motion: &Affine3A) {
        self.visit_footholds(|foothold| foothold.carry(motion));
    }

    fn visit_footholds(&mut self, mut visit: impl FnMut(&mut Foothold)) {
        match self {
            Self::Hovering(ground) => ground.iter_mut().for_each(visit),
            Self::Planted(planted) => visit(&mut planted.foothold),
            Self::Stepping(step) => {
                visit(&mut step.from);
                visit(&mut step.to);
            }
        }
    }

    pub fn has_ground(&self) -> bool {
        !matches!(self, Self::Hovering(None))
    }

    pub fn bears_body(&self) -> bool {
        !matches!(self, Self::Hovering(_))
    }

    /// A point at the height that it carries the body at. Over a crest that is higher than either foothold.
    pub fn support(&self, up: Vec3A) -> Option<Vec3A> {
        match self {
            Self::Hovering(_) => None,
            Self::Planted(planted) => Some(planted.foothold.place.centre),
            Self::Stepping(step) => {
                let hump = HUMP_SHARE * step.arc.over * step.unit * (PI * step.phase).sin().powi(2);
                Some(step.from.place.centre.lerp(step.to.place.centre, smoothstep(0.0, 1.0, step.phase)) + up * hump)
            }
        }
    }

    pub fn sole(&self, leg: &Leg) -> Raised {
        let (place, lift) = match self {
            Self::Hovering(ground) => leg.hovering(ground.as_ref()),
            Self::Planted(planted) => (planted.place(), leg.clip_lift(0.0)),
            Self::Stepping(step) => leg.stepping(step),
        };
        Raised { place: SolePlace { centre: place.centre + leg.stride.world.up * lift, ..place }, lift }
    }
}

impl Leg<'_> {
    /// In a gait the sole is pressed to the ground but for the share `free` of the clip's lift.
    fn clip_lift(&self, free: f32) -> f32 {
        let Stride { world, gait, lift, .. } = self.stride;
        self.gait.print.height.max(0.0) * world.scale * lift * (1.0 - gait.weight * (1.0 - free))
    }

    fn hovering(&self, ground: Option<&Foothold>) -> (SolePlace, f32) {
        let (world, up) = (self.stride.world, self.stride.world.up);
        let heading = world.direction(self.print.heading);
        let Some(ground) = ground else {
            let centre = world.point(self.print.centre) + up * self.body_level;
            return (SolePlace { centre, heading, normal: up }, self.print.height * world.scale);
        };
        let nearness = smoothstep(OFF_GROUND, NEAR_GROUND, self.gait.print.height / self.bound.length);
        let under = world.height(ground.place.plane().at(self.warped, up).point);
        let level = under.max(self.body_level + (under - self.body_level) * nearness);
        let normal = up.lerp(ground.place.normal, nearness).normalize_or(up);
        (SolePlace { centre: self.warped + up * level, heading, normal }, self.clip_lift(1.0))
    }

    fn stepping(&self, step: &Step) -> (SolePlace, f32) {
        let (stride, up) = (self.stride, self.stride.world.up);
        let place = step.place_at(step.phase, up);
        // In mid-swing it takes the clip's heading, and the clip's way round the other leg.
        let gone = step.gone(step.phase);
        let freedom = (4.0 * gone * (1.0 - gone)).powi(2);
        let left = up.cross(stride.direction);
        let most = MAX_SWERVE * self.unit;
        let swerve = (self.warped - place.centre).dot(left);
        let centre = place.centre + left * (swerve * most / swerve.hypot(most) * freedom);
        let place = SolePlace { centre, ..place.turned_towards(self.heading, freedom, up) };

        let free = smoothstep(0.0, LIFT_EDGE, step.phase.min(1.0 - step.phase));
        let length = step.from.place.centre.distance(step.to.place.centre) / self.unit;
        let own = OWN_LIFT * smoothstep(0.0, FULL_LIFT_LENGTH, length) * (1.0 - stride.gait.weight);
        let lift = self.clip_lift(free) + own * self.unit * (PI * step.phase).sin().powi(2);
        // What the arc has over the straight way counts towards the lift, or a knee would come up to the chest.
        let arched = (place.centre - step.from.place.centre.lerp(step.to.place.centre, gone)).dot(up).max(0.0);
        (place, lift.hypot(arched) - arched)
    }
}
