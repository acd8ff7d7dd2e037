use std::fmt;
use std::path::Path;

/// Why a file could not be used, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: String,
    cause: String,
    mend: String,
}

/// What sort of thing went wrong. Tell errors apart by this, since their wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such file, or nothing of that name.
    NotFound,
    /// The system refused to read or write a file.
    Io,
    /// The data is cut short or malformed.
    Damaged,
    /// The data is of another format, or of a version that is not read.
    Unsupported,
    /// It is over one of the limits.
    TooLarge,
    /// Two things that must belong together do not, as with the clips of another skeleton.
    Mismatch,
    /// The call cannot be made with these arguments, or on this rig as it is.
    Invalid,
    /// Writing would destroy a file that must be kept.
    WouldOverwrite,
    /// The user stopped the work.
    Cancelled,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault. Empty when the data did not come from a file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to do about it.
    pub fn mend(&self) -> &str {
        &self.mend
    }
}

/// An error that names no file yet. The function that knows the file adds it with [`InFile::in_file`].
pub fn fault(kind: ErrorKind, cause: impl Into<String>, mend: impl Into<String>) -> Error {
    Error { kind, file: String::new(), cause: cause.into(), mend: mend.into() }
}

pub trait InFile {
    /// Names the file at fault, unless an inner call has already named one.
    fn in_file(self, file: impl AsRef<Path>) -> Self;
}

impl InFile for Error {
    fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        if self.file.is_empty() {
            self.file = file.as_ref().display().to_string();
        }
        self
    }
}

impl<T> InFile for Result<T> {
    fn in_file(self, file: impl AsRef<Path>) -> Self {
        self.map_err(|error| error.in_file(file))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.file.is_empty() {
            write!(out, "{}: ", self.file)?;
        }
        write!(out, "{}. {}", self.cause, self.mend)
    }
}

impl std::error::Error for Error {}
