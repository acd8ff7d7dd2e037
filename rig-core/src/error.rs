use std::fmt;
use std::path::Path;

/// Why a file could not be used, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    cause: String,
    mend: String,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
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
pub fn fault(cause: impl Into<String>, mend: impl Into<String>) -> Error {
    Error { file: String::new(), cause: cause.into(), mend: mend.into() }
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
