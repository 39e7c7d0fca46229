//! Endless worlds: any chunk, in any order, with no seams.
//!
//! A [`World`] starts as a repeating background, found by solving a wrapped grid. Blocks of it
//! are then solved again in offset passes, each seeded by its position and fitted to what the
//! earlier passes left around it. A chunk is therefore a pure function of rules, seed and
//! position. A block that fails keeps what was there, so every chunk is valid.
//!
//! ```
//! use wfc_world::World;
//! use wfc_world::core::{grid::Topology, tiles::{TileSet, Transform}};
//!
//! let mut tiles = TileSet::new();
//! tiles.add_tile([0; 4], 2.0)?;
//! tiles.add_variants("fork", [1, 1, 0, 1], 1.0, Transform::all(tiles.compass()))?;
//! tiles.add_variants("end", [1, 0, 0, 0], 0.5, Transform::all(tiles.compass()))?;
//!
//! let world = World::builder(tiles.compile()?, Topology::Square, 42).build()?;
//! let chunk = world.chunk([-3, 1_000_000, 0])?;
//! let window = world.window([-96, 32_000_000, 0], [50, 50, 1])?;
//! assert_eq!(chunk.tile_at([5, 5, 0]), window.tile_at([5, 5, 0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod background;
mod blocks;
mod builder;
mod error;
mod layout;
mod parts;
mod patch;
mod recipe;
mod seams;
mod world;

pub use builder::{WorldBuilder, WorldRules};
pub use error::WorldError;
pub use seams::{Mended, join, mend};
pub use wfc_core as core;
pub use wfc_core::grid::{MAX_COORDINATE, WorldPosition};
pub use world::{World, WorldStats};
