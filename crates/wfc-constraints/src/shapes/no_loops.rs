use wfc_core::grid::{CellId, Grid};
use wfc_core::tiles::{Map, Rules, TileId};
use wfc_core::{Constraint, Narrowing, Violation, Wave};

use super::areas::Areas;
use super::finished;
use super::ways::Ways;
use crate::Passage;
use crate::groups::rule_out;

/// There is at most one way between any two walkable cells: rivers branch, and never meet again.
///
/// ```
/// # use wfc_constraints::{Connected, NoLoops, Passage, core::tiles::TileId};
/// # let floor = Passage::tiles(TileId::new(0));
/// let perfect_maze = (Connected::new(floor.clone()), NoLoops::new(floor));
/// ```
#[derive(Clone, Debug)]
pub struct NoLoops {
    ways: Ways,
    areas: Areas,
}

impl NoLoops {
    /// The links of `passage` close no loop. Four linked cells in a square are one.
    pub fn new(passage: Passage) -> Self {
        Self { ways: Ways::new(passage), areas: Areas::default() }
    }
}

impl Constraint for NoLoops {
    fn describe(&self, rules: &Rules) -> String {
        format!("no loop of {}", rules.describe(&self.ways.passage.walkable))
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        self.areas = Areas::new(grid);
        self.ways.start(grid, rules)
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        wave.spend(std::mem::take(&mut self.areas.work));
        let grid = wave.grid();
        for &cell in changed {
            if self.ways.update(cell, wave).certain != self.ways.of(cell).certain {
                self.areas.update(grid, &self.ways, cell);
            }
        }
        while let Some(link) = self.areas.next_link(grid, &self.ways) {
            if self.areas.area(grid, link.cell) == self.areas.area(grid, link.other) {
                return Err(Violation::at(link.cell));
            }
            self.areas.join(grid, link);
        }
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], wave: &Wave) {
        let offers = self.areas.offers(wave.grid(), &self.ways, cell);
        if offers.is_empty() {
            return;
        }
        let own = self.areas.area(wave.grid(), cell);
        let closes_loop = |tile| {
            let mut joined =
                offers.iter().filter(|offer| self.ways.passage.is_open(tile, offer.side));
            while let Some(offer) = joined.next() {
                if offer.area == own || joined.clone().any(|other| other.area == offer.area) {
                    return true;
                }
            }
            false
        };
        rule_out(tiles, weights, closes_loop);
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let areas = finished::areas(&self.ways.passage, map);
        areas.iter().all(|area| area.link_ends == 2 * (area.cells - 1))
    }
}
