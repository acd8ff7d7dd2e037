//! How far compression may move a character.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// The furthest that a point 3 cm from any joint may be from where the exact clip has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    millimetres: f64,
}

impl Tolerance {
    /// Less is lost in a float's rounding, and more would not leave the motion recognisable.
    pub const MILLIMETRES: RangeInclusive<f64> = 0.001..=100.0;

    /// `None` outside [`MILLIMETRES`](Self::MILLIMETRES).
    pub fn new(millimetres: f64) -> Option<Self> {
        Self::MILLIMETRES.contains(&millimetres).then_some(Self { millimetres })
    }

    pub fn millimetres(self) -> f64 {
        self.millimetres
    }

    pub(super) fn metres(self) -> f32 {
        (self.millimetres / 1000.0) as f32
    }
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { millimetres: 0.5 }
    }
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (least, most) = Self::MILLIMETRES.into_inner();
        let tolerance = text.trim().parse().ok().and_then(Self::new);
        tolerance.ok_or_else(|| format!("give a number of millimetres from {least} to {most}, such as 0.5"))
    }
}
