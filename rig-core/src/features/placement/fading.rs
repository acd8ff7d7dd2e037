//! Inertialization: when a plan changes, the difference that it makes is kept and faded out.

use std::ops::{Add, Mul};

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::foothold::SolePlace;
use crate::model::math::{angle_about, axis_angle};

/// An offset that comes to rest at 0 on a cubic, at a set time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Fading<T> {
    pub value: T,
    speed: T,
    seconds: f32,
}

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Fading<T> {
    pub fn add(&mut self, value: T, speed: T, seconds: f32) {
        *self = Self { value: self.value + value, speed: self.speed + speed, seconds };
    }

    pub fn is_over(&self) -> bool {
        self.seconds <= 0.0
    }

    pub fn step(&mut self, dt: f32) {
        if dt >= self.seconds {
            *self = Self::default();
            return;
        }
        let Self { value, speed, seconds } = *self;
        let (done, left) = (dt / seconds, 1.0 - dt / seconds);
        self.value = value * (left * left * (1.0 + 2.0 * done)) + speed * (dt * left * left);
        self.speed = value * (-6.0 * done * left / seconds) + speed * (left * (1.0 - 3.0 * done));
        self.seconds -= dt;
    }
}

/// The same for a sole's place.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FadingPlace {
    pub shift: Fading<Vec3A>,
    yaw: Fading<f32>,
    normal: Fading<Vec3A>,
}

impl FadingPlace {
    /// `velocity` is how much faster `before` was moving.
    pub fn add(&mut self, before: &SolePlace, after: &SolePlace, velocity: Vec3A, up: Vec3A, seconds: f32) {
        self.shift.add(before.centre - after.centre, velocity, seconds);
        self.yaw.add(angle_about(up, after.heading, before.heading), 0.0, seconds);
        self.normal.add(before.normal - after.normal, Vec3A::ZERO, seconds);
    }

    pub fn is_over(&self) -> bool {
        self.shift.is_over()
    }

    pub fn step(&mut self, dt: f32) {
        self.shift.step(dt);
        self.yaw.step(dt);
        self.normal.step(dt);
    }

    pub fn applied_to(&self, place: SolePlace, up: Vec3A) -> SolePlace {
        if self.is_over() {
            return place;
        }
        SolePlace {
            centre: place.centre + self.shift.value,
            heading: axis_angle(up, self.yaw.value) * place.heading,
            normal: (place.normal + self.normal.value).normalize_or(place.normal),
        }
    }
}
