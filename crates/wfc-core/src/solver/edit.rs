//! Changing a map that exists.

use wfc_grid::CellId;
use wfc_tiles::{Map, TileError};

use super::{Solver, sorted};
use crate::{WfcError, illegal_pairs};

impl Solver {
    /// Rolls some cells of a finished map again, and keeps all others. It costs the region, not
    /// the map. Returns the cells that changed, in order.
    ///
    /// # Errors
    /// For an unknown cell, when the map is [unfinished](WfcError::Unfinished), and like [`run`](Self::run).
    /// The map is then as it was.
    pub fn regenerate(
        &mut self,
        cells: impl IntoIterator<Item = CellId>,
        seed: u64,
    ) -> Result<Vec<CellId>, WfcError> {
        let region = sorted(cells.into_iter().collect());
        self.check_cells(&region)?;
        if self.search.stuck.is_none() {
            return self.roll_again(region, seed);
        }
        // A conflict cannot be put back cell by cell, and a failed choice may be all that makes
        // the map look finished.
        let mut trial = self.clone();
        trial.search.overwrite(std::iter::empty());
        let changed = trial.roll_again(region, seed)?;
        *self = trial;
        Ok(changed)
    }

    fn roll_again(&mut self, region: Vec<CellId>, seed: u64) -> Result<Vec<CellId>, WfcError> {
        let before: Vec<_> = region.iter().map(|&cell| (cell, self.wave().tile(cell))).collect();
        let blank =
            before.iter().filter(|(cell, _)| self.wave().candidate_count(*cell) == 0).count();
        if self.wave().open_count() > blank {
            return Err(WfcError::Unfinished { open: self.wave().open_count() - blank });
        }

        let preferred = std::mem::take(&mut self.search.preferred);
        self.search.watch(false);
        self.search.scope = Some(region);
        self.search.begin(seed);
        self.recovery.reset();
        // A conflict leaves the search stuck, for the first step to take up.
        let _ = self.search.start_over(self.search.first_order());
        let outcome = self.finish();
        if outcome.is_err() {
            self.search.preferred = preferred;
            self.search.overwrite(before.iter().copied());
            self.blanks.extend(before.iter().filter(|(_, tile)| tile.is_none()).map(|pair| pair.0));
            let _ = self.search.settle_for_good();
        }
        self.search.scope = None;
        outcome?;
        let changed = before.into_iter().filter(|&(cell, tile)| self.wave().tile(cell) != tile);
        Ok(changed.map(|(cell, _)| cell).collect())
    }

    /// Takes over a map, which may be invalid. Cells in an illegal pair or against a restriction
    /// are then in [conflict](crate::CellState::Conflict), unless they are pinned as they are.
    ///
    /// # Errors
    /// When the map is for another grid or [other tiles](Map::with_rules).
    pub fn load(&mut self, map: &Map) -> Result<(), WfcError> {
        let (grid, rules) = (self.wave().grid(), self.wave().rules());
        if map.grid() != grid {
            let (found, expected) = (map.grid().cell_count(), grid.cell_count());
            return Err(TileError::OtherGrid { found, expected }.into());
        }
        let map = map.with_rules(rules.clone())?;
        let mut fresh = self.clone();
        fresh.reset(self.seed());
        if let Some(conflict) = fresh.search.stuck {
            return Err(fresh.impossible(conflict));
        }
        *self = fresh;
        let placed = || map.grid().cells().zip(map.tiles().iter().copied());
        self.search.overwrite(placed().map(|(cell, tile)| (cell, Some(tile))));

        let engine = &self.search.wave.engine;
        let mut blanks = Vec::new();
        illegal_pairs(&map).for_each(|pair| blanks.extend([pair.cell, pair.neighbour]));
        blanks.retain(|&cell| engine.root_tile(cell) != map.tile(cell));
        blanks.extend(
            placed().filter(|&(cell, tile)| !engine.root_allows(cell, tile)).map(|pair| pair.0),
        );
        self.blanks = sorted(blanks);
        self.blanks.reverse();
        self.search.overwrite(self.blanks.iter().map(|&cell| (cell, None)));
        self.search.preferred = map.tiles().to_vec();
        // A broken constraint leaves the search stuck, which is a conflict to resolve too.
        let _ = self.search.settle_for_good();
        Ok(())
    }

    /// Repairs a [loaded](Self::load) map, keeping its tiles wherever they fit. Returns the
    /// cells that changed, in order; none if no map was loaded.
    ///
    /// # Errors
    /// Like [`run`](Self::run). The solver is then as it was.
    pub fn resolve_conflicts(&mut self) -> Result<Vec<CellId>, WfcError> {
        if !self.search.is_mending() {
            return Ok(Vec::new());
        }
        let before = self.snapshot();
        if let Err(error) = self.finish() {
            *self = before.0;
            return Err(error);
        }
        let loaded = self.wave().grid().cells().zip(std::mem::take(&mut self.search.preferred));
        let changed = loaded.filter(|&(cell, tile)| self.wave().tile(cell) != Some(tile));
        Ok(changed.map(|(cell, _)| cell).collect())
    }
}
