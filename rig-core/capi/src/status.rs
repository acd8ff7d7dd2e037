//! The version, the codes, and the last error.

use std::ffi::c_char;

use crate::kinds::ErrorKind;

/// Rises whenever something is added. Nothing is ever changed or taken away.
pub const ABI_VERSION: u32 = 2;

/// What a call returns. Every error is negative, and later versions may add more.
pub type Status = i32;

/// It worked.
pub const OK: Status = 0;
/// It worked, but there is nothing to give. Only calls that say so return this.
pub const NONE: Status = 1;
/// A pointer is null or misaligned.
pub const ERROR_NULL: Status = -1;
/// An array has the wrong length.
pub const ERROR_LENGTH: Status = -2;
/// A string is not UTF-8.
pub const ERROR_UTF8: Status = -3;
/// A name, an index or a number is not one that the call can use.
pub const ERROR_REFUSED: Status = -4;
/// A file, a skeleton or a text cannot be used.
pub const ERROR_DATA: Status = -5;
/// A handle is in use, by another thread or by the call that is calling back.
pub const ERROR_BUSY: Status = -6;
/// A bug in Rigsmith was caught. A handle that the call was changing can only be freed.
pub const ERROR_PANIC: Status = -7;

/// The library's RIGSMITH_ABI_VERSION. A program can use it if that is at least the one that it was compiled with.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_abi_version() -> u32 {
    ABI_VERSION
}

/// The cause and the mend of this thread's last error. It is never null, and lasts until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_last_error() -> *const c_char {
    crate::guard::last_message()
}

/// The kind of this thread's last error. Tell errors apart by this and their status, since their wording may change.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_last_error_kind() -> ErrorKind {
    crate::guard::last_kind()
}
