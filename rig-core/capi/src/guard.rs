//! Turns failures and panics into a code, a kind and a message. An error allocates nothing, since it can come every frame.

use std::cell::{Cell, RefCell};
use std::ffi::c_char;
use std::fmt::{self, Display, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::kinds::*;
use crate::status::*;

/// In bytes, with the closing zero: room for a long path, a cause and a mend.
const MESSAGE_ROOM: usize = 2048;

struct Message {
    bytes: [u8; MESSAGE_ROOM],
    length: usize,
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = &text[..text.floor_char_boundary(MESSAGE_ROOM - 1 - self.length)];
        self.bytes[self.length..][..fitting.len()].copy_from_slice(fitting.as_bytes());
        self.length += fitting.len();
        self.bytes[self.length] = 0;
        Ok(())
    }
}

thread_local! {
    static MESSAGE: RefCell<Message> = const { RefCell::new(Message { bytes: [0; MESSAGE_ROOM], length: 0 }) };
    static KIND: Cell<ErrorKind> = const { Cell::new(ERROR_KIND_OTHER) };
}

pub fn last_message() -> *const c_char {
    MESSAGE.with_borrow(|message| message.bytes.as_ptr().cast())
}

pub fn last_kind() -> ErrorKind {
    KIND.get()
}

/// Why a call stopped early. An error's kind and message have already been stored.
pub struct Stop(Status);

pub type Outcome<T = ()> = Result<T, Stop>;

pub const NOTHING: Stop = Stop(NONE);

/// A call that cannot be made as it is.
pub fn fail(status: Status, why: impl Display) -> Stop {
    fail_as(status, ERROR_KIND_INVALID, why)
}

pub fn fail_as(status: Status, kind: ErrorKind, why: impl Display) -> Stop {
    KIND.set(kind);
    MESSAGE.with_borrow_mut(|message| {
        message.length = 0;
        _ = write!(message, "{why}");
    });
    Stop(status)
}

impl From<rigsmith_core::Error> for Stop {
    fn from(error: rigsmith_core::Error) -> Self {
        fail_as(ERROR_DATA, error_kind_of(&error), error)
    }
}

/// The runtime says no with `false` or `None`.
pub trait Answer<T>: Sized {
    fn or_refuse_as(self, kind: ErrorKind, why: impl Display) -> Outcome<T>;

    fn or_refuse(self, why: impl Display) -> Outcome<T> {
        self.or_refuse_as(ERROR_KIND_INVALID, why)
    }

    /// For a name or an index that the rig does not have.
    fn or_lacks(self, what: &str, name: impl fmt::Debug) -> Outcome<T> {
        self.or_refuse_as(ERROR_KIND_NOT_FOUND, format_args!("the rig has no {what} {name:?}"))
    }
}

impl<T> Answer<T> for Option<T> {
    fn or_refuse_as(self, kind: ErrorKind, why: impl Display) -> Outcome<T> {
        self.ok_or_else(|| fail_as(ERROR_REFUSED, kind, why))
    }
}

impl Answer<()> for bool {
    fn or_refuse_as(self, kind: ErrorKind, why: impl Display) -> Outcome {
        self.then_some(()).or_refuse_as(kind, why)
    }
}

/// The body of every function that returns a status.
pub fn guard<Body: FnOnce() -> Outcome>(body: Body) -> Status {
    // A handle that a panic leaves half changed is poisoned, so nothing broken is seen afterwards.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let text = text.unwrap_or("a panic");
        Err(fail_as(ERROR_PANIC, ERROR_KIND_OTHER, format_args!("Rigsmith has a bug, please report it: {text}")))
    });
    outcome.map_or_else(|stop| signed(stop, std::any::type_name::<Body>()), |()| OK)
}

/// Ends an error's message with the function's name, which is the last but one in the path of its closure.
#[cold]
fn signed(Stop(status): Stop, closure: &str) -> Status {
    if status < OK
        && let Some(function) = closure.rsplit("::").nth(1)
    {
        MESSAGE.with_borrow_mut(|message| _ = write!(message, " ({function})"));
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handles::lend;

    fn message() -> String {
        MESSAGE.with_borrow(|message| String::from_utf8(message.bytes[..message.length].to_vec()).unwrap())
    }

    #[test]
    fn a_panic_becomes_an_error_and_poisons_the_handle() {
        lend(7, |handle| {
            let status = guard(|| {
                let number = handle.write()?;
                panic!("at {number}");
            });
            assert!(status == ERROR_PANIC && message().contains("at 7"), "{}", message());
            assert_eq!(last_kind(), ERROR_KIND_OTHER);
            assert_eq!(guard(|| handle.write().map(drop)), ERROR_PANIC);
        });
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(guard(|| false.or_refuse("語".repeat(MESSAGE_ROOM))), ERROR_REFUSED);
        assert!(message().starts_with('語') && message().len() < MESSAGE_ROOM);
    }
}
