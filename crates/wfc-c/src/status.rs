//! How a failure crosses the boundary.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use wfc_kit::api::{ErrorKind, Result};

use crate::arguments::c_string;

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WfcStatus {
    /// It worked.
    Ok = 0,
    /// A file that the rules need was not given.
    Io = 1,
    /// A file is not well formed.
    Syntax = 2,
    /// No tile, tag or option has this name.
    UnknownName = 3,
    /// An argument is NULL, makes no sense, or does not fit the rules.
    Invalid = 4,
    /// The input makes sense, but this release cannot do it.
    Unsupported = 5,
    /// The input or the output would pass a limit.
    TooLarge = 6,
    /// An output has the name of one of the rules' own files.
    WouldLoseData = 7,
    /// No map meets the rules and the options.
    Impossible = 8,
    /// No map was found, though one may exist.
    GaveUp = 9,
    /// A bug in the library.
    Internal = 10,
}

impl From<ErrorKind> for WfcStatus {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Io => Self::Io,
            ErrorKind::Syntax => Self::Syntax,
            ErrorKind::UnknownName => Self::UnknownName,
            ErrorKind::Invalid => Self::Invalid,
            ErrorKind::Unsupported => Self::Unsupported,
            ErrorKind::TooLarge => Self::TooLarge,
            ErrorKind::WouldLoseData => Self::WouldLoseData,
            ErrorKind::Impossible => Self::Impossible,
            ErrorKind::GaveUp => Self::GaveUp,
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest failed call failed. It is never NULL, and lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_last_error() -> *const c_char {
    // A thread that is ending may have lost its message already.
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call, so that neither an error nor a panic gets past it.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> WfcStatus {
    let (status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return WfcStatus::Ok,
        Ok(Err(error)) => (error.kind.into(), error.message),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            (WfcStatus::Internal, format!("a bug in the library: {cause}"))
        }
    };
    _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("out of {}", 3)), WfcStatus::Internal);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a bug in the library: out of 3"));
    }
}
