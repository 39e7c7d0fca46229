//! Endless worlds.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wfc_kit::api::World;

use crate::arguments::{give, give_handle, parse, required};
use crate::{WfcLevel, WfcModel, WfcSize, WfcStatus};

/// An endless world. Several threads may take parts of it at once, and the parts always fit.
#[derive(Debug)]
pub struct WfcWorld(World);

/// All about a world but its cells.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WfcWorldInfo {
    /// The seed that makes it again.
    pub seed: u64,
    /// The size of a chunk.
    pub chunk_size: WfcSize,
}

/// Makes the world that `wfc world` shows, for options such as `{"seed": 7, "bound": {"y": 24}}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_world_new(
    model: Option<&WfcModel>,
    options: *const c_char,
    out: Option<&mut MaybeUninit<*mut WfcWorld>>,
) -> WfcStatus {
    give_handle(out, || {
        // SAFETY: the header's contract.
        let options = unsafe { parse(options)? };
        World::new(&required(model, "model")?.model, &options).map(WfcWorld)
    })
}

/// Its seed and the size of its chunks.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_world_info(
    world: Option<&WfcWorld>,
    out: Option<&mut MaybeUninit<WfcWorldInfo>>,
) -> WfcStatus {
    give(out, || {
        let WfcWorld(world) = required(world, "world")?;
        Ok(WfcWorldInfo { seed: world.seed(), chunk_size: world.chunk_size().into() })
    })
}

/// The chunk whose first cell is at x, y and z times the chunk size. In a flat world z is 0.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_world_chunk(
    world: Option<&WfcWorld>,
    x: i64,
    y: i64,
    z: i64,
    out: Option<&mut MaybeUninit<*mut WfcLevel>>,
) -> WfcStatus {
    give_handle(out, || required(world, "world")?.0.chunk([x, y, z]).map(WfcLevel))
}

/// The part of this size whose first cell is at x, y and z.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_world_window(
    world: Option<&WfcWorld>,
    x: i64,
    y: i64,
    z: i64,
    size: WfcSize,
    out: Option<&mut MaybeUninit<*mut WfcLevel>>,
) -> WfcStatus {
    let size = [size.width, size.height, size.depth];
    give_handle(out, || required(world, "world")?.0.window([x, y, z], size).map(WfcLevel))
}

/// Frees a world. Its parts live on. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_world_free(world: Option<Box<WfcWorld>>) {
    drop(world);
}
