//! Constraints that span cells. Each is a [`Constraint`](wfc_core::Constraint), the same trait
//! that your own would implement, and holds through backtracking and repair.
//!
//! | Constraint | What holds |
//! |---|---|
//! | [`Count`] | How many cells hold some tiles |
//! | [`Connected`] | All walkable cells form one area |
//! | [`Joined`] | A path joins given cells |
//! | [`Separation`] | Some tiles keep their distance |
//! | [`LongestRun`] | Some tiles never line up for long |
//! | [`ShortestRun`] | Some tiles always line up for a while |
//! | [`AreaSize`] | Each walkable area is neither too small nor too large |
//! | [`NoLoops`] | There is only one way between two walkable cells |
//! | [`NoDeadEnds`] | Every walkable cell leads on |
//! | [`Mirror`] | One half of the map mirrors the other |
//!
//! ```
//! use wfc_constraints::core::{Settings, Solver, grid::SquareGrid, tiles::TileSet};
//! use wfc_constraints::{Connected, Count, Passage};
//!
//! let mut tiles = TileSet::new();
//! let [_wall, floor, chest] = [10.0, 9.0, 0.5].map(|weight| tiles.add_tile([0; 4], weight).unwrap());
//!
//! let (grid, repair) = (SquareGrid::new(40, 30)?, wfc_repair::LayeredRepair::new());
//! let mut solver = Solver::new(grid, tiles.compile()?, Settings::seeded(3), repair)?;
//! solver.constrain(Count::new(chest, 5..=5))?;
//! solver.constrain(Connected::new(Passage::tiles([floor, chest])))?;
//! assert_eq!(solver.run()?.tiles().iter().filter(|&&tile| tile == chest).count(), 5);
//! # Ok::<(), wfc_constraints::core::WfcError>(())
//! ```

mod count;
mod groups;
mod longest_run;
mod mirror;
mod paths;
mod pieces_first;
mod schedule;
mod separation;
mod shapes;
mod shortest_run;
mod steering;

pub use count::Count;
pub use longest_run::LongestRun;
pub use mirror::Mirror;
pub use paths::{Connected, Joined, Passage};
pub use pieces_first::PiecesFirst;
pub use separation::Separation;
pub use shapes::{AreaSize, NoDeadEnds, NoLoops};
pub use shortest_run::ShortestRun;
pub use wfc_core as core;
