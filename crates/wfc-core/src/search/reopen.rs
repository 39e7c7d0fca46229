//! Putting cells back to the root.

use wfc_grid::CellId;
use wfc_tiles::TileId;

use super::{Mode, Search};
use crate::{Conflict, Order};

impl Search {
    /// Drops what led to the conflict, gives `cells` back every tile that pins and restrictions
    /// allow, and narrows them to what fits their neighbours. No other decided cell changes,
    /// except those that a constraint ties to them.
    ///
    /// Open cells elsewhere keep deductions from choices that are now gone. That is sound, but a
    /// later conflict proves nothing.
    pub fn reopen(&mut self, cells: impl IntoIterator<Item = CellId>) -> Result<(), Conflict> {
        let mut region: Vec<CellId> = cells.into_iter().collect();
        self.add_tied_cells(&mut region);
        region.retain(|&cell| self.covers(cell));
        self.commit();
        let decided = self.wave.engine.reopen(&region);
        let stats = self.stats_mut();
        stats.repairs += 1;
        stats.reopened_cells += decided as u64;
        self.settle()
    }

    /// Starts over, in `order`. During an edit only its region starts over.
    pub fn restart(&mut self, order: Order) -> Result<(), Conflict> {
        self.stats_mut().restarts += 1;
        self.run.restarts = self.run.restarts.saturating_add(1);
        self.run.has_biases = self.terms.proposal.is_active;
        let order = if order == Order::Auto { Order::Entropy } else { order };
        match self.mode.cells() {
            Some(_) => self.open_region(order),
            None => self.return_to_root(order),
        }
    }

    /// Opens all the cells being solved, to be taken in `order` while their rim is held.
    pub(crate) fn open_region(&mut self, order: Order) -> Result<(), Conflict> {
        self.commit();
        let cells = self.mode.cells().unwrap_or_default();
        self.wave.engine.reorder(order, cells);
        self.wave.engine.reopen(cells);
        self.history.start(self.wave.engine.position());
        self.adapt_deferral();
        self.settle()
    }

    /// Sets cells to given tiles or blanks them, whatever their neighbours hold.
    pub(crate) fn overwrite(&mut self, mut cells: impl Iterator<Item = (CellId, Option<TileId>)>) {
        self.commit();
        self.wave.engine.overwrite(&mut cells);
    }

    /// The next cell of a map under repair that is still in conflict.
    #[inline]
    pub(crate) fn next_blank(&mut self) -> Option<CellId> {
        let Mode::Mend(mend) = &mut self.mode else { return None };
        while self.wave.candidate_count(*mend.blanks.last()?) > 0 {
            mend.blanks.pop();
        }
        mend.blanks.last().copied()
    }

    /// Each constraint follows the ties of those before it too, as two mirrors need.
    pub(crate) fn add_tied_cells(&self, cells: &mut Vec<CellId>) {
        for (_, constraint) in &self.terms.constraints {
            for index in 0..cells.len() {
                cells.extend(constraint.tied_to(cells[index]));
            }
        }
    }

    /// Drops what led to a conflict, and makes the rest of the wave permanent.
    pub(crate) fn commit(&mut self) {
        self.wave.engine.undo_to(self.history.settled);
        if matches!(self.mode, Mode::Root) {
            self.leave_root();
        }
        self.agenda.replace([]);
        self.history.commit(self.wave.engine.position());
        self.wave.engine.forget_before(self.history.settled);
    }

    /// Settles a change that cannot be undone. If it is stuck, propagation waits where it stopped.
    pub(crate) fn settle(&mut self) -> Result<(), Conflict> {
        let outcome = self.propagate_and_enforce();
        self.conclude_for_good(outcome)
    }

    pub(super) fn conclude_for_good(
        &mut self,
        outcome: Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        self.history.settled = self.wave.engine.position();
        self.wave.engine.forget_before(self.history.settled);
        self.conclude(outcome)
    }
}
