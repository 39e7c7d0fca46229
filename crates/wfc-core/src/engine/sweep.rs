//! Cells in a fixed sequence, going back for those that are opened again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use wfc_grid::{CellId, Grid, Rings};

/// A sequence of all cells other than cell order.
pub(super) struct Route {
    cells: Vec<CellId>,
    rank_of: Vec<u32>,
}

impl Route {
    /// Ring after ring around a first cell, and so on for each part of the grid that is left.
    pub(super) fn outward(grid: &Grid) -> Self {
        let centre = grid.shape().and_then(|shape| grid.cell_at(shape.size().map(|n| n / 2)).ok());
        let mut rings = Rings::default();
        rings.start(grid, centre);
        for cell in grid.cells() {
            rings.grow(grid, usize::MAX, |_| true);
            rings.add(cell);
        }
        let cells = rings.cells().to_vec();
        let mut rank_of = vec![0; cells.len()];
        cells.iter().zip(0..).for_each(|(cell, rank)| rank_of[cell.index()] = rank);
        Self { cells, rank_of }
    }
}

/// Every open cell is at or after `front`, or in `behind`.
#[derive(Clone, Default)]
pub(super) struct Sweep {
    route: Option<Arc<Route>>,
    front: usize,
    behind: BinaryHeap<Reverse<u32>>,
}

impl Sweep {
    pub(super) fn start(&mut self, route: Option<Arc<Route>>, front: usize) {
        (self.route, self.front) = (route, front);
        self.behind.clear();
    }

    #[inline]
    pub(super) fn revisit(&mut self, cell: CellId) {
        let rank =
            self.route.as_ref().map_or(cell.index() as u32, |route| route.rank_of[cell.index()]);
        if (rank as usize) < self.front {
            self.behind.push(Reverse(rank));
        }
    }

    /// The next cell that may be open.
    #[inline(always)]
    pub(super) fn next(&mut self, cell_count: usize) -> Option<CellId> {
        let rank = match self.behind.pop() {
            Some(Reverse(rank)) => rank as usize,
            None if self.front < cell_count => {
                self.front += 1;
                self.front - 1
            }
            None => return None,
        };
        Some(self.route.as_ref().map_or(CellId::new(rank), |route| route.cells[rank]))
    }
}
