use fixedbitset::FixedBitSet;

use crate::{CellId, Grid};

/// A breadth-first walk that grows a set of cells one ring of neighbours at a time. Keep it
/// between walks: a walk then costs its own cells, not the grid's.
///
/// ```
/// use wfc_grid::{Rings, SquareGrid};
///
/// let grid = SquareGrid::new(9, 9)?;
/// let mut rings = Rings::default();
/// rings.start(&grid, [grid.cell(4, 4)?]);
/// assert_eq!(rings.grow(&grid, 1, |_| true).len(), 4);
/// assert_eq!(rings.cells().len(), 5);
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rings {
    cells: Vec<CellId>,
    outer_ring: usize,
    reached: FixedBitSet,
}

impl Rings {
    /// Forgets the last walk and makes `centre` ring 0. Unknown cells are left out.
    pub fn start(&mut self, grid: &Grid, centre: impl IntoIterator<Item = CellId>) {
        for cell in self.cells.drain(..) {
            self.reached.remove(cell.index());
        }
        if self.reached.len() != grid.cell_count() {
            self.reached = FixedBitSet::with_capacity(grid.cell_count());
        }
        self.outer_ring = 0;
        centre.into_iter().for_each(|cell| self.add(cell));
    }

    /// Adds a cell to the outer ring, unless it was reached before.
    #[inline]
    pub fn add(&mut self, cell: CellId) {
        if cell.index() < self.reached.len() && !self.reached.put(cell.index()) {
            self.cells.push(cell);
        }
    }

    /// Adds `count` rings of the cells that `admit` accepts, and returns the last. That is empty
    /// if the cells ran out.
    pub fn grow(
        &mut self,
        grid: &Grid,
        count: usize,
        mut admit: impl FnMut(CellId) -> bool,
    ) -> &[CellId] {
        for _ in 0..count {
            let ring = self.outer_ring..self.cells.len();
            if ring.is_empty() {
                break;
            }
            self.outer_ring = ring.end;
            for index in ring {
                grid.neighbours(self.cells[index]).for_each(|(_, other)| {
                    if !self.contains(other) && admit(other) {
                        self.add(other);
                    }
                });
            }
        }
        &self.cells[self.outer_ring..]
    }

    /// Whether the walk has reached this cell.
    #[inline]
    pub fn contains(&self, cell: CellId) -> bool {
        self.reached.contains(cell.index())
    }

    /// Every cell reached, inner rings first.
    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }
}
