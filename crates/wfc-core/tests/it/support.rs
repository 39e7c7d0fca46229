//! Small rules to solve.

use wfc_core::grid::{Grid, Side, SquareGrid};
use wfc_core::tiles::{Rules, Tile, TileGroup, TileId, TileSet};
use wfc_core::{Restart, Settings, Solver};

pub(crate) const RED: TileId = TileId::new(0);
pub(crate) const GREEN: TileId = TileId::new(1);
pub(crate) const BLUE: TileId = TileId::new(2);

/// Tiles with these weights, which touch where `fits` holds for their numbers. It is asked about
/// the north and west sides.
pub(crate) fn rules(weights: &[f64], fits: impl Fn(usize, Side, usize) -> bool) -> Rules {
    let mut tiles = TileSet::new();
    for (index, &weight) in weights.iter().enumerate() {
        let name = ["red", "green", "blue"]
            .get(index)
            .map_or(format!("grey {index}"), |&name| name.into());
        tiles.add_named(name, [(); 4], weight).unwrap();
    }
    let judge = |a: &Tile<()>, side, b: &Tile<()>| fits(a.id().index(), side, b.id().index());
    tiles.compile_with(&judge).unwrap()
}

/// Any tile beside any other.
pub(crate) fn free(weights: &[f64]) -> Rules {
    rules(weights, |_, _, _| true)
}

/// No two neighbours alike.
pub(crate) fn colours(count: usize) -> Rules {
    rules(&vec![1.0; count], |a, _, b| a != b)
}

pub(crate) fn grid(width: u32, height: u32) -> SquareGrid {
    SquareGrid::new(width, height).unwrap()
}

pub(crate) fn solver(grid: &Grid, rules: Rules) -> Solver {
    Solver::new(grid, rules, Settings::seeded(1), Restart).unwrap()
}

/// Every cell's candidates.
pub(crate) fn picture(solver: &Solver) -> Vec<TileGroup> {
    solver.wave().grid().cells().map(|cell| solver.wave().candidates(cell)).collect()
}

#[track_caller]
pub(crate) fn assert_mentions(message: &impl ToString, words: &[&str]) {
    let message = message.to_string();
    for word in words {
        assert!(message.contains(word), "no \"{word}\" in: {message}");
    }
}
