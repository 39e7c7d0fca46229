//! Layered repair: conflicts are mended where they arise, and the rest of the map stays.
//!
//! Hand a [`LayeredRepair`] to a [`Solver`](wfc_core::Solver). At a conflict it
//!
//! 1. undoes the last few choices;
//! 2. if that fails, reopens the conflict cell and rings of neighbours around it;
//! 3. searches that region alone, and reopens more rings where it keeps failing;
//! 4. starts over when repair runs away, in another order if the solver's is
//!    [`Auto`](wfc_core::Order::Auto);
//! 5. if starting over has not helped, hands each place that keeps failing to a search that learns
//!    from its conflicts. That fills the place, or proves which cells around it must reopen, or
//!    proves that there is no map.
//!
//! A [`RegionSolver`] uses it to solve some cells of a map again while all others are held.
//!
//! ```
//! use wfc_repair::LayeredRepair;
//! use wfc_repair::core::{Settings, Solver, grid::SquareGrid, tiles::{Tile, TileSet}};
//!
//! // No two neighbours alike: too hard at this size for starting over.
//! let mut colours = TileSet::new();
//! (0..3).try_for_each(|_| colours.add_tile([(); 4], 1.0).map(drop))?;
//! let rules = colours.compile_with(&|a: &Tile<()>, _, b: &Tile<()>| a.id() != b.id())?;
//!
//! let grid = SquareGrid::new(100, 100)?;
//! let map = Solver::new(grid, rules, Settings::seeded(1), LayeredRepair::new())?.run()?;
//! assert_eq!(wfc_repair::core::illegal_pairs(&map).count(), 0);
//! # Ok::<(), wfc_repair::core::WfcError>(())
//! ```

mod attempt;
mod heat;
mod layered;
mod learning;
mod lines;
mod mend;
mod region;
mod upper_layers;

pub use layered::LayeredRepair;
pub use region::RegionSolver;
pub use wfc_core as core;
