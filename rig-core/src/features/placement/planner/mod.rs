//! Plans one foot's next step, over several frames of rays.
//!
//! 1. Scouting: a few rays along the way show how far the step can go.
//! 2. Mapping: a rail of rays along each side of the sole near both ends, and more at each edge, show where the sole fits.
//! 3. The sole: rays under it there give the plane that it rests on.
//! 4. Detail: with rays that no other foot needs, the rest of the way.

mod survey;

use glam::{Vec2, Vec3A};
use serde::{Deserialize, Serialize};

use self::survey::RUNWAY;
use crate::features::floors::MovingFloors;
use crate::features::gait::GaitLeg;
use crate::features::placement::arc::Arc;
use crate::features::placement::choice::{Corridor, SEARCH_RADIUS, StepBounds, Wish};
use crate::features::placement::extent::Extent;
use crate::features::placement::foothold::{Foothold, SolePlace};
use crate::features::placement::landing::{Landing, Stride};
use crate::features::placement::patch::Patch;
use crate::features::placement::rail::MAX_SLOPE;
use crate::features::placement::step::ASTRAY;
use crate::features::placement::support::{SOLE_SAMPLES, support};

/// In legs: how near to one plane open ground is.
const FLATNESS: f32 = 0.003;
const MAX_MAP_ROUNDS: u8 = 3;
/// This round of the map only sharpens edges, which changes too little to choose a foothold again.
const SHARPENING_ROUND: u8 = 2;
/// A step shorter than this many legs is surveyed along the sole, and not along its way.
const SHORT_STEP: f32 = 0.2;
/// In legs: how far the expected landing may drift along the way and across it before the ground is surveyed again.
const DRIFT_ALONG: f32 = 0.18;
const DRIFT_ACROSS: f32 = 0.06;
/// The cosine of the turn of the foot that does the same.
const DRIFT_HEADING: f32 = 0.97;
/// A body on more than two legs climbs this share of what one on two does with each stride.
const MANY_LEGS_RISE: f32 = 0.7;
/// On open ground a foothold follows the expected landing once that is this many legs away, or turned to this cosine.
const FOLLOW_DISTANCE: f32 = 0.01;
const FOLLOW_HEADING: f32 = 0.999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Idle,
    Scouting,
    Mapping {
        rounds: u8,
    },
    Sole,
    Detail,
    Done,
    /// The ground under a foot that came down with no plan.
    Resting,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// `None` where there is no ground to land on.
    pub to: Option<Foothold>,
    pub arc: Arc,
    /// The speed factor that it was chosen for.
    pub factor: f32,
    /// Whether all the ground is one plane, on which any place will do.
    pub is_open: bool,
}

/// What a frame of planning came to.
pub enum Outcome {
    Nothing,
    NewPlan,
    /// The foothold under a resting foot, and the share of the sole that it bears.
    Rested(Foothold, f32),
}

/// The step to plan.
pub struct Job<'a> {
    pub stride: &'a Stride<'a>,
    pub leg: &'a GaitLeg,
    pub from: &'a Foothold,
    pub landing: &'a Landing,
    /// Whether the foot is on its way, and needs the best plan that there is so far.
    pub is_urgent: bool,
}

impl Job<'_> {
    /// The speed factor until the landing. On two legs the foot's own plan sets it.
    fn factor(&self, planned: f32) -> f32 {
        if self.stride.settings.is_biped() { planned } else { self.landing.factor }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Planner {
    pub plan: Option<Plan>,
    stage: Stage,
    round: u8,
    corridor: Corridor,
    sole: Patch<SOLE_SAMPLES>,
    /// Whether the plan is this survey's so far, and the foothold that it last chose.
    is_provisional: bool,
    chosen: Option<Foothold>,
    /// What the corridor rides on: the floor that the foot leaves.
    from_object: Option<u8>,
    /// What the sole's patch and the expected landing ride on: the floor that the foot goes to.
    to_object: Option<u8>,
    /// The landing that the survey is for: where it was expected at the speed factor `factor`.
    expected: SolePlace,
    factor: f32,
    /// The speed factor at which a whole stride rises in comfort, on the ground that it last scouted.
    pub comfort: Option<f32>,
}

impl Planner {
    pub fn forget(&mut self) {
        (self.stage, self.plan, self.round) = (Stage::Idle, None, self.round.wrapping_add(1));
    }

    /// Whether it knows the foothold.
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Detail | Stage::Done)
    }

    pub fn is_adding_detail(&self) -> bool {
        self.stage == Stage::Detail
    }

    pub fn is_resting(&self) -> bool {
        self.stage == Stage::Resting
    }

    pub fn ride(&mut self, floors: &MovingFloors) {
        if let Some(motion) = floors.motion(self.from_object) {
            self.corridor.space.carry(motion);
        }
        if let Some(motion) = floors.motion(self.to_object) {
            self.sole.space.carry(motion);
            self.expected = self.expected.carried(motion);
        }
        if let Some(Plan { to: Some(to), .. }) = &mut self.plan {
            to.ride(floors);
        }
        if let Some(chosen) = &mut self.chosen {
            chosen.ride(floors);
        }
    }

    /// Begins to survey the ground under a foot that has come down with no plan.
    pub fn rest(&mut self, stride: &Stride, leg: &GaitLeg, foothold: &Foothold) {
        self.forget();
        self.to_object = foothold.object;
        self.survey_sole(stride, leg, &foothold.place);
        self.stage = Stage::Resting;
    }

    pub fn advance_rest(&mut self, stride: &Stride) -> Outcome {
        if !self.sole.has_finished_round() {
            return Outcome::Nothing;
        }
        self.stage = Stage::Idle;
        self.supported(stride).map_or(Outcome::Nothing, |(foothold, borne)| Outcome::Rested(foothold, borne))
    }

    pub fn advance(&mut self, job: &Job) -> Outcome {
        if self.is_turned_away(job) {
            self.forget();
        }
        let needs_survey =
            matches!(self.stage, Stage::Idle | Stage::Resting) || self.is_done() && self.has_drifted(job);
        let is_new = match self.stage {
            _ if needs_survey => {
                self.scout(job);
                false
            }
            Stage::Idle | Stage::Resting | Stage::Done => false,
            Stage::Detail => self.corridor.has_finished_round() && self.add_detail(job),
            Stage::Scouting => self.corridor.has_finished_round() && self.map(job, 0),
            Stage::Mapping { rounds } => self.corridor.has_finished_round() && self.map(job, rounds + 1),
            Stage::Sole => self.sole.has_finished_round() && self.finish(job),
        };
        if self.follow(job) || is_new { Outcome::NewPlan } else { Outcome::Nothing }
    }

    /// Whether the root has turned so far since its plan was made that no plan is better, or the legs would cross.
    fn is_turned_away(&self, job: &Job) -> bool {
        let to = self.plan.filter(|plan| !plan.is_open).and_then(|plan| Some((plan.to?, plan.factor)));
        to.is_some_and(|(to, factor)| {
            let aside = job.stride.world.up.cross(job.landing.heading);
            (job.landing.at(factor) - to.place.centre).dot(aside).abs() > ASTRAY * job.stride.unit(job.leg)
        })
    }

    fn has_drifted(&self, job: &Job) -> bool {
        let space = &self.corridor.space;
        let drift = (job.landing.at(job.factor(self.factor)) - self.expected.centre) / space.unit;
        drift.dot(space.along).abs() > DRIFT_ALONG
            || drift.dot(space.left()).abs() > DRIFT_ACROSS
            || job.landing.heading.dot(self.expected.heading) < DRIFT_HEADING
    }

    /// On open ground, or with nothing yet known of it, the foothold is the expected landing.
    fn follow(&mut self, job: &Job) -> bool {
        let Job { stride, from, landing, .. } = *job;
        let (factor, last) = match &self.plan {
            Some(Plan { to: Some(to), factor, is_open: true, .. }) => (job.factor(*factor), Some(to)),
            None if job.is_urgent => (landing.factor, None),
            _ => return false,
        };
        let ground = last.unwrap_or(from);
        let place = SolePlace { centre: landing.at(factor), heading: landing.heading, normal: Vec3A::ZERO };
        let (up, mut place) = (stride.world.up, place.on(&ground.place.plane(), stride.world.up));
        if last.is_none() {
            // The ground goes on as it has since the foot came down.
            let slope = landing.previous.map_or(0.0, |previous| {
                let way = previous - from.place.centre;
                way.dot(up) / stride.world.level(way).length().max(SHORT_STEP * stride.unit(job.leg))
            });
            let way = place.centre - from.place.centre;
            place.centre += up * (slope.clamp(-MAX_SLOPE, MAX_SLOPE) * stride.world.level(way).length() - way.dot(up));
        }
        let is_near = |last: &Foothold| {
            last.place.centre.distance(place.centre) < FOLLOW_DISTANCE * stride.unit(job.leg)
                && last.place.heading.dot(place.heading) > FOLLOW_HEADING
        };
        if last.is_some_and(is_near) {
            return false;
        }
        let to = Foothold::new(place, ground.object, stride.floors);
        self.plan = Some(Plan { to: Some(to), arc: Arc::default(), factor, is_open: true });
        true
    }

    fn bounds(&self, job: &Job) -> StepBounds {
        let Job { stride, landing, .. } = *job;
        let space = &self.corridor.space;
        let previous = landing.previous.unwrap_or(job.from.place.centre);
        // On more than two legs, all of them set the speed together.
        let least = if stride.settings.is_biped() { *stride.factors.start() } else { landing.factor };
        let on_slope =
            (stride.settings.min_stride / stride.level_stride.max(f32::MIN_POSITIVE)).min(landing.factor).max(least);
        StepBounds {
            previous: Vec2::new(space.along_of(previous), space.height_of(previous)),
            must_advance: landing.previous.is_some(),
            comfortable_rise: landing.comfortable_rise,
            risers: landing.risers,
            natural: space.along_of(landing.at(landing.factor)),
            least_on_slope: space.along_of(landing.at(on_slope)),
            least_on_stairs: space.along_of(landing.at(least))
                - if stride.settings.is_biped() { 0.0 } else { SEARCH_RADIUS },
            extent: Extent::of(job.leg, landing.heading, space.along, space.up),
        }
    }

    /// Takes in a round of the corridor, and asks for the next or goes on to the sole. A foot may need its plan at any
    /// time, so each round gives one, unless a whole survey already has.
    fn map(&mut self, job: &Job, rounds: u8) -> bool {
        self.corridor.drop_unwalkable(job.stride.settings.step_height);
        let bounds = self.bounds(job);
        let wish = bounds.wish(&self.corridor.rails[0]);
        if self.corridor.rails[0].samples().last().is_some_and(|last| last.along < wish.along) {
            // The root has gathered speed, and the landing is beyond the scouts.
            self.scout(job);
            return false;
        }
        if rounds == 0 {
            self.comfort = Some(self.comfortable_factor(job));
            self.is_provisional = self.plan.is_none_or(|plan| plan.is_open);
        }
        let space = self.corridor.space;
        // Only the ground slows the root. In a turn the landing lies off the corridor, and so would seem to as well.
        let wished_factor = if wish.along < bounds.natural - FOLLOW_DISTANCE {
            job.landing.factor_for(space.to_world(0.0, 0.0, wish.along), &job.stride.factors)
        } else {
            job.landing.factor
        };
        self.factor = job.factor(wished_factor);
        self.expected =
            SolePlace { centre: job.landing.at(self.factor), heading: job.landing.heading, normal: space.up };
        let is_sharpening = rounds == SHARPENING_ROUND;
        let to = if is_sharpening { self.chosen } else { self.choose(job, &bounds, wish) };
        self.chosen = to;
        let is_open = self.is_open(job);
        let follows_already = is_open && self.plan.is_some_and(|plan| plan.is_open && plan.factor == self.factor);
        let plan = (self.is_provisional && !follows_already && !is_sharpening).then(|| self.planned(job, to, is_open));
        self.plan = plan.or(self.plan);

        if rounds < MAX_MAP_ROUNDS && self.corridor.rails[0].found().next().is_some() {
            let along = to.map_or(wish.along, |to| space.along_of(to.place.centre));
            self.want_map(job, bounds.extent.half, wish.along, (rounds > 0).then_some(along));
            if self.next_round() {
                self.stage = Stage::Mapping { rounds };
                return plan.is_some();
            }
        }
        let to = if is_sharpening { self.choose(job, &bounds, wish) } else { to };
        if let Some(to) = to {
            self.to_object = to.object;
            self.survey_sole(job.stride, job.leg, &to.place);
            self.stage = Stage::Sole;
            return plan.is_some();
        }
        (self.plan, self.stage) = (Some(self.planned(job, None, false)), Stage::Done);
        true
    }

    fn comfortable_factor(&self, job: &Job) -> f32 {
        let Job { stride, landing, .. } = *job;
        let furthest = self.corridor.rails[0].found().next_back();
        let steepness = furthest.map_or(0.0, |found| found.ground.height.abs() / found.along.max(RUNWAY));
        let rise = steepness * stride.pace * landing.cycle_seconds / self.corridor.space.unit;
        let least = stride.settings.min_stride / stride.level_stride.max(f32::MIN_POSITIVE);
        (MANY_LEGS_RISE * landing.comfortable_rise / rise.max(f32::MIN_POSITIVE)).max(least).min(1.0)
    }

    fn is_open(&self, job: &Job) -> bool {
        self.corridor.continues(job.from, FLATNESS)
    }

    fn choose(&self, job: &Job, bounds: &StepBounds, wish: Wish) -> Option<Foothold> {
        let space = &self.corridor.space;
        let (plane, object) = if self.is_open(job) {
            let ground = space.ground_of(&job.from.place.plane(), 0.0, wish.along);
            (space.plane_of(&ground, wish.along), self.corridor.rails[0].nearest(wish.along)?.ground.object)
        } else {
            let (along, ground) = bounds.choose(&self.corridor, wish)?;
            (space.plane_of(&ground, along), ground.object)
        };
        let place = SolePlace { centre: plane.point, heading: job.landing.heading, normal: plane.normal };
        Some(Foothold::new(place, object, job.stride.floors))
    }

    fn supported(&mut self, stride: &Stride) -> Option<(Foothold, f32)> {
        self.sole.drop_unwalkable(stride.settings.step_height);
        let support = support(&self.sole)?;
        let plane = self.sole.space.plane_of(&support.ground, 0.0);
        let place = SolePlace { centre: plane.point, heading: self.sole.space.along, normal: plane.normal };
        Some((Foothold::new(place, support.ground.object, stride.floors), support.borne))
    }

    /// Plans for the plane that the sole rests on. Whether that is a new plan.
    fn finish(&mut self, job: &Job) -> bool {
        let to = self.supported(job.stride).map(|(to, _)| to);
        let is_open = self.is_open(job) && self.sole.continues(job.from, FLATNESS);
        let follows_already = is_open && self.plan.is_some_and(|plan| plan.is_open && plan.factor == self.factor);
        if !follows_already {
            self.plan = Some(self.planned(job, to, is_open));
        }
        self.want_detail(self.corridor.space.along_of(self.sole.space.origin));
        self.stage = if to.is_some() && self.next_round() { Stage::Detail } else { Stage::Done };
        !follows_already
    }

    /// Takes the arc over what the last round has found.
    fn add_detail(&mut self, job: &Job) -> bool {
        self.corridor.drop_unwalkable(job.stride.settings.step_height);
        self.stage = Stage::Done;
        let Some(plan) = self.plan.filter(|plan| !(plan.is_open && self.is_open(job))) else { return false };
        self.plan = Some(Plan { factor: plan.factor, ..self.planned(job, plan.to, false) });
        true
    }

    fn planned(&self, job: &Job, to: Option<Foothold>, is_open: bool) -> Plan {
        let Job { stride, leg, from, landing, .. } = *job;
        let Some(place) = to.map(|to| to.place).filter(|_| !is_open) else {
            return Plan { to, arc: Arc::default(), factor: if is_open { self.factor } else { 1.0 }, is_open };
        };
        let [first, second] =
            [from.place, place].map(|place| Extent::of(leg, place.heading, self.corridor.space.along, stride.world.up));
        let extent = Extent { half: first.half.max(second.half), ..second };
        let arc = Arc::over(&self.corridor, &from.place, &place, extent, &landing.progress);
        Plan { to, arc, factor: landing.factor_for(place.centre, &stride.factors), is_open }
    }
}
