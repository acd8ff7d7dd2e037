//! Where a planner wants its rays, and what becomes of their hits.

use glam::Vec3A;

use super::{Job, Planner, SHORT_STEP, Stage};
use crate::features::gait::GaitLeg;
use crate::features::placement::choice::SEARCH_RADIUS;
use crate::features::placement::extent::{Extent, SOLE_MARGIN};
use crate::features::placement::foothold::SolePlace;
use crate::features::placement::landing::Stride;
use crate::features::placement::patch::{MIDDLE_RAIL, PatchSpace};
use crate::features::placement::probe::{Hit, Probes, Purpose, Ticket};
use crate::features::placement::support::SOLE_SAMPLES;

/// In legs: the spacing of the scouts, unless they would be more than [`MAX_SCOUTS`], and of the rails' samples.
const SCOUT_SPACING: f32 = 0.16;
const MAX_SCOUTS: f32 = 14.0;
const MAP_SPACING: f32 = 0.1;
/// In legs: how far ahead of the foot the ground is mapped for its lift-off, and behind the foothold for its landing.
pub(super) const RUNWAY: f32 = 0.45;
/// In legs: the edges within this of the sole, at either end of the step, are found exactly.
const NEAR_EDGE: f32 = 0.2;
/// A stride of fewer frames than this has rays for only one rail.
const FULL_SURVEY_FRAMES: f32 = 34.0;
/// The most samples along the whole of a rail.
const MAX_DETAIL: f32 = 20.0;
/// In legs: how exactly an edge is found.
const EDGE_PRECISION: f32 = 0.013;

impl Planner {
    pub fn ask(&mut self, leg: u8, step_height: f32, probes: &mut Probes) {
        let ticket = Ticket { leg, round: self.round, purpose: Purpose::Corridor, rail: 0, sample: 0 };
        match self.stage {
            Stage::Scouting | Stage::Mapping { .. } | Stage::Detail => self.corridor.ask(ticket, step_height, probes),
            Stage::Sole | Stage::Resting => {
                self.sole.ask(Ticket { purpose: Purpose::Sole, ..ticket }, step_height, probes)
            }
            Stage::Idle | Stage::Done => {}
        }
    }

    pub fn answer(&mut self, ticket: Ticket, hit: Option<Hit>) {
        match ticket.purpose {
            _ if ticket.round != self.round => {}
            Purpose::Corridor => self.corridor.answer(ticket, hit),
            Purpose::Sole => self.sole.answer(ticket, hit),
            Purpose::Feeler => {}
        }
    }

    /// Begins a survey with a few rays along the way.
    pub(super) fn scout(&mut self, job: &Job) {
        let Job { stride, leg, from, landing, .. } = *job;
        let (up, unit) = (stride.world.up, stride.unit(leg));
        let factor = self.plan.map_or(landing.factor, |plan| plan.factor);
        let way = stride.world.level(landing.at(factor) - from.place.centre);
        let space = if way.length() > SHORT_STEP * unit {
            PatchSpace { origin: from.place.centre, along: way.normalize(), up, unit }
        } else {
            let along = if landing.cycle_seconds > 0.0 { stride.direction } else { landing.heading };
            PatchSpace { origin: from.place.centre + way - along * (RUNWAY * unit), along, up, unit }
        };
        let extent = |direction: Vec3A| Extent::of(leg, landing.heading, direction, up).half;
        self.corridor.start(space, extent(space.left()));
        (self.from_object, self.to_object) = (from.object, from.object);
        let far = space.along_of(landing.at(landing.factor)).max(0.0) + SEARCH_RADIUS + extent(space.along);
        let count = (far / SCOUT_SPACING).ceil().clamp(1.0, MAX_SCOUTS);
        (0..=count as usize).for_each(|scout| self.corridor.rails[0].want(far * scout as f32 / count, 0.0));
        self.next_round();
        self.stage = Stage::Scouting;
    }

    /// Whether there are rays to ask for.
    pub(super) fn next_round(&mut self) -> bool {
        self.round = self.round.wrapping_add(1);
        self.corridor.begin_round()
    }

    /// Asks for the outer rails near both ends of the step and, once it has a foothold, for the edges that the sole is near.
    pub(super) fn want_map(&mut self, job: &Job, half: f32, wish: f32, foothold: Option<f32>) {
        let survey_seconds = FULL_SURVEY_FRAMES * job.stride.world.time.dt * job.stride.cadence;
        let is_hurried = job.landing.cycle_seconds > 0.0 && job.landing.cycle_seconds < survey_seconds;
        let rails = if is_hurried { 1 } else { MIDDLE_RAIL };
        for rail in &mut self.corridor.rails[..rails] {
            if let Some(along) = foothold {
                rail.want_edges(0.0..half + NEAR_EDGE, EDGE_PRECISION);
                rail.want_edges(
                    (along - half - NEAR_EDGE).max(half + NEAR_EDGE)..along + half + NEAR_EDGE,
                    EDGE_PRECISION,
                );
            }
            rail.want_along(half..(half + RUNWAY).min(wish), MAP_SPACING);
            rail.want_along((wish - half - RUNWAY).max(0.0)..wish + half + SEARCH_RADIUS, MAP_SPACING);
        }
    }

    /// Asks for the rest of the way, which a swinging foot passes over. A long step is high in the middle, where only a
    /// large stone is in its way.
    pub(super) fn want_detail(&mut self, length: f32) {
        for rail in &mut self.corridor.rails {
            rail.want_along(0.0..length, MAP_SPACING.max(length / MAX_DETAIL));
        }
    }

    pub(super) fn survey_sole(&mut self, stride: &Stride, leg: &GaitLeg, place: &SolePlace) {
        let space =
            PatchSpace { origin: place.centre, along: place.heading, up: stride.world.up, unit: stride.unit(leg) };
        self.sole.start(space, leg.half_width / leg.length);
        let half = leg.half_length / leg.length + 0.5 * SOLE_MARGIN;
        for rail in &mut self.sole.rails {
            (0..SOLE_SAMPLES)
                .for_each(|sample| rail.want(half * (2.0 * sample as f32 / (SOLE_SAMPLES - 1) as f32 - 1.0), 0.0));
        }
        self.round = self.round.wrapping_add(1);
        self.sole.begin_round();
    }
}
