//! A search within the search, for one block of a map under refinement.

use wfc_grid::CellId;

use super::{Mode, Run, Search};
use crate::Order;
use crate::problem::Proposal;

/// What a block's search has put aside.
pub(crate) struct Outer {
    mode: Mode,
    run: Run,
    order: Order,
}

impl Search {
    /// Opens `cells`, with `effort` work for each. A conflict leaves the search stuck.
    pub(crate) fn open_block(
        &mut self,
        cells: Vec<CellId>,
        proposal: Proposal,
        effort: u64,
    ) -> Outer {
        self.start_biases();
        let work_limit =
            self.stats().work().saturating_add(effort.saturating_mul(cells.len() as u64));
        let run =
            Run { work_limit, has_biases: true, deferral: self.run.deferral, ..Run::default() };
        let outer = Outer {
            mode: std::mem::replace(&mut self.mode, Mode::Region(cells)),
            run: std::mem::replace(&mut self.run, run),
            order: self.stats().order,
        };
        self.terms.proposal = proposal;
        let _ = self.open_region(Order::Entropy);
        outer
    }

    pub(crate) fn close_block(&mut self, outer: Outer, was_kept: bool) {
        (self.mode, self.run) = (outer.mode, outer.run);
        self.terms.proposal = Proposal::default();
        self.renew_budget();
        let stats = self.stats_mut();
        stats.order = outer.order;
        stats.blocks_tried += 1;
        stats.blocks_kept += u64::from(was_kept);
    }
}
