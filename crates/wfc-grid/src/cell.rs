use std::fmt;

/// A cell of a grid. Cells are numbered from 0; a regular grid numbers them row by row from the
/// top left, then level by level upward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CellId(u32);

impl CellId {
    /// What [`Grid::border`](crate::Grid::border) gives for a direction that the grid lacks. It is
    /// a cell of no grid.
    pub const NO_SUCH_BORDER: Self = Self(u32::MAX - 1);

    /// The cell with this number. A number too large for any grid names no cell.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index > u32::MAX as usize { u32::MAX } else { index as u32 })
    }

    /// The cell's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NO_SUCH_BORDER => f.write_str("border in that direction"),
            _ => write!(f, "cell {}", self.0),
        }
    }
}
