//! The solver: a search, a recovery, and the calls that drive them.

mod edit;
mod refine;
mod steps;
mod terms;

use wfc_grid::{CellId, Grid};
use wfc_tiles::{Map, Rules};

use crate::engine::Width;
use crate::problem::Terms;
use crate::{
    Problem, Recovery, Ruleset, Search, Settings, Stats, Term, TermId, Wave, WfcError, report,
};

use self::refine::Refinement;
pub use self::steps::StepResult;

/// The bytes that a cell takes beside its sets: in the grid, the queue, a repair and the map.
const OTHER_CELL_BYTES: u64 = 10;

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
    refinement: Refinement,
    /// The cells that each term decided, if it came in the middle of a run.
    decided_by: Vec<(TermId, Vec<CellId>)>,
    /// Whether cells may have been decided that no step has reported.
    needs_step: bool,
    /// Whether the last steps ran out in the middle of a recovery, which left the search stuck.
    is_paused: bool,
}

impl Solver {
    /// A solver for these rules, with the borders and constraints that they bring. Fails like
    /// [`from_problem`](Self::from_problem).
    pub fn new(
        grid: impl Into<Grid>,
        rules: impl Ruleset,
        settings: Settings,
        recovery: impl Recovery + 'static,
    ) -> Result<Self, WfcError> {
        Self::from_problem(rules.into_problem(grid.into())?, settings, recovery)
    }

    /// A solver in which every cell may hold every tile that could ever fit there.
    ///
    /// # Errors
    /// Like [`lazy`](Self::lazy), and like [`add`](Self::add) when there is plainly no map.
    pub fn from_problem(
        problem: Problem,
        settings: Settings,
        recovery: impl Recovery + 'static,
    ) -> Result<Self, WfcError> {
        let mut solver = Self::lazy(problem, settings, recovery)?;
        solver.finish_set_up()?;
        Ok(solver)
    }

    /// A solver that leaves propagating the rules and restrictions to its first
    /// [steps](Self::run_steps), so that no frame pays for all of it. They report any clash.
    ///
    /// # Errors
    /// When the rules are for another kind of grid, the memory limit is too low, or a term is
    /// malformed.
    pub fn lazy(
        problem: Problem,
        settings: Settings,
        recovery: impl Recovery + 'static,
    ) -> Result<Self, WfcError> {
        Self::build(problem, settings, Box::new(recovery))
    }

    fn build(
        problem: Problem,
        settings: Settings,
        recovery: Box<dyn Recovery>,
    ) -> Result<Self, WfcError> {
        let Problem {
            grid,
            rules,
            placement,
            restrictions,
            constraints,
            mut biases,
            objectives,
            refine,
            ..
        } = problem;
        let settings = Settings { refine: settings.refine.or(refine), ..settings };
        biases.retain(|bias| settings.refine != Some(0) || !bias.is_optional());
        rules.check_grid(&grid)?;
        Self::check_memory(grid.cell_count() as u64, &rules, settings.memory_limit)?;
        let mut terms = Terms::default();
        let all = std::iter::once(Term::from(restrictions))
            .chain(constraints.into_iter().map(Term::from))
            .chain(biases.into_iter().map(Term::from))
            .chain(objectives.into_iter().map(Term::from));
        for mut term in all {
            term.check(&grid, &rules)?;
            terms.add(term);
        }
        let search = Search::new(grid, rules, placement, terms, settings);
        Ok(Self {
            search,
            recovery,
            refinement: Refinement::default(),
            decided_by: Vec::new(),
            needs_step: true,
            is_paused: false,
        })
    }

    /// Checks that a solver for this many cells would need at most `limit` bytes. Call it before
    /// building a grid of a size that a user gave.
    pub fn check_memory(cells: u64, rules: &Rules, limit: u64) -> Result<(), WfcError> {
        let cell_bytes = Width::narrowest(rules.tile_count()).cell_bytes as u64 + OTHER_CELL_BYTES;
        let needed = cells.saturating_mul(cell_bytes);
        if needed > limit { Err(WfcError::TooLarge { needed, limit }) } else { Ok(()) }
    }

    /// The finished map. Fails with [`Unfinished`](WfcError::Unfinished) until there is one.
    pub fn map(&self) -> Result<Map, WfcError> {
        if !self.search.is_solved() {
            return Err(WfcError::Unfinished { open: self.wave().open_count().max(1) });
        }
        Ok(self.wave().to_map()?)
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

    /// Starts another map with the same terms, reusing the memory.
    pub fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
        self.recovery.reset();
        self.refinement = Refinement::default();
        self.decided_by.clear();
        self.needs_step = true;
    }

    /// Saves the whole state. It takes as much memory as the solver.
    pub fn snapshot(&self) -> SystemSnapshot {
        SystemSnapshot(self.clone())
    }

    /// Goes back to a snapshot, from which the same steps follow again. The next step reports
    /// every cell as changed.
    pub fn restore(&mut self, snapshot: &SystemSnapshot) {
        self.clone_from(&snapshot.0);
        self.search.stop_stepping();
    }

    /// Turns the processor's optional instructions off or on, to compare the two paths.
    #[doc(hidden)]
    pub fn use_vector_instructions(&mut self, enabled: bool) {
        self.search.wave.engine.state_mut().vectorised = enabled;
    }

    fn finish_set_up(&mut self) -> Result<(), WfcError> {
        self.search.finish_set_up().map_err(|conflict| report::no_root(&self.search, conflict))
    }
}

fn sorted(mut cells: Vec<CellId>) -> Vec<CellId> {
    cells.sort_unstable();
    cells.dedup();
    cells
}
