//! When to start over, and in which order.
//!
//! Least entropy looks best, but on some rules it encloses holes that nothing fills, and repair
//! then reopens more than it gains. A sweep leaves no holes, yet is harder on other rules, and
//! between held tiles fewest candidates does best. So attempts take turns, and each round of them
//! may repair more than the last. If the first ones fail, attempts that learn come in between.

use wfc_core::{Order, Search};

/// Beyond this many cells a ring no longer fits the cache, and a scanline is the first sweep.
const LARGE: usize = 1 << 18;

/// Up to this many cells, starting over is cheaper than deep repair. Such a region is mostly held
/// all round, so a sweep would end in a long seam.
const SMALL: usize = 1 << 10;

/// The orders take turns in rounds of this many attempts.
const ROUND: u32 = 4;

/// On a region small enough for it, every third attempt only backtracks.
const EXHAUSTIVE_EVERY: u32 = 3;

/// Least entropy copes while repair reopens under half of the cells decided so far. Bad luck at
/// the start may add one cell in this many, and a few more.
const SLACK_ONE_IN: usize = 16;
const SLACK_CELLS: usize = 64;

/// A sweep has no order to fall back on, so its allowance starts doubled this often.
const SWEEP_DOUBLINGS: u32 = 2;
const MOST_DOUBLINGS: u32 = 24;

/// An attempt may meet this many conflicts for each cell that it may reopen.
const CONFLICTS_PER_CELL: u64 = 8;

/// With less work left than this, learning would not get far.
const LEAST_LEARNING: u64 = 100_000;

/// One region may take this much learning for each cell of the map, even at the start of an attempt.
const LEARNING_PER_CELL: u64 = 30;

/// How many attempts come before the first that learns: least entropy and a sweep. Small regions
/// get more because they are cheap, huge maps because a sweep is so much quicker there, and wrapped
/// ones because their last hole is often past mending.
fn plain_attempts(search: &Search) -> u32 {
    match search.settings().order {
        Order::Auto if search.cell_count() <= SMALL || wraps(search) => 2 * ROUND,
        Order::Auto if search.cell_count() > LARGE => ROUND,
        Order::Auto => 2,
        _ => 1,
    }
}

/// Attempts that learn may take this many times the work of the others, so that luck still gets
/// its turns. On a wrapped map it often does better, and gets more.
const LEARNING_SHARE: u64 = 8;
const WRAPPED_LEARNING_SHARE: u64 = 2;

fn wraps(search: &Search) -> bool {
    search.wave().grid().shape().is_some_and(|shape| shape.wrap().contains(&true))
}

/// The attempts of one kind that are over.
#[derive(Clone, Copy, Debug, Default)]
struct Spent {
    attempts: u32,
    work: u64,
}

/// One try at the whole map or region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    /// Whether it has the last layer. Where plain repair copes, that is quicker.
    pub(crate) learns: bool,
    plain: Spent,
    learning: Spent,
    reopened_before: u64,
    conflicts_before: u64,
    work_before: u64,
    /// The most cells that were decided at once.
    furthest: usize,
}

impl Attempt {
    pub(crate) fn first(search: &Search) -> Self {
        let stats = search.stats();
        Self {
            learns: false,
            plain: Spent::default(),
            learning: Spent::default(),
            reopened_before: stats.reopened_cells,
            conflicts_before: stats.conflicts,
            work_before: stats.work(),
            furthest: 0,
        }
    }

    pub(crate) fn next(self, search: &Search) -> Self {
        let (mut plain, mut learning) = (self.plain, self.learning);
        let own = if self.learns { &mut learning } else { &mut plain };
        own.attempts = own.attempts.saturating_add(1);
        own.work += search.stats().work() - self.work_before;
        let share = if wraps(search) { WRAPPED_LEARNING_SHARE } else { LEARNING_SHARE };
        let learns = plain.attempts >= plain_attempts(search)
            && learning.work <= share * plain.work
            && search.work_left() >= LEAST_LEARNING;
        Self { learns, plain, learning, ..Self::first(search) }
    }

    /// How many attempts came before this one.
    pub(crate) fn number(&self) -> u32 {
        self.plain.attempts.saturating_add(self.learning.attempts)
    }

    /// How much work one region of the last layer may take, before starting over is likelier to
    /// pay. Some choices, such as a wall that nothing can end, doom a map from far away.
    pub(crate) fn learning_allowance(&self, search: &Search) -> u64 {
        let least = (LEARNING_PER_CELL * search.cell_count() as u64).max(LEAST_LEARNING);
        least + 2 * (self.learning.work + search.stats().work() - self.work_before)
    }

    pub(crate) fn order(&self, search: &Search) -> Order {
        if search.settings().order != Order::Auto {
            return search.settings().order;
        }
        // The last layer fills the holes that least entropy leaves.
        if self.learns {
            return Order::Entropy;
        }
        let turn = self.plain.attempts % ROUND;
        if search.cell_count() <= SMALL && turn != 3 {
            return Order::Fewest;
        }
        // On a wrapped grid a scanline ends in a long seam, and rings end in a point.
        let grid = search.wave().grid();
        let is_open = grid.shape().is_some_and(|shape| !shape.wrap().contains(&true));
        match (turn, is_open && grid.cell_count() > LARGE) {
            (0, _) => Order::Entropy,
            (2, _) => Order::Fewest,
            (1, false) | (3, true) => Order::Outward,
            _ if is_open => Order::Scanline,
            _ => Order::Outward,
        }
    }

    /// Whether this attempt only backtracks. A search that is small enough to remember all its
    /// choices can then prove that there is no map.
    pub(crate) fn is_exhaustive(&self, search: &Search) -> bool {
        let has_turn = !self.learns && (self.plain.attempts + 1).is_multiple_of(EXHAUSTIVE_EVERY);
        has_turn && search.cell_count() <= Search::HISTORY
    }

    pub(crate) fn has_run_away(&mut self, search: &Search) -> bool {
        let (cells, stats) = (search.cell_count(), search.stats());
        self.furthest = self.furthest.max(cells.saturating_sub(search.wave().open_count()));
        let is_auto = search.settings().order == Order::Auto;
        let doublings = match self.plain.attempts {
            number if is_auto && cells <= SMALL => number / ROUND,
            0 if is_auto => 0,
            number => SWEEP_DOUBLINGS + number / 2,
        };
        let allowed = (self.furthest / 2 + cells / SLACK_ONE_IN + SLACK_CELLS) as u64;
        let allowed = allowed << doublings.min(MOST_DOUBLINGS);
        stats.reopened_cells - self.reopened_before > allowed
            || stats.conflicts - self.conflicts_before > CONFLICTS_PER_CELL * allowed
    }
}
