//! From C's pointers to Rust's values, and back. `name` is what an error calls an argument.

use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use serde::Serialize;
use serde::de::DeserializeOwned;
use wfc_kit::api::{self, Error, ErrorKind, Result};

use crate::status::{WfcStatus, guard};

pub(crate) fn invalid(message: impl Display) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| invalid(format_args!("`{name}` is NULL")))
}

/// # Safety
/// `text` is null, or ends in a zero byte and outlives `'a`.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = required((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }), name)?;
    text.to_str().map_err(|_| invalid(format_args!("`{name}` is not UTF-8")))
}

/// # Safety
/// As for [`text`].
pub(crate) unsafe fn parse<T>(options: *const c_char) -> Result<T>
where
    T: Default + Serialize + DeserializeOwned,
{
    // SAFETY: the caller vouches for it.
    api::parse(if options.is_null() { "{}" } else { unsafe { text(options, "options")? } })
}

/// # Safety
/// `first` is null, or leads to `count` items that outlive `'a`.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    required((!first.is_null()).then_some(()), name)?;
    // A length of -1 is an easy mistake to make, and to catch.
    if count > isize::MAX.unsigned_abs() / size_of::<T>() {
        return Err(invalid(format_args!("`{name}` cannot have {count} items")));
    }
    // SAFETY: it is not null or too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(first, count) })
}

/// # Safety
/// `out` is null, or has room for `capacity` cells.
pub(crate) unsafe fn copy_cells(cells: &[u32], out: *mut i32, capacity: usize) -> Result<()> {
    required((!out.is_null()).then_some(()), "cells")?;
    if capacity < cells.len() {
        let count = cells.len();
        return Err(invalid(format_args!(
            "the map has {count} cells, and `cells` holds {capacity}"
        )));
    }
    // SAFETY: there is room, and C has no pointer to our own cells.
    unsafe { ptr::copy_nonoverlapping(cells.as_ptr(), out.cast(), cells.len()) };
    Ok(())
}

/// The body of a call that gives a value. After a failure `out` is as it was.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T>,
) -> WfcStatus {
    guard(|| {
        required(out, "out")?.write(make()?);
        Ok(())
    })
}

/// The body of a call that gives a handle. After a failure `out` is NULL, which is safe to free.
pub(crate) fn give_handle<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Result<T>,
) -> WfcStatus {
    guard(|| {
        let out = required(out, "out")?.write(ptr::null_mut());
        *out = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

pub(crate) fn item<'a, T>(items: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    let count = items.len();
    items.get(index).ok_or_else(|| invalid(format_args!("there is no {noun} {index} of {count}")))
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}
