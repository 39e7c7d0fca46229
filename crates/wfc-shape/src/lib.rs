//! Maps that come out as asked. A weight is the odds of one choice, and says little about the
//! finished map; these say what the map should be like.
//!
//! | To get | Use |
//! |---|---|
//! | So much water, in lakes of such a size | [`Shares`] |
//! | A map that follows a sketch, noise or a function | [`Guide`] |
//! | Short roads | [`Minimise`] |
//! | A map like the example that the rules were learned from | [`Resemblance`] |
//! | No streaks after a sweep | [`Evenness`] |
//!
//! Each is a [`Term`](wfc_core::Term) for a solver. None can make a map invalid: a wish that the
//! rules, pins or constraints put out of reach is met as far as it can be.
//!
//! ```
//! use wfc_shape::core::{Settings, Solver, grid::SquareGrid, tiles::{Tile, TileSet}};
//! use wfc_shape::{Share, Shares};
//!
//! let mut tiles = TileSet::new();
//! let [water, _sand, _grass] = [0u8, 1, 2].map(|level| tiles.add_tile([level; 4], 1.0).unwrap());
//! let rules = tiles.compile_with(&|a: &Tile<u8>, _, b: &Tile<u8>| a.edges()[0].abs_diff(b.edges()[0]) < 2)?;
//!
//! let shares = Shares::new([Share::new(water, 0.3).clumped(12.0)], &rules)?;
//! let (grid, repair) = (SquareGrid::new(64, 64)?, wfc_repair::LayeredRepair::new());
//! let mut solver = Solver::new(grid, rules, Settings::seeded(1), repair)?;
//! solver.add(shares.clone())?;
//! assert!((shares.reached(&solver.run()?)[0] - 0.3).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod areas;
mod error;
mod evenness;
mod guide;
mod minimise;
mod noise;
mod resemblance;
mod shares;
mod wish;

pub use error::ShapeError;
pub use evenness::Evenness;
pub use guide::{Guide, Sketch};
pub use minimise::Minimise;
pub use resemblance::Resemblance;
pub use shares::{Share, Shares};
pub use wfc_core as core;
