//! Rules, and the names of their tiles.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use wfc_kit::api;
use wfc_kit::formats::Model;
use wfc_kit::tiles::Transform;

use crate::arguments::{array, c_string, give, give_handle, item, parse, required, text};
use crate::files::copy_files;
use crate::{WfcFile, WfcStatus};

/// Compiled rules, with their art.
#[derive(Debug)]
pub struct WfcModel {
    pub(crate) model: Model,
    layers: Vec<Vec<Tile>>,
    warnings: CString,
}

/// What a number in a map's cells stands for. Its text lasts until the model is freed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WfcTile {
    /// Its name, such as `lane 1`.
    pub name: *const c_char,
    /// The name of the tile that it is a variant of, such as `lane`, or else its own.
    pub base: *const c_char,
    /// To draw it, turn the base's art anticlockwise this many times.
    pub turns: u8,
    /// Then swap left and right, if this is set.
    pub mirrored: bool,
}

/// What a [`WfcTile`] points into.
#[derive(Debug)]
struct Tile {
    name: CString,
    base: CString,
    transform: Transform,
}

impl WfcModel {
    fn new(model: Model) -> Self {
        let own = |tile: api::Tile| Tile {
            name: c_string(tile.name),
            base: c_string(tile.base),
            transform: tile.transform,
        };
        let layers = model.layers().map(|layer| api::Tile::all(layer).map(own).collect()).collect();
        Self { layers, warnings: c_string(&model.warnings().join("\n")), model }
    }
}

/// Reads the rules called `name` among `files`, which are copied. Art is needed only for pictures.
/// `options` are those for reading rules, such as `{"pattern_size": 3}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wfc_model_load(
    name: *const c_char,
    files: *const WfcFile,
    file_count: usize,
    options: *const c_char,
    out: Option<&mut MaybeUninit<*mut WfcModel>>,
) -> WfcStatus {
    give_handle(out, || {
        // SAFETY: the header's contract.
        let (name, files, options) = unsafe {
            (text(name, "name")?, copy_files(array(files, file_count, "files")?)?, parse(options)?)
        };
        Ok(WfcModel::new(Model::load(name, files, &options)?))
    })
}

/// What is legal in the rules but probably not meant, a line each. It lasts until the model is freed.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_model_warnings(
    model: Option<&WfcModel>,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> WfcStatus {
    give(out, || Ok(required(model, "model")?.warnings.as_ptr()))
}

/// How many layers its maps have. The ground is layer 0.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_model_layer_count(
    model: Option<&WfcModel>,
    out: Option<&mut MaybeUninit<usize>>,
) -> WfcStatus {
    give(out, || Ok(required(model, "model")?.layers.len()))
}

/// How many tiles a layer has.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_model_tile_count(
    model: Option<&WfcModel>,
    layer: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> WfcStatus {
    give(out, || Ok(item(&required(model, "model")?.layers, layer, "layer")?.len()))
}

/// The tile that has this number in a layer's cells.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_model_tile(
    model: Option<&WfcModel>,
    layer: usize,
    index: usize,
    out: Option<&mut MaybeUninit<WfcTile>>,
) -> WfcStatus {
    give(out, || {
        let tiles = item(&required(model, "model")?.layers, layer, "layer")?;
        let Tile { name, base, transform } = item(tiles, index, "tile")?;
        let Transform { turns, mirrored } = *transform;
        Ok(WfcTile { name: name.as_ptr(), base: base.as_ptr(), turns, mirrored })
    })
}

/// Frees a model. What was made from it lives on. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_model_free(model: Option<Box<WfcModel>>) {
    drop(model);
}
