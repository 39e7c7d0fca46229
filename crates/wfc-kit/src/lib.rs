//! Wave Function Collapse for game maps: fast, on any graph, with local repair and endless worlds.
//!
//! Describe tiles, pick a grid, and hand both to a [`WfcManager`].
//!
//! ```
//! use wfc_kit::prelude::*;
//!
//! let mut tiles = TileSet::new(); // edges are north, west, south, east
//! let air = tiles.add_named(".", ["air", "air", "air", "air"], 4.0)?;
//! tiles.add_named("=", ["air", "top", "rock", "top"], 1.0)?;
//! let rock = tiles.add_named("#", ["rock", "rock", "rock", "rock"], 4.0)?;
//!
//! let grid = SquareGrid::new(40, 20)?;
//! let mut wfc = WfcManager::new(&grid, tiles.compile()?, WfcConfig::seeded(42))?;
//! wfc.pre_collapse(grid.cell(0, 0)?, air)?;
//! wfc.pre_collapse(grid.cell(0, 19)?, rock)?;
//! println!("{}", wfc.run()?);
//! # Ok::<(), WfcError>(())
//! ```
//!
//! Each layer is a module here, and a crate that works alone. The feature `parallel` adds threads,
//! `in-memory` rules, maps and pictures as bytes, `formats` both and the disk, `serde` its traits, and
//! `api` the plain data that bindings to other languages share.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "in-memory")]
mod clock;
mod config;
#[cfg(feature = "in-memory")]
pub mod formats;
#[cfg(feature = "in-memory")]
pub mod jobs;
mod layers;
mod manager;
#[cfg(feature = "parallel")]
mod parallel;

pub use config::WfcConfig;
pub use manager::WfcManager;
pub use {
    wfc_constraints as constraints, wfc_core as solver, wfc_grid as grid, wfc_repair as repair,
    wfc_shape as shape, wfc_tiles as tiles, wfc_world as world,
};
#[cfg(feature = "in-memory")]
pub use {wfc_model as model, wfc_render as render};

/// The names that most programs need: `use wfc_kit::prelude::*`.
pub mod prelude {
    pub use wfc_constraints::{
        AreaSize, Connected, Count, Joined, LongestRun, Mirror, NoDeadEnds, NoLoops, Passage,
        Separation, ShortestRun,
    };
    pub use wfc_core::{CellState, CellWeights, Order, StepResult, WfcError};
    pub use wfc_grid::{
        Axis, CellId, CubeDirection, CubeGrid, Direction, Direction4, FlatHex, Grid, GridSystem,
        HexGrid, PointyHex, QuadMesh, SquareGrid, Stagger, Topology,
    };
    pub use wfc_shape::{Guide, Minimise, Resemblance, Share, Shares, Sketch};
    pub use wfc_tiles::{
        Map, NeighbourLists, Restriction, Rules, RulesBuilder, TileGroup, TileId, TileSet,
        Transform,
    };
    pub use wfc_world::{World, WorldError};

    pub use crate::{WfcConfig, WfcManager};
}
