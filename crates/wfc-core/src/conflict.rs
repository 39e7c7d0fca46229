use wfc_grid::{CellId, Side};

/// A cell for which no tile is left, or at which a constraint objected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    cell: CellId,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The cell was narrowed to nothing, or is blank.
    Emptied,
    /// The neighbour on this side allows none of its tiles.
    Neighbour(Side),
    /// The constraint with this index objected while it was enforced.
    Violated(u32),
    /// The constraint with this index does not hold on the finished map.
    Unmet(u32),
    /// One constraint rules out the quota of another.
    Bound { quota: u32, by: u32 },
}

impl Conflict {
    pub(crate) fn new(cell: CellId, cause: Cause) -> Self {
        Self { cell, cause }
    }

    pub(crate) fn at(cell: CellId) -> Self {
        Self::new(cell, Cause::Emptied)
    }

    /// The cell.
    pub fn cell(&self) -> CellId {
        self.cell
    }

    /// The side whose neighbour allows none of the cell's tiles, if that was the cause.
    pub fn side(&self) -> Option<Side> {
        match self.cause {
            Cause::Neighbour(side) => Some(side),
            Cause::Emptied | Cause::Violated(_) | Cause::Unmet(_) | Cause::Bound { .. } => None,
        }
    }

    /// Whether a constraint objected, and not the rules.
    pub fn is_from_constraint(&self) -> bool {
        matches!(self.cause, Cause::Violated(_) | Cause::Unmet(_) | Cause::Bound { .. })
    }
}
