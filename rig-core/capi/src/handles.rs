//! Opaque handles. Each is a lock that is never waited for, so that a callback or a second thread that uses a handle
//! at the wrong time gets an error.
//!
//! As with the other pointers, only a caller can make one, and has promised that it is null or a live handle.

use std::ops::{Deref, DerefMut};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use crate::guard::{Outcome, Stop, fail, fail_as};
use crate::kinds::ERROR_KIND_OTHER;
use crate::pointers::{Out, checked};
use crate::status::*;

/// `const T *`
#[repr(transparent)]
pub struct Ref<T>(*const RwLock<T>);

/// `T *`
#[repr(transparent)]
pub struct Mut<T>(Ref<T>);

/// `T **`
#[repr(transparent)]
pub struct New<T>(Out<*mut RwLock<T>>);

/// A character, with the length that its poses must have: that is checked before a caller's array is touched.
#[derive(Clone)]
pub struct Instance {
    pub character: rigsmith_core::Instance,
    pub bone_count: usize,
}

impl Deref for Instance {
    type Target = rigsmith_core::Instance;

    fn deref(&self) -> &Self::Target {
        &self.character
    }
}

impl DerefMut for Instance {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.character
    }
}

/// A batch, with the size of its skin, for the same reason.
pub struct Batch {
    pub runner: rigsmith_core::Batch,
    pub bone_count: usize,
}

/// What a game's stage is handed.
pub type StagePose<'a, 'b> = &'a mut rigsmith_core::StagePose<'b>;

fn unavailable<Guard>(error: TryLockError<Guard>) -> Stop {
    match error {
        TryLockError::WouldBlock => fail(ERROR_BUSY, "the handle is in use, by another thread or by an outer call"),
        TryLockError::Poisoned(_) => {
            fail_as(ERROR_PANIC, ERROR_KIND_OTHER, "an earlier call on the handle met a bug, so free it")
        }
    }
}

impl<T> Ref<T> {
    fn lock(&self) -> Outcome<&RwLock<T>> {
        // SAFETY: it is not null, so it came from `New::make` or `lend`, and the caller has not freed it.
        Ok(unsafe { checked(self.0, 1, "a handle")?.as_ref() })
    }

    pub fn read(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.lock()?.try_read().map_err(unavailable)
    }
}

impl<T> Mut<T> {
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.0.0, other.0.0)
    }

    /// For an array of handles, which C does not convert to an array of const ones.
    pub fn read(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.0.read()
    }

    pub fn write(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.0.lock()?.try_write().map_err(unavailable)
    }

    /// Null is allowed, as for C's `free`.
    pub fn free(self) -> Outcome {
        if self.0.0.is_null() {
            return Ok(());
        }
        self.0.lock()?.clear_poison();
        drop(self.write()?);
        // SAFETY: only handles from `New::make` have a function that frees them, and no call is using this one.
        drop(unsafe { Box::from_raw(self.0.0.cast_mut()) });
        Ok(())
    }
}

impl<T> New<T> {
    /// On an error the caller gets null.
    pub fn make(self, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        self.0.set(std::ptr::null_mut())?;
        self.0.set(Box::into_raw(Box::new(RwLock::new(make()?))))
    }
}

/// A handle that lasts for one callback.
pub fn lend<T>(value: T, borrower: impl FnOnce(Mut<T>)) {
    borrower(Mut(Ref(&RwLock::new(value))));
}
