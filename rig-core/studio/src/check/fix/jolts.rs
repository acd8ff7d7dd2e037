//! How sharply a trial makes the limbs change their pace, measured as the gauge of pops does.

use glam::Vec3A;

use super::{ROUGHER, SMOOTH};
use crate::check::gauges::POP_LIMIT;
use crate::scene::Preview;

/// The share of what the judge allows that the search aims for.
const MARGIN: f32 = 0.8;

/// Where each limb's middle joint and end are.
pub type Places = Vec<Vec3A>;

pub fn places(preview: &Preview) -> Places {
    let joints = preview.bound().limbs.iter().flat_map(|limb| [limb.hinge().lower, limb.end]);
    joints.map(|joint| preview.world_from_model().transform_point3a(preview.pose().position(joint))).collect()
}

/// Three evenly spaced samples.
pub struct Jolt {
    pub samples: [usize; 3],
    limit: f32,
    /// For each joint, the second difference that it may have.
    allowed: Vec<f32>,
}

impl Jolt {
    /// `before` and `plain` are the three frames as they are, and with no IK or corrections. `scale` is the size of the
    /// character, times the steps between them.
    pub fn new(samples: [usize; 3], before: [&Places; 3], plain: [&Places; 3], scale: f32) -> Self {
        let limit = POP_LIMIT * scale;
        let allowed = |(before, plain): (f32, f32)| {
            (2.0 * plain + MARGIN * SMOOTH * limit).max(before + MARGIN * ROUGHER * limit)
        };
        Self {
            samples,
            limit,
            allowed: second_differences(before).zip(second_differences(plain)).map(allowed).collect(),
        }
    }

    /// The worst joint's, in limits.
    pub fn excess(&self, frames: [&Places; 3]) -> f32 {
        second_differences(frames)
            .zip(&self.allowed)
            .map(|(found, allowed)| (found - allowed) / self.limit)
            .fold(0.0, f32::max)
    }
}

fn second_differences([first, second, third]: [&Places; 3]) -> impl Iterator<Item = f32> {
    first.iter().zip(second).zip(third).map(|((&first, &second), &third)| (first - 2.0 * second + third).length())
}
