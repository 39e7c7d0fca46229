use wfc_core::grid::{CellId, Rings};
use wfc_core::{Conflict, Recovery, Search};

use crate::attempt::Attempt;
use crate::heat::Heat;
use crate::learning::{Learner, Progress, learner_for};
use crate::lines::long_lines;

/// How many choices are undone before a region is reopened. More only delays the repair.
const UNDONE: usize = 2;

/// The layers of a first repair. A map that is being mended starts with none.
const FIRST_LAYERS: usize = 2;

/// In an attempt that learns, the learner takes a repair that would need this many layers.
const LEARNING_LAYERS: usize = 4;

/// Long lines are looked for this near a conflict, and reopened with at least this many rings.
const LINE_MARGIN: usize = 6;

/// A line whose far end has been reopened this often is taken to be needed.
const MOST_LINE_HEAT: usize = 8;

/// The work that the learner does at a time, so that a frame can end in between.
const SLICE: u64 = 1024;

/// Repairs each conflict in place, in as few layers of cells as it takes. The
/// [crate docs](crate) describe it.
#[derive(Clone, Debug)]
pub struct LayeredRepair {
    max_layers: usize,
    max_restarts: u32,
    attempt: Option<Attempt>,
    /// The deepest that the search has been since it last reopened cells.
    deepest: usize,
    heat: Heat,
    rings: Rings,
    /// Made when it is first needed.
    learner: Option<Box<dyn Learner>>,
    learning: Option<Learning>,
}

/// A region that the learner has yet to finish.
#[derive(Clone, Copy, Debug)]
struct Learning {
    centre: CellId,
    /// The solver's work at which the attempt is given up.
    deadline: u64,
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

    /// Repair that starts over when this many layers around a conflict are not enough. It never
    /// learns, since a proof may reopen any number of layers.
    pub fn with_max_layers(max_layers: usize) -> Self {
        Self {
            max_layers,
            max_restarts: u32::MAX,
            attempt: None,
            deepest: 0,
            heat: Heat::default(),
            rings: Rings::default(),
            learner: None,
            learning: None,
        }
    }

    /// Gives up instead of starting over more often than this, for a caller that has a cheaper
    /// way out. The rest of the work budget counts as spent.
    #[must_use]
    pub fn giving_up_after(self, restarts: u32) -> Self {
        Self { max_restarts: restarts, ..self }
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

    /// Reopens the long lines that come near a cell, and all around them. `None` if there are
    /// none, but for those that have come back after this.
    fn erase_lines(&mut self, search: &mut Search, centre: CellId) -> Option<Result<(), Conflict>> {
        let grid = search.wave().grid();
        self.rings.start(grid, [centre]);
        self.rings.grow(grid, LINE_MARGIN, |cell| search.covers(cell));
        let lines =
            long_lines(search, self.rings.cells(), |end| self.heat.of(end) < MOST_LINE_HEAT);
        if lines.is_empty() {
            return None;
        }
        self.rings.start(grid, lines.into_iter().chain([centre]));
        self.rings
            .grow(grid, LINE_MARGIN.max(2 * self.heat.of(centre)), |cell| search.covers(cell));
        self.heat.raise(self.rings.cells(), grid.cell_count());
        self.deepest = 0;
        Some(search.reopen(self.rings.cells().iter().copied()))
    }

    /// Gives the learner one slice of work. The search stays stuck until it is done.
    fn learn(
        &mut self,
        search: &mut Search,
        learning: Learning,
        conflict: Conflict,
    ) -> Result<(), Conflict> {
        let Some(learner) = &mut self.learner else { return Err(conflict) };
        // A region that is the whole map has nothing to gain from starting over.
        let is_partial = learner.cell_count() < search.cell_count();
        if search.stats().work() > learning.deadline && is_partial {
            return self.start_over(search, conflict);
        }
        match learner.resume(search, SLICE) {
            Progress::Filled(choices) => {
                self.deepest = 0;
                return search.replace(&choices);
            }
            Progress::Paused => self.learning = Some(learning),
            Progress::Impossible => search.refute(learning.centre, learner.cell_count()),
        }
        Err(conflict)
    }

    fn start_over(&mut self, search: &mut Search, conflict: Conflict) -> Result<(), Conflict> {
        let next = self.attempt.unwrap_or_else(|| Attempt::first(search)).next(search);
        if next.number() > self.max_restarts {
            search.spend(search.work_left());
            return Err(conflict);
        }
        self.reset();
        self.attempt = Some(next);
        search.allow_vetoes(!next.is_exhaustive(search));
        search.restart(next.order(search))
    }
}

impl Recovery for LayeredRepair {
    fn reset(&mut self) {
        (self.attempt, self.deepest, self.learning) = (None, 0, None);
        self.heat.cool();
    }

    fn recover(&mut self, search: &mut Search, mut conflict: Conflict) -> Result<(), Conflict> {
        if let Some(learning) = self.learning.take() {
            return self.learn(search, learning, conflict);
        }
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
            return self.start_over(search, conflict);
        }
        self.attempt = Some(attempt);
        let choices = if attempt.is_exhaustive(search) { Search::HISTORY } else { UNDONE };
        let last = match self.undo(search, conflict, choices) {
            Err(last) if !search.is_over() => last,
            outcome => return outcome,
        };
        // The learner knows the rules and the root, but no constraint.
        let is_for_learner = layers >= LEARNING_LAYERS
            && self.max_layers == usize::MAX
            && !conflict.is_from_constraint();
        let centre = conflict.cell();
        if !is_for_learner || !attempt.learns {
            return self.repair(search, centre, layers);
        }
        if let Some(outcome) = self.erase_lines(search, centre) {
            return outcome;
        }
        let learner = self.learner.get_or_insert_with(|| learner_for(search.wave().rules()));
        learner.start(search, centre, LEARNING_LAYERS - 1);
        let deadline = search.stats().work() + attempt.learning_allowance(search);
        self.learn(search, Learning { centre, deadline }, last)
    }
}
