//! What constraints may know of each other.

use wfc_tiles::TileGroup;

/// How many cells of the whole map must hold one of some tiles. One
/// [`Constraint`](crate::Constraint) states it, and the others may know that it cannot be met.
#[derive(Clone, Debug)]
pub struct Quota {
    /// The tiles that count.
    pub tiles: TileGroup,
    /// The fewest cells.
    pub min: usize,
    /// The most cells, or `usize::MAX`.
    pub max: usize,
}

/// All that the constraints of a problem have stated, for those that must plan together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Company {
    /// The tiles of each [area](crate::Constraint::area), in the constraints' order.
    pub areas: Vec<TileGroup>,
    /// Each [quota](crate::Constraint::quota).
    pub quotas: Vec<Quota>,
    /// A seed that all of them get, and that differs with each attempt.
    pub seed: u64,
}
