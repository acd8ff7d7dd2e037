use glam::Vec3A;

use super::blink::BlinkJob;
use super::lids::Lids;
use super::materials::MaterialTerms;
use super::settings::{ExpressionKind, Region, VrmOverride};
use super::slots::{BLINK, Driver, EYES, FIRST_EMOTION, viseme_slot};
use super::talk::Yielding;
use crate::model::JointId;

/// A rig's face, bound to its shapes. The default is a face that is off.
#[derive(Default)]
pub struct BoundFace {
    /// While it is not, the face may still have its look expressions.
    pub is_enabled: bool,
    /// By slot. Empty while the face does nothing.
    pub rules: Vec<Rules>,
    /// The names of the slots from [`FIRST_EMOTION`] on.
    pub emotions: Vec<String>,
    /// One for each of the model's shapes.
    pub shapes: Vec<Channel<f32>>,
    pub bones: Vec<BoundBone>,
    pub materials: MaterialTerms,
    pub lids: Lids,
    pub blink: BlinkJob,
    pub speech_share: f32,
    pub yields: YieldedRegions,
    pub yielding: Yielding,
    pub looks_with_shapes: bool,
    pub has_strict_binary: bool,
}

/// What an expression does besides moving shapes.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub binary: bool,
    pub overrides: Overridable<Option<VrmOverride>>,
}

/// Something for each of the drivers that an emotion can override.
#[derive(Clone, Copy, Default)]
pub struct Overridable<T> {
    pub speech: T,
    pub blink: T,
    pub look: T,
}

impl<T> Overridable<T> {
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.speech, &self.blink, &self.look].into_iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        [&mut self.speech, &mut self.blink, &mut self.look].into_iter()
    }
}

/// One thing that expressions move.
pub struct Channel<T> {
    pub region: Region,
    /// Each slot that moves it, and how far at full weight.
    pub terms: Vec<(usize, T)>,
}

pub struct BoundBone {
    pub joint: JointId,
    /// As a scaled axis. Both this and `shift` are in the space of the bone's parent.
    pub turn: Channel<Vec3A>,
    pub shift: Channel<Vec3A>,
}

impl BoundFace {
    pub fn is_on(&self) -> bool {
        self.is_enabled
    }

    /// Whether frames have anything to resolve.
    pub fn is_active(&self) -> bool {
        !self.rules.is_empty()
    }

    pub fn slot(&self, kind: ExpressionKind, name: &str) -> Option<usize> {
        if !self.is_on() {
            return None;
        }
        match kind {
            ExpressionKind::Viseme => viseme_slot(name),
            ExpressionKind::Eyes => EYES.iter().position(|known| *known == name).map(|index| BLINK + index),
            ExpressionKind::Emotion => {
                self.emotions.iter().position(|known| known == name).map(|index| FIRST_EMOTION + index)
            }
        }
    }

    /// Whether gaze can turn the eyes with shapes.
    pub fn has_look_shapes(&self) -> bool {
        self.looks_with_shapes
    }

    pub fn blinks_with(&self, shape: usize) -> bool {
        self.drivers(shape).any(|driver| driver == Driver::Blink)
    }

    pub fn speaks_with(&self, shape: usize) -> bool {
        self.drivers(shape).any(|driver| driver == Driver::Speech)
    }

    /// Whether any expression moves the shape.
    pub fn moves(&self, shape: usize) -> bool {
        self.drivers(shape).next().is_some()
    }

    /// Whether a driver moves any shape, bone or material.
    pub fn has(&self, driver: Driver) -> bool {
        let mut turns = self.bones.iter().flat_map(|bone| &bone.turn.terms);
        turns.any(|&(slot, _)| Driver::of_slot(slot) == driver)
            || self.materials.slots().any(|slot| Driver::of_slot(slot) == driver)
            || (0..self.shapes.len()).any(|shape| self.drivers(shape).any(|other| other == driver))
    }

    fn drivers(&self, shape: usize) -> impl Iterator<Item = Driver> {
        let terms = self.shapes.get(shape).into_iter().flat_map(|channel| &channel.terms);
        terms.filter(|&&(_, weight)| weight > 0.0).map(|&(slot, _)| Driver::of_slot(slot))
    }
}

/// The regions that an emotion leaves during a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct YieldedRegions {
    pub lower: bool,
    pub mid: bool,
    pub upper: bool,
}

impl YieldedRegions {
    pub fn any(self) -> bool {
        self.lower || self.mid || self.upper
    }

    pub fn includes(self, region: Region) -> bool {
        match region {
            Region::Lower => self.lower,
            Region::Mid => self.mid,
            Region::Upper => self.upper,
            Region::Whole => self.any(),
            Region::None => false,
        }
    }
}
