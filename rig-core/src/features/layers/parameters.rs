//! The numbers that drive layers: those that a game sets, and those that triggers sense.

use super::BoundLayers;
use super::machine::Test;
use super::touch::TouchBall;
use crate::model::math::weight;

/// No parameter or value goes beyond this, so that sums and products of them stay finite.
pub const LARGEST: f32 = 1e9;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub start: f32,
    pub kind: ParameterKind,
}

#[derive(Clone, Debug)]
pub enum ParameterKind {
    Number,
    /// 0 or 1.
    Toggle {
        group: Option<usize>,
    },
    /// The member that is on, counted from 1, or 0 for none.
    Group {
        members: Vec<usize>,
    },
    Radial,
    /// 1 while everything is as the preset sets it. Each test is for equality.
    Preset(Vec<Test>),
    Condition {
        tests: Vec<Test>,
        any: bool,
    },
    Touch(TouchBall),
    /// 0 or 1, and the other at each touch.
    Flip(TouchBall),
    /// 0 at the weight `from` and 1 at `to`. Where they are the same, it is a switch.
    ShapeTrigger {
        slot: usize,
        from: f32,
        to: f32,
    },
    Follow {
        slot: usize,
    },
    /// A trigger that has a problem, and never fires.
    Broken,
}

impl ParameterKind {
    /// Whether it keeps a value that it is given.
    pub fn is_settable(&self) -> bool {
        matches!(self, Self::Number | Self::Toggle { .. } | Self::Group { .. } | Self::Radial | Self::Flip(_))
    }

    pub fn watched_slot(&self) -> Option<usize> {
        match *self {
            Self::ShapeTrigger { slot, .. } | Self::Follow { slot } => Some(slot),
            _ => None,
        }
    }
}

impl BoundLayers {
    pub fn starting_values(&self) -> Vec<f32> {
        let mut values = vec![0.0; self.parameters.len()];
        // Backwards, so that of a group's members that start on, the first stays on.
        for (index, parameter) in
            self.parameters.iter().enumerate().rev().filter(|(_, parameter)| parameter.start != 0.0)
        {
            self.set(&mut values, index, parameter.start);
        }
        self.test_conditions(&mut values);
        values
    }

    /// Sets a parameter, or applies a preset. False for a trigger that does not flip, or a value that is not finite.
    pub fn set(&self, values: &mut [f32], index: usize, value: f32) -> bool {
        let is_on = value >= 0.5;
        match &self.parameters[index].kind {
            _ if !value.is_finite() => return false,
            ParameterKind::Number => values[index] = value.clamp(-LARGEST, LARGEST),
            ParameterKind::Radial => values[index] = weight(value),
            ParameterKind::Toggle { group: None } | ParameterKind::Flip(_) => values[index] = f32::from(is_on),
            ParameterKind::Toggle { group: Some(group) } if is_on || values[index] > 0.0 => {
                self.choose(values, *group, |_, member| is_on && member == index);
            }
            ParameterKind::Toggle { .. } => {}
            ParameterKind::Group { .. } => self.choose(values, index, |number, _| number == value.round()),
            ParameterKind::Preset(sets) => {
                if is_on {
                    sets.iter().for_each(|set| _ = self.set(values, set.parameter, set.value));
                }
            }
            _ => return false,
        }
        true
    }

    /// Turns on the member that `is_chosen` accepts, by its number and its parameter, and the others off.
    fn choose(&self, values: &mut [f32], group: usize, is_chosen: impl Fn(f32, usize) -> bool) {
        let ParameterKind::Group { members } = &self.parameters[group].kind else { return };
        values[group] = 0.0;
        for (place, &member) in members.iter().enumerate() {
            let number = (place + 1) as f32;
            values[member] = f32::from(is_chosen(number, member));
            values[group] += number * values[member];
        }
    }

    /// Updates presets and condition triggers in order, so that one may test an earlier one with no delay.
    pub fn test_conditions(&self, values: &mut [f32]) {
        for (index, parameter) in self.parameters.iter().enumerate() {
            let passes = match &parameter.kind {
                ParameterKind::Condition { tests, any: true } => tests.iter().any(|test| test.passes(values)),
                ParameterKind::Condition { tests, .. } | ParameterKind::Preset(tests) => {
                    !tests.is_empty() && tests.iter().all(|test| test.passes(values))
                }
                _ => continue,
            };
            values[index] = f32::from(passes);
        }
    }

    /// Updates shape triggers and follows from the weight in each slot.
    pub fn watch_shapes(&self, values: &mut [f32], weight_in: impl Fn(usize) -> f32) {
        for (parameter, value) in self.parameters.iter().zip(values) {
            match parameter.kind {
                ParameterKind::ShapeTrigger { slot, from, to } => {
                    *value = weight((weight_in(slot) - from) / (to - from))
                }
                ParameterKind::Follow { slot } if weight_in(slot).is_finite() => {
                    *value = weight_in(slot).clamp(-LARGEST, LARGEST);
                }
                _ => {}
            }
        }
    }
}
