//! The solver: a search, a recovery, and the calls that drive them.

mod blame;
mod edit;
mod endings;
mod restrict;

use std::sync::Arc;

use wfc_grid::{CellId, Grid};
use wfc_tiles::{Map, Restriction, Rules};

use crate::engine::Width;
use crate::{Conflict, Recovery, Search, Settings, Stats, Wave, WfcError};

/// The bytes that a cell takes beside its sets: in the grid, the queue, a repair and the map.
const OTHER_CELL_BYTES: u64 = 10;

/// What one [step](Solver::run_step) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepResult {
    /// A cell was collapsed, and the choice propagated.
    Collapsed,
    /// There was a conflict, and it was undone or repaired in place.
    ConflictsResolved,
    /// There was a conflict that could not be repaired in place, so the solver started over.
    ConflictResolutionFailed,
    /// The map was already finished.
    Complete,
}

/// A solver's whole state, random generator included; see [`Solver::snapshot`].
#[derive(Clone, Debug)]
pub struct SystemSnapshot(Solver);

/// Fills a grid with tiles so that all neighbours fit. The [crate docs](crate) show its use.
///
/// A call that is refused leaves the solver as it was.
#[derive(Clone, Debug)]
pub struct Solver {
    search: Search,
    recovery: Box<dyn Recovery>,
    restrictions: Vec<Restriction>,
    /// Cells of a loaded map that may still be in conflict, the next one last.
    blanks: Vec<CellId>,
    /// Whether a restriction or constraint has arrived since the first choice.
    has_latecomers: bool,
}

impl Solver {
    /// A solver in which every cell may hold every tile that could ever fit there.
    ///
    /// # Errors
    /// When the rules are for another kind of grid, the memory limit is too low, or the rules
    /// plainly cannot fill the grid ([`Impossible`](WfcError::Impossible)).
    pub fn new(
        grid: impl Into<Grid>,
        rules: impl Into<Arc<Rules>>,
        settings: Settings,
        recovery: impl Recovery + 'static,
    ) -> Result<Self, WfcError> {
        Self::build(grid.into(), rules.into(), settings, Box::new(recovery))
    }

    fn build(
        grid: Grid,
        rules: Arc<Rules>,
        settings: Settings,
        recovery: Box<dyn Recovery>,
    ) -> Result<Self, WfcError> {
        rules.check_grid(&grid)?;
        Self::check_memory(grid.cell_count() as u64, &rules, settings.memory_limit)?;
        let search = Search::new(grid, rules, settings);
        let solver = Self {
            search,
            recovery,
            restrictions: Vec::new(),
            blanks: Vec::new(),
            has_latecomers: false,
        };
        match solver.search.stuck {
            Some(conflict) => Err(solver.impossible(conflict)),
            None => Ok(solver),
        }
    }

    /// Checks that a solver for this many cells would need at most `limit` bytes. Call it before
    /// building a grid of a size that a user gave.
    pub fn check_memory(cells: u64, rules: &Rules, limit: u64) -> Result<(), WfcError> {
        let cell_bytes = Width::narrowest(rules.tile_count()).cell_bytes as u64 + OTHER_CELL_BYTES;
        let needed = cells.saturating_mul(cell_bytes);
        if needed > limit { Err(WfcError::TooLarge { needed, limit }) } else { Ok(()) }
    }

    /// Solves to the end.
    ///
    /// # Errors
    /// [`Impossible`](WfcError::Impossible) or
    /// [`UnresolvableConflicts`](WfcError::UnresolvableConflicts).
    pub fn run(&mut self) -> Result<Map, WfcError> {
        self.finish()?;
        self.map()
    }

    /// Collapses one cell, or deals with one conflict. Stepping to the end gives the same map as
    /// [`run`](Self::run), and fails like it.
    pub fn run_step(&mut self) -> Result<StepResult, WfcError> {
        self.search.watch(true);
        self.step(1)
    }

    /// Takes up to `count` steps, as many as a frame has time for, and returns whether the map is
    /// complete. It is as fast as [`run`](Self::run), and fails like it.
    pub fn run_steps(&mut self, count: usize) -> Result<bool, WfcError> {
        self.search.watch(true);
        let mut left = count;
        while left > 0 && !self.is_complete() {
            let decisions = self.stats().decisions;
            self.step(left)?;
            left = left.saturating_sub((self.stats().decisions - decisions).max(1) as usize);
        }
        Ok(self.is_complete())
    }

    /// The cells whose candidates the last [`run_step`](Self::run_step) or
    /// [`run_steps`](Self::run_steps) touched, in order.
    pub fn changed_cells(&self) -> Vec<CellId> {
        sorted(self.search.changed_cells())
    }

    /// Whether every cell is collapsed and nothing is in conflict.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.wave().open_count() == 0 && self.search.stuck.is_none()
    }

    /// The finished map. Fails with [`Unfinished`](WfcError::Unfinished) until there is one.
    pub fn map(&self) -> Result<Map, WfcError> {
        let wave = self.wave();
        if !self.is_complete() {
            return Err(WfcError::Unfinished { open: wave.open_count().max(1) });
        }
        Ok(Map::new(wave.grid(), wave.rules().clone(), wave.engine.tiles())?)
    }

    /// Each cell's state, entropy and remaining tiles.
    #[inline]
    pub fn wave(&self) -> &Wave {
        self.search.wave()
    }

    /// What has been done so far.
    pub fn stats(&self) -> &Stats {
        self.search.stats()
    }

    /// The seed that makes this map again.
    pub fn seed(&self) -> u64 {
        self.search.settings.seed
    }

    /// Starts another map with the same restrictions and constraints, reusing the memory.
    pub fn reset(&mut self, seed: u64) {
        if std::mem::take(&mut self.has_latecomers) {
            // They narrow the root in a pass of their own, which must leave no mark on the map.
            let _ = self.search.start_over(self.search.first_order());
        }
        *self.search.stats_mut() = Stats::default();
        self.search.settings.seed = seed;
        self.search.preferred.clear();
        self.search.begin(seed);
        self.recovery.reset();
        self.blanks.clear();
        // A conflict leaves the search stuck, for the next step to report.
        let _ = self.search.start_over(self.search.first_order());
    }

    /// Saves the whole state. It takes as much memory as the solver.
    pub fn snapshot(&self) -> SystemSnapshot {
        SystemSnapshot(self.clone())
    }

    /// Goes back to a snapshot, from which the same steps follow again.
    pub fn restore(&mut self, snapshot: &SystemSnapshot) {
        self.clone_from(&snapshot.0);
    }

    /// Turns the processor's optional instructions off or on, to compare the two paths.
    #[doc(hidden)]
    pub fn use_vector_instructions(&mut self, enabled: bool) {
        self.search.wave.engine.state_mut().vectorised = enabled;
    }

    fn finish(&mut self) -> Result<(), WfcError> {
        self.search.watch(false);
        while self.step(usize::MAX)? != StepResult::Complete {}
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, choices: usize) -> Result<StepResult, WfcError> {
        let conflict = if let Some(conflict) = self.search.stuck {
            conflict
        } else if let Some(cell) = self.next_blank() {
            Conflict::at(cell)
        } else if self.wave().open_count() == 0 {
            return Ok(StepResult::Complete);
        } else {
            match self.search.advance(choices) {
                Ok(()) => return Ok(StepResult::Collapsed),
                Err(conflict) => conflict,
            }
        };
        self.recover(conflict)
    }

    #[inline]
    fn next_blank(&mut self) -> Option<CellId> {
        while self.search.wave().candidate_count(*self.blanks.last()?) > 0 {
            self.blanks.pop();
        }
        self.blanks.last().copied()
    }

    #[cold]
    fn recover(&mut self, mut conflict: Conflict) -> Result<StepResult, WfcError> {
        let restarts = self.stats().restarts;
        loop {
            if self.search.is_refuted() {
                return Err(self.impossible(conflict));
            }
            if self.search.is_over() {
                return Err(self.gave_up(conflict));
            }
            let work = self.stats().work();
            let outcome = self.recovery.recover(&mut self.search, conflict);
            if self.stats().work() == work {
                // Even a recovery that does nothing must run out of budget.
                self.search.stats_mut().conflicts += 1;
            }
            match self.search.stuck.or(outcome.err()) {
                Some(next) => conflict = next,
                None if self.stats().restarts == restarts => {
                    return Ok(StepResult::ConflictsResolved);
                }
                None => return Ok(StepResult::ConflictResolutionFailed),
            }
        }
    }
}

fn sorted(mut cells: Vec<CellId>) -> Vec<CellId> {
    cells.sort_unstable();
    cells.dedup();
    cells
}
