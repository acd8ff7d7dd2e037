//! Finds how coarse each track of a clip can be.
//!
//! Errors add up down a chain, so each round packs the clip, reads it back as the runtime does, and measures it. A
//! track then gets a finer step if a joint that it carries is too far off, and a coarser one if all have room.

use rigsmith_core::internal::clip_data::{MAX_PACKED_KEYS, key_cost, unpack_tracks};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, JointId, Track};

use super::Compressor;
use super::gauge::{Errors, Gauge};
use super::levers::Levers;
use super::pack::pack;
use super::probes::range;
use super::quantize::{Quantized, is_same, still_value};
use crate::bake::cancelled;

/// The part of the tolerance that the probes may show. The rest is for what lies between them.
const MEASURED_PART: f32 = 0.96;
/// Far from the origin a float is coarse, and rounding alone puts peaks between the probes: up to this part of the
/// distance.
const ROUNDING: f32 = 2.0 * f32::EPSILON;
/// At first, one step of a track moves what it carries by this part of the tolerance.
const FIRST_STEP: f32 = 0.4;
/// After this many rounds no step grows, and the first result within the tolerance ends the search.
const FREE_ROUNDS: usize = 5;
const MAX_ROUNDS: usize = 24;
/// Each round aims at this part of the limit, since the worst error does not follow the steps exactly.
const AIM: f32 = 0.9;
/// The least and the most that a round multiplies a step by.
const LEAST_FACTOR: f32 = 0.125;
const MOST_FACTOR: f32 = 1.6;
/// A still track is stored once, so it can be this much finer at little cost, and leave the tolerance to the others.
const STILL_STEP: f32 = 0.125;
/// The coarsest step of a turn, a scale or a weight. It keeps 0 and 1 on the grid.
const COARSEST_UNITLESS_STEP: f32 = 1.0 / 64.0;
/// The coarsest step of a cubic track, as a part of its range. The runtime would follow the wobble of a coarser one
/// with more keys.
const COARSEST_CUBIC_STEP: f32 = 1.0 / 4096.0;

/// A clip's tracks as they are stored, and what they were measured to do.
pub struct Packed {
    pub bytes: Vec<u8>,
    /// In metres.
    pub error: f32,
    /// Towards [`MAX_PACKED_KEYS`].
    pub cost: usize,
}

/// `None` if no packing holds the tolerance.
pub fn search(compressor: &Compressor, clip: &Clip, is_wanted: &dyn Fn() -> bool) -> Result<Option<Packed>> {
    let gauge = Gauge::new(compressor, clip);
    let levers = Levers::of(compressor, clip, &gauge.times);
    let limit = compressor.tolerance.metres() * MEASURED_PART - levers.furthest * ROUNDING;
    if limit <= 0.0 {
        return Ok(None);
    }
    let first_step = |track: &Track| FIRST_STEP * limit / levers.of_channel(track.channel);
    let mut plans: Vec<Plan> =
        clip.tracks().iter().map(|track| Plan::new(compressor, clip, track, first_step(track))).collect();
    let mut best: Option<Packed> = None;
    for round in 1..=MAX_ROUNDS {
        if !is_wanted() {
            return Err(cancelled());
        }
        let tracks: Vec<Quantized> = plans.iter().filter_map(|plan| plan.quantized(compressor)).collect();
        let bytes = pack(&tracks, compressor.skeleton);
        let mut keys_left = MAX_PACKED_KEYS;
        let Some(decoded) = unpack_tracks(&bytes, compressor.skeleton, compressor.rest_weights.len(), &mut keys_left)
        else {
            break;
        };
        let cost = decoded.iter().map(|track| key_cost(track.values.len())).sum();
        let errors = gauge.measure(&Clip::new(&clip.name, decoded));
        if errors.worst() <= limit && best.as_ref().is_none_or(|best| bytes.len() < best.bytes.len()) {
            best = Some(Packed { bytes, error: errors.worst(), cost });
        }
        let may_grow = round < FREE_ROUNDS;
        if !may_grow && best.is_some() {
            break;
        }
        plans.iter_mut().for_each(|plan| plan.adjust(compressor, &errors, limit, may_grow));
    }
    Ok(best)
}

/// How one track is to be stored.
struct Plan<'a> {
    track: &'a Track,
    /// In the track's units, or in quarters of a radian.
    step: f32,
    coarsest_step: f32,
    /// Whether the runtime goes by the mere fact that the track moves or is off rest, by however little. It takes root
    /// motion from the topmost joint that moves, and layers treat a shape by whether any clip drives it.
    is_telling: bool,
}

impl<'a> Plan<'a> {
    fn new(compressor: &Compressor, clip: &Clip, track: &'a Track, step: f32) -> Self {
        let coarsest_step = match (track.interpolation, track.channel) {
            (Interpolation::Cubic, _) if !track.is_constant() => COARSEST_CUBIC_STEP * range(track),
            (_, Channel::Translation(_)) => f32::MAX,
            _ => COARSEST_UNITLESS_STEP,
        };
        let is_top = |joint: JointId| {
            let is_above = |other: JointId| other != joint && compressor.skeleton.carries(other, joint);
            !clip.tracks().iter().any(|other| other.channel.joint().is_some_and(is_above) && !other.is_constant())
        };
        let is_telling = match track.channel.joint() {
            Some(joint) => !track.is_constant() && is_top(joint),
            None => !track.is_constant() || track.key(0) != compressor.at_rest(track.channel),
        };
        Self { track, step: step.min(coarsest_step), coarsest_step, is_telling }
    }

    /// `None` if the rest pose stands for it.
    fn quantized(&self, compressor: &Compressor) -> Option<Quantized> {
        let (channel, still_step) = (self.track.channel, self.step * STILL_STEP);
        let Some(value) = still_value(self.track, still_step) else {
            let quantized = Quantized::new(self.track, self.step);
            let has_gone_still = self.is_telling && quantized.is_constant();
            return Some(if has_gone_still { Quantized::exact(self.track) } else { quantized });
        };
        if self.is_telling {
            return Some(Quantized::exact(self.track));
        }
        if is_same(channel, compressor.at_rest(channel), value, still_step) {
            return None;
        }
        let one_key = Track { channel, interpolation: Interpolation::Linear, times: vec![0.0], values: vec![value] };
        Some(Quantized::new(&one_key, still_step))
    }

    fn adjust(&mut self, compressor: &Compressor, errors: &Errors, limit: f32, may_grow: bool) {
        let worst = match self.track.channel {
            Channel::Weight(shape) => errors.shapes[shape],
            Channel::Translation(joint) | Channel::Rotation(joint) | Channel::Scale(joint) => {
                errors.joints[compressor.skeleton.subtree(joint).0].iter().copied().fold(0.0, f32::max)
            }
        };
        if may_grow || worst > limit {
            let factor = (AIM * limit / worst).clamp(LEAST_FACTOR, MOST_FACTOR);
            self.step = self.coarsest_step.min(self.step * factor);
        }
    }
}
