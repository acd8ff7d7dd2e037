//! Turns failures and panics into a code and a message. An error allocates nothing, since it can come every frame.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::{self, Display, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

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
}

pub fn last_message() -> *const c_char {
    MESSAGE.with_borrow(|message| message.bytes.as_ptr().cast())
}

/// Why a call stopped early. An error's message has already been stored.
pub struct Stop(Status);

pub type Outcome<T = ()> = Result<T, Stop>;

pub const NOTHING: Stop = Stop(NONE);

pub fn fail(status: Status, why: impl Display) -> Stop {
    MESSAGE.with_borrow_mut(|message| {
        message.length = 0;
        _ = write!(message, "{why}");
    });
    Stop(status)
}

impl From<rigsmith_core::Error> for Stop {
    fn from(error: rigsmith_core::Error) -> Self {
        fail(ERROR_DATA, error)
    }
}

/// The runtime says no with `false` or `None`.
pub trait Answer<T>: Sized {
    fn or_refuse(self, why: impl Display) -> Outcome<T>;

    /// For a name or an index that the rig does not have.
    fn or_lacks(self, kind: &str, name: impl fmt::Debug) -> Outcome<T> {
        self.or_refuse(format_args!("the rig has no {kind} {name:?}"))
    }
}

impl<T> Answer<T> for Option<T> {
    fn or_refuse(self, why: impl Display) -> Outcome<T> {
        self.ok_or_else(|| fail(ERROR_REFUSED, why))
    }
}

impl Answer<()> for bool {
    fn or_refuse(self, why: impl Display) -> Outcome {
        self.then_some(()).or_refuse(why)
    }
}

/// The body of every function that returns a status.
pub fn guard<Body: FnOnce() -> Outcome>(body: Body) -> Status {
    // A handle that a panic leaves half changed is poisoned, so nothing broken is seen afterwards.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(fail(ERROR_PANIC, format_args!("Rigsmith has a bug, please report it: {}", text.unwrap_or("a panic"))))
    });
    outcome.map_or_else(|stop| signed(stop, std::any::type_name::<Body>()), |()| OK)
}

/// Ends an error's message with the function's name, which is the last but one in the path of its closure.
#[cold]
fn signed(Stop(status): Stop, closure: &str) -> Status {
    if let Some(function) = closure.rsplit("::").nth(1).filter(|_| status < OK) {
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
            assert_eq!(guard(|| handle.write().map(drop)), ERROR_PANIC);
        });
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(guard(|| false.or_refuse("語".repeat(MESSAGE_ROOM))), ERROR_REFUSED);
        assert!(message().starts_with('語') && message().len() < MESSAGE_ROOM);
    }
}
