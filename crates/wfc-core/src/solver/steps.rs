//! Solving, to the end or a little at a time.

use wfc_grid::CellId;
use wfc_tiles::Map;

use super::{Solver, sorted};
use crate::{Conflict, Stats, WfcError, report};

/// Work other than choices counts as one step for each this many cells visited, which is about
/// what a choice takes.
const CELLS_PER_STEP: usize = 8;

/// What one [step](Solver::run_step) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepResult {
    /// A cell was collapsed and the choice propagated; or, in [refinement](crate::Objective), a
    /// block was solved again.
    Collapsed,
    /// There was a conflict, and it was undone or repaired in place.
    ConflictsResolved,
    /// There was a conflict that could not be repaired in place, so the solver started over.
    ConflictResolutionFailed,
    /// The map was already finished.
    Complete,
}

/// How a search ends without a map. The message is left for later, since refinement needs none.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Refuted(Conflict),
    OutOfWork(Conflict),
}

impl Solver {
    /// Solves to the end.
    ///
    /// # Errors
    /// [`Impossible`](WfcError::Impossible) or
    /// [`UnresolvableConflicts`](WfcError::UnresolvableConflicts); for a [lazy](Self::lazy)
    /// solver also like [`add`](Self::add).
    pub fn run(&mut self) -> Result<Map, WfcError> {
        self.finish()?;
        self.map()
    }

    /// Collapses one cell, or deals with one conflict to the end. Stepping gives the same map as
    /// [`run`](Self::run), and fails like it.
    pub fn run_step(&mut self) -> Result<StepResult, WfcError> {
        self.reporting(|solver| {
            solver.finish_set_up()?;
            if solver.refine().is_some() {
                return Ok(StepResult::Collapsed);
            }
            solver.whole_step().map_err(|ending| solver.explain(ending))
        })
    }

    /// Does about as much work as `count` choices take, and returns whether the map is complete.
    /// It stops in the middle of a repair or of a [lazy](Self::lazy) set-up if need be, so it
    /// suits a frame. It is as fast as [`run`](Self::run), gives the same map, and fails like it.
    pub fn run_steps(&mut self, count: usize) -> Result<bool, WfcError> {
        self.reporting(|solver| {
            let mut left = count;
            while left > 0 && !solver.is_done() {
                left = left.saturating_sub(solver.take_steps(left)?.max(1));
            }
            Ok(solver.is_done())
        })
    }

    /// The cells whose candidates have changed since the step before the last, in order. That
    /// includes what pins, resets and edits did in between, so a screen that redraws these cells
    /// after each [`run_step`](Self::run_step) or [`run_steps`](Self::run_steps) shows the wave.
    pub fn changed_cells(&self) -> Vec<CellId> {
        sorted(self.search.changed_cells())
    }

    /// Whether the map is finished and refined, and no step is needed to report it.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.is_done() && !self.needs_step
    }

    #[inline]
    fn is_done(&self) -> bool {
        self.search.is_solved() && !self.is_refining()
    }

    pub(super) fn finish(&mut self) -> Result<(), WfcError> {
        self.search.stop_stepping();
        self.needs_step = false;
        self.finish_set_up()?;
        while !self.is_done() {
            self.search_to_the_end().map_err(|ending| self.explain(ending))?;
            while self.refine().is_some() {}
        }
        Ok(())
    }

    pub(super) fn search_to_the_end(&mut self) -> Result<(), Ending> {
        while self.step(usize::MAX)? != StepResult::Complete {}
        Ok(())
    }

    /// One choice, and all of any repair that it needs.
    #[inline]
    fn whole_step(&mut self) -> Result<StepResult, Ending> {
        let mut result = self.step(1)?;
        while self.search.has_agenda() || self.search.stuck.is_some() {
            if self.step(usize::MAX)? == StepResult::ConflictResolutionFailed {
                result = StepResult::ConflictResolutionFailed;
            }
        }
        Ok(result)
    }

    fn explain(&self, ending: Ending) -> WfcError {
        match ending {
            Ending::Refuted(conflict) => report::impossible(&self.search, conflict),
            Ending::OutOfWork(conflict) => report::gave_up(&self.search, conflict),
        }
    }

    #[inline(always)]
    fn reporting<T>(&mut self, steps: impl FnOnce(&mut Self) -> T) -> T {
        self.search.begin_step();
        let outcome = steps(self);
        self.search.end_step();
        self.needs_step = false;
        outcome
    }

    /// Takes up to about `count` steps of one kind, and returns how many that was.
    fn take_steps(&mut self, count: usize) -> Result<usize, WfcError> {
        if self.search.mode.is_setting_up() {
            let outcome = self.search.continue_set_up(count.saturating_mul(CELLS_PER_STEP));
            return outcome.map(|()| count).map_err(|at| report::no_root(&self.search, at));
        }
        if let Some(cells) = self.refine() {
            return Ok(cells);
        }
        let before = *self.stats();
        self.step(count).map_err(|ending| self.explain(ending))?;
        let choices = self.stats().decisions - before.decisions;
        let reopened = self.stats().reopened_cells - before.reopened_cells;
        let learning = (self.stats().learning_work - before.learning_work) / CELLS_PER_STEP as u64;
        Ok((choices + reopened + learning) as usize)
    }

    /// Takes a recovery that was paused to its end. If it fails, the next step says so.
    pub(super) fn finish_recovery(&mut self) {
        while self.is_paused && self.search.stuck.is_some() && self.step(1).is_ok() {}
    }

    /// Makes up to `choices` choices, or frees the search from one conflict. A recovery that
    /// [spends](crate::Search::spend) work on a search of its own is paused, and leaves it stuck.
    #[inline(always)]
    fn step(&mut self, choices: usize) -> Result<StepResult, Ending> {
        let blank = if self.search.has_agenda() { None } else { self.search.next_blank() };
        if let Some(conflict) = self.search.stuck.or(blank.map(Conflict::at)) {
            return self.recover(conflict);
        }
        if self.wave().open_count() == 0 {
            return Ok(StepResult::Complete);
        }
        match self.search.advance(choices) {
            Ok(()) => Ok(StepResult::Collapsed),
            Err(conflict) => self.recover(conflict),
        }
    }

    #[cold]
    fn recover(&mut self, mut conflict: Conflict) -> Result<StepResult, Ending> {
        let Stats { restarts, learning_work, .. } = *self.stats();
        self.is_paused = false;
        loop {
            if self.search.is_refuted() {
                return Err(Ending::Refuted(conflict));
            }
            if self.search.is_over() {
                return Err(Ending::OutOfWork(conflict));
            }
            let work = self.stats().work();
            let outcome = self.recovery.recover(&mut self.search, conflict);
            if self.stats().work() == work {
                // Even a recovery that does nothing must run out of budget.
                self.search.stats_mut().conflicts += 1;
            }
            self.is_paused =
                self.search.stuck.is_some() && self.stats().learning_work > learning_work;
            match self.search.stuck.or(outcome.err()) {
                Some(next) if !self.is_paused => conflict = next,
                _ if self.stats().restarts == restarts => return Ok(StepResult::ConflictsResolved),
                _ => return Ok(StepResult::ConflictResolutionFailed),
            }
        }
    }
}
