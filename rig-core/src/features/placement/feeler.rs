//! The rays straight under a foot: two for one that hovers, and one that watches the ground under one that is planted.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::foothold::{Foothold, SolePlace};
use super::patch::PATIENCE;
use super::probe::{Hit, Probes, Purpose, Ticket};
use super::rail::MAX_SLOPE;
use crate::features::floors::MovingFloors;

/// A hit that is this many times as far as its ray goes is not that ray's. The foot may have moved on since.
const RANGE: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Feeler {
    felt: [Option<Foothold>; 2],
    /// The middle of the last rays, and how far from there a hit of theirs can be.
    middle: Vec3A,
    range: f32,
    round: u8,
    /// Whether an answer has come since it was last read.
    is_fresh: bool,
    /// How many times it has asked since the last answer, and how many updates it has been since it asked.
    unanswered: u8,
    pub idle_updates: u8,
}

impl Feeler {
    pub fn forget(&mut self) {
        *self = Self { round: self.round.wrapping_add(1), ..Self::default() };
    }

    pub fn ride(&mut self, floors: &MovingFloors) {
        self.felt.iter_mut().flatten().for_each(|felt| felt.ride(floors));
        self.idle_updates = self.idle_updates.saturating_add(1);
    }

    pub fn ask(&mut self, leg: u8, points: &[Vec3A], up: Vec3A, reach: f32, probes: &mut Probes) {
        for (sample, &point) in (0..).zip(points) {
            probes.push(Ticket { leg, round: self.round, purpose: Purpose::Feeler, rail: 0, sample }, point, up, reach);
        }
        self.middle = points.iter().sum::<Vec3A>() / points.len() as f32;
        self.range = RANGE * (reach + self.middle.distance(points[0]));
        (self.unanswered, self.idle_updates) = (self.unanswered.saturating_add(1), 0);
        if self.unanswered > PATIENCE {
            (self.felt, self.is_fresh) = (Default::default(), true);
        }
    }

    pub fn answer(&mut self, ticket: Ticket, hit: Option<Hit>, floors: &MovingFloors) {
        let Some(felt) = self.felt.get_mut(usize::from(ticket.sample)).filter(|_| ticket.round == self.round) else {
            return;
        };
        *felt = hit.filter(|hit| hit.point.distance(self.middle) < self.range).map(|hit| {
            let place = SolePlace { centre: hit.point, heading: Vec3A::ZERO, normal: hit.normal };
            Foothold::new(place, hit.object.map(|object| object as u8), floors)
        });
        (self.is_fresh, self.unanswered) = (true, 0);
    }

    /// Whether there is news since this was last called.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.is_fresh)
    }

    /// The higher of what the rays met, with the mean of their slopes. A face too steep to stand on counts as level.
    pub fn ground(&self, up: Vec3A) -> Option<Foothold> {
        let least_upright = MAX_SLOPE.hypot(1.0).recip();
        let felt = || self.felt.iter().flatten();
        let normals = felt().map(|felt| if felt.place.normal.dot(up) < least_upright { up } else { felt.place.normal });
        let normal = normals.sum::<Vec3A>().try_normalize()?;
        let mut highest = *felt().max_by(|a, b| a.place.centre.dot(normal).total_cmp(&b.place.centre.dot(normal)))?;
        highest.place.normal = normal;
        Some(highest)
    }
}
