//! One foot through a clip that loops. Its samples go round.

use std::ops::Range;

use glam::Vec3A;

use super::footprint::Footprint;
use super::swing::{Progress, Swing};

/// A foot that goes less than this share of its longest swing has only slipped.
const LEAST_SWING: f32 = 0.3;
/// A swing takes in the moments round it in which the foot goes forward at this share of the clip's speed,
const EDGE_SPEED: f32 = 0.2;
/// up to this share of its own length at each end, and this share of the rest of the clip.
const EDGE_SHARE: f32 = 0.1;
const MOST_OF_STANCE: f32 = 0.25;

pub struct Track<'a> {
    pub prints: &'a [Footprint],
    /// Of the leg.
    pub length: f32,
    /// From a sample to the next.
    pub dt: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedSwing {
    /// When it lands, in plays of the clip from 0 to 1.
    pub lands: f32,
    pub swing: Swing,
}

impl Track<'_> {
    pub fn samples(&self) -> Range<usize> {
        0..self.prints.len()
    }

    pub fn print(&self, sample: usize) -> &Footprint {
        &self.prints[sample % self.prints.len()]
    }

    /// From a sample to the next.
    pub fn shift(&self, sample: usize) -> Vec3A {
        self.print(sample + 1).centre - self.print(sample).centre
    }

    pub fn velocity(&self, sample: usize) -> Vec3A {
        self.shift(sample) / self.dt
    }

    /// The runs of samples in which the foot does not stand. They lie in the second and third times round the clip.
    fn moves(&self, stands: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let count = self.prints.len();
        let Some(first) = (count..2 * count).find(|&sample| stands(sample)) else { return Vec::new() };
        let mut moves: Vec<Range<usize>> = Vec::new();
        for sample in (first..first + count).filter(|&sample| !stands(sample)) {
            match moves.last_mut().filter(|last| last.end == sample) {
                Some(last) => last.end += 1,
                None => moves.push(sample..sample + 1),
            }
        }
        moves
    }

    /// In the order of their times, for a clip that travels at `velocity`. `stands` tells of each sample.
    pub fn swings(&self, velocity: Vec3A, stands: impl Fn(usize) -> bool) -> Vec<TimedSwing> {
        let count = self.prints.len();
        let (direction, speed) = velocity.normalize_and_length();
        let distance = |sample: usize| self.print(sample).centre.dot(direction) + speed * self.dt * sample as f32;
        let gone = |run: &Range<usize>| distance(run.end) - distance(run.start);
        let mut runs = self.moves(stands);
        let longest = runs.iter().map(gone).fold(0.0, f32::max);
        runs.retain(|run| gone(run) > LEAST_SWING * longest);

        let is_moving = |sample: &usize| gone(&(*sample..sample + 1)) > EDGE_SPEED * speed * self.dt;
        for run in &mut runs {
            let most = (EDGE_SHARE * run.len() as f32).min(MOST_OF_STANCE * (count - run.len()) as f32) as usize;
            run.start -= (run.start - most..run.start).rev().take_while(is_moving).count();
            run.end += (run.end..run.end + most).take_while(is_moving).count();
        }
        let timed = |(index, run): (usize, &Range<usize>)| {
            let next_landing = runs.get(index + 1).map_or(runs[0].end + count, |next| next.end);
            let distances: Vec<f32> = (run.start..=run.end).map(distance).collect();
            let swing = Swing {
                seconds: run.len() as f32 * self.dt,
                cycle_seconds: next_landing.saturating_sub(run.end).max(run.len()) as f32 * self.dt,
                lift_off: self.print(run.start).centre,
                landing: self.print(run.end).centre,
                heading: self.print(run.end).heading,
                progress: Progress::from_distances(&distances),
            };
            TimedSwing { lands: (run.end % count) as f32 / count as f32, swing }
        };
        let mut swings: Vec<TimedSwing> = runs.iter().enumerate().map(timed).collect();
        swings.sort_by(|a, b| a.lands.total_cmp(&b.lands));
        swings
    }
}
