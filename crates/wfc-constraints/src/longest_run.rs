use wfc_core::grid::{Axis, CellId, CubeDirection, Grid};
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};
use wfc_core::{Constraint, Narrowing, Presence, Violation, Wave};

use crate::groups::{check_tiles, holds_one_of, lined_shape, rule_out};

/// No more than a number of cells in a line hold one of some tiles. For square and cube grids.
///
/// ```
/// # use wfc_constraints::core::{grid::Axis, tiles::TileId};
/// # let spikes = TileId::new(0);
/// let can_be_jumped = wfc_constraints::LongestRun::new(spikes, Axis::X, 3);
/// ```
#[derive(Clone, Debug)]
pub struct LongestRun {
    tiles: TileGroup,
    axis: Axis,
    length: usize,
}

impl LongestRun {
    /// Runs along `axis` are at most `length` long. They continue across a wrapped edge.
    pub fn new(tiles: impl Into<TileGroup>, axis: Axis, length: usize) -> Self {
        Self { tiles: tiles.into(), axis, length }
    }

    /// The length of the run that `cell` would be part of, counted no further than one too many.
    fn run_through(&self, grid: &Grid, cell: CellId, is_member: impl Fn(CellId) -> bool) -> usize {
        use CubeDirection::{Down, East, North, South, Up, West};
        let mut run = 1;
        for direction in [[West, East], [North, South], [Down, Up]][self.axis.index()] {
            let mut at = cell;
            while let Some(next) = grid.neighbour(at, direction) {
                if next == cell || run > self.length {
                    return run;
                }
                if !is_member(next) {
                    break;
                }
                (at, run) = (next, run + 1);
            }
        }
        run
    }
}

impl Constraint for LongestRun {
    fn describe(&self, rules: &Rules) -> String {
        format!(
            "at most {} of {} in a line along {}",
            self.length,
            rules.describe(&self.tiles),
            self.axis
        )
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_tiles(&self.tiles, rules)?;
        if self.length == 0 {
            return Err("a run is at least 1 long; ban the tiles to have none".to_owned());
        }
        lined_shape(grid, self.axis).map(drop)
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for &cell in changed {
            let is_member = |cell| wave.presence(cell, &self.tiles) == Presence::Always;
            if is_member(cell) {
                let run = self.run_through(wave.grid(), cell, is_member);
                wave.spend(run);
                if run > self.length {
                    return Err(Violation::at(cell));
                }
            }
        }
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], wave: &Wave) {
        let is_member = |cell| wave.presence(cell, &self.tiles) == Presence::Always;
        if self.run_through(wave.grid(), cell, is_member) > self.length {
            rule_out(tiles, weights, |tile| self.tiles.contains(tile));
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let is_member = |cell| holds_one_of(map, cell, &self.tiles);
        let mut members = map.grid().cells().filter(|&cell| is_member(cell));
        members.all(|cell| self.run_through(map.grid(), cell, is_member) <= self.length)
    }
}
