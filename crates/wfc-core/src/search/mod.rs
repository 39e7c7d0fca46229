//! The search: a wave, its constraints, and the choices that can still be undone.

mod changes;
mod choices;
mod constraints;
mod deferral;
mod reopen;
mod root;

use std::fmt;
use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use wfc_grid::{CellId, Grid};
use wfc_tiles::{Rules, TileId};

use self::changes::Changes;
pub use self::choices::Choice;
use self::constraints::Constraints;
use self::deferral::Deferral;
use self::root::Root;
use crate::engine::{Bookmark, Draw, Level, Width};
use crate::{Conflict, Order, Settings, Stats, Wave};

/// How many of the latest conflicts are kept, to say where they piled up.
const RECENT: usize = 64;

/// A solver's search, as a [`Recovery`](crate::Recovery) sees it.
///
/// Every verb propagates and enforces the constraints. One that ends in a conflict leaves the
/// search *stuck*, until [`roll_back`](Self::roll_back), [`reopen`](Self::reopen) or
/// [`restart`](Self::restart) frees it; until then the other verbs return the same conflict.
#[derive(Clone)]
pub struct Search {
    pub(crate) wave: Wave,
    pub(crate) settings: Settings,
    pub(crate) constraints: Constraints,
    pub(crate) stuck: Option<Conflict>,
    /// The only cells that may reopen, in order; `None` for all.
    pub(crate) scope: Option<Vec<CellId>>,
    /// The tiles of a map under repair, which are chosen wherever they still fit.
    pub(crate) preferred: Vec<TileId>,
    /// The cells that changed in this step, when a caller is stepping.
    changes: Option<Changes>,
    pub(crate) recent: Vec<Conflict>,
    root: Root,
    levels: Vec<Level>,
    forgotten_levels: usize,
    /// Where the trail was when the wave last had no conflict.
    settled: usize,
    /// Whether the wave follows from the root and the choices in `levels` alone.
    exhaustive: bool,
    vetoes_allowed: bool,
    /// How often this run or edit has started over.
    restarts: u32,
    deferral: Deferral,
    /// What a refused restriction or constraint has to put back, beside the wave.
    trial: Option<Bookmark>,
    work_limit: u64,
    draw: Draw,
    scratch: Vec<CellId>,
}

impl Search {
    /// A search at its root, which is stuck if the rules cannot fill the grid.
    pub(crate) fn new(grid: Grid, rules: Arc<Rules>, settings: Settings) -> Self {
        let draw = Draw::new(rules.tile_count());
        let engine = (Width::narrowest(rules.tile_count()).build)(grid, rules);
        let mut search = Self {
            wave: Wave::new(engine),
            settings,
            constraints: Constraints::default(),
            stuck: None,
            scope: None,
            preferred: Vec::new(),
            changes: None,
            recent: Vec::new(),
            root: Root::default(),
            levels: Vec::new(),
            forgotten_levels: 0,
            settled: 0,
            exhaustive: true,
            vetoes_allowed: true,
            restarts: 0,
            deferral: Deferral::default(),
            trial: None,
            work_limit: 0,
            draw,
            scratch: Vec::new(),
        };
        search.begin(settings.seed);
        search.build_root();
        search
    }

    /// Reseeds, and grants a fresh budget for the cells in scope.
    pub(crate) fn begin(&mut self, seed: u64) {
        self.wave.engine.state_mut().rng = Pcg64Mcg::seed_from_u64(seed);
        (self.vetoes_allowed, self.restarts) = (true, 0);
        self.deferral = Deferral::new(self.stats());
        self.recent.clear();
        self.renew_budget();
    }

    pub(crate) fn renew_budget(&mut self) {
        let budget = self.settings.budget_for(self.cell_count());
        self.work_limit = self.stats().work().saturating_add(budget);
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
        self.scope.as_ref().map_or(self.wave.grid().cell_count(), Vec::len)
    }

    /// Whether the cell is one of those being solved. Others never reopen.
    #[inline]
    pub fn covers(&self, cell: CellId) -> bool {
        match &self.scope {
            None => self.wave.grid().contains(cell),
            Some(cells) => cells.binary_search(&cell).is_ok(),
        }
    }

    /// Whether an existing map is being mended, so that as little as possible should change.
    pub fn is_mending(&self) -> bool {
        !self.preferred.is_empty()
    }

    /// Whether there is no point in going on: the budget is spent, or no map exists.
    pub fn is_over(&self) -> bool {
        self.is_refuted() || self.stats().work() >= self.work_limit
    }

    /// Whether the search is stuck with no choice to blame, which proves that no map exists.
    pub(crate) fn is_refuted(&self) -> bool {
        self.stuck.is_some() && self.exhaustive && self.levels.is_empty()
    }

    /// Sets whether constraints may [veto](crate::Violation::veto) a choice. A search with
    /// vetoes is quicker, but can prove nothing.
    pub fn allow_vetoes(&mut self, allowed: bool) {
        self.vetoes_allowed = allowed;
    }

    #[inline(always)]
    fn conclude(&mut self, outcome: Result<(), Conflict>) -> Result<(), Conflict> {
        self.stuck = outcome.err();
        if self.constraints.work > 0 {
            self.stats_mut().constraint_work += std::mem::take(&mut self.constraints.work);
        }
        match outcome {
            Ok(()) => self.settled = self.wave.engine.position(),
            Err(conflict) => self.note_conflict(conflict),
        }
        outcome
    }

    #[cold]
    fn note_conflict(&mut self, conflict: Conflict) {
        let stats = self.stats_mut();
        stats.conflicts += 1;
        let slot = stats.conflicts as usize % RECENT;
        match self.recent.get_mut(slot) {
            Some(oldest) => *oldest = conflict,
            None => self.recent.push(conflict),
        }
        self.adapt_deferral();
    }

    fn adapt_deferral(&mut self) {
        if !self.root.is_current() {
            self.wave.engine.state_mut().defer_above = self.deferral_threshold();
        }
    }

    fn deferral_threshold(&mut self) -> u32 {
        let state = self.wave.engine.state();
        let threshold = self.deferral.threshold(state.rules.tile_count(), &state.stats);
        if self.settings.exact_propagation { u32::MAX } else { threshold }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Search");
        fields.field("wave", &self.wave).field("stuck", &self.stuck).finish_non_exhaustive()
    }
}
