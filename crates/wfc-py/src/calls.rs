//! Calling the library: without the interpreter's lock, with an ear for Ctrl-C, and with errors as
//! exceptions.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use serde::Serialize;
use wfc_kit::api::{self, Level, Solve};

/// Taking the lock back can mean a wait of 5 ms for another thread, so signals are checked seldom.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
const STEPS_BETWEEN_CLOCKS: usize = 1024;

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

/// Runs a solve in slices, so that Ctrl-C ends it.
pub(crate) fn in_slices(
    py: Python<'_>,
    start: impl FnOnce() -> api::Result<Solve> + Send,
) -> PyResult<Level> {
    detached(py, || {
        let (mut solve, mut checked) = (start()?, Instant::now());
        while !solve.advance(STEPS_BETWEEN_CLOCKS)? {
            if checked.elapsed() > BETWEEN_CHECKS {
                if let Err(interrupt) = Python::attach(|py| py.check_signals()) {
                    return Ok(Err(interrupt));
                }
                checked = Instant::now();
            }
        }
        solve.level().map(Ok)
    })?
}

/// Runs work that has no slices on a thread of its own. Ctrl-C ends the wait, and the thread drops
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
