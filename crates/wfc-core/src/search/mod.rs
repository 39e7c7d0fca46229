//! The search: a wave, and the choices on it that can still be undone.

mod agenda;
mod apart;
mod block;
mod changes;
mod choices;
mod deferral;
mod enforce;
mod history;
mod mode;
mod recovery;
mod reopen;
mod root;

use std::fmt;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wfc_grid::{CellId, Grid};
use wfc_tiles::Rules;

use self::agenda::Agenda;
use self::apart::Refutation;
use self::changes::ChangeLog;
use self::deferral::Deferral;
use self::history::History;
pub(crate) use self::mode::{Mend, Mode, Stage};
pub use self::recovery::{Recovery, Restart};
use self::root::Root;
use crate::engine::{Candidates, Width};
use crate::problem::Terms;
use crate::{Conflict, Order, Placement, Settings, Stats, Wave};

/// How many of the latest conflicts are kept, to say where they piled up.
const RECENT: usize = 64;

/// A solver's search, as a [`Recovery`] sees it.
///
/// Every verb propagates and enforces the constraints. One that ends in a conflict leaves the
/// search *stuck*, until [`roll_back`](Self::roll_back), [`reopen`](Self::reopen) or
/// [`restart`](Self::restart) frees it; until then the other verbs return the same conflict.
#[derive(Clone)]
pub struct Search {
    pub(crate) wave: Wave,
    pub(crate) settings: Settings,
    pub(crate) terms: Terms,
    pub(crate) mode: Mode,
    pub(crate) stuck: Option<Conflict>,
    pub(crate) run: Run,
    root: Root,
    history: History,
    agenda: Agenda,
    log: ChangeLog,
    candidates: Candidates,
}

/// What belongs to one run or edit.
#[derive(Clone, Default)]
pub(crate) struct Run {
    seed: u64,
    work_limit: u64,
    restarts: u32,
    forbids_vetoes: bool,
    /// Whether the biases have been started for this attempt.
    has_biases: bool,
    /// How many of the biases may still have a cell to decide first.
    leaders: usize,
    deferral: Deferral,
    pub(crate) recent_conflicts: Vec<Conflict>,
    pub(crate) refutation: Option<Refutation>,
}

impl Search {
    /// A search that has yet to [set up](Self::continue_set_up).
    pub(crate) fn new(
        grid: Grid,
        rules: Arc<Rules>,
        placement: Placement,
        terms: Terms,
        settings: Settings,
    ) -> Self {
        let candidates = Candidates::new(rules.tile_count());
        let engine = (Width::narrowest(rules.tile_count()).build)(grid, rules);
        let mut search = Self {
            wave: Wave::new(engine, placement),
            settings,
            terms,
            mode: Mode::Root,
            stuck: None,
            run: Run::default(),
            root: Root::Saved,
            history: History::default(),
            agenda: Agenda::default(),
            log: ChangeLog::default(),
            candidates,
        };
        search.begin(settings.seed);
        search.start_set_up();
        search
    }

    /// Reseeds, and grants a fresh budget for the cells being solved.
    pub(crate) fn begin(&mut self, seed: u64) {
        self.wave.engine.state_mut().rng = Pcg64Mcg::seed_from_u64(seed);
        let deferral = Deferral::new(self.stats());
        self.run = Run { seed, deferral, ..Run::default() };
        self.renew_budget();
    }

    fn renew_budget(&mut self) {
        let budget = self.settings.budget_for(self.cell_count(), self.wave.rules());
        self.run.work_limit = self.stats().work().saturating_add(budget);
    }

    /// The next number from the seeded generator.
    pub(crate) fn random(&mut self) -> u64 {
        self.wave.engine.state_mut().rng.next_u64()
    }

    /// The order that a run starts with.
    pub(crate) fn first_order(&self) -> Order {
        if self.settings.order == Order::Auto { Order::Entropy } else { self.settings.order }
    }

    /// The tiles that each cell may still hold.
    #[inline]
    pub fn wave(&self) -> &Wave {
        &self.wave
    }

    /// The solver's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What has been done so far.
    #[inline]
    pub fn stats(&self) -> &Stats {
        &self.wave.engine.state().stats
    }

    pub(crate) fn stats_mut(&mut self) -> &mut Stats {
        &mut self.wave.engine.state_mut().stats
    }

    /// The order in use; never [`Order::Auto`].
    pub fn order(&self) -> Order {
        self.wave.engine.state().order()
    }

    /// How many cells are being solved: all of them, or the region of an edit.
    pub fn cell_count(&self) -> usize {
        self.mode.cells().map_or(self.wave.grid().cell_count(), <[CellId]>::len)
    }

    /// Whether the cell is one of those being solved. Others never reopen.
    #[inline]
    pub fn covers(&self, cell: CellId) -> bool {
        match self.mode.cells() {
            None => self.wave.grid().contains(cell),
            Some(cells) => cells.binary_search(&cell).is_ok(),
        }
    }

    /// Whether an existing map is being mended, so that as little as possible should change.
    pub fn is_mending(&self) -> bool {
        matches!(self.mode, Mode::Mend(_))
    }

    /// How many units of work are left of the budget.
    pub fn work_left(&self) -> u64 {
        self.run.work_limit.saturating_sub(self.stats().work())
    }

    /// Whether there is no point in going on: the budget is spent, or no map exists.
    pub fn is_over(&self) -> bool {
        self.is_refuted() || self.work_left() == 0
    }

    /// Whether the search is stuck with no choice to blame, which proves that no map exists.
    pub(crate) fn is_refuted(&self) -> bool {
        self.stuck.is_some() && (self.history.proves_conflict() || self.run.refutation.is_some())
    }

    /// Whether every cell is decided and nothing is in conflict.
    #[inline]
    pub(crate) fn is_solved(&self) -> bool {
        self.wave.open_count() == 0 && self.stuck.is_none() && !self.mode.is_setting_up()
    }

    /// Sets whether constraints may [veto](crate::Violation::veto) a choice. A search with
    /// vetoes is quicker, but can prove nothing.
    pub fn allow_vetoes(&mut self, allowed: bool) {
        self.run.forbids_vetoes = !allowed;
    }

    /// Ends a verb: the search is stuck or settled, as the outcome says.
    #[inline(always)]
    fn conclude(&mut self, outcome: Result<(), Conflict>) -> Result<(), Conflict> {
        self.stuck = outcome.err();
        match outcome {
            Ok(()) => {
                self.history.settled = self.wave.engine.position();
                self.agenda.next_open(&self.wave);
            }
            Err(conflict) => self.note_conflict(conflict),
        }
        outcome
    }

    #[cold]
    fn note_conflict(&mut self, conflict: Conflict) {
        let stats = self.stats_mut();
        stats.conflicts += 1;
        let slot = stats.conflicts as usize % RECENT;
        match self.run.recent_conflicts.get_mut(slot) {
            Some(oldest) => *oldest = conflict,
            None => self.run.recent_conflicts.push(conflict),
        }
        self.adapt_deferral();
    }

    /// Propagation is exact before the first choice, so that a clash of pins shows at once.
    fn adapt_deferral(&mut self) {
        let is_exact = self.settings.exact_propagation || self.mode.is_before_choices();
        let state = self.wave.engine.state_mut();
        state.defer_above = match is_exact {
            true => u32::MAX,
            false => self.run.deferral.threshold(state.rules.tile_count(), &state.stats),
        };
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Search");
        fields.field("wave", &self.wave).field("stuck", &self.stuck).finish_non_exhaustive()
    }
}
