//! Levels of detail: which rows of the schedule run, and how much each shows while the level changes.

use serde::{Deserialize, Serialize};

use super::{Bound, Skipping, State};
use crate::model::math::smoothstep;

/// How long the change from one level to the next takes.
const FADE_SECONDS: f32 = 0.25;

/// How much of a frame is solved. See [`Instance::set_detail`](crate::Instance::set_detail).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Everything.
    #[default]
    Full,
    /// No face, eyes, breath or springs.
    Medium,
    /// No look, hold, reach, contact, foot placement or closing of fingers either. The pose is solved 15 times a second,
    /// and interpolated between.
    Distant,
}

/// A place on the way from [`Detail::Full`], at 0, to [`Detail::Distant`], at 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level(f32);

impl Level {
    #[inline]
    pub const fn at(detail: Detail) -> Self {
        Self(detail as u8 as f32)
    }

    /// From 0 to 1, how much shows of what runs up to `furthest`.
    #[inline]
    pub fn weight(self, furthest: Detail) -> f32 {
        let Self(last) = Self::at(furthest);
        if self.is_whole(furthest) { 1.0 } else { smoothstep(last + 1.0, last, self.0) }
    }

    /// Whether all of it does.
    #[inline]
    pub fn is_whole(self, furthest: Detail) -> bool {
        matches!(furthest, Detail::Distant) || self.0 <= Self::at(furthest).0
    }

    /// Whether any of it does.
    #[inline]
    pub fn shows(self, furthest: Detail) -> bool {
        self.0 < Self::at(furthest).0 + 1.0
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DetailState {
    pub wanted: Level,
    pub level: Level,
    /// There is none until the character is first made distant.
    pub skipping: Option<Box<Skipping>>,
}

impl DetailState {
    pub fn wanted(&self) -> Detail {
        [Detail::Medium, Detail::Distant]
            .into_iter()
            .find(|&detail| Level::at(detail) == self.wanted)
            .unwrap_or_default()
    }

    pub fn is_distant(&self) -> bool {
        self.level == Level::at(Detail::Distant)
    }

    pub fn is_changing(&self) -> bool {
        self.level != self.wanted
    }
}

impl State {
    /// Moves towards the level that is wanted. An infinite `dt` arrives.
    pub(super) fn fade_detail(&mut self, bound: &Bound, dt: f32) {
        let (detail, stride) = (&mut self.detail, dt / FADE_SECONDS);
        if !detail.is_changing() {
            return;
        }
        detail.level.0 = detail.wanted.0.clamp(detail.level.0 - stride, detail.level.0 + stride);
        if detail.is_distant() {
            self.go_distant(bound);
        }
    }

    /// Between frames, with no fade.
    pub fn arrive_at_detail(&mut self, bound: &Bound) {
        self.fade_detail(bound, f32::INFINITY);
        self.detail.skipping.iter_mut().for_each(|skipping| _ = skipping.end());
    }
}
