//! A map divided into areas of about one size, to be judged part by part.

use wfc_core::grid::{CellId, Grid};

#[derive(Clone, Debug, Default)]
pub(crate) struct Areas {
    /// The column of areas at each x, and the first area of the row at each y. Both are empty
    /// when the grid is one area.
    columns: Vec<u32>,
    rows: Vec<u32>,
    count: usize,
}

impl Areas {
    /// Areas that are about `side` cells across, and as tall as the map. A general graph or a
    /// masked grid is one area.
    pub(crate) fn new(grid: &Grid, side: u32) -> Self {
        let Some(shape) = grid.shape().filter(|shape| shape.volume() == grid.cell_count()) else {
            return Self { count: 1, ..Self::default() };
        };
        let parts = |length: u32| ((length + side / 2) / side).max(1);
        let part_at = |length: u32| {
            (0..length).map(move |at| {
                (u64::from(at) * u64::from(parts(length)) / u64::from(length)) as u32
            })
        };
        let [width, height, _] = shape.size();
        Self {
            columns: part_at(width).collect(),
            rows: part_at(height).map(|row| row * parts(width)).collect(),
            count: parts(width) as usize * parts(height) as usize,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn of(&self, grid: &Grid, cell: CellId) -> usize {
        match grid.position(cell).filter(|_| self.count > 1) {
            Some([x, y, _]) => (self.rows[y as usize] + self.columns[x as usize]) as usize,
            None => 0,
        }
    }
}
