//! The pointers that a caller passes for values, strings and arrays.
//!
//! Rust code cannot make one, so each comes from a caller who has promised what the header asks: that it is null or
//! points to what its type says, as many times as the count beside it, for the length of the call. The header shows
//! them as plain pointers.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use crate::guard::{Outcome, fail};
use crate::status::*;

pub const MATRIX_FLOATS: usize = 16;

/// `const T *`
#[repr(transparent)]
pub struct In<T>(*const T);

/// `T *`, to memory that need not be initialised.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// The start of `count` items. With none, it may be null.
pub fn checked<T>(pointer: *const T, count: usize, what: &str) -> Outcome<NonNull<T>> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(fail(ERROR_LENGTH, format_args!("no array is {count} long")));
    }
    let sound = NonNull::new(pointer.cast_mut()).filter(|pointer| pointer.is_aligned());
    let sound = sound.or((count == 0).then(NonNull::dangling));
    sound.ok_or_else(|| fail(ERROR_NULL, format_args!("the pointer to {what} is null or misaligned")))
}

/// The count of an array that must have a certain length.
pub fn exactly(wanted: usize, count: usize) -> Outcome<usize> {
    if count != wanted {
        return Err(fail(ERROR_LENGTH, format_args!("the array's length is {count}, and must be {wanted}")));
    }
    Ok(count)
}

impl<T> In<T> {
    pub fn slice(&self, count: usize) -> Outcome<&[T]> {
        let start = checked(self.0, count, "an argument")?;
        // SAFETY: it is aligned and not null, and the caller has promised `count` items.
        Ok(unsafe { std::slice::from_raw_parts(start.as_ptr(), count) })
    }

    /// `None` for a null pointer.
    pub fn given(&self) -> Option<&Self> {
        if self.0.is_null() { None } else { Some(self) }
    }
}

impl<T: Copy> In<T> {
    pub fn get(&self) -> Outcome<T> {
        Ok(self.slice(1)?[0])
    }

    pub fn optional(&self) -> Outcome<Option<T>> {
        self.given().map(Self::get).transpose()
    }
}

impl In<c_char> {
    pub fn text(&self) -> Outcome<&str> {
        let start = checked(self.0, 1, "a string")?;
        // SAFETY: it is not null, and the caller has promised a closing zero.
        let text = unsafe { CStr::from_ptr(start.as_ptr()) };
        text.to_str().map_err(|error| fail(ERROR_UTF8, format_args!("a string is not UTF-8: {error}")))
    }

    pub fn optional_text(&self) -> Outcome<Option<&str>> {
        self.given().map(Self::text).transpose()
    }
}

impl<T: Copy> Out<T> {
    pub fn set(&self, value: T) -> Outcome {
        self.write_all(1, [value])
    }

    /// Writes as many items as there is room for, and how many there are in all.
    pub fn list(&self, capacity: usize, count: Out<usize>, items: impl Iterator<Item = T>) -> Outcome {
        let mut total = 0;
        let mut items = items.inspect(|_| total += 1).fuse();
        self.write_all(capacity, &mut items)?;
        items.for_each(drop);
        count.set(total)
    }

    pub fn write_all(&self, count: usize, items: impl IntoIterator<Item = T>) -> Outcome {
        let start = checked(self.0, count, "a result")?;
        // SAFETY: it is aligned and not null, and the caller has promised room for `count` items.
        (0..count).zip(items).for_each(|(index, item)| unsafe { start.add(index).write(item) });
        Ok(())
    }

    /// The array, for the runtime to write into.
    pub fn slice(&mut self, count: usize) -> Outcome<&mut [T]>
    where
        T: Default,
    {
        self.write_all(count, std::iter::repeat(T::default()))?;
        // SAFETY: all `count` items have just been written.
        Ok(unsafe { std::slice::from_raw_parts_mut(checked(self.0, count, "a result")?.as_ptr(), count) })
    }
}

impl Out<f32> {
    /// The array as it is, for a call that only writes. A crowd's matrices are too many to be cleared first.
    pub fn unfilled(&mut self, count: usize) -> Outcome<&mut [f32]> {
        let start = checked(self.0, count, "a result")?;
        // SAFETY: it is aligned and not null, the caller has promised room for `count` numbers, and none is read.
        Ok(unsafe { std::slice::from_raw_parts_mut(start.as_ptr(), count) })
    }
}

pub fn required<Function>(callback: Option<Function>) -> Outcome<Function> {
    callback.ok_or_else(|| fail(ERROR_NULL, "a callback is null"))
}
