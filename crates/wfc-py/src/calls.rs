//! Calling the library: without the interpreter's lock, with an ear for Ctrl-C, and with errors as
//! exceptions.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use serde::Serialize;
use wfc_kit::api::{self, Level, Solve};

/// How long Ctrl-C may go unheard.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
const STEPS_IN_A_SLICE: usize = 1024;

pub(crate) fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).unwrap_or_default()
}

/// The exception for an error's kind.
pub(crate) fn exception(py: Python<'_>, error: &api::Error) -> PyErr {
    let errors = py.import("wfc_kit._errors");
    let made = errors.and_then(|errors| errors.call_method1("from_json", (json(error),)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// Runs work that is brief, or that must not be left half done.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> api::Result<T> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(|error| exception(py, &error))
}

/// Runs a solve in slices, so that Ctrl-C ends it. Only a long one pays for a thread, which keeps
/// the wait short even during a long slice, such as that of the upper layers.
pub(crate) fn in_slices(
    py: Python<'_>,
    start: impl FnOnce() -> api::Result<Solve> + Send,
) -> PyResult<Level> {
    let started = Instant::now();
    let first = detached(py, || {
        let mut solve = start()?;
        while !solve.advance(STEPS_IN_A_SLICE)? {
            if started.elapsed() > BETWEEN_CHECKS {
                return Ok(Continue(solve));
            }
        }
        solve.level().map(Break)
    })?;
    let mut solve = match first {
        Break(level) => return Ok(level),
        Continue(solve) => solve,
    };
    let has_left = Arc::new(AtomicBool::new(false));
    let is_unwanted = has_left.clone();
    let level = on_a_thread(py, move || {
        while !is_unwanted.load(Relaxed) && !solve.advance(STEPS_IN_A_SLICE)? {}
        solve.level()
    });
    has_left.store(true, Relaxed);
    level
}

/// Runs long work on a thread of its own. Ctrl-C ends the wait, and the thread drops
/// its result when it is done.
pub(crate) fn on_a_thread<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> api::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (running, has_ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().spawn(move || {
        let _running = running;
        work()
    })?;
    py.detach(move || {
        while has_ended.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())?;
        }
        PyResult::Ok(())
    })?;
    detached(py, || worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
}
