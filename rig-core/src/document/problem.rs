use std::fmt;

use crate::features::contact::ContactSlot;
use crate::features::hold::HoldSlot;

/// Something wrong in a rig. The feature that it names is switched off or limited; the rest still runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(crate) path: String,
    pub(crate) message: String,
    pub(crate) is_error: bool,
    pub(crate) fix: Option<Fix>,
}

/// A change that mends a problem, for a button beside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    FillHoldChain(HoldSlot),
    FillContactChain(ContactSlot),
    DisableHold(HoldSlot),
    /// Puts back the automatic value at the problem's path, or the default.
    Reset,
    /// Takes this grip out of the scene.
    HideGrip(String),
    AutoSetup,
}

impl Problem {
    /// The field that mends it, as a dotted path in the rig file: `hold.leftHand.chain`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong, and what to do.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Errors stop an export. The others are warnings.
    pub fn is_error(&self) -> bool {
        self.is_error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.path, self.message)
    }
}

pub fn problem(is_error: bool, path: impl Into<String>, message: impl Into<String>, fix: Option<Fix>) -> Problem {
    Problem { path: path.into(), message: message.into(), is_error, fix }
}

pub fn fix_of(problem: &Problem) -> Option<&Fix> {
    problem.fix.as_ref()
}
