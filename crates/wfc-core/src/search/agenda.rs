//! Cells to decide before the order resumes.

use wfc_grid::CellId;

use crate::Wave;

/// Empty once all its cells are decided.
#[derive(Clone, Default)]
pub(super) struct Agenda {
    cells: Vec<CellId>,
    next: usize,
    /// Whether the biases have no say in these cells.
    pub(super) is_unbiased: bool,
}

impl Agenda {
    pub(super) fn replace(&mut self, cells: impl IntoIterator<Item = CellId>) {
        self.cells.clear();
        self.cells.extend(cells);
        self.next = 0;
        self.is_unbiased = false;
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Passes over the cells that are decided, and returns the first that is not.
    #[inline]
    pub(super) fn next_open(&mut self, wave: &Wave) -> Option<CellId> {
        while let Some(&cell) = self.cells.get(self.next) {
            if wave.candidate_count(cell) > 1 {
                return Some(cell);
            }
            self.next += 1;
        }
        self.replace([]);
        None
    }

    /// Goes back to a cell whose choice was undone.
    pub(super) fn rewind_to(&mut self, cell: CellId) {
        let passed = &self.cells[..self.cells.len().min(self.next + 1)];
        self.next = passed.iter().rposition(|&own| own == cell).unwrap_or(0);
    }
}
