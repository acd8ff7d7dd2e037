//! A compiled layer: states, the curves that they write, and the ways between them.

use glam::Vec3;

use super::settings::LayerTest;
use crate::model::math::weight;

/// How long Load and Reset play, in seconds.
pub const MOMENT: f32 = 1.0 / 60.0;
/// A sum of frame times that is this close to a state's length has reached it.
const TIME_SLACK: f32 = 1e-5;
/// Numbers this close are equal, as a slider's and a preset's should be.
const SAME: f32 = 1e-4;

/// The kinds of layer, in the order that they play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Own,
    /// Toggles, exclusive groups and radials.
    Menu,
    Condition,
    Preset,
    Touch,
    Follow,
    Fade,
    ShapeTrigger,
    Pin,
    BlinkPause,
    SpeechPause,
}

impl Rank {
    pub fn is_pin(self) -> bool {
        self >= Self::Fade
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    pub rank: Rank,
    /// The name of the merged set that it is from.
    pub set: Option<String>,
    pub weight: f32,
    /// The parameter that multiplies the weight.
    pub fade: Option<usize>,
    pub is_additive: bool,
    /// It switches on a shape's weight, so it advances after the face and not before.
    pub watches: bool,
    /// At least one.
    pub states: Vec<LayerState>,
    pub start: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LayerState {
    pub name: String,
    pub write_defaults: bool,
    /// One for each slot at most. With Write Defaults on, they include the defaults.
    pub curves: Vec<Curve>,
    pub exits: Vec<Exit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub to: usize,
    pub when: Vec<Test>,
    /// In seconds.
    pub after: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub parameter: usize,
    pub is: LayerTest,
    pub value: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub slot: usize,
    pub values: Values,
    /// Whether the slot stays at this value once nothing writes it.
    pub lingers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Fixed(Vec3),
    /// Keys in rising order along a parameter. It `has_gaps` where a child of its tree has no curve.
    Blend {
        parameter: usize,
        keys: Vec<BlendKey>,
        has_gaps: bool,
    },
    /// A base, and offsets from it that are each multiplied by a parameter.
    Direct {
        base: Vec3,
        offsets: Vec<Offset>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendKey {
    /// Its place along the parameter.
    pub at: f32,
    pub value: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset {
    pub parameter: usize,
    /// What it adds with the parameter at 1.
    pub value: Vec3,
}

impl Test {
    pub fn passes(&self, parameters: &[f32]) -> bool {
        let value = parameters[self.parameter];
        match self.is {
            LayerTest::Above => value > self.value,
            LayerTest::Below => value < self.value,
            LayerTest::Equal => (value - self.value).abs() <= SAME,
            LayerTest::NotEqual => (value - self.value).abs() > SAME,
        }
    }
}

impl Values {
    pub fn at(&self, parameters: &[f32]) -> Vec3 {
        match self {
            Self::Fixed(value) => *value,
            Self::Blend { parameter, keys, .. } => {
                let at = parameters[*parameter];
                let next = keys.partition_point(|key| key.at <= at);
                let (from, to) = (keys[next.saturating_sub(1)], keys[next.min(keys.len() - 1)]);
                from.value + (to.value - from.value) * weight((at - from.at) / (to.at - from.at))
            }
            Self::Direct { base, offsets } => {
                offsets.iter().fold(*base, |sum, offset| sum + offset.value * parameters[offset.parameter])
            }
        }
    }
}

impl LayerState {
    pub fn curve(&self, slot: usize) -> Option<&Curve> {
        self.curves.iter().find(|curve| curve.slot == slot)
    }
}

impl Layer {
    /// The state that follows one that has played for some seconds.
    pub fn next(&self, state: usize, seconds: f32, parameters: &[f32]) -> Option<usize> {
        let is_open =
            |exit: &&Exit| seconds + TIME_SLACK >= exit.after && exit.when.iter().all(|test| test.passes(parameters));
        self.states[state].exits.iter().find(is_open).map(|exit| exit.to)
    }

    pub fn weight_at(&self, parameters: &[f32]) -> f32 {
        self.weight * self.fade.map_or(1.0, |parameter| weight(parameters[parameter]))
    }

    /// Whether it always replaces what is under it. Any other layer blends, and so leaves no value behind.
    pub fn is_solid(&self) -> bool {
        !self.is_additive && self.fade.is_none() && self.weight == 1.0
    }

    pub fn animates(&self, slot: usize) -> bool {
        self.states.iter().any(|state| state.curve(slot).is_some())
    }
}
