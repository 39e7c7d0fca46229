//! The [jobs](crate::jobs) as plain data, for bindings to other languages. Options come in as JSON,
//! cells go out as numbers and files as bytes, and every failure is one [`Error`]. A binding
//! converts types, and needs no rule, default or message of its own.
//!
//! | To | Use |
//! |---|---|
//! | Read rules | [`Model::load`](crate::formats::Model::load), with [parsed](parse) `ReadOptions` |
//! | Learn them from an array | [`learn`] |
//! | List their tiles, and what `wfc check` finds | [`Summary`] |
//! | Make a map | [`Level::generate`], with [`MapOptions`] |
//! | Make one a few steps at a time, or stop early | [`Solve`] |
//! | Mend a map, or roll a region again | [`Level::repair`] and [`Level::repair_file`], with [`RepairOptions`] |
//! | Take parts of an endless world | [`World`], with [`WorldOptions`] |
//! | Show tiles, and find the cell under a pointer | [`tile_picture`], [`geometry`] |
//! | Do the same in a terminal | [`Command`] |
//!
//! ```
//! use wfc_kit::api::{self, Level, MapOptions};
//! use wfc_kit::formats::{MemoryFiles, Model, STARTER_RULES};
//!
//! let files = MemoryFiles::from_iter([("isles.toml", STARTER_RULES)]);
//! let model = Model::load("isles.toml", files, &api::parse("{}")?)?;
//! let options: MapOptions = api::parse(r#"{"size": [24, 16], "seed": 7, "pins": [[[12, 8], "house"]]}"#)?;
//! let level = Level::generate(&model, &options)?;
//!
//! let names = api::tile_names(&model, 0)?;
//! assert!(names[level.cells(0)?[8 * 24 + 12] as usize].starts_with("house"));
//! assert_eq!(level.files("level.tmx")?.len(), 2); // the map, and its sheet of art
//! # Ok::<(), api::Error>(())
//! ```

mod arrays;
mod art;
mod command;
mod error;
mod level;
mod options;
mod solve;
mod summary;
mod tile;
mod world;

pub use arrays::learn;
pub use art::{geometry, tile_picture};
pub use command::Command;
pub use error::{Error, ErrorKind, Result};
pub use level::{File, Level, LevelInfo};
pub(crate) use options::order_by_name;
pub use options::{Bounds, Coordinates, MapOptions, RepairOptions, WorldOptions, parse};
pub use solve::Solve;
pub use summary::{LayerSummary, Summary, TileSummary, tile_names};
pub use tile::Tile;
pub use world::World;
