use wfc_grid::{CellId, Side};

/// A cell for which no tile is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    cell: CellId,
    side: Option<Side>,
    /// Which of the solver's constraints objected, if one did.
    pub(crate) constraint: Option<u32>,
}

impl Conflict {
    pub(crate) fn at(cell: CellId) -> Self {
        Self { cell, side: None, constraint: None }
    }

    pub(crate) fn across(cell: CellId, side: Side) -> Self {
        Self { side: Some(side), ..Self::at(cell) }
    }

    /// The cell.
    pub fn cell(&self) -> CellId {
        self.cell
    }

    /// The side whose neighbour allows none of the cell's tiles, if that was the cause.
    pub fn side(&self) -> Option<Side> {
        self.side
    }
}
