use wfc_tiles::TileGroup;

/// How many cells of the whole map must hold one of some tiles. One
/// [`Constraint`](crate::Constraint) states it, and the others may know that it cannot be met.
#[derive(Clone, Copy, Debug)]
pub struct Quota<'a> {
    /// The tiles that count.
    pub tiles: &'a TileGroup,
    /// The fewest cells.
    pub min: usize,
    /// The most cells, or `usize::MAX`.
    pub max: usize,
}
