//! The solver without the facade: `wfc-core` alone, starting again after a conflict.

use wfc_core::grid::SquareGrid;
use wfc_core::tiles::TileSet;
use wfc_core::{Restart, Settings, Solver, WfcError, illegal_pairs};

fn main() -> Result<(), WfcError> {
    let mut tiles = TileSet::new();
    tiles.add_named(" ", [0; 4], 4.0)?;
    tiles.add_named("│", [1, 0, 1, 0], 2.0)?;
    tiles.add_named("─", [0, 1, 0, 1], 2.0)?;
    tiles.add_named("┼", [1; 4], 1.0)?;
    tiles.add_named("╯", [1, 1, 0, 0], 1.0)?;
    tiles.add_named("╮", [0, 1, 1, 0], 1.0)?;
    tiles.add_named("╭", [0, 0, 1, 1], 1.0)?;
    tiles.add_named("╰", [1, 0, 0, 1], 1.0)?;

    let grid = SquareGrid::new(30, 12)?;
    let mut solver = Solver::new(grid, tiles.compile()?, Settings::seeded(5), Restart)?;
    let map = solver.run()?;

    assert_eq!(illegal_pairs(&map).count(), 0);
    println!("{map}{} decisions", solver.stats().decisions);
    Ok(())
}
