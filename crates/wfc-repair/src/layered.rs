use wfc_core::grid::{CellId, Rings};
use wfc_core::{Conflict, Recovery, Search};

use crate::attempt::Attempt;
use crate::heat::Heat;

/// How many choices are undone before a region is reopened. More only delays the repair.
const UNDONE: usize = 2;

/// The layers of a first repair. A map that is being mended starts with none.
const FIRST_LAYERS: usize = 2;

/// Repairs each conflict in place, in as few layers of cells as it takes. The
/// [crate docs](crate) describe it.
#[derive(Clone, Debug)]
pub struct LayeredRepair {
    max_layers: usize,
    attempt: Option<Attempt>,
    /// The deepest that the search has been since it last reopened cells.
    deepest: usize,
    heat: Heat,
    rings: Rings,
}

impl Default for LayeredRepair {
    fn default() -> Self {
        Self::new()
    }
}

impl LayeredRepair {
    /// Repair with as many layers as it takes.
    pub fn new() -> Self {
        Self::with_max_layers(usize::MAX)
    }

    /// Repair that starts over when this many layers around a conflict are not enough.
    pub fn with_max_layers(max_layers: usize) -> Self {
        Self {
            max_layers,
            attempt: None,
            deepest: 0,
            heat: Heat::default(),
            rings: Rings::default(),
        }
    }

    /// Backtracks, but never further than `choices` behind the deepest point.
    fn undo(
        &mut self,
        search: &mut Search,
        mut conflict: Conflict,
        choices: usize,
    ) -> Result<(), Conflict> {
        self.deepest = self.deepest.max(search.depth());
        while search.depth() + choices > self.deepest {
            match search.backtrack() {
                Some(Ok(())) => return Ok(()),
                Some(Err(next)) => conflict = next,
                None => break,
            }
        }
        Err(conflict)
    }

    /// Reopens `layers` rings around a cell, to be searched before any other cell.
    fn repair(
        &mut self,
        search: &mut Search,
        centre: CellId,
        layers: usize,
    ) -> Result<(), Conflict> {
        let (wave, grid) = (search.wave(), search.wave().grid());
        self.rings.start(grid, [centre]);
        self.rings.grow(grid, layers, |cell| search.covers(cell));
        self.heat.raise(self.rings.cells(), grid.cell_count());
        // Cells that were open anyway are left to the solver's order.
        let was_settled = |cell: &&CellId| **cell == centre || wave.candidate_count(**cell) <= 1;
        let outside_in: Vec<_> =
            self.rings.cells().iter().rev().filter(was_settled).copied().collect();
        self.deepest = 0;
        search.reopen(self.rings.cells().iter().copied())?;
        search.decide_first(outside_in);
        if layers > FIRST_LAYERS {
            search.ignore_biases();
        }
        Ok(())
    }
}

impl Recovery for LayeredRepair {
    fn reset(&mut self) {
        (self.attempt, self.deepest) = (None, 0);
        self.heat.cool();
    }

    fn recover(&mut self, search: &mut Search, mut conflict: Conflict) -> Result<(), Conflict> {
        // A region under repair backtracks first, and fails where that ends.
        if search.has_agenda() {
            match self.undo(search, conflict, UNDONE) {
                Err(last) if !search.is_over() => conflict = last,
                outcome => return outcome,
            }
        }
        let mut attempt = self.attempt.unwrap_or_else(|| Attempt::first(search));
        // Each earlier repair that reopened this cell has failed to settle it, and adds a layer.
        let first = if search.is_mending() { 0 } else { FIRST_LAYERS.min(self.max_layers) };
        let layers = first + self.heat.of(conflict.cell());
        if attempt.has_run_away(search) || layers > self.max_layers {
            self.reset();
            let next = self.attempt.insert(attempt.next(search));
            search.allow_vetoes(!next.is_exhaustive(search));
            return search.restart(next.order(search));
        }
        self.attempt = Some(attempt);
        let choices = if attempt.is_exhaustive(search) { Search::HISTORY } else { UNDONE };
        match self.undo(search, conflict, choices) {
            Err(_) if !search.is_over() => self.repair(search, conflict.cell(), layers),
            outcome => outcome,
        }
    }
}
