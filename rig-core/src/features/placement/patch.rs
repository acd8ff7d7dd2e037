//! A strip of ground that is surveyed along three rails, in rounds of rays.

use glam::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

use super::foothold::Foothold;
use super::probe::{Hit, Probes, Ticket};
use super::rail::{Ground, MAX_SLOPE, Rail, Reading};
use crate::model::math::reject;
use crate::solve::Plane;

/// Each rail's place to the left of the middle one, in half widths. The first is the one that leads the way.
pub const RAIL_SIDES: [f32; 3] = [1.0, -1.0, 0.0];
pub const MIDDLE_RAIL: usize = 2;
/// No ray starts higher than this over the last ground that was found, in legs, so that it stays under a lintel.
const HEADROOM: f32 = 1.4;
/// What a slope may add to a step between two samples, in legs.
const STEP_SLACK: f32 = 0.1;
/// A hit that is this many legs to the side of its ray is not that ray's.
const STRAY: f32 = 1.0;
/// A ray that has had no answer for this many updates has hit nothing.
pub const PATIENCE: u8 = 4;
/// The normal of a face that is steeper than this is not believed: the cosine of 70 degrees.
const LEAST_UPRIGHT: f32 = 0.34;

/// A patch's own space: a point is how far to the left, up and along it is, in legs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PatchSpace {
    pub origin: Vec3A,
    /// Units in the world.
    pub along: Vec3A,
    pub up: Vec3A,
    /// The leg's length in the world.
    pub unit: f32,
}

impl PatchSpace {
    pub fn left(&self) -> Vec3A {
        self.up.cross(self.along)
    }

    pub fn to_world(self, left: f32, height: f32, along: f32) -> Vec3A {
        self.origin + (self.left() * left + self.up * height + self.along * along) * self.unit
    }

    pub fn along_of(&self, point: Vec3A) -> f32 {
        (point - self.origin).dot(self.along) / self.unit
    }

    pub fn left_of(&self, point: Vec3A) -> f32 {
        (point - self.origin).dot(self.left()) / self.unit
    }

    pub fn height_of(&self, point: Vec3A) -> f32 {
        (point - self.origin).dot(self.up) / self.unit
    }

    /// A plane as it is at a place.
    pub fn ground_of(&self, plane: &Plane, left: f32, along: f32) -> Ground {
        let upright = plane.normal.dot(self.up).max(LEAST_UPRIGHT);
        let slope = -plane.normal.dot(self.along) / upright;
        let cross_slope = -plane.normal.dot(self.left()) / upright;
        let beside = slope * (along - self.along_of(plane.point)) + cross_slope * (left - self.left_of(plane.point));
        Ground { height: self.height_of(plane.point) + beside, slope, cross_slope, object: None }
    }

    pub fn plane_of(&self, ground: &Ground, along: f32) -> Plane {
        let normal = (self.up - self.along * ground.slope - self.left() * ground.cross_slope).normalize_or(self.up);
        Plane { point: self.to_world(0.0, ground.height, along), normal }
    }

    pub fn carry(&mut self, motion: &Affine3A) {
        self.origin = motion.transform_point3a(self.origin);
        self.up = motion.transform_vector3a(self.up).normalize_or(self.up);
        self.along = reject(motion.transform_vector3a(self.along), self.up).normalize_or(self.along);
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Patch<const N: usize> {
    pub space: PatchSpace,
    /// In legs.
    pub half_width: f32,
    pub rails: [Rail<N>; 3],
    /// How many rays of this round are not yet cast, and not yet answered.
    wanted: usize,
    asked: usize,
    /// Updates since the last was cast.
    waited: u8,
}

impl<const N: usize> Patch<N> {
    pub fn start(&mut self, space: PatchSpace, half_width: f32) {
        (self.space, self.half_width) = (space, half_width);
        self.rails.iter_mut().for_each(Rail::clear);
    }

    /// Begins a round for the samples that are wanted. False when there are none.
    pub fn begin_round(&mut self) -> bool {
        let samples = self.rails.iter().flat_map(Rail::samples);
        self.wanted = samples.filter(|sample| matches!(sample.reading, Reading::Wanted)).count();
        (self.asked, self.waited) = (0, 0);
        self.wanted > 0
    }

    /// Called once an update. Whether the round is over.
    pub fn has_finished_round(&mut self) -> bool {
        self.waited = self.waited.saturating_add(1);
        if self.asked > 0 && self.waited > PATIENCE {
            let samples = self.rails.iter_mut().flat_map(Rail::samples_mut);
            samples
                .filter(|sample| matches!(sample.reading, Reading::Asked))
                .for_each(|sample| sample.reading = Reading::Missing);
            self.asked = 0;
        }
        self.wanted == 0 && self.asked == 0
    }

    /// Casts what there is room for. Each ray starts a step's height over the ground before it on the first rail.
    pub fn ask(&mut self, ticket: Ticket, step_height: f32, probes: &mut Probes) {
        for (rail, side) in RAIL_SIDES.into_iter().enumerate() {
            for index in 0..self.rails[rail].samples().len() {
                if self.wanted == 0 || !probes.has_room() {
                    return;
                }
                let sample = self.rails[rail].samples()[index];
                if !matches!(sample.reading, Reading::Wanted) {
                    continue;
                }
                let before = self.rails[0].found().rfind(|found| found.along <= sample.along);
                let (known, height) = before.map_or((0.0, 0.0), |found| (found.along, found.ground.height));
                let reach = step_height + MAX_SLOPE * (sample.along - known).abs();
                if reach > HEADROOM && self.asked > 0 {
                    // The answers that are on their way will tell how high to start.
                    return;
                }
                let point = self.space.to_world(side * self.half_width, height, sample.along);
                let ticket = Ticket { rail: rail as u8, sample: index as u8, ..ticket };
                probes.push(ticket, point, self.space.up, reach.min(HEADROOM) * self.space.unit);
                self.rails[rail].samples_mut()[index].reading = Reading::Asked;
                (self.wanted, self.asked, self.waited) = (self.wanted - 1, self.asked + 1, 0);
            }
        }
    }

    /// `hit` has a unit normal that faces up.
    pub fn answer(&mut self, ticket: Ticket, hit: Option<Hit>) {
        let rail = usize::from(ticket.rail);
        let sample = self.rails.get_mut(rail).and_then(|rail| rail.samples_mut().get_mut(usize::from(ticket.sample)));
        let Some(sample) = sample.filter(|sample| matches!(sample.reading, Reading::Asked)) else { return };
        self.asked = self.asked.saturating_sub(1);
        let place = self.space.to_world(0.0, 0.0, sample.along);
        let hit = hit.filter(|hit| reject(hit.point - place, self.space.up).length() < STRAY * self.space.unit);
        sample.reading = hit.map_or(Reading::Missing, |hit| {
            let plane = Plane { point: hit.point, normal: hit.normal };
            let ground = self.space.ground_of(&plane, RAIL_SIDES[rail] * self.half_width, sample.along);
            Reading::Found(Ground { object: hit.object.map(|object| object as u8), ..ground })
        });
    }

    /// Takes as missing the ground that a foot could not get to from the origin, one step's height at a time.
    pub fn drop_unwalkable(&mut self, step_height: f32) {
        let [first, others @ ..] = &mut self.rails;
        let mut last = 0.0;
        for sample in first.samples_mut() {
            match sample.found() {
                Some(found) if (found.ground.height - last).abs() <= step_height + STEP_SLACK => {
                    last = found.ground.height
                }
                _ => sample.reading = Reading::Missing,
            }
        }
        for rail in others {
            let mut found = first.found().peekable();
            let mut level = 0.0;
            for sample in rail.samples_mut() {
                while let Some(before) = found.next_if(|found| found.along <= sample.along) {
                    level = before.ground.height;
                }
                if sample.found().is_none_or(|found| (found.ground.height - level).abs() > step_height + STEP_SLACK) {
                    sample.reading = Reading::Missing;
                }
            }
        }
    }

    /// Whether every ray has met a foothold's own floor, within `tolerance` legs of its plane.
    pub fn continues(&self, foothold: &Foothold, tolerance: f32) -> bool {
        self.rails.iter().zip(RAIL_SIDES).all(|(rail, side)| {
            let at_start = self.space.ground_of(&foothold.place.plane(), side * self.half_width, 0.0);
            rail.samples().iter().all(|sample| {
                let expected = at_start.height + at_start.slope * sample.along;
                let ground = sample.found().map(|found| found.ground).filter(|ground| ground.object == foothold.object);
                ground.is_some_and(|ground| (ground.height - expected).abs() <= tolerance)
            })
        })
    }
}
