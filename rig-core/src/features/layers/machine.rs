//! A compiled layer: states, the curves that they write, and the ways between them.

use glam::Vec3;

use super::settings::LayerTest;
use crate::model::math::weight;

/// How long Load and Reset play, in seconds.
pub const MOMENT: f32 = 1.0 / 60.0;
/// A sum of time steps that is this close to a state's length has reached it.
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
    /// It switches on a shape's weight, so it steps after the face and not before.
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
        keys: Vec<(f32, Vec3)>,
        has_gaps: bool,
    },
    /// A base, and steps from it that are each multiplied by a parameter.
    Direct {
        base: Vec3,
        steps: Vec<(usize, Vec3)>,
    },
}

impl Test {
    pub fn holds(&self, parameters: &[f32]) -> bool {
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
                let next = keys.partition_point(|key| key.0 <= at);
                let (from, to) = (keys[next.saturating_sub(1)], keys[next.min(keys.len() - 1)]);
                from.1 + (to.1 - from.1) * weight((at - from.0) / (to.0 - from.0))
            }
            Self::Direct { base, steps } => {
                steps.iter().fold(*base, |sum, &(parameter, step)| sum + step * parameters[parameter])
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
            |exit: &&Exit| seconds + TIME_SLACK >= exit.after && exit.when.iter().all(|test| test.holds(parameters));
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
