//! The Wave Function Collapse solver.
//!
//! A [`Problem`] says what is asked, and a [`Solver`] searches for it: it picks a cell, samples a
//! tile by weight, propagates, and repeats. Traits are its seams: a [`Constraint`] holds something
//! that spans cells, a [`Bias`] makes tiles likelier, an [`Objective`] refines the finished map,
//! and a [`Recovery`] decides what happens at a
//! conflict. This crate ships plain [`Restart`]; `wfc-repair` has layered repair.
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

mod choice;
mod conflict;
mod engine;
mod error;
mod placement;
mod presence;
mod problem;
mod report;
mod search;
mod settings;
mod solver;
mod stats;
mod verify;
mod wave;

pub use choice::Choice;
pub use conflict::Conflict;
#[doc(hidden)]
pub use engine::Bits;
pub use error::{Deduction, Explanation, Reason, WfcError};
pub use placement::Placement;
pub use presence::Presence;
pub use problem::{
    Bias, Block, CellWeights, Company, Constraint, DefaultInitializer, Narrowing, Objective,
    Problem, Quota, Ruleset, Sampler, Term, TermId, UpperLayer, Violation, WfcInitializer,
};
pub use search::{Recovery, Restart, Search};
pub use settings::{Order, Settings};
pub use solver::{Solver, StepResult, SystemSnapshot};
pub use stats::Stats;
pub use verify::{Fault, IllegalPair, faults, illegal_pairs};
pub use wave::{CellState, Wave};
pub use wfc_grid as grid;
pub use wfc_tiles as tiles;
