//! How often each cell has been reopened.

use wfc_core::grid::CellId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Heat {
    counts: Vec<u16>,
    /// The cells whose count is not 0, so that cooling costs those and not the grid.
    warm: Vec<CellId>,
}

impl Heat {
    pub(crate) fn of(&self, cell: CellId) -> usize {
        self.counts.get(cell.index()).map_or(0, |&count| count.into())
    }

    pub(crate) fn raise(&mut self, cells: &[CellId], cell_count: usize) {
        if self.counts.len() != cell_count {
            self.counts = vec![0; cell_count];
        }
        for &cell in cells {
            let count = &mut self.counts[cell.index()];
            if *count == 0 {
                self.warm.push(cell);
            }
            *count = count.saturating_add(1);
        }
    }

    pub(crate) fn cool(&mut self) {
        for cell in self.warm.drain(..) {
            self.counts[cell.index()] = 0;
        }
    }
}
