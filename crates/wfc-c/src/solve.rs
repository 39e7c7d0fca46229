//! Maps that are made a slice of a frame at a time.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wfc_kit::api::{Result, Solve};

use crate::arguments::{copy_cells, give, give_handle, invalid, parse, required};
use crate::status::guard;
use crate::{WfcLevel, WfcModel, WfcSize, WfcStatus};

/// A cell that holds no tile.
pub const WFC_OPEN: i32 = -1;

/// A map that is being made.
#[derive(Debug)]
pub struct WfcSolve(Mutex<Solve>);

/// How far a solve has come.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WfcProgress {
    /// The share of the cells that are decided, from 0 to 1. A repair can lower it.
    pub decided: f64,
    /// Whether the map is finished.
    pub done: bool,
}

fn lock(solve: Option<&WfcSolve>) -> Result<MutexGuard<'_, Solve>> {
    required(solve, "solve")?.0.lock().map_err(|_| invalid("an earlier call broke this solve"))
}

/// Prepares the map that wfc_generate would make, and leaves the work to wfc_solve_advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_solve_new(
    model: Option<&WfcModel>,
    options: *const c_char,
    out: Option<&mut MaybeUninit<*mut WfcSolve>>,
) -> WfcStatus {
    give_handle(out, || {
        // SAFETY: the header's contract.
        let options = unsafe { parse(options)? };
        Ok(WfcSolve(Mutex::new(Solve::new(&required(model, "model")?.model, &options)?)))
    })
}

/// The size of its map.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_solve_size(
    solve: Option<&WfcSolve>,
    out: Option<&mut MaybeUninit<WfcSize>>,
) -> WfcStatus {
    give(out, || Ok(lock(solve)?.size().into()))
}

/// Takes up to `steps` steps, each about the work of deciding one cell.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_solve_advance(
    solve: Option<&WfcSolve>,
    steps: usize,
    out: Option<&mut MaybeUninit<WfcProgress>>,
) -> WfcStatus {
    give(out, || {
        let mut solve = lock(solve)?;
        Ok(WfcProgress { done: solve.advance(steps)?, decided: solve.progress() })
    })
}

/// Copies the ground so far like wfc_level_cells, with WFC_OPEN where it is not decided.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_solve_cells(
    solve: Option<&WfcSolve>,
    cells: *mut i32,
    capacity: usize,
) -> WfcStatus {
    guard(|| {
        let own = lock(solve)?.cells();
        // SAFETY: the header's contract.
        unsafe { copy_cells(&own, cells, capacity) }
    })
}

/// The finished map. It is an error until there is one.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_solve_level(
    solve: Option<&WfcSolve>,
    out: Option<&mut MaybeUninit<*mut WfcLevel>>,
) -> WfcStatus {
    give_handle(out, || lock(solve)?.level().map(WfcLevel))
}

/// Frees a solve, finished or not. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_solve_free(solve: Option<Box<WfcSolve>>) {
    drop(solve);
}
