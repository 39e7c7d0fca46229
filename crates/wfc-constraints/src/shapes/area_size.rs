use std::ops::RangeInclusive;

use wfc_core::grid::{CellId, Grid};
use wfc_core::tiles::{Map, Rules, TileId};
use wfc_core::{Constraint, Narrowing, Presence, Violation, Wave};

use super::areas::Areas;
use super::finished;
use super::ways::{Ways, links};
use crate::Passage;
use crate::groups::rule_out;

/// Each connected area of walkable cells has a size in a range: no puddles, and no vast halls.
///
/// ```
/// # use wfc_constraints::{AreaSize, Passage, core::tiles::TileId};
/// # let water = TileId::new(0);
/// let lakes = AreaSize::new(Passage::tiles(water), 20..=400);
/// ```
#[derive(Clone, Debug)]
pub struct AreaSize {
    min: usize,
    max: usize,
    ways: Ways,
    areas: Areas,
    /// Cells that may be shut in with too few others.
    pending: Vec<CellId>,
    /// For each cell, the number of the last search that reached it.
    reached_by: Vec<u64>,
    searches: u64,
    found: Vec<CellId>,
}

impl AreaSize {
    /// Each area of `passage` has a number of cells in `range`; end it at `usize::MAX` for no
    /// greatest size. There need not be any area.
    pub fn new(passage: Passage, range: RangeInclusive<usize>) -> Self {
        Self {
            min: *range.start(),
            max: *range.end(),
            ways: Ways::new(passage),
            areas: Areas::default(),
            pending: Vec::new(),
            reached_by: Vec::new(),
            searches: 0,
            found: Vec::new(),
        }
    }

    fn join_certain_links(&mut self, grid: &Grid) -> Result<(), Violation> {
        while let Some(link) = self.areas.next_link(grid, &self.ways) {
            let is_new = self.areas.area(grid, link.cell) != self.areas.area(grid, link.other);
            let size = self.areas.size(grid, link.cell) + self.areas.size(grid, link.other);
            if is_new && size > self.max {
                return Err(Violation::at(link.cell));
            }
            self.areas.join(grid, link);
        }
        Ok(())
    }

    /// Whether enough cells may be linked to `start`. If not, they are left in `found`.
    ///
    /// Searches after number `earlier` saw the same links, so meeting one settles it.
    fn has_room(&mut self, grid: &Grid, start: CellId, earlier: u64) -> bool {
        self.searches += 1;
        self.found.clear();
        self.found.push(start);
        if std::mem::replace(&mut self.reached_by[start.index()], self.searches) > earlier {
            return true;
        }
        let mut next = 0;
        while let Some(&cell) = self.found.get(next) {
            next += 1;
            if self.found.len().max(self.areas.least_size(cell)) >= self.min {
                return true;
            }
            for link in links(grid, cell).filter(|link| self.ways.is_possible(link)) {
                let before =
                    std::mem::replace(&mut self.reached_by[link.other.index()], self.searches);
                if before <= earlier {
                    self.found.push(link.other);
                } else if before != self.searches {
                    return true;
                }
            }
        }
        false
    }

    fn close_small_areas(
        &mut self,
        grid: &Grid,
        wave: &mut Narrowing<'_>,
    ) -> Result<(), Violation> {
        let earlier = self.searches;
        while let Some(&cell) = self.pending.last() {
            if self.ways.of(cell).walkable != Presence::Never {
                if !self.has_room(grid, cell, earlier) {
                    for &shut_in in &self.found {
                        wave.ban(shut_in, &self.ways.passage.walkable)?;
                    }
                }
                wave.spend(self.found.len());
            }
            self.pending.pop();
        }
        Ok(())
    }
}

impl Constraint for AreaSize {
    fn describe(&self, rules: &Rules) -> String {
        let size = match (self.min, self.max) {
            (min, usize::MAX) => format!("at least {min}"),
            (0 | 1, max) => format!("at most {max}"),
            (min, max) => format!("{min} to {max}"),
        };
        format!("areas of {size} cells of {}", rules.describe(&self.ways.passage.walkable))
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        if self.max == 0 {
            return Err("an area has at least 1 cell; ban the tiles to have none".to_owned());
        }
        if self.min > self.max {
            return Err("its minimum is above its maximum".to_owned());
        }
        self.areas = Areas::new(grid);
        self.reached_by = vec![0; grid.cell_count()];
        self.pending = grid.cells().filter(|_| self.min > 1).collect();
        self.ways.start(grid, rules)
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        wave.spend(std::mem::take(&mut self.areas.work));
        let grid = wave.grid().clone();
        for &cell in changed {
            let before = self.ways.update(cell, wave);
            let now = self.ways.of(cell);
            if now.certain != before.certain {
                self.areas.update(&grid, &self.ways, cell);
            }
            if self.min > 1 && now != before {
                self.pending.push(cell);
                self.pending.extend(self.ways.cut_off(&grid, cell, before));
            }
        }
        self.join_certain_links(&grid)?;
        self.close_small_areas(&grid, wave)
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], wave: &Wave) {
        if self.max == usize::MAX {
            return;
        }
        let offers = self.areas.offers(wave.grid(), &self.ways, cell);
        let own = self.areas.area(wave.grid(), cell);
        let own_size = self.areas.size(wave.grid(), cell);
        let is_too_large = |tile| {
            let mut joined =
                offers.iter().filter(|offer| self.ways.passage.is_open(tile, offer.side));
            let mut size = own_size;
            while let Some(offer) = joined.next() {
                if offer.area != own && joined.clone().all(|other| other.area != offer.area) {
                    size += offer.size;
                }
            }
            size > self.max
        };
        if own_size + offers.iter().map(|offer| offer.size).sum::<usize>() > self.max {
            rule_out(tiles, weights, is_too_large);
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let areas = finished::areas(&self.ways.passage, map);
        areas.iter().all(|area| (self.min..=self.max).contains(&area.cells))
    }
}
