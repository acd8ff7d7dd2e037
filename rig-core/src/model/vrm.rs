//! A VRM's constraints, look and licence, as its file has them.

use glam::Vec3A;
use serde::Serialize;

use super::ids::JointId;

#[derive(Clone, Copy, Debug)]
pub struct DeclaredConstraint {
    pub joint: JointId,
    pub source: JointId,
    pub rule: DeclaredRule,
    pub weight: f32,
}

/// An axis is one of the constrained joint's own.
#[derive(Clone, Copy, Debug)]
pub enum DeclaredRule {
    Roll(Vec3A),
    Aim(Vec3A),
    Rotation,
}

/// How far the eyes turn for a look. Outputs are degrees for bones, and weights for expressions.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredLook {
    /// From the head to the point between the eyes, along the head's own axes.
    pub origin: Option<Vec3A>,
    pub inner: DeclaredRange,
    pub outer: DeclaredRange,
    pub up: DeclaredRange,
    pub down: DeclaredRange,
}

#[derive(Clone, Copy, Debug)]
pub struct DeclaredRange {
    /// The angle to the target, in degrees, at which `output` is reached.
    pub input: f32,
    pub output: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Licence {
    /// What the file states, in the order in which it is shown.
    pub terms: Vec<LicenceTerm>,
    pub forbids_modification: bool,
    pub forbids_redistribution: bool,
    /// It may be changed and passed on, but not both.
    pub forbids_redistribution_if_modified: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LicenceTerm {
    pub label: &'static str,
    pub text: String,
}

impl Licence {
    /// What it forbids of an export, to follow "forbids".
    pub fn forbidden(&self) -> Option<&'static str> {
        match (self.forbids_modification, self.forbids_redistribution) {
            (true, true) => Some("modification and redistribution"),
            (true, false) => Some("modification"),
            (false, true) => Some("redistribution"),
            (false, false) => self.forbids_redistribution_if_modified.then_some("redistribution of a modified copy"),
        }
    }
}
