use std::fmt;

use wfc_grid::{CellId, Grid, GridError, Side};
use wfc_tiles::{Restriction, TileError, TileGroup, TileId};

/// Why a call was refused, or why there is no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WfcError {
    /// The grid or a coordinate is wrong.
    #[error(transparent)]
    Grid(GridError),
    /// The rules are wrong, or do not fit the grid.
    #[error(transparent)]
    Tiles(TileError),
    /// The grid has no such cell.
    #[error("the grid has no {0}")]
    CellNotFound(CellId),
    /// The rules have no such tile.
    #[error("the rules have no {0}")]
    TileNotFound(TileId),
    /// A pin names a cell that already holds another tile.
    #[error("{0}")]
    CellAlreadyCollapsed(Box<Explanation>),
    /// A pin or restriction does not fit the pins or tiles that are there.
    #[error("{0}")]
    InvalidTileChoice(Box<Explanation>),
    /// A [`WfcInitializer`](crate::WfcInitializer) failed.
    #[error("initialisation failed: {0}")]
    InitializationFailed(String),
    /// A constraint makes no sense for this grid or these rules.
    #[error("the constraint \"{constraint}\" is malformed: {reason}")]
    InvalidConstraint {
        /// Its description.
        constraint: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The solver would need more memory than its limit.
    #[error(
        "this map needs about {} MiB of working memory, and the limit is {} MiB; make it \
         smaller, raise the memory limit, or take it in parts from an endless world",
        needed >> 20, limit >> 20
    )]
    TooLarge {
        /// The estimate, in bytes.
        needed: u64,
        /// The limit, in bytes.
        limit: u64,
    },
    /// The call needs a finished map.
    #[error("{open} cells are still open; run the solver to the end first")]
    Unfinished {
        /// How many cells are not collapsed.
        open: usize,
    },
    /// It is proved that no map exists.
    #[error("impossible: {0}")]
    Impossible(Box<Explanation>),
    /// The work budget ran out. A map may exist all the same.
    #[error("gave up: {0}")]
    UnresolvableConflicts(Box<Explanation>),
}

impl WfcError {
    /// The same error, with a message that says in which upper layer it arose.
    #[must_use]
    pub fn in_layer(self, name: &str) -> Self {
        self.reworded(|text| format!("in the layer \"{name}\", {text}"))
    }

    /// The same error, with one more thing to try if it says why there is no map.
    #[must_use]
    pub fn advising(self, advice: &str) -> Self {
        self.reworded(|text| format!("{text}\n  or: {advice}"))
    }

    fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        if let Self::CellAlreadyCollapsed(why)
        | Self::InvalidTileChoice(why)
        | Self::Impossible(why)
        | Self::UnresolvableConflicts(why) = &mut self
        {
            why.text = reword(&why.text);
        }
        self
    }

    pub(crate) fn check_cells(cells: &[CellId], grid: &Grid) -> Result<(), Self> {
        let unknown = cells.iter().find(|&&cell| !grid.contains(cell));
        unknown.map_or(Ok(()), |&cell| Err(Self::CellNotFound(cell)))
    }
}

// A fault has one variant, whichever layer found it.
impl From<GridError> for WfcError {
    fn from(error: GridError) -> Self {
        match error {
            GridError::CellNotFound { cell } => Self::CellNotFound(cell),
            error => Self::Grid(error),
        }
    }
}

impl From<TileError> for WfcError {
    fn from(error: TileError) -> Self {
        match error {
            TileError::Grid(error) => error.into(),
            TileError::TileNotFound { tile } => Self::TileNotFound(tile),
            error => Self::Tiles(error),
        }
    }
}

/// Where a map failed. It displays as the reason, and what to try.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The cell that ran out of tiles, or where conflicts piled up.
    pub cell: CellId,
    /// The side whose neighbour ruled out its last tiles, if one did.
    pub side: Option<Side>,
    /// The tiles that the cell had left.
    pub tiles: TileGroup,
    /// Pins and restrictions that cannot hold together, as few as were found.
    pub restrictions: Vec<Restriction>,
    /// How the cell ran out of tiles, if the rules did that. Each follows from those before it.
    pub deductions: Vec<Deduction>,
    pub(crate) text: String,
}

/// One step of an [`Explanation`]: a cell can hold only some tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// The cell. Until a step names it, it may hold any tile.
    pub cell: CellId,
    /// The tiles that it has left.
    pub tiles: TileGroup,
    /// Why it has lost the others.
    pub reason: Reason,
}

/// Why a [`Deduction`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The restriction with this index in [`Explanation::restrictions`] says so.
    Restriction(usize),
    /// No tile that this neighbour has left allows the others.
    Neighbour {
        /// The neighbour.
        cell: CellId,
        /// The side on which it is.
        side: Side,
    },
    /// The wave held just these, after the choices and constraints so far.
    Given,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
