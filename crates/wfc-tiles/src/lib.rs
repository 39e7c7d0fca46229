//! Tiles, the rules for which may touch, and the finished [`Map`].
//!
//! | You have | Use |
//! |---|---|
//! | A label on each edge, or a test for a pair | [`TileSet`] |
//! | Lists of neighbours | [`NeighbourLists`] |
//! | Single pairs, or rotated and mirrored tiles | [`RulesBuilder`] |
//! | Tiles of several cells | [`TileSet::add_piece`], or [`RulesBuilder::add_stamp`] for a finished room |
//! | An example picture or model | [`Patterns`] |
//! | An example map | [`RulesBuilder::learn`] |
//!
//! Each ends in [`Rules`]: immutable bit rows that solvers share.
//!
//! ```
//! use wfc_tiles::grid::Direction4;
//! use wfc_tiles::TileSet;
//!
//! let mut tiles = TileSet::new();
//! let sea = tiles.add_tile(["sea"; 4], 4.0)?; // north, west, south, east
//! let shore = tiles.add_tile(["sea", "shore", "land", "shore"], 1.0)?;
//! let rules = tiles.compile()?;
//! assert!(rules.allows(sea, Direction4::South, shore));
//! assert!(!rules.allows(sea, Direction4::North, shore));
//! # Ok::<(), wfc_tiles::TileError>(())
//! ```

mod append;
mod builder;
mod catalogue;
mod dead_tiles;
mod edge;
mod error;
mod footing;
mod group;
mod learn;
mod lists;
mod map;
mod mesh;
mod patterns;
mod piece;
mod restriction;
mod rows;
mod rules;
mod sample;
#[cfg(feature = "serde")]
mod saving;
mod stamp;
mod tile;
mod tile_set;
mod transform;

pub use builder::{Pair, RulesBuilder};
pub use dead_tiles::DeadTile;
pub use edge::{Face, Reversible};
pub use error::TileError;
pub use footing::Footing;
pub use group::TileGroup;
pub use learn::Example;
pub use lists::NeighbourLists;
pub use map::Map;
pub use patterns::{PatternOptions, Patterns};
pub use piece::{Piece, PlacedPiece};
pub use restriction::Restriction;
pub use rules::Rules;
pub use sample::Sample;
pub use stamp::Stamp;
pub use tile::{MAX_TILES, Tile, TileId};
pub use tile_set::{Compatibility, TileSet};
pub use transform::{Transform, Variant};
pub use wfc_grid as grid;
