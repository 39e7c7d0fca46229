use wfc_grid::CellId;

use crate::{TileGroup, TileId};

/// Some cells, and the only tiles that they may hold: a pin, a border or a region.
///
/// ```
/// use wfc_tiles::grid::{Direction4, SquareGrid};
/// use wfc_tiles::{Restriction, TileSet};
///
/// let sea = TileSet::new().add_tile(["sea"; 4], 1.0)?;
/// let grid = SquareGrid::new(8, 6)?;
/// let coast = Restriction::new(grid.border(Direction4::West), sea).labelled("the west coast");
/// assert_eq!(coast.cells().len(), 6);
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Restriction {
    cells: Vec<CellId>,
    tiles: TileGroup,
    label: Option<String>,
}

impl Restriction {
    /// Each of `cells` must hold one of `tiles`. To ban tiles, pass
    /// [`Rules::all_but`](crate::Rules::all_but) them.
    pub fn new(cells: impl IntoIterator<Item = CellId>, tiles: impl Into<TileGroup>) -> Self {
        Self { cells: cells.into_iter().collect(), tiles: tiles.into(), label: None }
    }

    /// `cell` must hold `tile`.
    pub fn pin(cell: CellId, tile: TileId) -> Self {
        Self::new([cell], tile)
    }

    /// Sets what messages call this restriction, such as `the north border`.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// The same tiles and label, on other cells.
    #[must_use]
    pub fn on(&self, cells: impl IntoIterator<Item = CellId>) -> Self {
        Self { label: self.label.clone(), ..Self::new(cells, &self.tiles) }
    }

    /// The restricted cells.
    pub fn cells(&self) -> &[CellId] {
        &self.cells
    }

    /// The tiles that they may hold.
    pub fn tiles(&self) -> &TileGroup {
        &self.tiles
    }

    /// What messages call this restriction, if it was given a label.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}
