//! The part of the engine that does not depend on the width of a set.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use wfc_grid::{CellId, Grid};
use wfc_tiles::Rules;

use super::entropy::key_count;
use super::queue::{MAX_KEYS, Queue};
use super::shuffle::Shuffle;
use super::sweep::{Route, Sweep};
use crate::{Order, Stats};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) grid: Grid,
    pub(crate) rules: Arc<Rules>,
    pub(crate) rng: Pcg64Mcg,
    pub(crate) stats: Stats,
    /// How many cells are not decided.
    pub(crate) open: usize,
    /// A cell with more tiles than this does not narrow its neighbours yet.
    pub(crate) defer_above: u32,
    /// Whether propagation may drop the trail behind it, because nothing will be undone.
    pub(crate) drops_trail: bool,
    /// Whether changed cells are collected for `drain_changes`.
    pub(crate) watched: bool,
    pub(crate) vectorised: bool,
    /// Changed cells that the trail does not show, and the position up to which it was drained.
    pub(super) changed: Vec<CellId>,
    pub(super) drained: usize,
    pub(super) order: Order,
    pub(super) queue: Queue,
    /// Cells that still hold every tile are not queued, but found by this walk.
    pub(super) untouched: Shuffle,
    pub(super) untouched_key: u16,
    pub(super) sweep: Sweep,
    pub(super) outward: Option<Arc<Route>>,
}

impl State {
    pub(super) fn new(grid: Grid, rules: Arc<Rules>) -> Self {
        let tiles = rules.tile_count();
        Self {
            rng: Pcg64Mcg::seed_from_u64(0),
            stats: Stats::default(),
            open: 0,
            defer_above: u32::MAX,
            drops_trail: false,
            watched: false,
            vectorised: true,
            changed: Vec::new(),
            drained: 0,
            order: Order::Entropy,
            queue: Queue::new(key_count(tiles).max(tiles + 1).min(MAX_KEYS)),
            untouched: Shuffle::default(),
            untouched_key: 0,
            sweep: Sweep::default(),
            outward: None,

            grid,
            rules,
        }
    }

    pub(crate) fn order(&self) -> Order {
        self.order
    }

    #[inline(always)]
    pub(super) fn sweeps(&self) -> bool {
        matches!(self.order, Order::Scanline | Order::Outward)
    }

    #[inline]
    pub(super) fn note_change(&mut self, cell: CellId) {
        if self.watched {
            self.changed.push(cell);
        }
    }

    /// Empties the queue and the sweep, and has them serve `order`.
    pub(super) fn reset_order(&mut self, order: Order, front: usize) {
        self.order = order;
        self.stats.order = order;
        self.queue.clear();
        self.untouched = Shuffle::default();
        let route = (order == Order::Outward).then(|| {
            self.outward.get_or_insert_with(|| Arc::new(Route::outward(&self.grid))).clone()
        });
        self.sweep.start(route, front);
    }
}
