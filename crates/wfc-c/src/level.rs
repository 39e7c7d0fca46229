//! Finished maps.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wfc_kit::api::Level;

use crate::arguments::{array, copy_cells, give, give_handle, parse, required, text};
use crate::status::guard;
use crate::{WfcExport, WfcModel, WfcStatus};

/// A finished map.
#[derive(Debug)]
pub struct WfcLevel(pub(crate) Level);

/// A number of cells along each axis. A flat map has depth 1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WfcSize {
    /// Along x, which grows east.
    pub width: u32,
    /// Along y, which grows south.
    pub height: u32,
    /// Along z, which grows up.
    pub depth: u32,
}

impl From<[u32; 3]> for WfcSize {
    fn from([width, height, depth]: [u32; 3]) -> Self {
        Self { width, height, depth }
    }
}

/// All about a map but its cells.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WfcLevelInfo {
    /// The seed that makes it again.
    pub seed: u64,
    /// Its size.
    pub size: WfcSize,
}

/// Makes the map that `wfc generate` makes, for options such as `{"size": [64, 48], "seed": 1}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_generate(
    model: Option<&WfcModel>,
    options: *const c_char,
    out: Option<&mut MaybeUninit<*mut WfcLevel>>,
) -> WfcStatus {
    give_handle(out, || {
        // SAFETY: the header's contract.
        let options = unsafe { parse(options)? };
        Level::generate(&required(model, "model")?.model, &options).map(WfcLevel)
    })
}

/// Its seed and size.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_level_info(
    level: Option<&WfcLevel>,
    out: Option<&mut MaybeUninit<WfcLevelInfo>>,
) -> WfcStatus {
    give(out, || {
        let info = required(level, "level")?.0.info();
        Ok(WfcLevelInfo { seed: info.seed, size: info.size.into() })
    })
}

/// Copies a layer into `cells`, as the numbers of its tiles: x runs fastest, then y, then z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_level_cells(
    level: Option<&WfcLevel>,
    layer: usize,
    cells: *mut i32,
    capacity: usize,
) -> WfcStatus {
    guard(|| {
        let own = required(level, "level")?.0.cells(layer)?;
        // SAFETY: the header's contract.
        unsafe { copy_cells(&own, cells, capacity) }
    })
}

/// Makes a new map as `wfc repair` does, for options such as `{"region": [10, 4, 16, 12]}`.
/// `edited` takes the place of the level's cells: those of the ground, or of several layers one after
/// another, with WFC_OPEN for a gap. With a `count` of 0 it may be NULL, and nothing is edited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_level_repair(
    level: Option<&WfcLevel>,
    edited: *const i32,
    count: usize,
    options: *const c_char,
    out: Option<&mut MaybeUninit<*mut WfcLevel>>,
) -> WfcStatus {
    give_handle(out, || {
        // SAFETY: the header's contract, and an i32 is laid out like a u32.
        let (edited, options) =
            unsafe { (array(edited.cast(), count, "edited")?, parse(options)?) };
        required(level, "level")?.0.repair_edited(edited, &options).map(WfcLevel)
    })
}

/// The bytes of the file called `name`, whose extension says its format, such as `level.png`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_level_export(
    level: Option<&WfcLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<*mut WfcExport>>,
) -> WfcStatus {
    give_handle(out, || {
        // SAFETY: the header's contract.
        let name = unsafe { text(name, "name")? };
        required(level, "level")?.0.files(name).map(WfcExport::new)
    })
}

/// Frees a level. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_level_free(level: Option<Box<WfcLevel>>) {
    drop(level);
}
