use std::f32::consts::FRAC_PI_2;

use glam::{Vec4, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use crate::document::Easing;
use crate::solve::Eased;

/// How quickly, and along what curve, something is steered to its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub seconds: f32,
    pub easing: Easing,
}

/// Follows a target of angles in radians and of weights.
///
/// A target that moves steadily is taken to have moved all through the frame, and one that leaps to have leapt at the
/// start of it. So neither kind is followed differently at another frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Smoothed {
    eased: Eased<Vec4>,
    target: Vec4,
}

impl Smoothed {
    /// A target that moves further than this in a second has leapt.
    const LEAP: f32 = 3.5;

    pub fn at(value: Vec4) -> Self {
        Self { eased: Eased::at(value), target: value }
    }

    pub fn value(&self) -> Vec4 {
        self.eased.value
    }

    pub fn target(&self) -> Vec4 {
        self.target
    }

    pub fn has_arrived(&self) -> bool {
        self.eased.value.abs_diff_eq(self.target, 1e-5)
    }

    pub fn leaps_to(&self, target: Vec4, dt: f32) -> bool {
        target.distance(self.target) >= Self::LEAP * dt
    }

    pub fn step(&mut self, target: Vec4, pace: Pace, dt: f32) -> Vec4 {
        self.follow(target, self.leaps_to(target, dt), pace, dt)
    }

    /// For a caller that can tell a leap from a quick, steady move.
    pub fn follow(&mut self, target: Vec4, has_leapt: bool, Pace { seconds, easing }: Pace, dt: f32) -> Vec4 {
        let moved = target - std::mem::replace(&mut self.target, target);
        if !(seconds > 1e-4 && dt.is_finite()) {
            *self = Self::at(target);
            return target;
        }
        let drift = if has_leapt || dt < 1e-6 { Vec4::ZERO } else { moved / dt };
        let start = target - drift * dt;
        let Eased { value, speed } = self.eased;
        self.eased = match easing {
            Easing::Smooth => {
                // Seen from a point that trails the target by the spring's lag, the target stands still.
                let lag = drift * (0.4 * seconds);
                let mut relative = Eased { value: value - (start - lag), speed: speed - drift };
                relative.step(Vec4::ZERO, seconds, dt);
                Eased { value: relative.value + target - lag, speed: relative.speed + drift }
            }
            Easing::EaseOut => {
                // This many time constants leave as much of the way as the spring does.
                let lag = seconds / 3.2;
                Eased::at(target - drift * lag + (value - start + drift * lag) * (-dt / lag).exp())
            }
            Easing::Linear => {
                let gap = target - value;
                let needed = (gap.xy().length() / FRAC_PI_2).max(gap.z.abs()) * seconds;
                Eased::at(if needed > dt { value + gap * (dt / needed) } else { target })
            }
        };
        self.eased.value
    }
}
