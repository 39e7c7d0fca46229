//! The Wave Function Collapse solver.
//!
//! A [`Solver`] picks a cell, draws a tile by weight, propagates, and repeats. Two traits are its
//! seams: a [`Recovery`] decides what happens at a conflict, and a [`Constraint`] holds something
//! that spans cells. This crate ships plain [`Restart`]; `wfc-repair` has layered repair.
//!
//! ```
//! use wfc_core::{Restart, Settings, Solver, grid::SquareGrid, tiles::TileSet};
//!
//! let mut tiles = TileSet::new();
//! let transforms = wfc_core::tiles::Transform::all(tiles.compass());
//! tiles.add_tile([false; 4], 3.0)?;
//! tiles.add_variants("bend", [true, true, false, false], 1.0, transforms)?;
//!
//! let mut solver = Solver::new(SquareGrid::new(8, 8)?, tiles.compile()?, Settings::seeded(7), Restart)?;
//! let map = solver.run()?;
//! assert!(wfc_core::illegal_pairs(&map).next().is_none());
//! # Ok::<(), wfc_core::WfcError>(())
//! ```

mod cell_weights;
mod conflict;
mod constraint;
mod engine;
mod error;
mod explain;
mod initializer;
mod recovery;
mod search;
mod settings;
mod solver;
mod stats;
mod verify;
mod wave;

pub use cell_weights::CellWeights;
pub use conflict::Conflict;
pub use constraint::{Constraint, Narrowing, Violation};
pub use error::{Explanation, WfcError};
pub use initializer::{DefaultInitializer, WfcInitializer};
pub use recovery::{Recovery, Restart};
pub use search::{Choice, Search};
pub use settings::{Order, Settings};
pub use solver::{Solver, StepResult, SystemSnapshot};
pub use stats::Stats;
pub use verify::{Fault, IllegalPair, faults, illegal_pairs};
pub use wave::{CellState, Presence, Wave};
pub use wfc_grid as grid;
pub use wfc_tiles as tiles;
