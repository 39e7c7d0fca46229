use wfc_grid::CellId;
use wfc_tiles::TileId;

/// A tile that was chosen for a cell. Each choice is a checkpoint to roll back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The cell.
    pub cell: CellId,
    /// Its tile.
    pub tile: TileId,
}
