//! Taking the streaks out of a map that was swept.

use wfc_core::grid::{CellId, Side};
use wfc_core::tiles::{Map, Rules, TileId};
use wfc_core::{Block, Objective, Placement, Sampler, Term};

use crate::areas::Areas;

/// Streaks are judged in areas of about this side.
const AREA_SIDE: u32 = 24;

/// A map is even when runs along its axes differ by this share of them, area by area. Chance alone
/// gives about as much.
const EVEN: f64 = 0.1;

/// The most passes. A row-by-row sweep needs about seven, and an outward one about three.
const PASSES: u32 = 10;
const RADIUS: usize = 8;
const EFFORT: u64 = 20;

/// A block goes to the worst area among this many.
const TRIES: usize = 4;

/// A wish that a map run no more along one axis than along another.
///
/// Where least entropy cannot fill a map, the solver sweeps it, and lines then run the way of the
/// sweep. This solves blocks again in the usual order, and keeps those that even the map out. It
/// asks for passes only after a sweep. Under rules with a direction of their own, such as a side
/// view's, it keeps every block.
///
/// ```
/// let no_streaks = wfc_shape::Evenness::default();
/// ```
#[derive(Clone, Debug, Default)]
pub struct Evenness {
    areas: Areas,
    /// How many axes are compared; none if the rules have a direction of their own.
    axes: usize,
    /// By area and axis, how many cells hold the same tile as their neighbour.
    runs: Vec<[i32; 3]>,
    all_runs: i64,
    /// The sum of each area's [`spread`], and of its square.
    spreads: i64,
    squares: i64,
}

/// The most runs along one axis, less the fewest.
fn spread(runs: &[i32]) -> i64 {
    i64::from(runs.iter().max().unwrap_or(&0) - runs.iter().min().unwrap_or(&0))
}

/// How many axes a turn exchanges, if the rules are alike along all of them.
fn alike_axes(rules: &Rules) -> usize {
    let profile = |axis: usize| {
        let side = Side::new(axis);
        let repeating = rules.tiles().filter(|&tile| rules.allows(tile, side, tile));
        let mut weights: Vec<f64> = repeating.map(|tile| rules.weight(tile)).collect();
        weights.sort_by(f64::total_cmp);
        weights
    };
    let axes = rules.compass().turns() / 2;
    if (1..axes).all(|axis| profile(axis) == profile(0)) { axes } else { 0 }
}

impl Evenness {
    /// Counts a run, or takes one away, between a cell and its neighbour on `side`.
    #[inline]
    fn add(&mut self, map: &Map, cell: CellId, side: Side, other: CellId, change: i32) {
        // The sides that turn come first, each half a circle from its opposite.
        if side.index() < 2 * self.axes {
            let runs = &mut self.runs[self.areas.of(map.grid(), cell.min(other))][..self.axes];
            let before = spread(runs);
            runs[side.index() % self.axes] += change;
            let after = spread(runs);
            self.all_runs += i64::from(change);
            self.spreads += after - before;
            self.squares += after * after - before * before;
        }
    }
}

impl From<Evenness> for Term {
    fn from(evenness: Evenness) -> Self {
        Self::objective(evenness)
    }
}

impl Objective for Evenness {
    fn start(&mut self, map: &Map, _: &Placement) {
        let (grid, tiles) = (map.grid(), map.tiles());
        let areas = Areas::new(grid, AREA_SIDE);
        let runs = vec![[0; 3]; areas.count()];
        *self = Self { areas, axes: alike_axes(map.rules()), runs, ..Self::default() };
        for cell in grid.cells() {
            for (side, other) in grid.neighbours(cell) {
                if other > cell && tiles[other.index()] == tiles[cell.index()] {
                    self.add(map, cell, side, other, 1);
                }
            }
        }
    }

    fn replace(&mut self, map: &Map, cell: CellId, tile: TileId) {
        let old = map.tiles()[cell.index()];
        for (side, other) in map.grid().neighbours(cell).filter(|&(_, other)| other != cell) {
            let beside = map.tiles()[other.index()];
            let change = i32::from(beside == tile) - i32::from(beside == old);
            if change != 0 {
                self.add(map, cell, side, other, change);
            }
        }
    }

    fn distance(&self) -> f64 {
        self.squares as f64 / f64::from(AREA_SIDE * AREA_SIDE)
    }

    fn passes(&self, was_swept: bool) -> u32 {
        if was_swept { PASSES } else { 0 }
    }

    fn propose(&mut self, map: &Map, random: &mut Sampler) -> Option<Block> {
        if self.axes > 0 && self.spreads as f64 <= EVEN * self.all_runs as f64 {
            return None;
        }
        let streaks =
            |&cell: &CellId| spread(&self.runs[self.areas.of(map.grid(), cell)][..self.axes]);
        let mut block =
            Block::around((0..TRIES).map(|_| random.cell()).max_by_key(streaks)?, RADIUS);
        block.is_outward = false;
        block.effort = EFFORT;
        Some(block)
    }
}
