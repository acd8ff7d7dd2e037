//! How far a small change of each channel moves the character, for a first guess at the precision that it needs.

use rigsmith_core::internal::model::{Channel, Clip};

use super::Compressor;
use super::gauge::{SHAPE_REACH, SHELL, Sample, axis_lengths};

/// How many poses are looked at. The search corrects what they miss.
const POSES: usize = 32;
/// A turn's parameters are quarters of its angle.
const RADIANS_PER_UNIT: f32 = 4.0;

/// The largest values over a clip and the rest pose.
pub struct Levers {
    joints: Vec<JointLevers>,
    /// How far from the origin any joint gets along an axis, in metres.
    pub furthest: f32,
}

#[derive(Clone, Copy, Default)]
struct JointLevers {
    /// From the joint to the furthest shell that it carries, in metres.
    reach: f32,
    metres_per_parent_unit: f32,
    scale: f32,
}

impl Levers {
    pub fn of(compressor: &Compressor, clip: &Clip, times: &[f32]) -> Self {
        let mut levers = Self { joints: vec![JointLevers::default(); compressor.skeleton.len()], furthest: 0.0 };
        let mut sample = Sample::at_rest(compressor);
        levers.include(compressor, &sample);
        for &time in times.iter().step_by(times.len().div_ceil(POSES)).chain(times.last()) {
            sample.take(clip, time);
            levers.include(compressor, &sample);
        }
        levers
    }

    fn include(&mut self, compressor: &Compressor, sample: &Sample) {
        let Compressor { skeleton, metres_per_unit, .. } = *compressor;
        for joint in skeleton.joints() {
            let place = sample.model[joint].translation;
            let distances = skeleton.descendants(joint).map(|below| sample.model[below].translation.distance(place));
            let parent_scale =
                skeleton.parent(joint).map_or(1.0, |parent| axis_lengths(&sample.model[parent].matrix3).max_element());
            let levers = &mut self.joints[joint];
            levers.reach = levers.reach.max(distances.fold(0.0, f32::max) * metres_per_unit + SHELL);
            levers.metres_per_parent_unit = levers.metres_per_parent_unit.max(parent_scale * metres_per_unit);
            levers.scale = levers.scale.max(sample.local.get(joint).scale.abs().max_element());
            self.furthest = self.furthest.max(place.abs().max_element() * metres_per_unit);
        }
    }

    /// Metres for each unit of the channel as it is quantized. Above 0, and finite.
    pub fn of_channel(&self, channel: Channel) -> f32 {
        let lever = match channel {
            Channel::Translation(joint) => self.joints[joint].metres_per_parent_unit,
            Channel::Rotation(joint) => self.joints[joint].reach * RADIANS_PER_UNIT,
            Channel::Scale(joint) => self.joints[joint].reach / self.joints[joint].scale,
            Channel::Weight(_) => SHAPE_REACH,
        };
        if lever.is_normal() { lever } else { 1.0 }
    }
}
