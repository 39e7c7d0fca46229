//! Random cases, a slow oracle to judge them by, and a few fixed rules.

mod case;
mod layout;
mod oracle;

use std::sync::atomic::{AtomicUsize, Ordering};

use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::{CellId, Grid, SquareGrid};
use wfc_repair::core::tiles::{Map, Rules, Tile, TileGroup, TileId, TileSet};
use wfc_repair::core::{Settings, Solver, Wave, illegal_pairs};

pub(crate) use self::case::{Case, for_roomy_cases, for_small_cases, for_widest_cases};

/// No two neighbours alike. With three colours, conflicts are common.
pub(crate) fn colours(count: usize) -> Rules {
    let mut tiles = TileSet::new();
    for _ in 0..count {
        tiles.add_tile([(); 4], 1.0).unwrap();
    }
    tiles.compile_with(&|a: &Tile<()>, _, b: &Tile<()>| a.id() != b.id()).unwrap()
}

pub(crate) fn square(side: u32) -> SquareGrid {
    SquareGrid::new(side, side).unwrap()
}

pub(crate) fn three_colours(grid: &Grid, settings: Settings) -> Solver {
    Solver::new(grid, colours(3), settings, LayeredRepair::new()).unwrap()
}

/// Every cell's candidates.
pub(crate) fn picture(wave: &Wave) -> Vec<TileGroup> {
    wave.grid().cells().map(|cell| wave.candidates(cell)).collect()
}

/// Every cell's tile, if it has one.
pub(crate) fn decided(wave: &Wave) -> Vec<Option<TileId>> {
    wave.grid().cells().map(|cell| wave.tile(cell)).collect()
}

/// The cells at which two lists differ.
pub(crate) fn differences<T: PartialEq>(before: &[T], after: &[T]) -> Vec<CellId> {
    (0..before.len()).filter(|&cell| before[cell] != after[cell]).map(CellId::new).collect()
}

/// The steps between two cells of an unwrapped square grid.
pub(crate) fn distance(grid: &Grid, a: CellId, b: CellId) -> u32 {
    let (a, b) = (grid.position(a).unwrap(), grid.position(b).unwrap());
    a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])
}

#[track_caller]
pub(crate) fn assert_legal(map: &Map) {
    assert_eq!(illegal_pairs(map).next(), None);
}

/// Counts how often random cases reach a situation, so that a property cannot pass idly.
#[derive(Debug, Default)]
pub(crate) struct Reached(AtomicUsize);

impl Reached {
    pub(crate) fn when(&self, reached: bool) {
        self.0.fetch_add(reached.into(), Ordering::Relaxed);
    }

    #[track_caller]
    pub(crate) fn at_least(&self, times: usize) {
        let count = self.0.load(Ordering::Relaxed);
        assert!(count >= times, "reached {count} times, and {times} are needed to mean anything");
    }
}
