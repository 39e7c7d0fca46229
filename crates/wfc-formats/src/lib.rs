//! The bytes of files to models and maps, and back. This crate runs no solver, and uses no disk,
//! clock or thread: it asks a [`Files`] for the bytes of a name, and writes to any `Write`.
//!
//! Each format is a folder and a cargo feature: `toml`, `tile-xml`, `tiled`, `ldtk`, `picture`, `vox`,
//! `json` and `csv`. All are on by default.
//!
//! | To | Use |
//! |---|---|
//! | Read rules of any kind, with their art | [`RulesFile::read`] |
//! | Read a map of those rules | [`RulesFile::read_map`] |
//! | Write a map | [`Export`] |
//!
//! ```
//! use std::sync::Arc;
//! use wfc_formats::model::core::tiles::Map;
//! use wfc_formats::{Export, MemoryFiles, ReadOptions, RulesFile};
//!
//! let files = MemoryFiles::from_iter([("sea.toml", "[[tile]]\nname = 'sea'\nedges = 'water'")]);
//! let rules = RulesFile::read("sea.toml".as_ref(), Arc::new(files), &ReadOptions::default())?;
//!
//! // A solver would fill the grid here.
//! let model = rules.model();
//! let tiles = model.rules().tiles().cycle().take(2).collect();
//! let map = Map::new(model.grid_shape([2, 1, 1], [false; 3])?, model.rules().clone(), tiles)?;
//!
//! let mut csv = Vec::new();
//! Export::new(&rules, "sea.csv".as_ref())?.write(&map, &mut csv)?;
//! assert_eq!(csv, b"sea,sea\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What the formats share is not all used by each of them.
#![cfg_attr(
    not(all(
        feature = "csv",
        feature = "json",
        feature = "ldtk",
        feature = "tile-xml",
        feature = "tiled",
        feature = "toml",
        feature = "vox"
    )),
    allow(unused)
)]

#[cfg(feature = "csv")]
mod csv;
mod export;
mod files;
mod guide;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "picture")]
mod picture;
mod read;
mod rules;
mod sprite_map;
mod text;
#[cfg(feature = "tile-xml")]
mod tile_xml;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "toml")]
mod toml;
#[cfg(feature = "vox")]
mod vox;
mod write;

pub use export::{Export, Format};
pub use files::{Files, MAX_INPUT_BYTES, MemoryFiles, check_input_size};
#[cfg(feature = "picture")]
pub use picture::{GifWriter, write_png};
pub use rules::{Flattened, ReadOptions, RulesFile, Stage};
#[cfg(feature = "tile-xml")]
pub use tile_xml::SampleEntry;
pub use {wfc_model as model, wfc_render as render};
