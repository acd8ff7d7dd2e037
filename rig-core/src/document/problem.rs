use std::fmt;

use crate::features::contact::ContactSlot;
use crate::features::hold::HoldSlot;
use crate::model::Role;

/// Something wrong in a rig. The feature that it names is switched off or limited; the rest still runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(crate) kind: ProblemKind,
    pub(crate) path: String,
    pub(crate) message: String,
    pub(crate) is_error: bool,
    pub(crate) fix: Option<Fix>,
}

/// What sort of thing is wrong in a rig. Tell problems apart by this and their path, since their wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// It names a bone, shape, clip or the like that does not exist, or names none where one is needed.
    Missing,
    /// A number is out of its range.
    OutOfRange,
    /// Parts do not fit together, as with bones that are no chain or a tree with a cycle.
    Structure,
    /// Two settings work against each other.
    Conflict,
    /// A setting does nothing.
    NoEffect,
    /// Something is cut short by one of the limits.
    Limit,
    /// A key of the file is not known.
    UnknownKey,
    /// A file that the rig names cannot be used whole, or comes from elsewhere.
    File,
    /// Auto Setup is unsure of a role. Only the editor and the commands report it.
    Doubt,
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
    /// Records that the artist has checked these roles.
    ConfirmRoles(Vec<Role>),
}

impl Problem {
    /// What sort of problem it is.
    pub fn kind(&self) -> ProblemKind {
        self.kind
    }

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

/// A problem that stops an export.
pub fn rig_error(kind: ProblemKind, path: impl Into<String>, message: impl Into<String>, fix: Option<Fix>) -> Problem {
    Problem { kind, path: path.into(), message: message.into(), is_error: true, fix }
}

pub fn rig_warning(
    kind: ProblemKind,
    path: impl Into<String>,
    message: impl Into<String>,
    fix: Option<Fix>,
) -> Problem {
    Problem { is_error: false, ..rig_error(kind, path, message, fix) }
}

pub fn fix_of(problem: &Problem) -> Option<&Fix> {
    problem.fix.as_ref()
}
