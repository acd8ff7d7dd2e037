//! One foot from frame to frame: when it lands, stands, or falls back to the clip.

mod stepping;

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec2, Vec3A};
use serde::{Deserialize, Serialize};

pub use self::stepping::step_landing;
use crate::features::floors::MovingFloors;
use crate::features::gait::Footprint;
use crate::features::placement::fading::FadingPlace;
use crate::features::placement::feeler::Feeler;
use crate::features::placement::foothold::{Foothold, SolePlace};
use crate::features::placement::landing::Landing;
use crate::features::placement::planner::Planner;
use crate::features::placement::rail::MAX_SLOPE;
use crate::features::placement::stance::{Leg, Planted, Raised, Stance};
use crate::features::placement::step::Step;
use crate::model::math::angle_about;

/// How long a foot takes to go over to another stance, and to follow news of the ground under it.
const SWITCH_SECONDS: f32 = 0.25;
const NEWS_SECONDS: f32 = 0.12;
/// A step that set off before the clip's foot is on that foot's swing if that lifts before this phase.
const LATEST_JOINING: f32 = 0.5;
/// The furthest that a sole rolls from its foothold, in legs.
const MAX_ROLLED: f32 = 0.15;
/// A planted foot is dragged once the pose has it this many legs away besides half of its stance, or turned this far.
const MAX_STRAIN: f32 = 0.6;
const MAX_TWIST: f32 = 55.0 * PI / 180.0;
/// In legs: how far from its stance a foot may stay where a walk has left it on rough ground.
const MAX_CONCESSION: f32 = 0.35;
/// In legs: a foothold that is this far over or under the root is on another stair.
const LEAST_RISER: f32 = 0.15;
/// The least weight of a gait that is fading in or out, and how long after its end the pose may still be fading.
const WALKING_TRACE: f32 = 1e-3;
const FADING_SECONDS: f32 = 0.3;
/// In legs: a foot that has landed before the clip's follows it again once that is this high.
const GIVE_UP_HEIGHT: f32 = 0.25;
/// In legs: a change of the ground under a planted foot that is noise, and one that calls for a new survey.
const GROUND_NOISE: f32 = 0.002;
const GROUND_JUMP: f32 = 0.12;
/// In legs: how far a cut may move a planted foot without its being placed anew, and how far off a foot is lost.
const CUT_TOLERANCE: f32 = 0.01;
const LOST_DISTANCE: f32 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Foot {
    pub stance: Stance,
    pub planner: Planner,
    pub feeler: Feeler,
    pub fading: FadingPlace,
    last_print: Footprint,
    /// Seconds since any of the pose last walked.
    since_gait: f32,
    /// From the foot's turn to the shin's, as the last frame left them.
    pub ankle_bend: Option<Quat>,
    /// How much too far its leg had to reach in the last frame, in legs.
    pub overreach: f32,
    /// Whether it has set off on the swing that the gait is in.
    has_swung: bool,
    /// The landing that its planner works on, as if no other foot set the speed.
    pub next_landing: Option<Landing>,
}

impl Default for Foot {
    fn default() -> Self {
        Self {
            stance: Stance::Hovering(None),
            planner: Planner::default(),
            feeler: Feeler::default(),
            fading: FadingPlace::default(),
            last_print: Footprint::default(),
            ankle_bend: None,
            since_gait: f32::INFINITY,
            overreach: 0.0,
            has_swung: false,
            next_landing: None,
        }
    }
}

impl Foot {
    pub fn ride(&mut self, floors: &MovingFloors) {
        self.stance.ride(floors);
        self.planner.ride(floors);
        self.feeler.ride(floors);
    }

    pub fn carry(&mut self, motion: &Affine3A) {
        self.stance.carry(motion);
    }

    pub fn sole(&self, leg: &Leg) -> Raised {
        let Raised { place, lift } = self.stance.sole(leg);
        Raised { place: self.fading.applied_to(place, leg.stride.world.up), lift }
    }

    /// How many legs its step climbs, or its next while it stands. `None` with no ground.
    pub fn climb(&self) -> Option<f32> {
        match &self.stance {
            Stance::Hovering(ground) => ground.map(|_| 0.0),
            Stance::Planted(_) => Some(self.planner.plan.map_or(0.0, |plan| plan.arc.climb)),
            Stance::Stepping(step) => Some(step.arc.climb),
        }
    }

    /// Lets time pass. It moves the sole only smoothly.
    pub fn advance_clock(&mut self, leg: &Leg) {
        let time = leg.stride.world.time;
        self.fading.step(time.ease_dt);
        self.has_swung &= !leg.gait.is_down();
        self.since_gait = if leg.stride.gait.weight > WALKING_TRACE { 0.0 } else { self.since_gait + time.ease_dt };
        let last_print = std::mem::replace(&mut self.last_print, leg.print);
        if let Stance::Planted(planted) = &mut self.stance
            && time.ease_dt.is_finite()
        {
            let world = leg.stride.world;
            let rolled =
                leg.print.rolled_since(&last_print, leg.bound, world.direction_in_model(world.up)) * world.scale;
            planted.rolled = (planted.rolled + rolled).clamp_length_max(MAX_ROLLED * leg.unit);
        }
        if let Stance::Stepping(step) = &mut self.stance {
            self.has_swung |= !leg.gait.is_down() && leg.gait.forecast.is_some() && step.phase < LATEST_JOINING;
            let forecast = leg.gait.forecast.as_ref().filter(|_| self.has_swung);
            step.advance(time.dt, forecast.map(|forecast| forecast.seconds_to_landing / leg.stride.cadence));
        }
    }

    /// Goes over to a stance with no jump.
    fn switch(&mut self, leg: &Leg, stance: Stance, seconds: f32) {
        let [before, after] = [&self.stance, &stance].map(|stance| stance.sole(leg).place);
        let velocity = match (&self.stance, &stance) {
            (Stance::Stepping(before), Stance::Stepping(after)) => {
                before.velocity(leg.stride.world.up) - after.velocity(leg.stride.world.up)
            }
            _ => Vec3A::ZERO,
        };
        if before.centre.distance(after.centre) < LOST_DISTANCE * leg.unit {
            self.fading.add(&before, &after, velocity, leg.stride.world.up, seconds);
        }
        self.stance = stance;
    }

    /// Leaves the foot to the clip, over this ground.
    pub fn hover(&mut self, leg: &Leg, ground: Option<Foothold>) {
        if self.stance.has_ground() || ground.is_some() {
            self.switch(leg, Stance::Hovering(ground), SWITCH_SECONDS);
        }
        self.planner.forget();
        self.feeler.forget();
        self.next_landing = None;
    }

    /// After a cut, a foot stays only where the new pose has it too.
    pub fn cut(&mut self, leg: &Leg) {
        match self.stance {
            Stance::Planted(planted) if strain(&planted, leg).length() > CUT_TOLERANCE * leg.unit => {
                self.hover(leg, Some(planted.foothold));
            }
            Stance::Stepping(step) => self.hover(leg, Some(step.from)),
            _ => {}
        }
    }

    /// Lands, lifts and follows the news of its feeler.
    pub fn change_stance(&mut self, leg: &Leg) {
        if let Stance::Stepping(step) = &mut self.stance {
            step.is_surveyed |= self.planner.is_done() && !step.is_committed;
            if step.should_commit(self.planner.is_adding_detail()) {
                step.is_committed = true;
                self.planner.forget();
            }
            if step.phase >= 1.0 {
                let step = *step;
                self.land(leg, &step);
            }
        }
        match self.stance {
            Stance::Hovering(_) => self.feel_for_ground(leg),
            Stance::Planted(planted) => self.stand(leg, planted),
            Stance::Stepping(step) if !is_within_reach(leg, &step.from) && !is_within_reach(leg, &step.to) => {
                self.hover(leg, None)
            }
            Stance::Stepping(_) => {}
        }
    }

    fn land(&mut self, leg: &Leg, step: &Step) {
        let mut planted = Planted::on(step.to);
        if leg.gait.forecast.is_none() && !step.is_open {
            // The last step of a walk was chosen for a body that would go on. If it is far off, the foot steps back,
            // though not onto another stair, whose nosing the heel would catch.
            let strain = strain(&planted, leg);
            let is_on_stairs = leg.stride.world.height(step.to.place.centre).abs() > LEAST_RISER * leg.unit;
            if step.is_settling || is_on_stairs || strain.length() < MAX_CONCESSION * leg.unit {
                planted.concession = strain;
            }
        }
        self.stance = Stance::Planted(planted);
        self.feeler.forget();
        if !step.is_surveyed {
            self.planner.rest(leg.stride, leg.bound, &step.to);
        }
    }

    fn feel_for_ground(&mut self, leg: &Leg) {
        let up = leg.stride.world.up;
        if self.feeler.take_news() {
            let ground = self.feeler.ground(up);
            let seconds = if ground.is_some() && self.stance.has_ground() { NEWS_SECONDS } else { SWITCH_SECONDS };
            if ground.is_some() || self.stance.has_ground() {
                self.switch(leg, Stance::Hovering(ground), seconds);
            }
        }
        if let Stance::Hovering(Some(ground)) = self.stance
            && leg.gait.is_down()
            && is_within_reach(leg, &ground)
        {
            // It is planted where it is, unless it is still on its way from the clip's place with no time passing.
            let sole = if leg.stride.world.time.ease_dt.is_finite() { self.sole(leg) } else { self.stance.sole(leg) };
            let before = self.sole(leg).place;
            let foothold = Foothold::new(sole.place.on(&ground.place.plane(), up), ground.object, leg.stride.floors);
            self.stance = Stance::Planted(Planted::on(foothold));
            self.fading = FadingPlace::default();
            self.fading.add(&before, &self.stance.sole(leg).place, Vec3A::ZERO, up, SWITCH_SECONDS);
            self.feeler.forget();
            self.planner.rest(leg.stride, leg.bound, &foothold);
        }
    }

    fn stand(&mut self, leg: &Leg, mut planted: Planted) {
        let has_lifted = !leg.gait.is_down();
        let height = leg.gait.print.height / leg.bound.length;
        // While a walk fades in or out the pose slides its feet, which they had better do by a step.
        let is_fading = self.since_gait < FADING_SECONDS && height < GIVE_UP_HEIGHT;
        let has_left_gait =
            if leg.gait.forecast.is_some() { self.has_swung && height > GIVE_UP_HEIGHT } else { !is_fading };
        if !is_within_reach(leg, &planted.foothold) {
            return self.hover(leg, None);
        } else if has_lifted && has_left_gait {
            return self.hover(leg, Some(planted.foothold));
        }
        let up = leg.stride.world.up;
        let mut place = dragged(&planted.foothold.place, leg);
        if place.centre != planted.foothold.place.centre || place.heading != planted.foothold.place.heading {
            planted.foothold = Foothold::new(place, planted.foothold.object, leg.stride.floors);
            self.stance = Stance::Planted(planted);
        }
        if !self.feeler.take_news() {
            return;
        }
        let height =
            self.feeler.ground(up).map(|ground| place.plane().height(ground.place.centre) / place.normal.dot(up));
        match (planted.felt_height, height) {
            (None, _) => self.stance = Stance::Planted(Planted { felt_height: height, ..planted }),
            (Some(first), Some(now)) if (now - first).abs() < GROUND_NOISE * leg.unit => {}
            (Some(first), Some(now)) if (now - first).abs() < GROUND_JUMP * leg.unit => {
                place.centre += up * (now - first);
                let foothold = Foothold::new(place, planted.foothold.object, leg.stride.floors);
                self.stance = Stance::Planted(Planted { foothold, ..planted });
            }
            (Some(_), _) => self.hover(leg, self.feeler.ground(up)),
        }
    }
}

/// From a planted foot to where the pose has it, along its heading and to its left.
fn strain(planted: &Planted, leg: &Leg) -> Vec2 {
    let SolePlace { centre, heading, .. } = planted.foothold.place;
    let way = leg.warped - centre;
    Vec2::new(way.dot(heading), way.dot(leg.stride.world.up.cross(heading)))
}

/// A place, slid and turned until the pose is within a leg's give of it.
fn dragged(place: &SolePlace, leg: &Leg) -> SolePlace {
    let world = leg.stride.world;
    let mut dragged = *place;
    let (direction, distance) = world.level(leg.warped - place.centre).normalize_and_length();
    let stance =
        leg.gait.forecast.as_ref().map_or(0.0, |forecast| forecast.swing.landing.distance(forecast.swing.lift_off));
    let most = MAX_STRAIN * leg.unit + 0.5 * stance * world.scale;
    if distance > most {
        dragged.centre += direction * (distance - most);
        dragged = dragged.on(&place.plane(), world.up);
    }
    if place.heading.dot(leg.heading) < MAX_TWIST.cos() {
        let twist = angle_about(world.up, place.heading, leg.heading).abs();
        dragged = dragged.turned_towards(leg.heading, 1.0 - MAX_TWIST / twist.max(MAX_TWIST), world.up);
    }
    dragged
}

/// Whether the root is near enough to some ground for the foot to stand on it.
fn is_within_reach(leg: &Leg, ground: &Foothold) -> bool {
    let world = leg.stride.world;
    let distance = world.level(ground.place.centre - world.world_from_model.translation).length();
    let is_near = world.level(ground.place.centre - leg.warped).length() < LOST_DISTANCE * leg.unit + leg.stride.speed;
    is_near
        && world.height(ground.place.centre).abs() < leg.stride.settings.step_height * leg.unit + MAX_SLOPE * distance
}
