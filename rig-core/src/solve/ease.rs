use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::model::math::weight;

/// A critically damped spring. Its step is exact for a still target, so the frame rate does not change the motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Eased<T> {
    pub value: T,
    pub speed: T,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Eased<T> {
    /// Advances by `dt` seconds towards a target that it all but reaches in `seconds`. An infinite `dt` settles it.
    pub fn step(&mut self, target: T, seconds: f32, dt: f32) -> T {
        // Five time constants leave 4% of the way.
        let rate = 5.0 / seconds;
        let decay = (-rate * dt).exp();
        if decay > 1e-9 && seconds > 0.0 {
            let offset = self.value - target;
            let lead = self.speed + offset * rate;
            self.value = target + (offset + lead * dt) * decay;
            self.speed = (self.speed - lead * (rate * dt)) * decay;
        } else {
            *self = Self::at(target);
        }
        self.value
    }

    pub fn at(value: T) -> Self {
        Self { value, speed: T::default() }
    }
}

/// A weight that moves to a new value at a steady rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ramp {
    pub value: f32,
    pub target: f32,
    per_second: f32,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        let value = weight(value);
        Self { value, target: value, per_second: 0.0 }
    }

    /// Arrives after `seconds`; at once unless that is above zero.
    pub fn go_to(&mut self, target: f32, seconds: f32) {
        let target = weight(target);
        if seconds > 0.0 {
            // A game that asks again on every frame must not slow the ramp down, but may hurry it.
            let least = if target == self.target { self.per_second } else { 0.0 };
            (self.target, self.per_second) = (target, least.max((target - self.value).abs() / seconds));
        } else {
            *self = Self::at(target);
        }
    }

    pub fn step(&mut self, dt: f32) {
        let (gap, stride) = (self.target - self.value, self.per_second * dt);
        self.value = if gap.abs() > stride { self.value + stride.copysign(gap) } else { self.target };
    }
}
