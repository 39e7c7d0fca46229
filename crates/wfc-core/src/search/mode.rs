//! What a search is doing.

use wfc_grid::CellId;
use wfc_tiles::TileId;

#[derive(Clone)]
pub(crate) enum Mode {
    /// Working out the root.
    SetUp(Stage),
    /// The wave is the root: no choice has been made.
    Root,
    /// Solving the whole map, or done with it.
    Fresh,
    /// Solving these cells, which are in order, while all others are held.
    Region(Vec<CellId>),
    /// Making a map valid while changing little of it.
    Mend(Mend),
}

/// How far setting up has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Cells from this one on have yet to rule out tiles that lack a neighbour.
    Rules { next_cell: usize },
    /// Restrictions from this one on, less its first cells, have yet to be applied.
    Restrictions { next: usize, cells_done: usize },
    /// The restrictions are propagating.
    Propagation,
    /// The constraints have yet to read the wave.
    Constraints,
}

#[derive(Clone)]
pub(crate) struct Mend {
    /// The map's tiles, which are chosen wherever they still fit.
    pub(crate) tiles: Vec<TileId>,
    /// The only cells that may change, in order; `None` for all.
    pub(crate) cells: Option<Vec<CellId>>,
    /// Cells that may still be in conflict, the next one last.
    pub(crate) blanks: Vec<CellId>,
}

impl Mode {
    /// The cells being solved, unless that is all of them.
    #[inline]
    pub(crate) fn cells(&self) -> Option<&[CellId]> {
        match self {
            Self::Region(cells) => Some(cells),
            Self::Mend(mend) => mend.cells.as_deref(),
            Self::SetUp(_) | Self::Root | Self::Fresh => None,
        }
    }

    #[inline]
    pub(crate) fn is_setting_up(&self) -> bool {
        matches!(self, Self::SetUp(_))
    }

    #[inline]
    pub(crate) fn is_before_choices(&self) -> bool {
        matches!(self, Self::SetUp(_) | Self::Root)
    }
}
