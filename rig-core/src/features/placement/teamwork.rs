//! What the feet settle between them: whose step is next, the speed, and who gets the rays.

use glam::Vec3A;

use super::bind::MAX_LEGS;
use super::foot::{Foot, step_landing};
use super::probe::Probes;
use super::stance::{Leg, Stance};
use super::state::PlacementState;

/// A landing that is nearer than this many seconds no longer sets the speed.
const STEERING_SECONDS: f32 = 0.12;
/// A hovering foot feels this many seconds ahead, and a planted one at least once in this many updates.
const FEELING_SECONDS: f32 = 0.1;
const WATCH_UPDATES: u8 = 8;

impl PlacementState {
    /// `is_given` is whether the game gives a leg its floor.
    pub(super) fn change_stances(&mut self, legs: &[Leg], is_given: impl Fn(&Leg) -> bool) {
        for (foot, leg) in self.feet.iter_mut().zip(legs) {
            let was_planted = matches!(foot.stance, Stance::Planted(_));
            if self.has_teleported || !self.is_grounded || is_given(leg) {
                foot.hover(leg, None);
            } else if leg.stride.world.time.ease_dt.is_infinite() {
                foot.cut(leg);
            }
            foot.change_stance(leg);
            if let (Stance::Planted(planted), false) = (&foot.stance, was_planted) {
                self.floor = planted.foothold.object;
            }
        }
        // A run may start in the air, over a floor that moves.
        if !self.feet.iter().any(|foot| foot.stance.bears_body()) {
            let under = |foot: &Foot| if let Stance::Hovering(ground) = foot.stance { ground } else { None };
            self.floor = self.feet.iter().find_map(under).map_or(self.floor, |ground| ground.object);
        }
    }

    /// Lets each foot plan, knowing where the other will stand.
    pub(super) fn plan(&mut self, legs: &[Leg], may_step: bool) {
        self.feet.iter_mut().zip(legs).for_each(|(foot, leg)| foot.expect_landing(leg, may_step));
        // Outside a gait one foot steps at a time, and the one that most wants to is first.
        let mut uneasiest = None;
        let is_standing = self.feet.iter().all(|foot| matches!(foot.stance, Stance::Planted(_)));
        if is_standing && legs[0].gait.forecast.is_none() {
            let wanting = self.feet.iter().zip(legs).enumerate().filter(|(_, (foot, _))| foot.next_landing.is_some());
            let unease = wanting.map(|(index, (foot, leg))| (index, foot.unease(leg)));
            uneasiest = unease.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        }
        for (index, leg) in legs.iter().enumerate() {
            let mut landing = self.feet[index].next_landing;
            if let Some(landing) = landing.as_mut().filter(|_| legs.len() == 2 && leg.gait.forecast.is_some())
                && let Some(booking) = self.feet[1 - index].booking_before(&legs[1 - index], landing.seconds)
            {
                *landing = landing.after(&booking, leg.stride);
            }
            self.feet[index].plan(leg, landing.as_ref(), uneasiest == Some(index));
        }
    }

    /// The speed factor that brings the body to the foot that lands next or, on more legs, that suits the slope.
    pub(super) fn wanted_factor(&self, legs: &[Leg]) -> f32 {
        let wish_of = |(foot, leg): (&Foot, &Leg)| {
            leg.gait.forecast.as_ref()?;
            let (landing, to, factor, is_open) = match &foot.stance {
                Stance::Stepping(step) if step.seconds_left > STEERING_SECONDS => {
                    (step_landing(step, leg), step.to, step.factor, step.is_open)
                }
                _ => {
                    let plan = foot.planner.plan?;
                    (foot.next_landing?, plan.to?, plan.factor, plan.is_open)
                }
            };
            let factor = if is_open { factor } else { landing.factor_for(to.place.centre, &leg.stride.factors) };
            Some((landing.seconds, factor))
        };
        let is_walking = legs[0].gait.forecast.is_some() && self.feet.iter().any(|foot| foot.stance.bears_body());
        let wanted = if !is_walking {
            Some(1.0)
        } else if legs[0].stride.settings.is_biped() {
            let wishes = self.feet.iter().zip(legs).filter_map(wish_of);
            wishes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, factor)| factor)
        } else {
            self.feet.iter().filter_map(|foot| foot.planner.comfort).reduce(f32::min)
        };
        let factors = &legs[0].stride.factors;
        wanted.unwrap_or(self.warp.factor.value).clamp(*factors.start(), *factors.end())
    }

    /// Shares out the frame's rays: to hovering feet, then to the surveys by who lands first, then to planted feet.
    pub(super) fn ask(&mut self, legs: &[Leg], is_given: impl Fn(&Leg) -> bool) {
        let (world, step_height) = (legs[0].stride.world, legs[0].stride.settings.step_height);
        let feel = |feet: &mut [Foot], probes: &mut Probes, idle_updates: u8| {
            for (index, (foot, leg)) in (0..).zip(feet.iter_mut().zip(legs)).filter(|(_, (_, leg))| !is_given(leg)) {
                let reach = step_height * leg.unit;
                match &foot.stance {
                    Stance::Hovering(ground) if foot.feeler.idle_updates > 0 => {
                        let level = ground.map_or(leg.body_level, |ground| world.height(ground.place.centre));
                        let centre = leg.warped + world.up * level;
                        let half = leg.heading * (leg.bound.half_length * world.scale);
                        let ahead = leg.stride.direction * (leg.stride.speed * FEELING_SECONDS).min(reach);
                        let ahead = if leg.gait.is_down() { Vec3A::ZERO } else { ahead };
                        foot.feeler.ask(index, &[centre - half, centre + half + ahead], world.up, reach, probes);
                    }
                    Stance::Planted(planted) if foot.feeler.idle_updates >= idle_updates && probes.has_room() => {
                        foot.feeler.ask(index, &[planted.foothold.place.centre], world.up, reach, probes);
                    }
                    _ => {}
                }
            }
        };
        feel(&mut self.feet, &mut self.probes, WATCH_UPDATES);
        let mut order: [usize; MAX_LEGS] = std::array::from_fn(|index| index);
        let order = &mut order[..legs.len()];
        let seconds = |foot: &Foot| match &foot.next_landing {
            _ if foot.planner.is_done() => f32::MAX,
            Some(landing) if !foot.planner.is_resting() => landing.seconds,
            _ => 0.0,
        };
        order.sort_unstable_by(|&a, &b| seconds(&self.feet[a]).total_cmp(&seconds(&self.feet[b])));
        for &index in &*order {
            self.feet[index].planner.ask(index as u8, step_height, &mut self.probes);
        }
        feel(&mut self.feet, &mut self.probes, 1);
    }
}
