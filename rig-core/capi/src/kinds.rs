//! The kinds of errors and of problems, by which a program tells them apart.

use rigsmith_core as runtime;

/// What sort of thing went wrong. Later versions may add more.
pub type ErrorKind = u32;
/// None of those below: no error yet, or a bug in Rigsmith.
pub const ERROR_KIND_OTHER: ErrorKind = 0;
/// There is no such file, or nothing of that name or index.
pub const ERROR_KIND_NOT_FOUND: ErrorKind = 1;
/// The system refused to read or write a file.
pub const ERROR_KIND_IO: ErrorKind = 2;
/// The data is cut short or malformed.
pub const ERROR_KIND_DAMAGED: ErrorKind = 3;
/// The data is of another format, or of a version that is not read.
pub const ERROR_KIND_UNSUPPORTED: ErrorKind = 4;
/// It is over one of the limits.
pub const ERROR_KIND_TOO_LARGE: ErrorKind = 5;
/// Two things that must belong together do not, as with the clips of another skeleton.
pub const ERROR_KIND_MISMATCH: ErrorKind = 6;
/// The call cannot be made with these arguments, or on this rig as it is.
pub const ERROR_KIND_INVALID: ErrorKind = 7;
/// Writing would destroy a file that must be kept.
pub const ERROR_KIND_WOULD_OVERWRITE: ErrorKind = 8;
/// The user stopped the work.
pub const ERROR_KIND_CANCELLED: ErrorKind = 9;

/// What sort of thing is wrong in a rig. Later versions may add more.
pub type ProblemKind = u32;
/// None of those below.
pub const PROBLEM_KIND_OTHER: ProblemKind = 0;
/// It names a bone, shape, clip or the like that does not exist, or names none where one is needed.
pub const PROBLEM_KIND_MISSING: ProblemKind = 1;
/// A number is out of its range.
pub const PROBLEM_KIND_OUT_OF_RANGE: ProblemKind = 2;
/// Parts do not fit together, as with bones that are no chain or a tree with a cycle.
pub const PROBLEM_KIND_STRUCTURE: ProblemKind = 3;
/// Two settings work against each other.
pub const PROBLEM_KIND_CONFLICT: ProblemKind = 4;
/// A setting does nothing.
pub const PROBLEM_KIND_NO_EFFECT: ProblemKind = 5;
/// Something is cut short by one of the limits.
pub const PROBLEM_KIND_LIMIT: ProblemKind = 6;
/// A key of the file is not known.
pub const PROBLEM_KIND_UNKNOWN_KEY: ProblemKind = 7;
/// A file that the rig names cannot be used whole, or comes from elsewhere.
pub const PROBLEM_KIND_FILE: ProblemKind = 8;
/// Auto Setup is unsure of a role. Only the editor and the commands report it.
pub const PROBLEM_KIND_DOUBT: ProblemKind = 9;

pub fn error_kind_of(error: &runtime::Error) -> ErrorKind {
    match error.kind() {
        runtime::ErrorKind::NotFound => ERROR_KIND_NOT_FOUND,
        runtime::ErrorKind::Io => ERROR_KIND_IO,
        runtime::ErrorKind::Damaged => ERROR_KIND_DAMAGED,
        runtime::ErrorKind::Unsupported => ERROR_KIND_UNSUPPORTED,
        runtime::ErrorKind::TooLarge => ERROR_KIND_TOO_LARGE,
        runtime::ErrorKind::Mismatch => ERROR_KIND_MISMATCH,
        runtime::ErrorKind::Invalid => ERROR_KIND_INVALID,
        runtime::ErrorKind::WouldOverwrite => ERROR_KIND_WOULD_OVERWRITE,
        runtime::ErrorKind::Cancelled => ERROR_KIND_CANCELLED,
        _ => ERROR_KIND_OTHER,
    }
}

pub fn problem_kind_of(problem: &runtime::Problem) -> ProblemKind {
    match problem.kind() {
        runtime::ProblemKind::Missing => PROBLEM_KIND_MISSING,
        runtime::ProblemKind::OutOfRange => PROBLEM_KIND_OUT_OF_RANGE,
        runtime::ProblemKind::Structure => PROBLEM_KIND_STRUCTURE,
        runtime::ProblemKind::Conflict => PROBLEM_KIND_CONFLICT,
        runtime::ProblemKind::NoEffect => PROBLEM_KIND_NO_EFFECT,
        runtime::ProblemKind::Limit => PROBLEM_KIND_LIMIT,
        runtime::ProblemKind::UnknownKey => PROBLEM_KIND_UNKNOWN_KEY,
        runtime::ProblemKind::File => PROBLEM_KIND_FILE,
        runtime::ProblemKind::Doubt => PROBLEM_KIND_DOUBT,
        _ => PROBLEM_KIND_OTHER,
    }
}
