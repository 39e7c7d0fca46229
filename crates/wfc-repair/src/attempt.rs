//! When to start over, and in which order.
//!
//! Least entropy looks best, but on some rules it encloses holes that nothing fills, and repair
//! then reopens more than it gains. A sweep leaves no holes, yet is harder on other rules, and
//! between held tiles fewest candidates does best. So attempts take turns, and each round of them
//! may repair more than the last.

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

/// How many attempts go without learning: least entropy and a sweep. Small regions get more
/// because they are cheap, and huge maps because a sweep is so much quicker there.
fn plain_attempts(search: &Search) -> u32 {
    match search.settings().order {
        Order::Auto if search.cell_count() <= SMALL => 2 * ROUND,
        Order::Auto if search.cell_count() > LARGE => ROUND,
        Order::Auto => 2,
        _ => 1,
    }
}

/// One try at the whole map or region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    number: u32,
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
            number: 0,
            reopened_before: stats.reopened_cells,
            conflicts_before: stats.conflicts,
            work_before: stats.work(),
            furthest: 0,
        }
    }

    pub(crate) fn next(self, search: &Search) -> Self {
        Self { number: self.number.saturating_add(1), ..Self::first(search) }
    }

    /// Whether this attempt has the last layer. Where plain repair copes, it is quicker.
    pub(crate) fn learns(&self, search: &Search) -> bool {
        self.number >= plain_attempts(search) && search.work_left() >= LEAST_LEARNING
    }

    /// How much work one region of the last layer may take, before starting over is likelier to
    /// pay. Some choices, such as a wall that nothing can end, doom a map from far away.
    pub(crate) fn learning_allowance(&self, search: &Search) -> u64 {
        let doublings = self.number.saturating_sub(plain_attempts(search)).min(MOST_DOUBLINGS);
        let least = (LEARNING_PER_CELL * search.cell_count() as u64).max(LEAST_LEARNING);
        (least << doublings) + 2 * (search.stats().work() - self.work_before)
    }

    pub(crate) fn order(&self, search: &Search) -> Order {
        if search.settings().order != Order::Auto {
            return search.settings().order;
        }
        let turn = self.number % ROUND;
        if search.cell_count() <= SMALL && turn != 3 {
            return Order::Fewest;
        }
        // The last layer fills the holes that least entropy leaves.
        if self.learns(search) && (self.number - plain_attempts(search)) % ROUND != ROUND - 1 {
            return Order::Entropy;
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
        search.cell_count() <= Search::HISTORY && (self.number + 1).is_multiple_of(EXHAUSTIVE_EVERY)
    }

    pub(crate) fn has_run_away(&mut self, search: &Search) -> bool {
        let (cells, stats) = (search.cell_count(), search.stats());
        self.furthest = self.furthest.max(cells.saturating_sub(search.wave().open_count()));
        let is_auto = search.settings().order == Order::Auto;
        let doublings = match self.number {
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
