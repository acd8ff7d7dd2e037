//! The ground along one line, as rays have found it. Lengths are in legs.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The steepest ground that a foot walks up, as rise over run.
pub const MAX_SLOPE: f32 = 0.8;
/// Two samples whose slopes leave more than this of their difference in height unexplained have a step between them.
const LEAST_STEP: f32 = 0.015;
/// Two samples that are further apart than this may have several steps between them.
const LONG_GAP: f32 = 0.3;

/// What a ray found.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ground {
    pub height: f32,
    /// Rise over run along the line, and to its left.
    pub slope: f32,
    pub cross_slope: f32,
    pub object: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Reading {
    #[default]
    Wanted,
    Asked,
    /// No ground, or none that a foot can step to.
    Missing,
    Found(Ground),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    pub along: f32,
    pub reading: Reading,
}

/// A sample that found ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub along: f32,
    pub ground: Ground,
}

impl Sample {
    pub fn found(&self) -> Option<Found> {
        match self.reading {
            Reading::Found(ground) => Some(Found { along: self.along, ground }),
            _ => None,
        }
    }
}

/// The ground between two samples.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub from: Found,
    pub to: Found,
}

impl Span {
    pub fn length(&self) -> f32 {
        self.to.along - self.from.along
    }

    pub fn rise(&self) -> f32 {
        self.to.ground.height - self.from.ground.height
    }

    pub fn is_long(&self) -> bool {
        self.length() > LONG_GAP
    }

    pub fn has_step(&self) -> bool {
        let [first, second] = [self.from, self.to].map(|end| end.ground.slope * self.length());
        self.rise() > first.max(second) + LEAST_STEP || self.rise() < first.min(second) - LEAST_STEP
    }

    /// The point, as along and height, through which the highest ground that fits both samples goes: the nosing of a
    /// step, taken to be right at the lower sample, or the crest where two slopes meet. `None` for a straight line.
    pub fn corner(&self) -> Option<Vec2> {
        let Self { from, to } = *self;
        if self.has_step() {
            let lower = if self.rise() > 0.0 { from } else { to };
            let along = if self.is_long() { from.along.midpoint(to.along) } else { lower.along };
            return Some(Vec2::new(along, from.ground.height.max(to.ground.height)));
        }
        // The side of a stone says little of what lies far from it.
        let steepest = if self.is_long() { MAX_SLOPE } else { f32::MAX };
        let [first, second] = [from, to].map(|end| end.ground.slope.clamp(-steepest, steepest));
        let run = crest(self.length(), self.rise(), first, second)?;
        Some(Vec2::new(from.along + run, from.ground.height + first * run))
    }

    /// Of that highest ground.
    pub fn height_at(&self, along: f32) -> f32 {
        let [from, to] = [self.from, self.to].map(|end| Vec2::new(end.along, end.ground.height));
        let (from, to) = match self.corner() {
            Some(corner) if along < corner.x => (from, corner),
            Some(corner) => (corner, to),
            None => (from, to),
        };
        from.y + (to.y - from.y) * (along - from.x) / (to.x - from.x).max(f32::MIN_POSITIVE)
    }
}

/// How far from the first of two points their slopes meet, where they meet between them and above their chord.
pub fn crest(length: f32, rise: f32, first_slope: f32, second_slope: f32) -> Option<f32> {
    let is_convex = first_slope * length > rise && rise > second_slope * length;
    is_convex.then(|| (rise - second_slope * length) / (first_slope - second_slope))
}

/// Up to `N` samples, in their order along the line.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rail<const N: usize> {
    #[serde(with = "serde_big_array::BigArray")]
    samples: [Sample; N],
    count: usize,
}

impl<const N: usize> Default for Rail<N> {
    fn default() -> Self {
        Self { samples: [Sample::default(); N], count: 0 }
    }
}

impl<const N: usize> Rail<N> {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples[..self.count]
    }

    pub fn samples_mut(&mut self) -> &mut [Sample] {
        &mut self.samples[..self.count]
    }

    pub fn found(&self) -> impl DoubleEndedIterator<Item = Found> {
        self.samples().iter().filter_map(Sample::found)
    }

    /// Between neighbours that both found ground.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.samples().windows(2).filter_map(|pair| Some(Span { from: pair[0].found()?, to: pair[1].found()? }))
    }

    /// The ground that was found nearest to a place.
    pub fn nearest(&self, along: f32) -> Option<Found> {
        self.found().min_by(|a, b| (a.along - along).abs().total_cmp(&(b.along - along).abs()))
    }

    /// Asks for a sample, unless the rail is full or has one within `spacing`.
    pub fn want(&mut self, along: f32, spacing: f32) {
        let index = self.samples().partition_point(|sample| sample.along < along);
        let neighbours = &self.samples()[index.saturating_sub(1)..self.count.min(index + 1)];
        if self.count == N || neighbours.iter().any(|sample| (sample.along - along).abs() < spacing) {
            return;
        }
        self.samples.copy_within(index..self.count, index + 1);
        self.samples[index] = Sample { along, reading: Reading::Wanted };
        self.count += 1;
    }

    /// Asks for samples over a stretch, at whole multiples of a spacing, where it has none near.
    pub fn want_along(&mut self, stretch: Range<f32>, spacing: f32) {
        let places = (stretch.start / spacing).floor() as i32..=(stretch.end / spacing).ceil() as i32;
        places.take(N).for_each(|place| self.want(place as f32 * spacing, 0.4 * spacing));
    }

    /// Asks for two more samples in each step of a stretch, and at each brink, that is not yet known to within `precision`.
    pub fn want_edges(&mut self, stretch: Range<f32>, precision: f32) {
        for index in (1..self.count).rev() {
            let [before, after] = [self.samples[index - 1], self.samples[index]];
            let is_edge = match (before.reading, after.reading) {
                (Reading::Found(_), Reading::Missing) | (Reading::Missing, Reading::Found(_)) => true,
                _ => before.found().zip(after.found()).is_some_and(|(from, to)| Span { from, to }.has_step()),
            };
            let length = after.along - before.along;
            if is_edge && length > precision && after.along > stretch.start && before.along < stretch.end {
                self.want(before.along + length * 2.0 / 3.0, 0.0);
                self.want(before.along + length / 3.0, 0.0);
            }
        }
    }
}
