//! Putting cells back to the root.

use wfc_grid::CellId;
use wfc_tiles::TileId;

use super::Search;
use crate::{Conflict, Order};

impl Search {
    /// Drops what led to the conflict, gives `cells` back every tile that pins and restrictions
    /// allow, and narrows them to what fits their neighbours. No other decided cell changes,
    /// except those that a constraint ties to them.
    ///
    /// Open cells elsewhere keep deductions from choices that are now gone. That is sound, but a
    /// later conflict proves nothing.
    pub fn reopen(&mut self, cells: impl IntoIterator<Item = CellId>) -> Result<(), Conflict> {
        let mut region = std::mem::take(&mut self.scratch);
        region.clear();
        region.extend(cells);
        // Each constraint follows the ties of those before it too, as two mirrors need.
        for constraint in &self.constraints.all {
            for index in 0..region.len() {
                region.extend(constraint.tied_to(region[index]));
            }
        }
        region.retain(|&cell| self.covers(cell));
        let decided = self.release(&region);
        self.scratch = region;
        let stats = self.stats_mut();
        stats.repairs += 1;
        stats.reopened_cells += decided as u64;
        self.exhaustive = false;
        self.settle_for_good()
    }

    /// Starts over, in `order`. During an edit only its region starts over.
    pub fn restart(&mut self, order: Order) -> Result<(), Conflict> {
        self.stats_mut().restarts += 1;
        self.restarts = self.restarts.saturating_add(1);
        self.start_over(if order == Order::Auto { Order::Entropy } else { order })
    }

    pub(crate) fn start_over(&mut self, order: Order) -> Result<(), Conflict> {
        let Some(scope) = self.scope.take() else { return self.return_to_root(order) };
        self.wave.engine.undo_to(self.settled);
        self.wave.engine.reorder(order, &scope);
        self.release(&scope);
        self.scope = Some(scope);
        self.stats_mut().order = order;
        self.exhaustive = true;
        self.settle_for_good()
    }

    /// Sets cells to given tiles or blanks them, whatever their neighbours hold.
    pub(crate) fn overwrite(&mut self, mut cells: impl Iterator<Item = (CellId, Option<TileId>)>) {
        self.drop_conflict();
        self.wave.engine.overwrite(&mut cells);
        self.exhaustive = false;
    }

    fn release(&mut self, cells: &[CellId]) -> usize {
        self.drop_conflict();
        self.wave.engine.reopen(cells)
    }

    fn drop_conflict(&mut self) {
        self.wave.engine.undo_to(self.settled);
        if self.root.is_current() {
            self.leave_root();
        }
        self.forget_choices();
    }

    /// Settles a change that cannot be undone. If it is stuck, propagation waits where it stopped.
    pub(crate) fn settle_for_good(&mut self) -> Result<(), Conflict> {
        let outcome = self.propagate_and_enforce();
        let outcome = self.conclude(outcome);
        self.settled = self.wave.engine.position();
        if outcome.is_ok() {
            self.forget_choices();
        }
        outcome
    }
}
