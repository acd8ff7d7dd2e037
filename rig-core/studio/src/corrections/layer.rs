//! The keys of one clip, and what they add up to at a time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::Vec3A;
use rigsmith_core::internal::document::{CorrectionKey, Envelope, envelopes};
use rigsmith_core::internal::model::Posed;

use super::parts::{BodyLimb, Target};

#[derive(Clone)]
pub struct Layer {
    keys: Vec<CorrectionKey>,
    envelopes: Vec<Envelope>,
    /// `None` for a key that is muted, unsound or a carry's, or whose part the character lacks.
    targets: Vec<Option<Target>>,
    duration: f32,
}

impl Layer {
    pub fn new(keys: Vec<CorrectionKey>, duration: f32, find: impl Fn(&CorrectionKey) -> Option<Target>) -> Self {
        let targets = keys
            .iter()
            .map(|key| if key.muted || key.grip.is_some() || !key.is_sound() { None } else { find(key) })
            .collect();
        Self { envelopes: envelopes(&keys, duration), targets, keys, duration }
    }

    pub fn keys(&self) -> &[CorrectionKey] {
        &self.keys
    }

    /// The index and the weight of each key of a lane that is not muted.
    pub fn in_lane(&self, lane: &CorrectionKey, time: f32) -> impl Iterator<Item = (usize, f32)> {
        let all = self.keys.iter().zip(&self.envelopes).enumerate();
        let in_lane = all.filter(|(_, (key, _))| !key.muted && key.shares_lane(lane));
        in_lane.map(move |(index, (_, envelope))| (index, envelope.weight(time)))
    }

    /// The index, the target and the weight of each key that acts at a time.
    pub fn active(&self, time: f32) -> impl Iterator<Item = (usize, Target, f32)> {
        let weighed = self.targets.iter().zip(&self.envelopes).enumerate();
        weighed
            .filter_map(move |(index, (&target, envelope))| Some((index, target?, envelope.weight(time))))
            .filter(|&(_, _, weight)| weight > 0.0)
    }

    /// The stretches of the clip that any key acts in, in order and apart.
    pub fn ranges(&self) -> Vec<RangeInclusive<f32>> {
        let acting = self.envelopes.iter().zip(&self.targets).filter(|(_, target)| target.is_some());
        let on_clip =
            |envelope: &Envelope, lap: f32| (envelope.start + lap).max(0.0)..=(envelope.end + lap).min(self.duration);
        let mut all: Vec<_> =
            acting.flat_map(|(envelope, _)| envelope.laps().map(move |lap| on_clip(envelope, lap))).collect();
        all.retain(|range| !range.is_empty());
        all.sort_by(|a, b| a.start().total_cmp(b.start()));
        let mut merged: Vec<RangeInclusive<f32>> = Vec::new();
        for range in all {
            match merged.last_mut() {
                Some(last) if range.start() <= last.end() => *last = *last.start()..=last.end().max(*range.end()),
                _ => merged.push(range),
            }
        }
        merged
    }
}

/// In the body's axes and in radians.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offset {
    pub shift: Vec3A,
    /// A rotation vector.
    pub turn: Vec3A,
    pub swivel: f32,
}

impl Offset {
    pub fn of(key: &CorrectionKey) -> Self {
        Self { shift: key.shift.into(), turn: key.turn.map(f32::to_radians).into(), swivel: key.swivel.to_radians() }
    }

    pub fn add_scaled(&mut self, other: Self, weight: f32) {
        self.shift += other.shift * weight;
        self.turn += other.turn * weight;
        self.swivel += other.swivel * weight;
    }

    pub fn write(self, key: &mut CorrectionKey) {
        key.shift = self.shift.to_array();
        key.turn = self.turn.to_array().map(f32::to_degrees);
        key.swivel = self.swivel.to_degrees();
    }
}

pub struct Pin<'a> {
    pub limb: BodyLimb,
    /// The pose whose hand or foot it keeps.
    pub frame: &'a Posed,
    pub offset: Offset,
    pub weight: f32,
}

/// What the keys ask of one moment.
#[derive(Default)]
pub struct Offsets<'a> {
    pub parts: BTreeMap<Target, Offset>,
    pub pins: Vec<Pin<'a>>,
}

impl Offsets<'_> {
    pub fn add(&mut self, target: Target, offset: Offset, weight: f32) {
        self.parts.entry(target).or_default().add_scaled(offset, weight);
    }

    pub fn of(&self, target: Target) -> Offset {
        self.parts.get(&target).copied().unwrap_or_default()
    }
}
