//! Shaking the character, to see what its springs do. It is no part of the scene, and is never saved.

use std::f32::consts::{PI, TAU};

use glam::Vec3A;
use rigsmith_studio::scene::{Preview, STEP};

/// How long one shake lasts, in seconds.
const SECONDS: f32 = 1.6;
/// How far it goes to the side, up and forward, as shares of the body's size, and how many times a second.
const REACH: Vec3A = Vec3A::new(0.07, 0.025, 0.04);
const RATE: Vec3A = Vec3A::new(2.2, 3.1, 1.4);
/// The share of the way to the pointer, or home, that the character goes in a step.
const FOLLOW: f32 = 0.3;
/// Nearer than this share of its size, it is home.
const HOME: f32 = 1e-4;

#[derive(Default)]
pub struct Shake {
    /// Where the character is from its place, in the world.
    pub offset: Vec3A,
    /// Where the pointer has dragged it to.
    pub held_at: Option<Vec3A>,
    /// Seconds into a shake that goes by itself.
    seconds: Option<f32>,
}

impl Shake {
    pub fn start(&mut self) {
        self.seconds = Some(0.0);
    }

    pub fn is_under_way(&self) -> bool {
        self.seconds.is_some() || self.held_at.is_some() || self.offset != Vec3A::ZERO
    }

    /// Moves the preview's root on by one step.
    pub(super) fn step(&mut self, preview: &mut Preview) {
        if !self.is_under_way() || preview.is_walking() {
            return *self = Self::default();
        }
        let torso = &preview.bound().torso;
        self.seconds = self.seconds.map(|seconds| seconds + STEP as f32).filter(|&seconds| seconds < SECONDS);
        let swing = |seconds: f32| {
            let waves = (RATE * (TAU * seconds)).map(f32::sin);
            torso.frame * (waves * REACH) * torso.height * (PI * seconds / SECONDS).sin()
        };
        let target = self.held_at.or(self.seconds.map(swing));
        self.offset = self.offset.lerp(target.unwrap_or_default(), FOLLOW);
        if target.is_none() && self.offset.length() < HOME * torso.height {
            self.offset = Vec3A::ZERO;
        }
        preview.displace(self.offset);
    }

    /// Puts the character back at once.
    pub(super) fn stop(&mut self, preview: &mut Preview) {
        if std::mem::take(self).offset != Vec3A::ZERO {
            preview.displace(Vec3A::ZERO);
        }
    }
}
