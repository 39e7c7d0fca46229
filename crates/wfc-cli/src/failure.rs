//! How the command ends when it does not succeed.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use wfc_kit::formats::FormatError;
use wfc_kit::jobs::JobError;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Impossible, given up, or invalid.
    NoMap(String),
    BadInput(String),
}

impl Failure {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub(crate) fn into_code_and_message(self) -> (ExitCode, String) {
        match self {
            Self::NoMap(message) => (1.into(), message),
            Self::BadInput(message) => (2.into(), message),
        }
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Self {
        if error.is_no_map() { Self::NoMap(error.to_string()) } else { Self::bad_input(error) }
    }
}

impl From<FormatError> for Failure {
    fn from(error: FormatError) -> Self {
        Self::bad_input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::bad_input(error)
    }
}
