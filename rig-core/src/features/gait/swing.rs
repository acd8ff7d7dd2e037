//! One swing of a foot, from lifting off to landing.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

/// The pieces of a [`Progress`].
const SEGMENTS: usize = 16;

/// Places are footprints' centres, in model space.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Swing {
    pub seconds: f32,
    /// From one landing to the next.
    pub cycle_seconds: f32,
    pub lift_off: Vec3A,
    pub landing: Vec3A,
    /// Of the foot as it lands.
    pub heading: Vec3A,
    pub progress: Progress,
}

impl Swing {
    /// Moves part of the way to another.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        self.seconds += (other.seconds - self.seconds) * weight;
        self.cycle_seconds += (other.cycle_seconds - self.cycle_seconds) * weight;
        self.lift_off = self.lift_off.lerp(other.lift_off, weight);
        self.landing = self.landing.lerp(other.landing, weight);
        self.heading = self.heading.lerp(other.heading, weight);
        for (point, other) in self.progress.points.iter_mut().zip(other.progress.points) {
            *point += (other - *point) * weight;
        }
    }
}

/// How much of its way over the ground a foot has gone at each phase of its swing, both from 0 to 1. It is a uniform
/// quadratic B-spline with doubled ends, so it starts and stops with no speed whatever was measured.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Progress {
    points: [f32; SEGMENTS + 2],
}

impl Default for Progress {
    fn default() -> Self {
        Self::fitted(|phase| phase * phase * (3.0 - 2.0 * phase))
    }
}

impl Progress {
    /// From how far the foot has gone at even intervals, the first at lift-off and the last at landing.
    pub fn from_distances(distances: &[f32]) -> Self {
        let [first, .., last] = *distances else { return Self::default() };
        if last <= first {
            return Self::default();
        }
        Self::fitted(|phase| {
            let at = phase * (distances.len() - 1) as f32;
            let index = (at as usize).min(distances.len() - 2);
            let distance = distances[index] + (distances[index + 1] - distances[index]) * (at - index as f32);
            (distance - first) / (last - first)
        })
    }

    fn fitted(share_at: impl Fn(f32) -> f32) -> Self {
        let mut points = [0.0; SEGMENTS + 2];
        for index in 2..SEGMENTS {
            points[index] = share_at((index as f32 - 0.5) / SEGMENTS as f32).max(points[index - 1]).min(1.0);
        }
        points[SEGMENTS..].fill(1.0);
        Self { points }
    }

    pub fn at(&self, phase: f32) -> f32 {
        let at = phase.clamp(0.0, 1.0) * SEGMENTS as f32;
        let segment = (at as usize).min(SEGMENTS - 1);
        let t = at - segment as f32;
        let [before, middle, after] = [self.points[segment], self.points[segment + 1], self.points[segment + 2]];
        0.5 * (before * (1.0 - t).powi(2) + after * t * t) + middle * (0.5 + t - t * t)
    }

    /// The phase at which the foot has gone this share of its way.
    pub fn phase_at(&self, share: f32) -> f32 {
        let end_of = |segment: usize| self.points[segment + 1].midpoint(self.points[segment + 2]);
        let segment = (0..SEGMENTS).find(|&segment| end_of(segment) >= share).unwrap_or(SEGMENTS - 1);
        let [before, middle, after] = [self.points[segment], self.points[segment + 1], self.points[segment + 2]];
        // The root of `curve t² + slope t = rest`, in the form that holds when `curve` is 0.
        let (curve, slope) = (before.midpoint(after) - middle, middle - before);
        let rest = (share - before.midpoint(middle)).max(0.0);
        let divisor = slope + (slope * slope + 4.0 * curve * rest).max(0.0).sqrt();
        (segment as f32 + (2.0 * rest / divisor.max(f32::MIN_POSITIVE)).min(1.0)) / SEGMENTS as f32
    }
}
