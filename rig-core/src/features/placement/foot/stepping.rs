//! When a foot wants its next step, and how it sets off on the plan for it.

use std::f32::consts::PI;

use super::{Foot, NEWS_SECONDS, strain};
use crate::features::gait::Forecast;
use crate::features::placement::foothold::Foothold;
use crate::features::placement::landing::{Booking, Landing};
use crate::features::placement::planner::{Job, Outcome, Plan};
use crate::features::placement::stance::{Leg, Planted, Stance};
use crate::features::placement::step::Step;
use crate::model::math::angle_about;

/// A swing that is joined late takes at least this share of its time.
const LEAST_SWING: f32 = 0.6;
/// A foot that is due to lift within this many seconds needs its plan.
const URGENT_SECONDS: f32 = 0.05;
/// One whose leg reaches this many legs too far sets off at once, if it is due within this many seconds.
const MAX_OVERREACH: f32 = 0.07;
const EARLY_SECONDS: f32 = 0.12;
/// How many legs behind the clip's a foot may be and lift when that does.
const TRAILING: f32 = 0.03;
/// Outside a gait a foot takes a step once the pose has it this many legs away or turned this far, of this many seconds.
const STEP_STRAIN: f32 = 0.1;
const STEP_TWIST: f32 = 25.0 * PI / 180.0;
const STEP_SECONDS: f32 = 0.35;
/// It does not wait for the end of its survey under this many times that strain.
const PRESSING: f32 = 2.0;
/// A foot with ground under less than this share of its sole looks for better.
const LEAST_BORNE: f32 = 0.5;
/// The most of a swing that its first frame may cover.
const MAX_FIRST_PHASE: f32 = 0.1;

impl Foot {
    /// How badly a foot that is outside a gait wants a step: from 1 on, it does.
    pub fn unease(&self, leg: &Leg) -> f32 {
        let Stance::Planted(planted) = &self.stance else { return 0.0 };
        let twist = angle_about(leg.stride.world.up, planted.foothold.place.heading, leg.heading).abs();
        let distance = (strain(planted, leg) - planted.concession).length() / leg.unit;
        (distance / STEP_STRAIN).max(twist / STEP_TWIST).max(f32::from(planted.is_uneasy))
    }

    /// Works out [`Self::next_landing`]. `may_step` is whether the pose is one that steps are taken in.
    pub fn expect_landing(&mut self, leg: &Leg, may_step: bool) {
        let stride = leg.stride;
        self.next_landing = match (&self.stance, &leg.gait.forecast) {
            (Stance::Hovering(_), _) => None,
            (Stance::Stepping(step), _) if !step.is_committed => Some(step_landing(step, leg)),
            (_, Some(Forecast { seconds_to_landing, swing })) => {
                let later = if self.has_swung { swing.cycle_seconds } else { 0.0 };
                Some(stride.landing(leg.gait, swing, seconds_to_landing + later))
            }
            (_, None) if may_step && self.unease(leg) >= 1.0 => Some(stride.landing_in_place(leg.gait, STEP_SECONDS)),
            (_, None) => None,
        };
    }

    /// Its last foothold before a time of the clip. `None` when it lands again before then, at a place not yet chosen.
    pub fn booking_before(&self, leg: &Leg, seconds: f32) -> Option<Booking> {
        if let Some(landing) = self.next_landing.as_ref().filter(|landing| landing.seconds < seconds) {
            let plan = self.planner.plan?;
            return Some(landing.booked(plan.to?.place.centre, plan.factor, leg.stride));
        }
        match &self.stance {
            Stance::Hovering(_) => None,
            Stance::Stepping(step) if step.is_committed => {
                Some(step_landing(step, leg).booked(step.to.place.centre, step.factor, leg.stride))
            }
            Stance::Stepping(Step { from: foothold, .. }) | Stance::Planted(Planted { foothold, .. }) => {
                Some(Booking { centre: foothold.place.centre, seconds: 0.0, travel: 0.0, factor: leg.stride.factor })
            }
        }
    }

    /// How much before the clip's a planted foot lifts: it is as far behind by then, or its leg is at full stretch.
    fn seconds_early(&self, leg: &Leg) -> f32 {
        let Stance::Planted(planted) = &self.stance else { return 0.0 };
        let behind = (leg.warped - planted.foothold.place.centre).dot(leg.stride.direction) - TRAILING * leg.unit;
        let by_distance = (behind / leg.stride.speed.max(f32::MIN_POSITIVE)).clamp(0.0, EARLY_SECONDS);
        if self.overreach > MAX_OVERREACH { EARLY_SECONDS } else { by_distance }
    }

    /// Plans for a frame, and sets off when it is time. `is_its_turn` allows a step outside a gait.
    pub fn plan(&mut self, leg: &Leg, landing: Option<&Landing>, is_its_turn: bool) {
        let (stride, forecast) = (leg.stride, leg.gait.forecast.as_ref());
        let is_planted = matches!(self.stance, Stance::Planted(_));
        let is_left_behind = |forecast: &Forecast| forecast.seconds_to_lift_off() < self.seconds_early(leg);
        let is_due = is_planted
            && !self.has_swung
            && forecast.is_some_and(|forecast| !leg.gait.is_down() || is_left_behind(forecast));
        if self.planner.is_resting() && !is_due {
            if let (Outcome::Rested(foothold, borne), Stance::Planted(planted)) =
                (self.planner.advance_rest(stride), self.stance)
            {
                let rested = Planted { foothold, is_uneasy: borne < LEAST_BORNE, felt_height: None, ..planted };
                self.switch(leg, Stance::Planted(rested), NEWS_SECONDS);
            }
            return;
        }
        let Some(landing) = landing else { return self.planner.forget() };
        let is_soon =
            forecast.is_some_and(|forecast| forecast.seconds_to_lift_off() < URGENT_SECONDS) && !self.has_swung;
        let is_pressing = is_its_turn && forecast.is_none() && self.unease(leg) >= PRESSING;
        let (from, is_urgent) = match self.stance {
            Stance::Planted(planted) => (planted.foothold, is_due || is_soon || is_pressing),
            Stance::Stepping(step) if step.is_committed => (step.to, false),
            Stance::Stepping(step) => (step.from, true),
            Stance::Hovering(_) => return,
        };
        let outcome = self.planner.advance(&Job { stride, leg: leg.bound, from: &from, landing, is_urgent });
        let Some(plan) = self.planner.plan else { return };
        let is_ready = is_pressing || is_its_turn && self.planner.is_done();
        match self.stance {
            Stance::Planted(planted) if is_due || forecast.is_none() && is_ready => {
                self.has_swung |= is_due;
                self.set_off(leg, &planted, &plan, landing);
            }
            Stance::Stepping(step) if !step.is_committed && matches!(outcome, Outcome::NewPlan) => {
                self.redirect(leg, step, &plan);
            }
            _ => {}
        }
    }

    fn set_off(&mut self, leg: &Leg, planted: &Planted, plan: &Plan, landing: &Landing) {
        let Some(to) = plan.to else { return self.hover(leg, None) };
        let stride = leg.stride;
        let from = Foothold::new(planted.place(), planted.foothold.object, stride.floors);
        let mut step = Step::new(from, to, plan, landing.progress, leg.unit, STEP_SECONDS);
        step.is_settling = leg.gait.forecast.is_none();
        if let Some(Forecast { seconds_to_landing, swing }) = &leg.gait.forecast {
            let [left, whole] = [seconds_to_landing, &swing.seconds].map(|seconds| seconds / stride.cadence);
            step.seconds_left = left.max(LEAST_SWING * whole);
            step.lateness = (step.seconds_left - left).max(0.0);
            // The swing began somewhere within this frame.
            step.phase = ((whole - step.seconds_left).min(stride.world.time.dt) / whole).clamp(0.0, MAX_FIRST_PHASE);
        }
        self.stance = Stance::Stepping(step);
        self.feeler.forget();
    }

    /// Takes up a new plan in the middle of a step, unless it is too late for that.
    fn redirect(&mut self, leg: &Leg, step: Step, plan: &Plan) {
        let Some(to) = plan.to else { return self.hover(leg, None) };
        let redirected = Step { to, arc: plan.arc, factor: plan.factor, is_open: plan.is_open, ..step };
        if step.can_become(&redirected, leg.stride.world.up) {
            self.switch(leg, Stance::Stepping(redirected), step.seconds_left);
        } else {
            self.stance = Stance::Stepping(Step { is_committed: true, ..step });
            self.planner.forget();
        }
    }
}

/// Where a step that is under way would land on level ground.
pub fn step_landing(step: &Step, leg: &Leg) -> Landing {
    let landing = match &leg.gait.forecast {
        Some(forecast) => leg.stride.landing(leg.gait, &forecast.swing, step.seconds_left * leg.stride.cadence),
        None => leg.stride.landing_in_place(leg.gait, step.seconds_left),
    };
    Landing { progress: step.progress, ..landing }
}
