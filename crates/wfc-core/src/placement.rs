use std::sync::Arc;

use wfc_grid::{CellId, Grid, Region, WorldPosition};

/// Where a grid lies in the map or world that it was cut from. Whatever depends on a cell's place
/// reads it through this, and so means the same in a part as in the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// What the whole calls the grid's position 0,0,0.
    pub origin: WorldPosition,
    /// What the whole calls each cell, if the grid is a [part](Grid::part) of a finite one.
    pub whole_cells: Option<Arc<[CellId]>>,
    /// The seed of the map that is being made. A solver sets it.
    pub seed: u64,
}

impl Placement {
    /// Where a cell of a regular grid lies in the whole.
    #[inline]
    pub fn position(&self, grid: &Grid, cell: CellId) -> Option<WorldPosition> {
        Some(Region::cell(self.origin).world_position(grid.position(cell)?))
    }

    /// What the whole calls a cell of the grid.
    #[inline]
    pub fn whole_cell(&self, cell: CellId) -> CellId {
        let listed = self.whole_cells.as_ref().and_then(|cells| cells.get(cell.index()));
        listed.copied().unwrap_or(cell)
    }

    /// What messages call a cell: its position in the whole, or its number on a general graph.
    pub fn describe(&self, grid: &Grid, cell: CellId) -> String {
        match grid.shape().zip(self.position(grid, cell)) {
            Some((shape, position)) => shape.topology().describe(position),
            None => self.whole_cell(cell).to_string(),
        }
    }
}
