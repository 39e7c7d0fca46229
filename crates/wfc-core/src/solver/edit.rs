//! Changing a map that exists.

use wfc_grid::CellId;
use wfc_tiles::{Map, TileError};

use super::refine::Progress;
use super::{Solver, sorted};
use crate::search::{Mend, Mode};
use crate::{WfcError, illegal_pairs, report};

impl Solver {
    /// Rolls some cells of a finished map again, and keeps all others. It costs the region, not
    /// the map. Returns the cells that changed, in order.
    ///
    /// # Errors
    /// For an unknown cell, when the map is [unfinished](WfcError::Unfinished), and like
    /// [`run`](Self::run). The map is then as it was.
    pub fn regenerate(
        &mut self,
        cells: impl IntoIterator<Item = CellId>,
        seed: u64,
    ) -> Result<Vec<CellId>, WfcError> {
        let region = self.checked(cells)?;
        self.finish_set_up()?;
        if self.search.stuck.is_none() {
            return self.roll_again(region, seed);
        }
        // A conflict cannot be put back cell by cell, and a failed choice may be all that makes
        // the map look finished.
        let mut trial = self.clone();
        trial.search.commit();
        let changed = trial.roll_again(region, seed)?;
        *self = trial;
        Ok(changed)
    }

    fn roll_again(&mut self, region: Vec<CellId>, seed: u64) -> Result<Vec<CellId>, WfcError> {
        let before: Vec<_> = region.iter().map(|&cell| (cell, self.wave().tile(cell))).collect();
        let blanks = region.iter().filter(|&&cell| self.wave().candidate_count(cell) == 0).count();
        if self.wave().open_count() > blanks {
            return Err(WfcError::Unfinished { open: self.wave().open_count() - blanks });
        }
        self.search.commit();
        let mode = self.search.mode.clone();
        self.open_region(region, seed);
        if let Err(error) = self.finish() {
            self.search.overwrite(before.into_iter());
            self.search.mode = mode;
            self.refinement.progress = Progress::Done;
            let _ = self.search.settle();
            return Err(error);
        }
        self.end_edit();
        let changed = before.into_iter().filter(|&(cell, tile)| self.wave().tile(cell) != tile);
        Ok(changed.map(|(cell, _)| cell).collect())
    }

    /// Confines the search to some cells, and opens them. A conflict leaves it stuck, for the
    /// first step to take up.
    fn open_region(&mut self, cells: Vec<CellId>, seed: u64) {
        self.search.mode = Mode::Region(cells);
        self.refinement.progress = Progress::Waiting;
        self.search.begin(seed);
        self.recovery.reset();
        let _ = self.search.open_region(self.search.first_order());
    }

    /// Takes over a map with some `cells` left open. The next steps solve those alone, and hold
    /// all others as they are, valid or not. Fails like [`load`](Self::load).
    pub fn load_around(
        &mut self,
        map: &Map,
        cells: impl IntoIterator<Item = CellId>,
    ) -> Result<(), WfcError> {
        let region = self.checked(cells)?;
        let map = self.prepare_for(map)?;
        let mut open = region.iter().peekable();
        let placed = map.grid().cells().zip(map.tiles().iter().copied().map(Some));
        self.search.overwrite(placed.filter(|(cell, _)| open.next_if_eq(&cell).is_none()));
        self.open_region(region, self.seed());
        Ok(())
    }

    /// Takes over a map, which may be invalid. Cells in an illegal pair or against a restriction
    /// are then in [conflict](crate::CellState::Conflict), unless they are pinned as they are.
    ///
    /// # Errors
    /// When the map is for another grid or [other tiles](Map::with_rules).
    pub fn load(&mut self, map: &Map) -> Result<(), WfcError> {
        self.load_to_mend(map, None)
    }

    /// Like [`load`](Self::load), but only `cells` are judged, and only they may change.
    pub fn load_within(
        &mut self,
        map: &Map,
        cells: impl IntoIterator<Item = CellId>,
    ) -> Result<(), WfcError> {
        self.load_to_mend(map, Some(self.checked(cells)?))
    }

    fn load_to_mend(&mut self, map: &Map, cells: Option<Vec<CellId>>) -> Result<(), WfcError> {
        let map = self.prepare_for(map)?;
        let placed = || map.grid().cells().zip(map.tiles().iter().copied());
        self.search.overwrite(placed().map(|(cell, tile)| (cell, Some(tile))));

        let engine = &self.search.wave.engine;
        let clashing = illegal_pairs(&map).flat_map(|pair| [pair.cell, pair.neighbour]);
        let unpinned = clashing.filter(|&cell| engine.root_tile(cell) != map.tile(cell));
        let ruled_out = placed().filter(|&(cell, tile)| !engine.root_allows(cell, tile));
        let mut blanks = sorted(unpinned.chain(ruled_out.map(|(cell, _)| cell)).collect());
        if let Some(cells) = &cells {
            blanks.retain(|cell| cells.binary_search(cell).is_ok());
        }
        blanks.reverse();
        self.search.overwrite(blanks.iter().map(|&cell| (cell, None)));
        self.search.mode = Mode::Mend(Mend { tiles: map.tiles().to_vec(), cells, blanks });
        self.needs_step = false;
        // A broken constraint leaves the search stuck, which is a conflict to resolve too.
        let _ = self.search.settle();
        Ok(())
    }

    /// Repairs a [loaded](Self::load) map, keeping its tiles wherever they fit. Returns the
    /// cells that changed, in order; none if no map was loaded.
    ///
    /// # Errors
    /// Like [`run`](Self::run). The solver is then as it was.
    pub fn resolve_conflicts(&mut self) -> Result<Vec<CellId>, WfcError> {
        let before = self.search.is_mending().then(|| self.clone());
        let Some(before) = before else { return Ok(Vec::new()) };
        if let Err(error) = self.finish() {
            *self = before;
            return Err(error);
        }
        let Mode::Mend(mend) = std::mem::replace(&mut self.search.mode, Mode::Fresh) else {
            return Ok(Vec::new());
        };
        self.refinement.progress = Progress::Done;
        let loaded = self.wave().grid().cells().zip(mend.tiles);
        let changed = loaded.filter(|&(cell, tile)| self.wave().tile(cell) != Some(tile));
        Ok(changed.map(|(cell, _)| cell).collect())
    }

    /// Goes back to the root, and returns the map under this solver's rules.
    fn prepare_for(&mut self, map: &Map) -> Result<Map, WfcError> {
        let grid = self.wave().grid();
        if map.grid() != grid {
            let (found, expected) = (map.grid().cell_count(), grid.cell_count());
            return Err(TileError::OtherGrid { found, expected }.into());
        }
        let map = map.with_rules(self.wave().rules().clone())?;
        self.finish_set_up()?;
        if matches!(self.search.mode, Mode::Root) && self.search.stuck.is_none() {
            self.search.stop_stepping();
            return Ok(map);
        }
        let mut fresh = self.clone();
        fresh.reset(self.seed());
        if let Some(conflict) = fresh.search.stuck {
            return Err(report::no_root(&fresh.search, conflict));
        }
        *self = fresh;
        self.search.stop_stepping();
        Ok(map)
    }

    fn checked(&self, cells: impl IntoIterator<Item = CellId>) -> Result<Vec<CellId>, WfcError> {
        let cells = sorted(cells.into_iter().collect());
        WfcError::check_cells(&cells, self.wave().grid())?;
        Ok(cells)
    }
}
