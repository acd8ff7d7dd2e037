//! One measurement of one frame.

use super::finding::{Flaw, Subject};

/// A millimetre on a character of 1.7 m, as a share of its size.
pub const MM: f32 = 1.0 / 1700.0;

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub kind: Flaw,
    pub on: Subject,
    /// In scene units, or radians.
    pub error: f32,
    pub limit: f32,
    /// What the source clip has, as a multiple of the limit.
    pub in_source: f32,
}

impl Reading {
    pub fn new(kind: Flaw, on: Subject, error: f32, limit: f32) -> Self {
        Self { kind, on, error, limit, in_source: 0.0 }
    }

    pub fn is_same_gauge(&self, other: &Self) -> bool {
        (self.kind, self.on) == (other.kind, other.on)
    }

    pub fn multiple(&self) -> f32 {
        self.error / self.limit
    }

    /// Above 1 it is a finding: we have added a whole limit to the source, or it is gross whoever made it.
    pub fn severity(&self) -> f32 {
        (self.multiple() - self.in_source.max(0.0)).max(self.multiple() / gross(self.kind))
    }

    pub fn is_the_sources(&self) -> bool {
        self.multiple() - self.in_source.max(0.0) <= 1.0
    }
}

/// The multiple of its limit at which a fault is reported even though the animator left it in. Animators cheat where it does
/// not show, and capsules are only near to the skin.
fn gross(kind: Flaw) -> f32 {
    match kind {
        Flaw::LimbInBody => 3.0,
        Flaw::PastRange | Flaw::ThroughFloor => 5.0,
        Flaw::FeetHover | Flaw::LoopPops => 2.0,
        _ => 1.0,
    }
}
